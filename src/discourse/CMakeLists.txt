argmine_library(discourse COLD_FOLDERS training PUBLIC argmine_learning
  TENSORS training/example.cpp training/training.cpp TRAINING training/trainers.cpp)
