PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.txt
BIOME := npx --yes @biomejs/biome@2.6.11
# Each worker takes a stretch of neighbouring tests, so it starts few browsers and servers.
IN_PARALLEL := -n auto --dist worksteal

.PHONY: run test test-postgres test-engines lint format pins

# ARGS goes to the command, as in: make run ARGS="--port 9000"
run: .venv/has-site
	$(BIN)/kabale serve $(ARGS)

test: .venv/has-test
	$(BIN)/pytest $(IN_PARALLEL) $(ARGS)

test-postgres: .venv/has-test
	$(BIN)/pytest $(IN_PARALLEL) --postgres tests/web tests/people tests/play tests/contests $(ARGS)

# A short game in Firefox and in WebKit.
test-engines: .venv/has-test
	$(BIN)/pytest tests/other_browsers $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

format: .venv/has-lint
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIOME) check --write

# Moves every pin to the newest release that pyproject.toml allows.
pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet ".[postgres,test,lint]"
	{ echo '# Every version, as tested. Used as constraints (pip install -c); `make pins` rewrites it.'; \
	  build/pins/bin/pip freeze --exclude kabale; } > requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kabale needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

# Each of these empty files records an install, which is done again when the dependencies change.
.venv/has-site: pyproject.toml requirements.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/has-test: pyproject.toml requirements.txt | $(BIN)/pip
	$(INSTALL) -e ".[test]"
	@touch $@

.venv/has-lint: pyproject.toml requirements.txt | $(BIN)/pip
	$(INSTALL) -e ".[test,lint]"
	@touch $@
