find_package(pugixml REQUIRED)
argmine_library(formats PUBLIC argmine_text argmine_decoding pugixml::pugixml)
