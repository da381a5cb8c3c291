argmine_library(trees PUBLIC argmine_discourse
  TENSORS crf/model.cpp essay/network.cpp essay/tagger.cpp pipeline.cpp reader.cpp training/essay_fitting.cpp)
