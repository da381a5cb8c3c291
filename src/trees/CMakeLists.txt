argmine_library(trees TENSORS PUBLIC argmine_discourse)
