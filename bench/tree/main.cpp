// bench_tree PROGRAM TEXT THREADS [OTHER]: times `argmine tree` from a cold start, also against the OTHER
// program. Then times raw text to both trees, beside one encoder pass over the same text, at three lengths.
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>

#include "../timing/process.h"
#include "argmine/tree_parser.h"
#include "discourse/word_states.h"
#include "learning/recipe.h"
#include "metrics/counts.h"
#include "report/scores.h"
#include "support/parallel.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine {
namespace {

using metrics::rounded;

// One thread is timed by its processor time, which a busy machine hardly changes, and several by the wall
// clock.
double now(const Options& options) {
  if (options.threads == 1) return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The best of several runs, which is the one that other programs disturbed least.
template <typename Work>
double seconds(const Options& options, int runs, const Work& work) {
  double best = INFINITY;
  for (int run = 0; run < runs; ++run) {
    const double start = now(options);
    work();
    best = std::min(best, now(options) - start);
  }
  return best;
}

TextInput repeated(const std::string& text, int times) {
  TextInput input;
  for (int i = 0; i < times; ++i) input.text += text + "\n";
  return input;
}

// Milliseconds for the text once, ten times and a hundred times.
void time_parser(const std::string& model, const std::string& text, const Options& options, Json& figures) {
  const TreeParser parser(model, options);
  double shorter = 0;
  for (const auto& [times, runs] : {std::pair(1, 7), {10, 3}, {100, 1}}) {
    const TextInput input = repeated(text, times);
    const double taken = 1000 * seconds(options, runs, [&] { parser.parse_both(input); });
    figures[fmt::format("{}_x{}_ms", model, times)] = rounded(taken);
    if (shorter > 0)
      figures[fmt::format("{}_x{}_over_x{}", model, times, times / 10)] = rounded(taken / shorter);
    shorter = taken;
  }
}

// The encoder alone, on the very stretches that the parser gives it. The two take turns, so that a machine
// whose speed drifts does not bend their ratio.
void time_encoder(const std::string& text, const Options& options, Json& figures) {
  const auto recipe = learning::Recipe::load("tree-base");
  const auto encoder = encoder::open_encoder({recipe.text("encoder.name"), recipe.text("encoder.commit")},
                                             options, recipe.integers("encoder.layers"));
  const TreeParser parser("base", options);
  for (const auto& [times, runs] : {std::pair(1, 21), {10, 5}}) {
    const TextInput input = repeated(text, times);
    const discourse::Reading reading = discourse::read(input);
    std::vector<std::string> chunks;
    for (const discourse::WordRange chunk : discourse::encoder_chunks(reading))
      chunks.push_back(text::to_utf8(text::slice(reading.text, discourse::chunk_span(reading, chunk))));
    double fastest = INFINITY;
    std::vector<double> ratios;
    for (int run = 0; run < runs; ++run) {
      const double alone = seconds(options, 1, [&] { encoder->encode(chunks); });
      ratios.push_back(seconds(options, 1, [&] { parser.parse_both(input); }) / alone);
      fastest = std::min(fastest, alone);
    }
    std::ranges::sort(ratios);
    figures[fmt::format("encoder_x{}_ms", times)] = rounded(1000 * fastest);
    figures[fmt::format("base_x{}_over_encoder", times)] = rounded(ratios[ratios.size() / 2]);
  }
}

int run(const std::string& program, const std::string& path, const Options& options,
        const std::string& other) {
  const std::string text = text::read_text(path);
  const auto words =
      std::ranges::count(discourse::read({.text = text}).words, false, &text::Word::punctuation);
  Json figures = {{"threads", thread_count(options.threads)}, {"words_x1", words}};
  for (const std::string model : {"lite", "base"}) {
    std::vector<std::string> command = {program, "tree", path, "--model", model};
    if (options.threads > 0) command.insert(command.end(), {"--threads", std::to_string(options.threads)});
    const timing::Cost cold = timing::run(command, 5);
    figures[model + "_cold_seconds"] = cold.seconds;
    figures[model + "_cold_peak_mb"] = cold.megabytes;
    if (!other.empty()) timing::compare(command, other, 9, model + "_cold_", figures);
  }
  timing::round_figures(figures);
  time_parser("lite", text, options, figures);
  time_parser("base", text, options, figures);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  figures["peak_memory_mb"] = usage.ru_maxrss / 1024;
  time_encoder(text, options, figures);
  fmt::print("{}{}\n", report::scores_table(figures), figures.dump());
  return 0;
}

}  // namespace
}  // namespace argmine

int main(int argc, char** argv) {
  try {
    if (argc != 4 && argc != 5) throw argmine::bad_input("usage: bench_tree PROGRAM TEXT THREADS [OTHER]");
    return argmine::run(argv[1], argv[2], {.threads = std::stoi(argv[3])}, argc == 5 ? argv[4] : "");
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench_tree: {}\n", error.what());
    return 1;
  }
}
