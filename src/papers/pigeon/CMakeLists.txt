argmine_library(pigeon PUBLIC argmine_reviews
  TENSORS baselines/h_lstm_crf.cpp baselines/mgf.cpp baselines/mlmc.cpp baselines/mrc_ape.cpp network/network.cpp
  tagging/layers.cpp tagging/model.cpp tagging/text_encoder.cpp training/training.cpp)
