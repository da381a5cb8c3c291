// `argmine probe`
#include "command.h"
#include "formats/json_lines.h"
#include "papers/pigeon/probe/probe_texts.h"
#include "support/errors.h"
#include "text/arguments.h"
#include "text/decode.h"

namespace argmine::cli {
namespace {

struct ProbeFlags {
  std::string first, second;
  std::string method = "exact";
  std::string encoding;
  double sigma = 0.5;
  Options options;
  Output output;
};

// A slip in a file's name must not be probed as if it were the text.
bool names_a_file(const std::string& input) {
  std::error_code too_long;
  const std::string extension = extension_of(input);
  return input == "-" || fs::exists(input, too_long) || extension == ".txt" || extension == ".md" ||
         (input.find(' ') == std::string::npos && input.find('/') != std::string::npos);
}

Passage read_text(const std::string& input, const std::string& name, const std::string& encoding) {
  Passage passage = Passage::from_text(
      names_a_file(input) ? text::read_text(input, encoding)
                          : at_place("the " + name, [&] { return text::decode(input, encoding); }));
  text::check_passage(passage, name);
  return passage;
}

void run(ProbeFlags& flags) {
  if (flags.first == "-" && flags.second == "-")
    throw bad_input("only one of A and B can come from standard input");
  Output& output = flags.output;
  output.start({flags.first, flags.second});
  const Passage first = read_text(flags.first, "text A", flags.encoding),
                second = read_text(flags.second, "text B", flags.encoding);
  const reviews::pigeon::ProbeView probe =
      reviews::pigeon::probe_texts(first, second, flags.method == "exact", flags.sigma, flags.options);
  output.write(output.format() == "json"  ? formats::json_line(reviews::pigeon::probe_json(probe))
               : output.format() == "svg" ? reviews::pigeon::probe_svg(probe)
                                          : reviews::pigeon::probe_text(probe, output.terminal()));
  output.finish();
}

const Verb probe_verb("probe", [](CLI::App& command) {
  const auto flags = std::make_shared<ProbeFlags>();
  command.description("Measure how related each word of one text is to each word of another, as PIGEON does");
  command.footer(
      "Examples:\n  argmine probe \"The proof is wrong.\" \"We fixed the lemma.\"\n"
      "  argmine probe review.txt rebuttal.txt --method fast -o probe.svg");
  command.add_option("A", flags->first, "A text file, - for standard input, or the text itself")->required();
  command.add_option("B", flags->second, "The same")->required();
  command
      .add_option("--method", flags->method,
                  "exact: the paper's probe, in float32 by default; fast: a network distilled from it")
      ->check(CLI::IsMember({"exact", "fast"}))
      ->capture_default_str();
  command.add_option("--sigma", flags->sigma, "Word pairs count above this share of the distances' range")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  flags->output.add_flags(command, {"text", "json", "svg"});
  add_encoding_flag(command, flags->encoding);
  add_run_flags(command, flags->options);
  command.callback([flags] { run(*flags); });
});

}  // namespace
}  // namespace argmine::cli
