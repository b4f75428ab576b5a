PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.txt
BIOME := npx --yes @biomejs/biome@2.6.11
FOR_OLD_BROWSERS := BROWSERSLIST_CONFIG=tools/browsers/browserslist tools/browsers/node_modules/.bin
# Each worker takes a stretch of neighbouring tests, so it starts few browsers and servers.
IN_PARALLEL := -n auto --dist worksteal
# Or each worker would compile every module again, and rewrite every assert.
unexport PYTHONDONTWRITEBYTECODE

KERNEL := app/solver/kernel/kernel.ctypes.so
C_FILES := $(wildcard app/solver/kernel/*.[ch])
COMPILE := $(BIN)/python -m tools.build_kernel
# This installs nothing on a machine that has a C compiler.
GET_COMPILER := @for need in $$($(COMPILE) --needs); do $(INSTALL) $$need; done
WARNINGS := -Werror -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla \
  -Wno-missing-field-initializers
SANITIZERS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: run test test-postgres test-engines test-sanitized lint format pins
# An install compiles the kernel, so it must end before make looks at the kernel's age.
.NOTPARALLEL:

# ARGS goes to the command, as in: make run ARGS="--port 9000"
run: .venv/has-site $(KERNEL)
	$(BIN)/kabale serve $(ARGS)

test: .venv/has-test $(KERNEL)
	$(BIN)/pytest $(IN_PARALLEL) $(ARGS)

# The tests that reach a database through the `site` fixture, in whatever folder.
test-postgres: .venv/has-test $(KERNEL)
	$(BIN)/pytest $(IN_PARALLEL) --postgres $(ARGS)

# A short game in WebKit, in Firefox, and in an old Firefox.
test-engines: .venv/has-test $(KERNEL)
	$(BIN)/pytest tests/other_browsers $(ARGS)

# The solver's tests under gcc's AddressSanitizer and UBSan. They run in a copy of the source, since
# a kernel that is built so loads only beside the sanitizer's own library. Python leaves memory
# unfreed when it exits, so leaks are not looked for. The sanitizer's own memory would spoil the test
# of a search's peak, and a fitting would take minutes.
test-sanitized: .venv/has-test
	rm -rf build/sanitized && mkdir -p build/sanitized
	cp -R app benchmarks migrations static templates tests tools pyproject.toml build/sanitized
	CC=gcc $(COMPILE) --output build/sanitized/$(KERNEL) $(SANITIZERS)
	cd build/sanitized && PYTHONPATH=. PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
	  LD_PRELOAD=$$(gcc -print-file-name=libasan.so) \
	  ../../$(BIN)/pytest $(IN_PARALLEL) --capture=sys tests/solver \
	  --ignore=tests/solver/test_queue.py --ignore=tests/solver/test_fit_weights.py \
	  -k 'not counts_all_that_a_search_holds' $(ARGS)

lint: .venv/has-lint tools/browsers/node_modules
	$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	$(GET_COMPILER)
	$(COMPILE) --output build/lint/kernel.ctypes.so $(WARNINGS)
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings
	$(FOR_OLD_BROWSERS)/stylelint --config tools/browsers/stylelint.config.js 'static/**/*.css'
	$(FOR_OLD_BROWSERS)/eslint --config tools/browsers/eslint.config.js static

format: .venv/has-lint
	$(BIN)/clang-format -i $(C_FILES)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIOME) check --write

# Moves every pin to the newest release that pyproject.toml allows.
pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet ".[postgres,test,lint]"
	{ echo '# Every version, as tested. Used as constraints (pip install -c); `make pins` rewrites it.'; \
	  build/pins/bin/pip freeze --exclude kabale; } > requirements.txt

$(KERNEL): $(C_FILES) tools/build_kernel.py | $(BIN)/pip
	$(GET_COMPILER)
	$(COMPILE)

tools/browsers/node_modules: tools/browsers/package.json
	npm install --silent --no-package-lock --prefix tools/browsers
	@touch $@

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
