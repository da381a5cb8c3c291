argmine_library(trees PUBLIC argmine_discourse TENSORS crf/model.cpp pipeline.cpp reader.cpp)
