find_package(hwy REQUIRED)
argmine_library(arrays ALONE kernels.cpp PUBLIC argmine_encoder PRIVATE hwy::hwy)
