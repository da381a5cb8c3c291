# No file here sees libtorch.
argmine_library(threads PUBLIC argmine_pairs)
