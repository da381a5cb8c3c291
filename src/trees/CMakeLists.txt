argmine_library(trees COLD_FOLDERS training PUBLIC argmine_discourse TENSORS training/essay_fitting.cpp
  TRAINING training/crossval.cpp training/essay_data.cpp training/fitting.cpp training/job_data.cpp
  training/trainers.cpp training/training.cpp)
