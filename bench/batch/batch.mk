.PHONY: bench-batch

# Speed on one core, on two, and from Python; peak memory for 2,000 and 20,000 records. ARGS passes flags on.
bench-batch: python-module
	@PYTHONPATH=build/python $(BIN)/python bench/batch/measure.py build/bin/argmine $(DATA) $(ARGS)
