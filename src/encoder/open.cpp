// Where a name becomes an encoder, and where the path is chosen.
#include "encoder/cached_encoder.h"
#include "encoder/devices.h"
#include "encoder/fast/fast_network.h"
#include "encoder/text_encoder.h"
#include "support/errors.h"
#include "support/shipped.h"

namespace argmine::encoder {

Devices& devices() {
  static Devices all;
  return all;
}

void check_device(const std::string& device) {
  if (device == "cpu") return;
  if (device.starts_with("cuda")) load_torch_part("the device " + device);
  if (!device.starts_with("cuda") || !devices().has_gpu())
    throw bad_input("the device '{}' is not available: use cpu, or cuda on a CUDA build with a GPU", device);
}

std::unique_ptr<Network> open_network(const Checkpoint& checkpoint, const Options& options,
                                      std::vector<int> layers) {
  if (options.device == "cpu") return open_fast_network(checkpoint, options, std::move(layers));
  load_torch_part("the device " + options.device);
  return devices().open(checkpoint, options, std::move(layers));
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
