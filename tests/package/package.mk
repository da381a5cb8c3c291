# `make package` leaves the wheels and the tarball in dist/. `make test-package` then installs them as users do.
.PHONY: package test-package

package: all build/packaging/.installed
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) build/packaging/bin/python packaging/package.py $(ARGS)

# It downloads PyTorch, several gigabytes; ARGS="-k 'not torch'" leaves that out.
test-package: | .env/.installed
	$(BIN)/python -m pytest -q -p no:cacheprovider tests/package $(ARGS)

build/packaging/.installed: packaging/environment.yml
	scripts/environment.sh build/packaging $<
