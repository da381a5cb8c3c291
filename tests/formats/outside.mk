# Has other people's programs read the trees that we write. They live in a virtual environment of their own.
.PHONY: test-tree-formats

TREE_CHECKERS := build/tree-checkers

test: test-tree-formats

test-tree-formats: all $(TREE_CHECKERS)/.installed
	$(TREE_CHECKERS)/bin/python tests/formats/trees/outside_test.py

# rst2dep asks for gigabytes of language models that its converter never imports, hence --no-deps.
$(TREE_CHECKERS)/.installed: tests/formats/outside.mk | .env/.installed
	$(BIN)/python -m venv --clear $(TREE_CHECKERS)
	$(TREE_CHECKERS)/bin/pip install --quiet arguebuf==2.7.2
	$(TREE_CHECKERS)/bin/pip install --quiet --no-deps rst2dep==1.4.0.1
	touch $@
