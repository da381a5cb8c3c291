.PHONY: bench-serve

bench-serve: all
	@$(BIN)/python bench/serve/load.py build/bin/argmine $(DATA)/rr/submission/train.txt
