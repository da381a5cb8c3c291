# Only the probe works without libtorch.
set(tensors baselines/gru_2d.cpp baselines/h_lstm_crf.cpp baselines/mgf.cpp baselines/mlmc.cpp baselines/mrc_ape.cpp
  network/network.cpp tagging/layers.cpp tagging/model.cpp tagging/text_encoder.cpp training/probe_fitting.cpp
  training/training.cpp)
file(GLOB rest CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  baselines/*.cpp network/*.cpp tagging/*.cpp training/*.cpp)
list(REMOVE_ITEM rest ${tensors})
argmine_library(pigeon COLD PUBLIC argmine_reviews TENSORS ${tensors}
  TRAINING ${rest} models.cpp probe/word_vectors.cpp probe/wordnet.cpp)
