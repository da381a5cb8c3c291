// bench_pairs PROGRAM RR_FILE SCRATCH [OTHER]: the speed and memory of `argmine pairs`, and its speed over
// that of the OTHER program. Without the RR file, it times copies of the example in its place.
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "argmine/pairs.h"
#include "encoder/encoder.h"
#include "formats/reviews/pair_collection.h"
#include "report/scores.h"
#include "reviews/outline/outline.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/shipped.h"
#include "text/decode.h"

namespace argmine {
namespace {

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

struct Cost {
  double seconds = 0;
  double megabytes = 0;
};

// A whole process: the median time and the highest peak of memory.
Cost run(std::vector<std::string> words, int repeats) {
  words.insert(words.end(), {"--format", "json", "-o", "/dev/null"});
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  std::vector<double> times(repeats);
  double megabytes = 0;
  for (double& time : times) {
    time = seconds_of([&] {
      pid_t child = 0;
      int status = -1;
      rusage usage{};
      if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0)
        wait4(child, &status, 0, &usage);
      if (status != 0) throw failure("{} failed", words[0]);
      megabytes = std::max(megabytes, static_cast<double>(usage.ru_maxrss) * 1024 / 1e6);
    });
  }
  return {median(times), megabytes};
}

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
    // The two take turns, so that both meet the same machine.
    const auto speed_over_other = [&](const std::vector<std::string>& inputs, int rounds) {
      std::vector<double> ratios(rounds);
      for (double& ratio : ratios) {
        std::vector<std::string> words = {other, "pairs", "--model", model};
        words.insert(words.end(), inputs.begin(), inputs.end());
        ratio = run(words, 1).seconds;
        words[0] = program;
        ratio /= run(words, 1).seconds;
      }
      return median(ratios);
    };
    figures[prefix + "speed_over_other"] = speed_over_other({lite ? all : some}, 3);
    figures[prefix + "cold_speed_over_other"] = speed_over_other({review, rebuttal}, 9);
  }
  // Last, since a child's peak of memory starts from its parent's.
  compare_with_encoder(usual, figures);
  for (Json& figure : figures) {
    if (figure.is_number_float()) figure = std::round(figure.get<double>() * 1000) / 1000;
  }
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
