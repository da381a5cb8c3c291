# The tests under AddressSanitizer and UBSan; the server and the batches under ThreadSanitizer.
.PHONY: test-address test-thread

test-address: export ASAN_OPTIONS = abort_on_error=1
test-address: export UBSAN_OPTIONS = abort_on_error=1:print_stacktrace=1
test-address: export LSAN_OPTIONS = suppressions=$(CURDIR)/tests/sanitizers/leaks.txt:print_suppressions=0
test-address: .env/.installed
	$(BIN)/cmake --preset address
	$(BIN)/cmake --build build/address -j $(JOBS)
	$(BIN)/ctest --test-dir build/address --output-on-failure -j $(JOBS)

# libtorch and OpenMP are not built with the sanitizer, so it cannot see their locks, and must ignore their accesses.
# Archer, which the environment holds under a name that keeps it from loading, tells it where OpenMP's threads meet.
test-thread: export TSAN_OPTIONS = halt_on_error=1:ignore_noninstrumented_modules=1
test-thread: export OMP_TOOL_LIBRARIES = $(CURDIR)/.env/lib/libarcher.so.bak
test-thread: export ARGMINE_PROGRAM = build/thread/bin/argmine
test-thread: .env/.installed
	$(BIN)/cmake --preset thread
	$(BIN)/cmake --build build/thread -j $(JOBS) --target argmine_cli argmine_torch
	$(BIN)/python tests/server/api_test.py
	$(BIN)/python tests/promises/properties_test.py
	$(BIN)/python -m pytest -q -p no:cacheprovider tests/python/batch_test.py
