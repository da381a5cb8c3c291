.PHONY: reproduce-dbap

# Runs the rows of docs/dbap.md that bench/dbap/results.jsonl lacks, then rewrites that page's tables and pictures.
# ARGS="--again" runs them afresh, and ARGS="--only dbap-en" picks rows by a pattern.
reproduce-dbap: all
	@$(BIN)/python bench/dbap/reproduce.py --data $(DATA)/microtexts $(ARGS)
