argmine_library(reviews COLD_FOLDERS letters threads training PUBLIC argmine_learning
  TENSORS training/label_fitting.cpp training/letter_fitting.cpp training/matcher.cpp training/span_grid.cpp
  training/span_grid_loss.cpp
  TRAINING training/calibration_fitting.cpp training/distillation.cpp training/jobs.cpp
  training/trainers.cpp)
