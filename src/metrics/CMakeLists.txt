argmine_library(metrics COLD PUBLIC argmine_text argmine_decoding)
