#include "trees/jobs.h"

#include "support/errors.h"
#include "trees/crossval.h"
#include "trees/dbap/jobs.h"
#include "trees/evidence_graph/crossval.h"
#include "trees/training.h"

namespace argmine::trees {

ModelKind kind_of(const learning::Recipe& recipe) {
  const std::string name = recipe.has("model") ? recipe.text("model") : "crf";
  if (name == "crf") return ModelKind::crf;
  if (name == "biaffine") return ModelKind::biaffine;
  if (name == "evidence-graph") return ModelKind::evidence_graph;
  throw bad_input("this version knows no tree model called '{}'", name);
}

Json train_any(const learning::Job& job) {
  const ModelKind kind = kind_of(job.recipe);
  if (kind == ModelKind::evidence_graph)
    throw bad_input("the evidence graph is a baseline for `argmine crossval`, and makes no model folder");
  return kind == ModelKind::crf ? train(job) : dbap::train(job);
}

Json crossval_any(const learning::Job& job) {
  const ModelKind kind = kind_of(job.recipe);
  if (kind == ModelKind::evidence_graph) return evidence_graph::crossval(job);
  return kind == ModelKind::crf ? crossval(job) : dbap::crossval(job);
}

}  // namespace argmine::trees
