#include "encoder/network.h"

namespace argmine::encoder {

std::vector<States> Network::run_at(std::span<const Sequence> sequences, std::span<const Span> kept) const {
  check_stretches(sequences, kept);
  std::vector<States> results = run(sequences);
  const std::size_t width = architecture().width;
  for (std::size_t i = 0; i < results.size(); ++i) {
    for (std::vector<float>& states : results[i])
      states = std::vector(states.data() + kept[i].start * width, states.data() + kept[i].end * width);
  }
  return results;
}

}  // namespace argmine::encoder
