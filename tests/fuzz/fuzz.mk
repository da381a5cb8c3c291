# Fuzzes each reader for FUZZ_SECONDS under AddressSanitizer and UBSan, JOBS at a time. READERS picks some.
.PHONY: fuzz

FUZZ_SECONDS ?= 600

fuzz: all
	$(BIN)/cmake --preset fuzz
	$(BIN)/cmake --build build/fuzz -j $(JOBS) --target fuzz_readers
	$(BIN)/python tests/fuzz/run.py $(FUZZ_SECONDS) $(JOBS) $(READERS)
