argmine_library(metrics PUBLIC argmine_text)
