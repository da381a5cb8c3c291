argmine_library(discourse PUBLIC argmine_learning
  TENSORS training/example.cpp training/training.cpp TRAINING training/trainers.cpp)
