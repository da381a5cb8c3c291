argmine_library(batches PUBLIC argmine_formats)
