#include "learning/projection.h"

#include "arrays/kernels.h"

namespace argmine::learning {

// The rows are too few to be worth laying the axes out for a matrix product.
std::vector<float> Projection::apply(std::span<const float> rows) const {
  if (outputs() == 0) return {};
  const arrays::Index inputs = std::ssize(mean), count = std::ssize(rows) / inputs;
  const arrays::Array centred =
      arrays::Array::view(rows, count, inputs) - arrays::Array::view(mean, 1, inputs);
  std::vector<float> projected(count * outputs());
  for (arrays::Index r = 0; r < count; ++r) {
    arrays::kernels().add_product(centred.row(r), axes.data(), inputs, static_cast<arrays::Index>(outputs()),
                                  &projected[r * outputs()]);
  }
  return projected;
}

}  // namespace argmine::learning
