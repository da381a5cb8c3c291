# The tools that make the wheels, and the older Python. `make package` creates it in build/packaging.
name: argmine-packaging
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip=26.2
  - auditwheel=6.6.0
  - patchelf=0.19.2
  - wheel=0.48.0
