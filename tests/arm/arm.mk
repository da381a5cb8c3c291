# Cross-compiles the program that predicts for aarch64, and runs its tests under Debian's qemu-user.
.PHONY: test-arm

test-arm: build/.configured build/arm/tools/.installed build/arm/libraries/.installed
	$(BIN)/cmake --build --preset release -j $(JOBS) --target argmine_cli
	$(BIN)/cmake --preset arm
	$(BIN)/cmake --build build/arm/build -j $(JOBS) --target argmine_cli test_arm
	$(BIN)/ctest --test-dir build/arm/build --output-on-failure -j $(JOBS)

build/arm/tools/.installed: tests/arm/tools.yml
	scripts/environment.sh build/arm/tools $<

build/arm/libraries/.installed: tests/arm/libraries.sh | .env/.installed
	$< build/arm/libraries
