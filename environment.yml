# Everything that builds, tests and checks argmine, the compiler included.
# `make` creates it in .env/ inside the checkout. `make demo` takes only what stands above "Training".
name: argmine
channels:
  - conda-forge
dependencies:
  # Toolchain
  - gxx_linux-64=15.3
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - pkg-config=0.29
  # Libraries
  - _openmp_mutex=*=*llvm  # the one that libtorch needs
  - onednn=3.13.4=omp*
  - libhwy=1.4.0
  - icu=78.3
  - libboost-headers=1.91.0
  - nlohmann_json=3.12.0
  - pugixml=1.15
  - expat=2.8.5
  - libzip=1.12.1
  - tomlplusplus=3.3.0
  - cli11=2.7.2
  - fmt=12.1.0
  - indicators=2.3
  - cpp-httplib=0.43.2
  - libcurl=8.23.0
  - openssl=3.6
  - xxhash=0.8.3
  # Training
  - libtorch=2.10.0=cpu_generic*
  # The Python module
  - nanobind=2.12.0
  # Checks
  - gtest=1.17.0
  - gmock=1.17.0
  - rapidcheck=2023.4.13
  - clang-tools=22.1.0
  - clang-22=22.1.0  # for the built-in headers that clang-tidy needs
  - python=3.13
  - pip=26.2
  - pytest=9.1.1
  - ruff=0.16.9
  - mypy=1.20.0
  - biome=2.4.10
