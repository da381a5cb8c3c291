// The model of pairs that argmine ships.
#include "learning/registry.h"
#include "reviews/pair_model.h"

namespace argmine::reviews {
namespace {

const learning::Registry<OpenPairModel> span_grid("pairs", "span-grid", open_span_grid);

}  // namespace
}  // namespace argmine::reviews
