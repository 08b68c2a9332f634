PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test lint lowest model

demo: .venv/.package
	$(BIN)/outscope analyze --readings 2 "A guard stands at every gate. \
	Copy every photo in the album to a folder named after its date. \
	No guest may bring more than two bags into the hall."

test: .venv/.dev
	$(BIN)/outscope download
	$(BIN)/python -m pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Installs the lowest versions that pyproject.toml allows, and runs the main jobs with them.
lowest: .venv/.dev
	.ci/check-lowest

# Retrains the shipped default model from the corpus.
model: .venv/.dev
	$(BIN)/outscope train corpus/train --validation corpus/validation \
		--output src/outscope/models/shipped/default

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.package: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[dev]"
	touch $@ .venv/.package
