#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "argmine/options.h"
#include "argmine/passage.h"

namespace argmine::formats {
class SafetensorsFile;
}

namespace argmine::encoder {

// Starts the name of each array of a tuned layer, as in "tuned.layer4.query.weight".
constexpr std::string_view tuned_prefix = "tuned.";

// A Hugging Face name with the commit that pins it (empty for the main branch), or a folder.
struct EncoderName {
  std::string name;
  std::string commit;
  // A model's weights, where they hold layers that stand in for the published ones.
  std::shared_ptr<const formats::SafetensorsFile> tuned;
};

// One text's tokens, special ones left out, and their hidden states.
struct Encoding {
  std::vector<Span> tokens;                // offsets into the text
  std::vector<std::vector<float>> states;  // for each layer asked for: tokens x width, row by row
};

// A frozen pretrained transformer with its tokenizer.
//
//   auto encoder = open_encoder({"sentence-transformers/all-MiniLM-L6-v2"}, options, {6});
//   std::vector<Encoding> encodings = encoder->encode(sentences);
class Encoder {
 public:
  virtual ~Encoder() = default;

  // Each text is read alone, and its result does not depend on the other texts or on the thread count. One
  // that is too long for the model goes in overlapping windows, so every token gets a state. Several threads
  // may call this at once; inside parallel_for it stays on the calling thread.
  virtual std::vector<Encoding> encode(std::span<const std::string> texts) const = 0;

  virtual int width() const = 0;
  // With the commit that was loaded.
  virtual EncoderName name() const = 0;
  // The one in use, never `automatic`.
  virtual Precision precision() const = 0;
};

// Whether each encoding is kept on disk, and read from there the next time. Only training may keep any.
enum class Cache { off, on };

// Downloads the encoder if need be, and throws Error::Kind::unavailable where it cannot be had.
// `layers` picks the hidden states to return: 0 is the embeddings, 1 the first layer's output, -1 the last's.
// Layers above the highest are never loaded.
std::unique_ptr<Encoder> open_encoder(const EncoderName& name, const Options& options,
                                      std::vector<int> layers, Cache cache = Cache::off);

}  // namespace argmine::encoder
