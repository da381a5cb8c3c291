# The compiler for aarch64. `make test-arm` creates it in build/arm/tools.
name: argmine-arm
channels:
  - conda-forge
dependencies:
  - gxx_linux-aarch64=15.2
