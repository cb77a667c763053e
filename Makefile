PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check schema constraints bench

run: .venv/.installed
	$(BIN)/fogline demo $(ARGS)

include web/web.mk

test: .venv/.installed-dev check
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

check: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

schema: .venv/.installed
	$(BIN)/fogline schema > schema.graphql.new && mv schema.graphql.new schema.graphql

bench: .venv/.installed benchmarks/peers/node_modules/.installed
	$(BIN)/python -m benchmarks $(ARGS)

benchmarks/peers/node_modules/.installed: benchmarks/peers/package.json
	cd benchmarks/peers && npm install --no-audit --no-fund --ignore-scripts
	touch $@

# Moves every pin to its newest allowed release.
constraints:
	rm -rf .venv && $(PYTHON) -m venv .venv && $(BIN)/pip install -q -e '.[dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	touch $@ .venv/.installed
