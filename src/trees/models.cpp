// The model of argument trees that argmine ships.
#include "learning/registry.h"
#include "trees/pipeline.h"
#include "trees/training/training.h"

namespace argmine::trees {
namespace {

const learning::Registry<OpenParser> crf("tree", "crf", Pipeline::open);
const learning::Registry<learning::Trainer> crf_trainer("tree", "crf", {train, crossval});

}  // namespace
}  // namespace argmine::trees
