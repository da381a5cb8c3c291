argmine_library(report PUBLIC argmine_text)
