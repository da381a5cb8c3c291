argmine_library(batches COLD PUBLIC argmine_formats)
