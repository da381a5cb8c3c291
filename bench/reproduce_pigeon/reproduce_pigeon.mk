# ARGS passes flags on to the script; try ARGS=--help.
.PHONY: reproduce-pigeon

reproduce-pigeon: build/.configured
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target argmine_cli reproduce_pigeon >&2
	@$(BIN)/python bench/reproduce_pigeon/reproduce.py --data $(DATA) $(ARGS)
