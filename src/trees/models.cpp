// The models of argument trees that argmine ships.
#include "learning/registry.h"
#include "trees/pipeline.h"
#include "trees/training/training.h"

namespace argmine::trees {
namespace {

const learning::Registry<OpenParser> crf("tree", "crf", Pipeline::open);
const learning::Registry<learning::Trainer> crf_trainer("tree", "crf", {train, crossval});
const learning::Registry<OpenParser> essay("tree", "essay", Pipeline::open_essay_model);
const learning::Registry<learning::Trainer> essay_trainer("tree", "essay", {train_essay_model});

}  // namespace
}  // namespace argmine::trees
