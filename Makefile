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
	$(BIN)/lint-imports --no-cache

# Installs the lowest versions that pyproject.toml allows, and runs the main jobs with them.
lowest: .venv/.dev
	.ci/check-lowest

# Retrains the shipped default model, in the four stages that docs/model.md describes.
written = $(patsubst %,corpus/train/%.qsd,$(1))
PROSE := $(call written,commands requirements everyday expository puzzles long choices)
SHORT := $(call written,two-operator short contrast)
OTHERS := $(call written,neutral coordination logic)
REAL := build/real/train
TRAIN := $(BIN)/outscope train --trees build/trees.jsonl
HELD_OUT := --validation build/real/validation --validation corpus/validation
PARSER ?= en_core_web_trf

model: .venv/.dev
	$(BIN)/python scripts/rebuild_corpus.py $(if $(POOL),--pool $(POOL))
	$(BIN)/python scripts/teacher_trees.py corpus/train $(REAL) --parser $(PARSER) -o build/trees.jsonl
	$(TRAIN) $(PROSE) --epochs 1 --rate 0.0015 -o build/stage-1
	$(TRAIN) $(REAL)/random $(REAL)/picked $(SHORT) $(OTHERS) \
		$(call written,ambiguous clauses settled) \
		--from build/stage-1 --epochs 3 --rate 0.0012 -o build/stage-2
	$(TRAIN) $(REAL)/picked $(REAL)/random $(REAL)/unsure $(SHORT) $(SHORT) \
		$(call written,contrast neutral leaning coordination logic) $(HELD_OUT) \
		--from build/stage-2 --epochs 3 --rate 0.0008 -o build/stage-3
	$(TRAIN) $(addprefix $(REAL)/,operators operators random unsure) $(SHORT) \
		$(call written,neutral neutral leaning coordination logic) $(HELD_OUT) \
		--from build/stage-3 --epochs 1 --rate 0.0006 -o src/outscope/models/shipped/default

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.package: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[dev]"
	touch $@ .venv/.package
