find_package(dnnl REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
# Highway compiles a kernel's file once for each instruction set, by including it in itself.
argmine_library(encoder COLD_FOLDERS hub TENSORS plain/plain_network.cpp plain/transformer.cpp
  ALONE fast/float_kernels.cpp fast/int8_kernels.cpp
  PUBLIC argmine_formats PRIVATE DNNL::dnnl hwy::hwy ICU::uc ICU::i18n OpenSSL::Crypto)
