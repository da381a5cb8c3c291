#pragma once

#include "learning/weights.h"
#include "trees/dbap/model.h"
#include "trees/dbap/network.h"

namespace argmine::trees::dbap {

// Trains the network, and leaves it in evaluation mode with the weights of its best epoch. learning::fit has
// one learning rate and takes a text at a time; the paper has three rates and Adam's betas of its own, and
// its texts are so short that a step costs about the same for one of them as for a batch.
void fit_network(Network& network, const learning::Recipe& recipe, const TrainingRun& run,
                 const std::vector<Input>& training, const std::vector<Input>& validation);

// The weights that training changes, which are all that a model needs to store. They share the network's
// memory.
learning::Weights trained_weights(const Network& network);

}  // namespace argmine::trees::dbap
