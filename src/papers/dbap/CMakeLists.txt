argmine_library(dbap PUBLIC argmine_trees TENSORS model.cpp network.cpp pipeline.cpp training/fitting.cpp)
argmine_optimise_lightly(argmine_dbap)
