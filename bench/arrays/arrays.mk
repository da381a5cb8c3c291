.PHONY: bench-arrays

# The networks' kernels on one thread, over their references and over libtorch.
bench-arrays: build/.configured
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target bench_arrays argmine_torch >&2
	@build/bin/bench_arrays
