# `make` builds build/bin/argmine, `make demo` runs it on the examples, `make test` runs the tests.
# Each of them first creates the environment in .env/ if it is missing.

JOBS ?= $(shell nproc)
BIN := $(CURDIR)/.env/bin
# The corpora, for benchmarks: data/ in the checkout, or in a folder beside it.
DATA ?= $(patsubst %/rr,%,$(firstword $(wildcard data/rr ../*/data/rr) data/rr))

.PHONY: all demo test lint format clean

all: build/build.ninja
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target argmine_cli

demo: all
	build/bin/argmine pairs examples/review.txt examples/rebuttal.txt
	build/bin/argmine tree examples/essay.txt
	build/bin/argmine tree examples/essay-ru.txt

test: build/build.ninja
	$(BIN)/cmake --build --preset release -j $(JOBS)
	$(BIN)/ctest --preset release -j $(JOBS)

lint: build/build.ninja
	scripts/lint.sh

format: .env/.installed
	scripts/lint.sh --fix

clean:
	rm -rf build

.env/.installed: environment.yml
	scripts/environment.sh .env environment.yml

build/build.ninja: | .env/.installed
	$(BIN)/cmake --preset release

# Each benchmark brings its own `bench-NAME` target, and each outside check its own.
include $(wildcard bench/*/*.mk tests/*/*.mk)
