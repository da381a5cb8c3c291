# Drives the page in Chromium, which must be installed: `apt-get install chromium`, or name one in $CHROMIUM.
.PHONY: test-browser

PLAYWRIGHT := build/playwright

test-browser: all $(PLAYWRIGHT)/.installed
	$(PLAYWRIGHT)/bin/python tests/server/browser_test.py
	$(PLAYWRIGHT)/bin/python tests/server/corrections_test.py

$(PLAYWRIGHT)/.installed: tests/server/browser.mk | .env/.installed
	$(BIN)/python -m venv --clear $(PLAYWRIGHT)
	$(PLAYWRIGHT)/bin/pip install --quiet playwright==1.66.1
	touch $@
