.PHONY: bench-backends

# Whether libtorch and our own kernels give the same results on the dev sets. ARGS passes flags on.
bench-backends: all
	@$(BIN)/python bench/backends/compare.py --data $(DATA) $(ARGS)
