// `argmine compare` and `argmine coefficients`: both read what `argmine crossval` wrote for a tree model.
#include "command.h"
#include "formats/json_lines.h"
#include "papers/dbap/analysis/runs.h"
#include "report/comparison.h"

namespace argmine::cli {
namespace {

struct RunFlags {
  fs::path first;
  fs::path second;
  Output output;
};

const Verb compare("compare", [](CLI::App& command) {
  const auto flags = std::make_shared<RunFlags>();
  command.description("Test whether two cross-validations of tree models differ, by a paired t-test");
  command.footer("Example: argmine compare bap.json dbap.json");
  command.add_option("first", flags->first, "The JSON of `argmine crossval`")->required();
  command.add_option("second", flags->second, "Another, on the same folds")->required();
  flags->output.add_flags(command, {"text", "json"});
  command.callback([flags] {
    Output& output = flags->output;
    output.start({flags->first, flags->second});
    const Json comparison = trees::compare_runs(flags->first, flags->second);
    output.write(output.format() == "json" ? formats::json_line(comparison)
                                           : report::comparison_table(comparison));
    output.finish();
  });
});

const Verb coefficients("coefficients", [](CLI::App& command) {
  const auto flags = std::make_shared<RunFlags>();
  command.description("Draw what DBAP learned of each discourse relation, with the spread over folds");
  command.footer("Example: argmine coefficients dbap.json -o coefficients.svg");
  command.add_option("run", flags->first, "The JSON of `argmine crossval dbap`, or a model's folder")
      ->required();
  flags->output.add_flags(command, {"svg"});
  command.callback([flags] {
    flags->output.start({flags->first});
    flags->output.write(trees::draw_coefficients(flags->first));
    flags->output.finish();
  });
});

}  // namespace
}  // namespace argmine::cli
