#pragma once

#include <memory>
#include <vector>

#include "argmine/options.h"
#include "encoder/checkpoint.h"
#include "encoder/fast/matrix.h"

namespace argmine::encoder {

// A function of each token's state alone, with its weights prepared for one precision.
class TokenMap {
 public:
  virtual ~TokenMap() = default;

  // Runs on the calling thread, for at most `group_rows` rows. Rows are padded, and those up to the end of
  // the last tile may be read and written.
  virtual void apply(Rows in, int rows, Rows out) const = 0;
};

// x W' + b, for one or more maps of the same shape. Their padded outputs lie side by side.
std::unique_ptr<TokenMap> make_int8_linear(const std::vector<StoredAffine>& maps);
std::unique_ptr<TokenMap> make_float_linear(const std::vector<StoredAffine>& maps, Precision precision);

// down(GELU(up(x))).
std::unique_ptr<TokenMap> make_int8_feed_forward(const StoredAffine& up, const StoredAffine& down);
std::unique_ptr<TokenMap> make_float_feed_forward(const StoredAffine& up, const StoredAffine& down,
                                                  Precision precision);

// Whether the CPU has AMX's matrix units, with which bfloat16 outruns our int8.
bool has_bfloat16_tiles();

}  // namespace argmine::encoder
