# Each target sets up what it needs in .venv. PYTHON must be 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
FOUNDING = play-two-cards draw-two-on-fail target-score blank-cards swap-hands

.PHONY: demo test test-long lint bench

demo: $(VENV)/.has-core
	$(BIN)/unocore demo $(addprefix --variant ,$(FOUNDING))

test: $(VENV)/.has-dev
	$(BIN)/pytest -n auto

test-long: $(VENV)/.has-dev
	HYPOTHESIS_PROFILE=long $(BIN)/pytest -n auto

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.has-bench
	$(BIN)/python benchmarks/steps.py
	$(BIN)/python benchmarks/operations.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.$(if $(filter core,$*),,[$*])'
	touch $@
