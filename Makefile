# `make` builds build/bin/argmine, `make demo` runs it on the examples, `make test` runs the tests.
# Each of them first creates the environment in .env/ if it is missing. The demo leaves libtorch out of both.

JOBS ?= $(shell nproc)
BIN := $(CURDIR)/.env/bin
# The corpora, for benchmarks: data/ in the checkout, or in a folder beside it.
DATA ?= $(patsubst %/rr,%,$(firstword $(wildcard data/rr ../*/data/rr) data/rr))

.PHONY: all demo test lint format clean

all: build/.configured
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target argmine_cli argmine_torch

demo:
	@scripts/environment.sh .env environment.yml '# Training'
	@[ -f .env/.installed -a -f build/.configured ] || $(BIN)/cmake --preset release -DARGMINE_ONLY_PROGRAM=ON
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target argmine_cli
	build/bin/argmine pairs examples/review.txt examples/rebuttal.txt
	build/bin/argmine tree examples/essay.txt
	build/bin/argmine tree examples/essay-ru.txt

test: build/.configured
	$(BIN)/cmake --build --preset release -j $(JOBS)
	$(BIN)/ctest --preset release -j $(JOBS)

lint: build/.configured
	scripts/lint.sh

format: .env/.installed
	scripts/lint.sh --fix

clean:
	rm -rf build

.env/.installed: environment.yml
	scripts/environment.sh .env environment.yml

build/.configured: .env/.installed
	$(BIN)/cmake --preset release -DARGMINE_ONLY_PROGRAM=OFF
	touch $@

# Each benchmark brings its own `bench-NAME` target, and each outside check its own.
include $(wildcard bench/*/*.mk tests/*/*.mk)
