#include "papers/dbap/analysis/runs.h"

#include "metrics/counts.h"
#include "metrics/t_test.h"
#include "papers/dbap/analysis/coefficients_svg.h"
#include "support/errors.h"
#include "support/files.h"
#include "text/decode.h"

namespace argmine::trees {
namespace {

Json read_json(const fs::path& path) {
  const std::string content = text::read_text(path);
  return at_place(display_name(path), [&] { return parse_json(content); });
}

// One number counts as a list of one.
std::vector<double> numbers_of(const Json& value, const fs::path& path, const std::string& name) {
  std::vector<double> numbers;
  for (const Json& item : value) {
    if (item.is_number() && std::abs(item.get<double>()) < 1e6) numbers.push_back(item.get<double>());
  }
  if (numbers.empty() || numbers.size() != value.size())
    throw bad_input("{}: \"{}\" must be a list of numbers, one for each fold", display_name(path), name);
  return numbers;
}

Json folds_of(const fs::path& path) {
  const Json run = read_json(path);
  const Json* folds = find_member(run, "per_fold");
  if (folds == nullptr || !folds->contains("checksum")) {
    throw bad_input("{}: it has no scores by fold; write it with `argmine crossval TREE-RECIPE -o FILE.json`",
                    display_name(path));
  }
  return *folds;
}

}  // namespace

Json compare_runs(const fs::path& first, const fs::path& second) {
  const Json a = folds_of(first);
  const Json b = folds_of(second);
  const std::string both = fmt::format("{} and {}", display_name(first), display_name(second));
  if (a.at("checksum") != b.at("checksum"))
    throw bad_input("{}: their folds hold different texts, so their scores cannot be paired", both);
  Json comparison = Json::object();
  for (const auto& item : a.items()) {
    const std::string& name = item.key();
    if (name == "checksum" || !b.contains(name)) continue;
    const std::vector<double> before = numbers_of(item.value(), first, name);
    const std::vector<double> after = numbers_of(b.at(name), second, name);
    const metrics::TTest test = at_place(both, [&] { return metrics::paired_t_test(before, after); });
    comparison[name] = {{"first", metrics::rounded(metrics::mean(before))},
                        {"second", metrics::rounded(metrics::mean(after))},
                        {"difference", metrics::rounded(test.difference)},
                        {"t", test.t},
                        {"p", test.p}};
  }
  if (comparison.empty()) throw bad_input("{}: they have no score in common", both);
  return comparison;
}

std::string draw_coefficients(const fs::path& path) {
  std::error_code ignored;
  const Json run = read_json(fs::is_directory(path, ignored) ? path / "config.json" : path);
  const Json* details = find_member(run, "details");
  const Json* learned = find_member(details != nullptr ? *details : run, "coefficients");
  if (learned == nullptr || !learned->is_object() || learned->empty()) {
    throw bad_input(
        "{}: it has no discourse coefficients; give the JSON of `argmine crossval dbap`, or a DBAP model",
        display_name(path));
  }
  std::vector<report::RelationCoefficients> rows;
  for (const auto& item : learned->items()) {
    const Json* along = find_member(item.value(), "along");
    const Json* against = find_member(item.value(), "against");
    rows.push_back({item.key(), numbers_of(along != nullptr ? *along : Json(), path, item.key()),
                    against != nullptr ? numbers_of(*against, path, item.key()) : std::vector<double>()});
  }
  const Json* language = find_member(run, "language");
  const std::string place = language == nullptr ? ""
                            : *language == "en" ? ", English"
                            : *language == "ru" ? ", Russian"
                                                : "";
  return report::coefficients_svg(std::move(rows), "Learned discourse coefficients" + place);
}

}  // namespace argmine::trees
