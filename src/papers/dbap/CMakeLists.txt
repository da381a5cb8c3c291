argmine_library(dbap COLD PUBLIC argmine_trees TENSORS model.cpp network.cpp pipeline.cpp training/fitting.cpp)
