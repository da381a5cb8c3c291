find_package(ICU REQUIRED COMPONENTS uc i18n)
argmine_library(text PUBLIC argmine_support ICU::uc PRIVATE ICU::i18n)
