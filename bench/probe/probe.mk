# ARGS passes flags on to the script. The peers' environment is the encoder benchmark's.
.PHONY: bench-probe bench-fast-probe

bench-probe: build/.configured build/peers/.installed
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target bench_probe >&2
	@build/peers/bin/python bench/probe/compare.py --data $(DATA) $(ARGS)

bench-fast-probe: build/.configured
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target bench_probe >&2
	@$(BIN)/python bench/probe/agreement.py --data $(DATA) $(ARGS)
