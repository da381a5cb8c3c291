#include "command.h"

#include "encoder/precision.h"
#include "report/terminal.h"
#include "support/progress.h"
#include "text/decode.h"

namespace argmine::cli {
namespace {

bool bad_record = false;

}  // namespace

std::map<std::string, std::function<void(CLI::App&)>>& verbs() {
  static std::map<std::string, std::function<void(CLI::App&)>> all;
  return all;
}

Verb::Verb(std::string name, std::function<void(CLI::App&)> declare) {
  verbs().emplace(std::move(name), std::move(declare));
}

void add_run_flags(CLI::App& command, Options& options) {
  options.on_notice = print_notice;
  command.add_option("--threads", options.threads, "Cores to use (default: all)")->check(CLI::Range(1, 1024));
  command.add_option("--device", options.device, "cpu, or cuda on a CUDA build")->capture_default_str();
  command.add_option_function<std::string>(
      "--precision",
      [&options](const std::string& name) { options.precision = encoder::precision_named(name); },
      "The encoder's number type: float32, bfloat16 or int8 (default: the fastest on this CPU)");
  command.add_option("--encoder", options.encoder,
                     "A Hugging Face name or a folder, in place of the usual encoder");
}

CLI::Option* add_model_flag(CLI::App& command, std::string& model) {
  return command.add_option("--model", model,
                            "lite, base or a model's folder (default: base, or lite when offline)");
}

void add_language_flag(CLI::App& command, std::string& language, const std::string& help) {
  command.add_option("--language", language, help)->check(CLI::IsMember({"en", "ru"}));
}

void add_encoding_flag(CLI::App& command, std::string& encoding) {
  command.add_option_function<std::string>(
      "--encoding",
      [&encoding](const std::string& name) {
        text::check_encoding(name);
        encoding = name;
      },
      "Of text files with no byte-order mark: windows-1252, gbk, ... (default: UTF-8)");
}

void add_column_flags(CLI::App& command, formats::ColumnNames& columns, formats::TableReader::Holds holds) {
  const auto add = [&](const std::string& field, std::string& name) {
    command.add_option("--" + field + "-column", name,
                       "In a table: the column of the " + field + ", if it has another name");
  };
  if (holds == formats::TableReader::Holds::reviews) {
    add("review", columns.review);
    add("rebuttal", columns.rebuttal);
  } else {
    add("text", columns.text);
  }
  add("id", columns.id);
}

void add_brat_labels_flag(CLI::App& command, std::string& labels) {
  command.add_option("--labels", labels,
                     "What brat labels mean: LABEL=claim|support|attack|restatement|ignore,...");
}

void print_notice(const std::string& message) { notify({}, report::harmless(message)); }

void report_bad_record(const std::string& message) {
  print_notice("error: " + message);
  bad_record = true;
}

bool saw_bad_record() { return bad_record; }

}  // namespace argmine::cli
