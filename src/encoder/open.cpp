// Where a name becomes an encoder, and where the path is chosen.
#include "encoder/cached_encoder.h"
#include "encoder/fast/fast_network.h"
#include "encoder/plain/plain_network.h"
#include "encoder/text_encoder.h"

namespace argmine::encoder {

std::unique_ptr<Network> open_network(const Checkpoint& checkpoint, const Options& options,
                                      std::vector<int> layers) {
  return (options.device == "cpu" ? open_fast_network : open_plain_network)(checkpoint, options,
                                                                            std::move(layers));
}

std::unique_ptr<Encoder> open_encoder(const EncoderName& name, const Options& options,
                                      std::vector<int> layers, Cache cache) {
  Snapshot snapshot = fetch_encoder(name, options);
  snapshot.name.tuned = name.tuned;
  if (cache == Cache::off) return open_text_encoder(snapshot, options, std::move(layers), open_network);
  layers = read_architecture(snapshot.folder / "config.json").resolve_layers(std::move(layers));
  return with_cache(open_text_encoder(snapshot, options, layers, open_network), snapshot, layers,
                    encodings_folder(), options);
}

}  // namespace argmine::encoder
