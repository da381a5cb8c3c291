.PHONY: bench-threads

# Sentence labels and their uses on DISAPERE's dev part; drafts and reviews alone on RR's.
bench-threads: all
	@$(BIN)/python bench/threads/measure.py build/bin/argmine $(DATA)
