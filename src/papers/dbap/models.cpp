// BAP and DBAP, and the evidence graph that their paper compares them with.
#include "learning/registry.h"
#include "papers/dbap/evidence_graph/crossval.h"
#include "papers/dbap/pipeline.h"
#include "papers/dbap/training/jobs.h"

namespace argmine::trees::dbap {
namespace {

std::unique_ptr<Parser> open_biaffine(const learning::StoredModel& stored, const Options& options,
                                      encoder::Cache cache) {
  return std::make_unique<Pipeline>(stored, options, cache);
}

const learning::Registry<OpenParser> biaffine("tree", "biaffine", open_biaffine);
const learning::Registry<learning::Trainer> biaffine_trainer("tree", "biaffine", {train, crossval});
const learning::Registry<learning::Trainer> baseline("tree", "evidence-graph",
                                                     {.crossval = evidence_graph::crossval});

}  // namespace
}  // namespace argmine::trees::dbap
