#pragma once

#include "papers/dbap/model.h"
#include "papers/dbap/network.h"

namespace argmine::trees::dbap {

// Trains the network, and leaves it in evaluation mode with the weights of its best epoch.
void fit_network(Network& network, const learning::Recipe& recipe, const TrainingRun& run,
                 const std::vector<Input>& training, const std::vector<Input>& validation);

}  // namespace argmine::trees::dbap
