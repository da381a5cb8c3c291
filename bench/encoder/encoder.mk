# ARGS passes flags on to the script.
.PHONY: bench-encoder check-encoder encoder-comparison

bench-encoder: encoder-comparison
	@build/peers/bin/python bench/encoder/speed.py --data $(DATA) $(ARGS)

check-encoder: encoder-comparison
	@build/peers/bin/python bench/encoder/parity.py --data $(DATA) $(ARGS)

encoder-comparison: build/.configured build/peers/.installed
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target bench_encoder >&2

build/peers/.installed: bench/encoder/peers.yml
	@scripts/environment.sh build/peers $< >&2
