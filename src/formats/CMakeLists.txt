find_package(pugixml REQUIRED)
find_package(libzip REQUIRED)
find_package(EXPAT REQUIRED)
argmine_library(formats COLD PUBLIC argmine_text argmine_decoding pugixml::pugixml PRIVATE libzip::zip EXPAT::EXPAT)
