PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c .ci/constraints.txt

.PHONY: run test lint messages

run: .venv/.product
	@$(BIN)/alleys

test: .venv/.tools
	@# The tests start the bot many times, and each start would compile whatever is not cached.
	$(BIN)/python -m compileall -q bot cogs
	$(BIN)/python -m pytest --numprocesses=3 --dist=worksteal

lint: .venv/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.messages --check

messages: .venv/.product
	$(BIN)/python -m tools.messages

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Alleys needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml .ci/constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/.tools: pyproject.toml .ci/constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.product
