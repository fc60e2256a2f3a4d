PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# uv installs the tools for tests in a tenth of pip's time.
UV := $(BIN)/uv --quiet --system-certs pip install --python .venv --constraint constraints.txt
PRETTIER := npx --yes prettier@3.10.3 --log-level warn
PARALLEL := --numprocesses auto --maxprocesses 4
# A file stays on one worker, since its tests share tables, servers and browsers.
BY_FILE := --dist loadfile --no-loadscope-reorder
QUICK_TESTS := tests/campaign tests/rules tests/sheets
# The tests that wait most come early, so that no core is idle at the end.
SLOW_TESTS := tests/crawler tests/hosting tests/server tests/browser

# The tests start Python some hundreds of times.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all test-rest soak test-postgres test-package test-firefox bench pictures install lint format messages collect-messages

run: .venv/has-run
	@$(BIN)/shirma serve --demo $(ARGS)

test: .venv/has-test
	$(BIN)/pytest $(PARALLEL) $(BY_FILE) $(QUICK_TESTS) $(ARGS)

test-all: test test-rest

# Browsers and servers wait for each other much of the time, so three workers keep two cores busy.
test-rest: .venv/has-test
	$(BIN)/pytest --numprocesses 3 $(BY_FILE) $(SLOW_TESTS) $(ARGS)
	$(MAKE) --jobs 2 test-postgres test-package

# Needs PostgreSQL and Redis installed. It starts servers of its own.
test-postgres: .venv/has-test
	$(BIN)/python -m tests.on_postgres $(PARALLEL) $(BY_FILE) $(ARGS)

# The long runs that CI leaves out. Run them before a release.
soak: .venv/has-test
	$(BIN)/pytest $(PARALLEL) --dist worksteal -m soak
	$(BIN)/python -m tests.on_postgres $(PARALLEL) $(BY_FILE) --all

test-package: .venv/has-test
	$(BIN)/python -m tests.package

# Needs Firefox and geckodriver on the PATH.
test-firefox: .venv/has-test
	CI=true $(BIN)/pytest -m firefox tests/browser/test_other_browsers.py

bench: .venv/has-dev
	$(BIN)/python -m tests.bench $(ARGS)

pictures: .venv/has-test
	$(BIN)/python -m tests.pictures

install: .venv/has-dev

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --check --lint --quiet
	$(PRETTIER) --check static/css static/js

format: .venv/has-dev
	$(BIN)/ruff check --fix --select I --quiet .
	$(BIN)/ruff format .
	-$(BIN)/djlint templates --reformat --quiet
	$(PRETTIER) --write static/css static/js

# Needs gettext. The compiled catalog is committed, so that nobody else does.
messages: collect-messages
	msgfmt --check-format --output-file locale/ru/LC_MESSAGES/django.mo locale/ru/LC_MESSAGES/django.po
	$(BIN)/python manage.py compile_dialects

collect-messages: .venv/has-run
	$(BIN)/python manage.py makemessages --locale ru --no-location --no-obsolete --no-wrap --ignore tests

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Shirma needs Python 3.11 or newer. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	@touch $@

$(BIN)/uv: | $(BIN)/pip
	$(PIP) uv

.venv/has-test: pyproject.toml constraints.txt | $(BIN)/uv
	$(UV) --editable '.[test]'
	@touch .venv/has-run $@

.venv/has-dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(UV) --editable '.[dev]'
	@touch .venv/has-run .venv/has-test $@
