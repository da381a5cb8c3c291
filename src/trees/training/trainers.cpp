// How the shipped models of argument trees are trained.
#include "learning/registry.h"
#include "trees/training/training.h"

namespace argmine::trees {
namespace {

const learning::Registry<learning::Trainer> crf_trainer("tree", "crf", {train, crossval});
const learning::Registry<learning::Trainer> essay_trainer("tree", "essay", {train_essay_model});

}  // namespace
}  // namespace argmine::trees
