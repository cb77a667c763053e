PYTHON ?= python3
BIN := .venv/bin
# Into the venv named. Set UV to that program's path, and it does in seconds what takes pip a minute.
install = $(if $(UV),$(UV) pip install -q --python $(1),$(1)/bin/pip install -q)

.PHONY: run test pytest promise soak check check-python schema baseline interop constraints bench

run: .venv/.installed
	$(BIN)/fogline demo $(ARGS)

include web/web.mk

test: check pytest

pytest: .venv/.installed-dev interop
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

# The promise test and the gate matrix, with the terrains and fields that the file RULES declares.
promise: .venv/.installed-dev
	$(if $(RULES),,$(error Name your rules file, as in: make promise RULES=rules.toml))
	FOGLINE_RULES_FILE="$(RULES)" $(BIN)/fogline rules > /dev/null
	FOGLINE_TEST_RULES_FILE="$(RULES)" $(BIN)/pytest -n auto --maxprocesses 4 tests/promise/test_declared.py

# The random tests, with fresh seeds. See ARGS=--help.
soak: .venv/.installed-dev
	$(BIN)/python -m tests.soak $(ARGS)

check: check-python

# Under `make --jobs`, `nice` leaves the slow checks what time the tests do not use.
check-python: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	nice $(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/fogline schema --check contract/baseline.graphql

schema: .venv/.installed
	$(BIN)/fogline schema > schema.graphql.new && mv schema.graphql.new schema.graphql
	$(BIN)/fogline schema --gates | $(BIN)/python tools/gates_page.py > gates.md.new && mv gates.md.new docs/tools/gates.md

# Accepts the schema as it is, with whatever that breaks.
baseline: schema
	cp schema.graphql contract/baseline.graphql

# Other people's clients, for tests/interop. Without npm, the tests that need Node are skipped.
interop: tests/interop/.venv/.installed tests/interop/gql/.venv/.installed
interop: $(if $(shell command -v npm),tests/interop/node_modules/.installed)

# ariadne-codegen and gql each need an older graphql-core than Fogline does.
%/.venv/.installed: %/requirements.txt
	$(PYTHON) -m venv --clear $*/.venv
	$(call install,$*/.venv) -r $<
	touch $@

bench: .venv/.installed benchmarks/peers/node_modules/.installed
	$(BIN)/python -m benchmarks $(ARGS)

%/node_modules/.installed: %/package.json
	cd $* && npm install --no-audit --no-fund --ignore-scripts
	touch $@

# Moves every pin to its newest allowed release.
constraints:
	rm -rf .venv && $(PYTHON) -m venv .venv && $(BIN)/pip install -q -e '.[dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(call install,.venv) -c constraints.txt -e .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(call install,.venv) -c constraints.txt -e '.[dev]'
	touch $@ .venv/.installed
