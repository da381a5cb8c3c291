.PHONY: bench-limits

# The largest and the oddest documents under a 4 GB cap, and the growth of the time for pairs. ARGS passes flags on.
bench-limits: all
	@$(BIN)/python bench/limits/measure.py build/bin/argmine $(ARGS)
