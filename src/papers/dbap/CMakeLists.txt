# Only the analyses of trees and runs work without libtorch.
file(GLOB baseline CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" evidence_graph/*.cpp)
argmine_library(dbap COLD PUBLIC argmine_trees TENSORS model.cpp network.cpp pipeline.cpp training/fitting.cpp
  TRAINING ${baseline} arcs.cpp models.cpp relations.cpp settings.cpp training/jobs.cpp training/preparation.cpp
  training/scores.cpp unit_encoder.cpp)
