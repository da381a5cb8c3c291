.PHONY: bench-tree

# Time and memory from raw text to both trees, beside the encoder alone. THREADS=1 times one core.
bench-tree: build/build.ninja
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target bench_tree >&2
	@build/bin/bench_tree examples/essay.txt $(THREADS)
