# OTHER may name another build of argmine, to time it in the same run.
.PHONY: bench-pairs

bench-pairs: build/.configured
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target argmine_cli bench_pairs >&2
	@build/bin/bench_pairs build/bin/argmine $(DATA)/rr/submission/train.txt build/bench-pairs $(OTHER)
