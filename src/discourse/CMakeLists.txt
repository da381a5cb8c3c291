argmine_library(discourse PUBLIC argmine_learning
  TENSORS model.cpp network.cpp pipeline.cpp training/example.cpp training/training.cpp)
