#include <map>

#include "command.h"

namespace argmine::cli {

void add_run_flags(CLI::App& command, Options& options) {
  static const std::map<std::string, Precision> precisions = {
      {"float32", Precision::float32}, {"bfloat16", Precision::bfloat16}, {"int8", Precision::int8}};
  command.add_option("--threads", options.threads, "Cores to use (default: all)")->check(CLI::Range(1, 1024));
  command.add_option("--device", options.device, "cpu, or cuda on a CUDA build")->capture_default_str();
  command
      .add_option_function<std::string>(
          "--precision", [&options](const std::string& name) { options.precision = precisions.at(name); },
          "The encoder's number type (default: the fastest on this CPU)")
      ->check(CLI::IsMember({"float32", "bfloat16", "int8"}));
  command.add_option("--encoder", options.encoder,
                     "A Hugging Face name or a folder, in place of the usual encoder");
}

CLI::Option* add_model_flag(CLI::App& command, std::string& model) {
  return command.add_option("--model", model,
                            "lite, base or a model's folder (default: base, or lite when offline)");
}

}  // namespace argmine::cli
