#pragma once

#include "learning/job.h"
#include "support/json.h"

// `argmine train` and `argmine crossval` for the recipes whose model is "biaffine".
namespace argmine::trees::dbap {

// Writes the model's folder, and returns its scores on the validation texts.
Json train(const learning::Job& job);

// The scores as CrossValidation gives them, and under "coefficients" what each fold learned.
Json crossval(const learning::Job& job);

}  // namespace argmine::trees::dbap
