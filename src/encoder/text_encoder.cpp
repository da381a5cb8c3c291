#include "encoder/text_encoder.h"

#include <future>

#include "encoder/tokenizers/tokenizer.h"
#include "encoder/windows.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::encoder {
namespace {

class TextEncoder final : public Encoder {
 public:
  TextEncoder(EncoderName name, Tokenizer tokenizer, std::unique_ptr<Network> network, std::size_t layers,
              int threads)
      : name_(std::move(name)),
        tokenizer_(std::move(tokenizer)),
        network_(std::move(network)),
        layers_(layers),
        threads_(threads),
        capacity_(network_->architecture().max_tokens - tokenizer_.frame({}).size()) {
    if (capacity_ < 1 || tokenizer_.largest_id() >= network_->architecture().vocabulary) {
      throw bad_input("{}: tokenizer.json does not fit the model that config.json describes", name_.name);
    }
  }

  std::vector<Encoding> encode(std::span<const std::string> texts) const override {
    std::vector<Tokens> tokens(texts.size());
    parallel_for(texts.size(), threads_, [&](std::size_t i) { tokens[i] = tokenizer_.tokenize(texts[i]); });
    std::vector<Sequence> sequences;
    for (const Tokens& text : tokens) {
      for (const Window& window : plan_windows(text.ids.size(), capacity_)) {
        sequences.push_back(
            tokenizer_.frame(std::span(text.ids).subspan(window.read.start, window.read.size())));
      }
    }
    std::vector<States> results = network_->run(sequences);
    auto result = results.begin();
    std::vector<Encoding> encodings;
    encodings.reserve(texts.size());
    for (Tokens& text : tokens) {
      Encoding& encoding = encodings.emplace_back(std::move(text.spans), States(layers_));
      for (const Window& window : plan_windows(text.ids.size(), capacity_))
        keep(window, std::move(*result++), encoding);
    }
    return encodings;
  }

  int width() const override { return network_->architecture().width; }
  EncoderName name() const override { return name_; }
  Precision precision() const override { return network_->precision(); }

 private:
  // Adds the states of the tokens that the window keeps.
  void keep(const Window& window, States states, Encoding& encoding) const {
    const std::size_t first = tokenizer_.first_offset() + window.kept.start - window.read.start;
    for (std::size_t layer = 0; layer < layers_; ++layer) {
      std::vector<float>& from = states[layer];
      std::vector<float>& to = encoding.states[layer];
      from.resize((first + window.kept.size()) * width());
      from.erase(from.begin(), from.begin() + static_cast<std::ptrdiff_t>(first * width()));
      if (to.empty()) {
        to = std::move(from);  // Most texts are one window, and fresh memory costs more than the shift.
      } else {
        to.insert(to.end(), from.begin(), from.end());
      }
    }
  }

  EncoderName name_;
  Tokenizer tokenizer_;
  std::unique_ptr<Network> network_;
  std::size_t layers_;
  int threads_;
  int capacity_;
};

}  // namespace

std::unique_ptr<Encoder> open_text_encoder(const Snapshot& snapshot, const Options& options,
                                           std::vector<int> layers, const NetworkOpener& open) {
  // A large tokenizer takes a good part of the time that the weights do, and needs only one thread.
  auto tokenizer = std::async(thread_count(options.threads) > 1 ? std::launch::async : std::launch::deferred,
                              [&] { return Tokenizer(snapshot.folder); });
  const std::size_t outputs = layers.size();
  std::unique_ptr<Network> network =
      open(Checkpoint(snapshot.folder, snapshot.name.tuned), options, std::move(layers));
  return std::make_unique<TextEncoder>(snapshot.name, tokenizer.get(), std::move(network), outputs,
                                       options.threads);
}

}  // namespace argmine::encoder
