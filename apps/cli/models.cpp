// `argmine models`: the shipped models, and the pretrained encoders that they need.
#include <algorithm>

#include "command.h"
#include "encoder/hub/snapshot.h"
#include "formats/json_lines.h"
#include "support/errors.h"
#include "support/shipped.h"

namespace argmine::cli {
namespace {

struct Model {
  std::string name;
  fs::path folder;
  std::string task;
  std::optional<encoder::EncoderName> encoder;
  Json recipe;
};

Model read_model(const std::string& name, const fs::path& folder) {
  const fs::path path = folder / "config.json";
  const std::string text = read_bytes(path);
  return at_place(path.string(), [&] {
    const Json config = parse_json(text);
    try {
      Model model{name, folder, config.at("task"), std::nullopt, config.at("recipe")};
      if (const Json* encoder = find_member(config, "encoder"))
        model.encoder = {encoder->at("name"), encoder->at("commit")};
      return model;
    } catch (const Json::exception&) {
      throw bad_input(
          "not an argmine model: it needs \"task\", \"recipe\", and for an encoder \"name\" and \"commit\"");
    }
  });
}

std::vector<Model> shipped_models() {
  std::vector<Model> models;
  std::error_code none_shipped;
  for (const auto& entry : fs::directory_iterator(shipped_folder() / "models", none_shipped)) {
    if (entry.is_directory()) models.push_back(read_model(entry.path().filename(), entry.path()));
  }
  std::ranges::sort(models, {}, &Model::name);
  return models;
}

// A shipped model's name, or a trained model's folder.
std::optional<Model> find_model(const std::string& name) {
  for (const Model& model : shipped_models()) {
    if (model.name == name) return model;
  }
  std::error_code ignored;
  if (fs::exists(fs::path(name) / "weights.safetensors", ignored)) return read_model(name, name);
  return std::nullopt;
}

// Whether it would run with no network.
bool is_ready(const Model& model) {
  try {
    return !model.encoder || encoder::find_encoder(*model.encoder);
  } catch (const Error&) {
    return false;  // Its encoder was a folder, which has gone.
  }
}

Json describe(const Model& model) {
  std::error_code missing;
  const std::uintmax_t bytes = fs::file_size(model.folder / "weights.safetensors", missing);
  return {{"name", model.name},
          {"task", model.task},
          {"folder", model.folder.string()},
          {"bytes", missing ? 0 : bytes},
          {"encoder",
           model.encoder ? Json{{"name", model.encoder->name}, {"commit", model.encoder->commit}} : Json()},
          {"ready", !missing && is_ready(model)}};
}

std::string table(const std::vector<Model>& models) {
  constexpr std::string_view row = "{:<16}  {:>7}  {:<11}  {}\n";
  std::string text = fmt::format(row, "model", "size", "state", "encoder");
  for (const Model& model : models) {
    const Json facts = describe(model);
    text += fmt::format(row, model.name, fmt::format("{:.1f} MB", facts.at("bytes").get<double>() / 1e6),
                        facts.at("ready").get<bool>() ? "ready" : "not fetched",
                        model.encoder ? model.encoder->name : "none");
  }
  return text;
}

void list(Output& output) {
  const std::vector<Model> models = shipped_models();
  if (output.format() == "json") {
    for (const Model& model : models) output.write(formats::json_line(describe(model)));
  } else {
    output.write(table(models));
  }
  output.finish();
}

void show(const std::string& name, Output& output) {
  const std::optional<Model> model = find_model(name);
  if (!model)
    throw bad_input("{}: no such model; give a model's folder, or a name that `argmine models list` prints",
                    name);
  output.start({model->folder});
  const std::string card =
      fs::exists(model->folder / "README.md") ? read_bytes(model->folder / "README.md") : "";
  if (output.format() == "json") {
    Json facts = describe(*model);
    facts["recipe"] = model->recipe;
    facts["card"] = card;
    output.write(formats::json_line(facts));
  } else {
    output.write(table({*model}) + "\n" + card);
  }
  output.finish();
}

// The encoders that a word on the command line asks for.
std::vector<encoder::EncoderName> encoders_of(const std::string& name) {
  std::vector<Model> models = shipped_models();
  std::erase_if(models,
                [&](const Model& model) { return !name.empty() && !model.name.ends_with("-" + name); });
  if (const std::optional<Model> model = name.empty() ? std::nullopt : find_model(name)) models = {*model};
  if (models.empty() && !name.empty()) {
    const std::size_t at = name.find('@');
    return {{name.substr(0, at), at == std::string::npos ? "" : name.substr(at + 1)}};
  }
  std::vector<encoder::EncoderName> encoders;
  for (const Model& model : models) {
    if (model.encoder) encoders.push_back(*model.encoder);
  }
  return encoders;
}

void fetch(std::vector<std::string> names) {
  if (names.empty()) names.emplace_back();
  std::vector<fs::path> done;
  for (const std::string& name : names) {
    const std::vector<encoder::EncoderName> encoders = encoders_of(name);
    if (encoders.empty()) print_notice("nothing to fetch" + (name.empty() ? "" : " for " + name));
    for (const encoder::EncoderName& wanted : encoders) {
      const fs::path folder = encoder::fetch_encoder(wanted, {}).folder;
      if (std::ranges::count(done, folder) == 0) Output().write(folder.string() + "\n");
      done.push_back(folder);
    }
  }
}

const Verb models_verb("models", [](CLI::App& command) {
  const auto output = std::make_shared<Output>();
  command.description("List and show the shipped models, and fetch their encoders")->require_subcommand(0, 1);
  command.footer("Example: argmine models show pairs-base");
  output->add_flags(command, {"text", "json"});
  command.callback([output, &command] {
    if (command.get_subcommands().empty()) list(*output);
  });

  CLI::App& lister =
      *command.add_subcommand("list", "List the shipped models, and whether each is ready to run offline");
  lister.footer("Example: argmine models list --format json");
  output->add_flags(lister, {"text", "json"});
  lister.callback([output] { list(*output); });

  const auto name = std::make_shared<std::string>();
  CLI::App& shower = *command.add_subcommand("show", "Print a model's card");
  shower.add_option("model", *name, "A shipped model, such as pairs-base, or a model's folder")->required();
  shower.footer("Example: argmine models show tree-lite");
  output->add_flags(shower, {"text", "json"});
  shower.callback([name, output] { show(*name, *output); });

  const auto names = std::make_shared<std::vector<std::string>>();
  CLI::App& fetcher = *command.add_subcommand(
      "fetch", "Download encoders into the Hugging Face cache, and print their folders");
  fetcher.add_option(
      "name", *names,
      "A model, its folder, or an encoder as OWNER/NAME[@COMMIT] (default: every shipped model)");
  fetcher.footer("Example: argmine models fetch pairs-base");
  fetcher.callback([names] { fetch(*names); });
});

}  // namespace
}  // namespace argmine::cli
