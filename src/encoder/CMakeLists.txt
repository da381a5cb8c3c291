find_package(dnnl REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

# Everything but the plain path and the choice between the paths. It needs no libtorch, so it builds quickly.
file(GLOB_RECURSE core CONFIGURE_DEPENDS *.cpp)
list(FILTER core EXCLUDE REGEX "/src/encoder/(plain/[^/]*|open\\.cpp)$")
add_library(argmine_encoder_core STATIC ${core})
target_link_libraries(argmine_encoder_core
  PUBLIC argmine_formats
  PRIVATE DNNL::dnnl hwy::hwy ICU::uc ICU::i18n OpenSSL::Crypto)

file(GLOB tensors CONFIGURE_DEPENDS plain/*.cpp)
add_library(argmine_encoder STATIC open.cpp ${tensors})
target_link_libraries(argmine_encoder PUBLIC argmine_encoder_core)
argmine_use_tensors(argmine_encoder)
set_property(GLOBAL APPEND PROPERTY ARGMINE_LIBRARIES argmine_encoder)
