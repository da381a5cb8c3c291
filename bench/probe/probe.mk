# ARGS passes flags on to the script. The peers' environment is the encoder benchmark's.
.PHONY: bench-probe

bench-probe: build/build.ninja build/peers/.installed
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target bench_probe >&2
	@build/peers/bin/python bench/probe/compare.py --data $(DATA) $(ARGS)
