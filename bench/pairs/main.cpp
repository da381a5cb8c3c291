// bench_pairs PROGRAM RR_FILE SCRATCH [OTHER]: the speed and memory of `argmine pairs`, and its speed over
// that of the OTHER program. Without the RR file, it times copies of the example in its place.
#include <fmt/format.h>

#include <algorithm>

#include "../timing/process.h"
#include "argmine/pairs.h"
#include "encoder/encoder.h"
#include "formats/reviews/pair_collection.h"
#include "report/scores.h"
#include "reviews/outline/outline.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/shipped.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine {
namespace {

using timing::Cost;
using timing::median;
using timing::run;
using timing::seconds_of;

std::vector<Exchange> read_documents(const fs::path& source) {
  std::vector<Exchange> documents;
  if (fs::exists(source)) {
    for (const formats::PairRecord& record : formats::read_labelled_pairs(source))
      documents.push_back(record.exchange());
    return documents;
  }
  fmt::print(stderr, "There is no {}, so the example stands in. Set DATA to use RR.\n", source.string());
  documents.assign(384, {"", Passage::from_text(text::read_text("examples/review.txt")),
                         Passage::from_text(text::read_text("examples/rebuttal.txt"))});
  return documents;
}

// The documents end to end, as far as a passage may go.
std::string largest_pair(const fs::path& source) {
  const std::vector<Exchange> documents = read_documents(source);
  Json record;
  for (const auto& [name, side] :
       {std::pair{"review", &Exchange::review}, {"rebuttal", &Exchange::rebuttal}}) {
    std::vector<std::string> sentences;
    for (std::size_t d = 0; sentences.size() < limits::passage_sentences; ++d) {
      const Passage& passage = documents[d % documents.size()].*side;
      const std::u32string text = text::to_utf32(passage.text);
      for (std::size_t from = 0; const Span span : passage.sentences)
        sentences.push_back(text::to_utf8(text::slice(text, {std::exchange(from, span.end), span.end})));
    }
    sentences.resize(limits::passage_sentences);
    record[name] = sentences;
  }
  return record.dump();
}

// The time that `base` takes over a document, as a multiple of its encoder's time over the same sentences.
void compare_with_encoder(const Exchange& document, Json& figures) {
  const Json config = parse_json(read_bytes(shipped_folder() / "models/pairs-base/config.json"));
  const auto encoder = encoder::open_encoder({config["encoder"]["name"], config["encoder"]["commit"]}, {},
                                             {config["recipe"]["encoder"]["layer"].get<int>()});
  std::vector<std::string> sentences;
  for (const Passage& passage : {document.review, document.rebuttal}) {
    for (const reviews::Sentence& sentence : reviews::read_outline(passage))
      sentences.push_back(sentence.plain);
  }
  const PairMiner miner("base");
  std::vector<double> alone;
  std::vector<double> whole;
  for (int round = 0; round < 15; ++round) {
    alone.push_back(seconds_of([&] { encoder->encode(sentences); }));
    whole.push_back(seconds_of([&] { miner.mine(document.review.text, document.rebuttal.text); }));
  }
  figures["base_encoder_seconds"] = median(alone);
  figures["base_document_seconds"] = median(whole);
  figures["base_over_encoder"] = median(whole) / median(alone);
}

Json measure(const std::string& program, const fs::path& source, const fs::path& scratch,
             const std::string& other) {
  std::vector<Exchange> documents = read_documents(source);
  make_folder(scratch);
  const auto write = [&](const std::string& name, std::string_view bytes) {
    write_atomically(scratch / name, bytes);
    return (scratch / name).string();
  };
  const auto collection = [&](const std::string& name, std::size_t count) {
    std::string lines;
    for (std::size_t d = 0; d < count; ++d)
      lines +=
          Json{{"review", documents[d].review.text}, {"rebuttal", documents[d].rebuttal.text}}.dump() + "\n";
    return write(name, lines);
  };
  const std::size_t count = documents.size();
  const std::size_t few = std::min<std::size_t>(count, 64);
  const std::string all = collection("all.jsonl", count);
  const std::string some = collection("some.jsonl", few);
  std::ranges::sort(documents, {}, [](const Exchange& document) {
    return document.review.text.size() + document.rebuttal.text.size();
  });
  const Exchange& usual = documents[count / 2];
  const std::string review = write("review.txt", usual.review.text);
  const std::string rebuttal = write("rebuttal.txt", usual.rebuttal.text);
  const std::string word = write("word.txt", "Why?");

  Json figures = {
      {"source", fs::exists(source) ? "rr" : "example"}, {"documents", count}, {"threads", thread_count(0)}};
  for (const std::string model : {"lite", "base"}) {
    const bool lite = model == "lite";
    const std::string prefix = lite ? "" : "base_";
    const Cost start = run({program, "pairs", word, word, "--model", model}, 5);
    const Cost one = run({program, "pairs", review, rebuttal, "--model", model}, 5);
    const Cost many = run({program, "pairs", lite ? all : some, "--model", model}, lite ? 3 : 1);
    figures[prefix + "documents_per_second"] = static_cast<double>(lite ? count : few) / many.seconds;
    figures[prefix + "startup_seconds"] = start.seconds;
    figures[prefix + "cold_document_seconds"] = one.seconds;
    figures[prefix + "document_peak_mb"] = one.megabytes;
    figures[prefix + "peak_mb"] = many.megabytes;
    if (other.empty()) continue;
    timing::compare({program, "pairs", "--model", model, lite ? all : some}, other, 3, prefix, figures);
    timing::compare({program, "pairs", "--model", model, review, rebuttal}, other, 9, prefix + "cold_",
                    figures);
  }
  const std::vector<std::string> largest = {program, "pairs", "--model", "lite",
                                            write("largest.jsonl", largest_pair(source))};
  const Cost limit = run(largest, 1);
  figures["largest_seconds"] = limit.seconds;
  figures["largest_peak_mb"] = limit.megabytes;
  if (!other.empty()) timing::compare(largest, other, 1, "largest_", figures);
  // Last, since a child's peak of memory starts from its parent's.
  compare_with_encoder(usual, figures);
  timing::round_figures(figures);
  return figures;
}

}  // namespace
}  // namespace argmine

int main(int argc, char** argv) {
  try {
    if (argc != 4 && argc != 5)
      throw argmine::bad_input("usage: bench_pairs PROGRAM RR_FILE SCRATCH [OTHER]");
    const argmine::Json figures = argmine::measure(argv[1], argv[2], argv[3], argc == 5 ? argv[4] : "");
    fmt::print("{}{}\n", argmine::report::scores_table(figures), figures.dump());
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench_pairs: {}\n", error.what());
    return 1;
  }
}
