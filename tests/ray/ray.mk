# Runs argmine.ray on a local cluster. Ray lives in a virtual environment of its own.
.PHONY: test-ray python-module

test-ray: python-module build/ray/.installed
	PYTHONPATH=$(CURDIR)/build/python build/ray/bin/python -m pytest -q -p no:cacheprovider tests/ray

python-module: build/.configured
	@$(BIN)/cmake --build --preset release -j $(JOBS) --target argmine_python >&2

build/ray/.installed: tests/ray/ray.mk | .env/.installed
	$(BIN)/python -m venv --clear build/ray
	build/ray/bin/pip install --quiet 'ray[data]==2.60.0' typing-extensions pytest==9.1.1
	touch $@
