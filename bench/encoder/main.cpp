// Our side of the comparisons that the scripts in this folder make. It takes one JSON request as its
// argument, reads a JSON list of texts from standard input, and prints one JSON value.
//   {"do": "fetch", "encoder"}      the snapshot's folder
//   {"do": "tokenize", "encoder"}   each text's ids and spans
//   {"do": "encode", "encoder", "precision", "threads", "layers", "repeats", "states": FILE}
//                                   times and memory; the states go to FILE as raw float32, layer by layer
//   {"do": "peak", "threads"}       GFLOP/s of the innermost kernels on operands that stay in the cache
#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>

#include "encoder/fast/fast_network.h"
#include "encoder/fast/float_kernels.h"
#include "encoder/fast/int8_kernels.h"
#include "encoder/text_encoder.h"
#include "encoder/tokenizers/tokenizer.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/json.h"
#include "support/parallel.h"

namespace argmine::encoder {
namespace {

const std::map<std::string, Precision> precisions = {{"automatic", Precision::automatic},
                                                     {"float32", Precision::float32},
                                                     {"bfloat16", Precision::bfloat16},
                                                     {"int8", Precision::int8}};

double seconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Json tokenize(const Snapshot& snapshot, const std::vector<std::string>& texts) {
  const Tokenizer tokenizer(snapshot.folder);
  Json all = Json::array();
  for (const std::string& text : texts) {
    const Tokens tokens = tokenizer.tokenize(text);
    std::vector<std::size_t> spans;
    for (const Span& span : tokens.spans) spans.insert(spans.end(), {span.start, span.end});
    all.push_back(Json::array({tokens.ids, spans}));
  }
  return all;
}

void write_states(const fs::path& path, const std::vector<Encoding>& encodings) {
  AtomicFile file(path);
  for (std::size_t layer = 0; layer < encodings.at(0).states.size(); ++layer) {
    for (const Encoding& encoding : encodings) {
      const std::vector<float>& states = encoding.states[layer];
      file.write({reinterpret_cast<const char*>(states.data()), states.size() * sizeof(float)});
    }
  }
  file.commit();
}

Json encode(const Snapshot& snapshot, const std::vector<std::string>& texts, const Json& request) {
  const Options options{.threads = request.at("threads"),
                        .precision = precisions.at(request.at("precision"))};
  std::unique_ptr<Encoder> encoder;
  Json result = {{"open_seconds", seconds([&] {
                    encoder = open_text_encoder(snapshot, options, request.at("layers"), open_fast_network);
                  })}};
  std::vector<Encoding> encodings;
  for (int repeat = 0; repeat < request.value("repeats", 1); ++repeat) {
    encodings.clear();
    const std::clock_t start = std::clock();
    result["seconds"].push_back(seconds([&] { encodings = encoder->encode(texts); }));
    result["cpu_seconds"].push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  if (request.contains("states")) write_states(request.at("states").get<std::string>(), encodings);
  for (const auto& [name, precision] : precisions) {
    if (precision == encoder->precision()) result["precision"] = name;
  }
  const std::string status = read_bytes("/proc/self/status");
  result["peak_megabytes"] = std::stod(status.substr(status.find("VmHWM:") + 6)) / 1024;
  return result;
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// The best of several bursts, in GFLOP/s. Every thread multiplies rows x depth by depth x columns, and
// counts its own CPU time, so that other jobs cannot make the peak look low.
double peak_of(int threads, int rows, int depth, int columns, const std::function<void(Rows)>& product) {
  constexpr int repeats = 20'000;
  double best = 0;
  for (int burst = 0; burst < 20; ++burst) {
    std::vector<double> taken(threads);
    parallel_for(threads, threads, [&](std::size_t thread) {
      Matrix out(rows, columns);
      const double start = thread_seconds();
      for (int i = 0; i < repeats; ++i) product(out.rows());
      taken[thread] = thread_seconds() - start;
    });
    best = std::max(best, 2e-9 * threads * repeats * rows * depth * columns / std::ranges::max(taken));
  }
  return best;
}

Json peak(int threads) {
  const FloatKernels& floats = float_kernels();
  constexpr int float_depth = 192;
  Matrix left(tile_rows, float_depth);
  const AlignedVector<float> right(float_depth * floats.panel_columns);
  const double float32 = peak_of(threads, tile_rows, float_depth, floats.panel_columns, [&](Rows out) {
    floats.multiply(left.rows(), right.data(), float_depth, 0, 1, out);
  });

  const Int8Kernels& bytes = all_int8_kernels().front();
  constexpr int blocks = 8, tiles = 2;
  const QuantisedWeights weights(bytes.panel_columns, blocks * block_columns);
  AlignedVector<ActivationBlock> activations(tiles * blocks);
  const double int8 =
      peak_of(threads, tiles * tile_rows, blocks * block_columns, bytes.panel_columns, [&](Rows out) {
        bytes.multiply({activations.data(), blocks, tiles}, weights, 0, bytes.panel_columns, out);
      });
  return {{"float32", float32}, {"int8", int8}, {"int8_kernel", bytes.name}};
}

Json answer(const Json& request) {
  const std::string action = request.at("do");
  if (action == "peak") return peak(request.at("threads"));
  const EncoderName name{request.at("encoder")};
  const std::optional<Snapshot> cached = find_encoder(name);
  const Snapshot snapshot = cached ? *cached : fetch_encoder(name, {});
  if (action == "fetch") return snapshot.folder.string();
  const std::vector<std::string> texts = parse_json(read_bytes("-"));
  if (action == "tokenize") return tokenize(snapshot, texts);
  if (action == "encode") return encode(snapshot, texts, request);
  throw bad_input("there is no action '{}'", action);
}

}  // namespace
}  // namespace argmine::encoder

int main(int argc, char** argv) {
  try {
    std::ios::sync_with_stdio(false);
    fmt::print("{}\n", argmine::encoder::answer(argmine::parse_json(argc == 2 ? argv[1] : "")).dump());
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench_encoder: {}\n", error.what());
    return 1;
  }
}
