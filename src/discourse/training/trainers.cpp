// How the shipped model of discourse is trained.
#include "discourse/training/training.h"
#include "learning/registry.h"

namespace argmine::discourse {
namespace {

const learning::Registry<learning::Trainer> span_chart_trainer("discourse", "span-chart", {train});

}  // namespace
}  // namespace argmine::discourse
