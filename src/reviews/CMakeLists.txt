argmine_library(reviews PUBLIC argmine_learning
  TENSORS analyser.cpp labels/model.cpp labels/network.cpp span_grid/meaning.cpp span_grid/model.cpp
  span_grid/network.cpp training/jobs.cpp training/label_fitting.cpp training/matcher.cpp
  letters/model.cpp letters/network.cpp training/letter_fitting.cpp
  training/span_grid.cpp training/span_grid_loss.cpp)
