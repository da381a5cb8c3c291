.PHONY: bench-tree

# Time and memory from raw text to both trees, beside the encoder alone. THREADS=1 times one core.
# OTHER may name another build of argmine, to time its cold start in the same run.
bench-tree: build/.configured
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target argmine_cli bench_tree >&2
	@build/bin/bench_tree build/bin/argmine examples/essay.txt $(or $(THREADS),0) $(OTHER)
