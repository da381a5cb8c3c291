find_package(ICU REQUIRED COMPONENTS uc)
argmine_library(text PUBLIC argmine_support ICU::uc)
