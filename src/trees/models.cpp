// The models of argument trees that argmine ships.
#include "learning/registry.h"
#include "trees/pipeline.h"

namespace argmine::trees {
namespace {

const learning::Registry<OpenParser> crf("tree", "crf", Pipeline::open);
const learning::Registry<OpenParser> essay("tree", "essay", Pipeline::open_essay_model);

}  // namespace
}  // namespace argmine::trees
