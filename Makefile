PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test lint lowest model critic

demo: .venv/.package
	$(BIN)/outscope analyze --readings 2 "A guard stands at every gate. \
	Copy every photo in the album to a folder named after its date. \
	No guest may bring more than two bags into the hall."

test: .venv/.dev
	$(BIN)/outscope download --model accurate
	$(BIN)/python -m pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Installs the lowest versions that pyproject.toml allows, and runs the main jobs with them.
lowest: .venv/.dev
	.ci/check-lowest

# Retrains the two shipped models, in the stages that docs/model.md describes.
written = $(patsubst %,corpus/train/%.qsd,$(1))
real = $(addprefix build/real/draft-1/train/,$(1))
settled = $(addprefix build/real/train/,$(1))
PROSE := $(call written,commands requirements everyday expository puzzles long choices)
SHORT := $(call written,two-operator short contrast)
GRADED := $(call written,neutral leaning coordination logic)
FIRST_WRITTEN := $(sort $(PROSE) $(SHORT) $(GRADED) $(call written,ambiguous clauses settled))
FIRST_REAL := $(call real,operators picked random unsure)
LAST_WRITTEN := build/contrast.qsd $(call written,flips minimal minimal known modals) \
	$(call written,neutral leaning defaults priors untidy drafting)
TRAIN := $(BIN)/outscope train
TREES := --trees build/trees.jsonl
HELD_OUT := --validation build/real/validation \
	$(patsubst %,--validation corpus/validation/%.qsd,two-operator short contrast neutral leaning)
SHIPPED := src/outscope/models/shipped
PARSER ?= en_core_web_trf

model: .venv/.dev
	$(BIN)/python scripts/rebuild_corpus.py $(if $(POOL),--pool $(POOL))
	grep -v '^VOTES' corpus/train/contrast.qsd > build/contrast.qsd
	$(TRAIN) $(FIRST_WRITTEN) $(FIRST_REAL) build/contrast.qsd \
		--base cross-encoder/nli-deberta-v3-base --epochs 1 --rate 0.0007 -o build/accurate-1
	$(TRAIN) $(call real,random picked unsure operators checked checked) \
		$(call written,two-operator short) $(GRADED) \
		$(call written,clear clear flips flips defaults defaults specifications) build/contrast.qsd \
		$(HELD_OUT) --from build/accurate-1 --epochs 1 --rate 0.0005 -o build/accurate-2
	$(TRAIN) build/real/train $(call settled,random picked operators) $(LAST_WRITTEN) \
		$(HELD_OUT) --from build/accurate-2 --epochs 1 --rate 0.0005 -o $(SHIPPED)/accurate
	$(BIN)/python scripts/teacher_trees.py $(FIRST_WRITTEN) $(FIRST_REAL) --parser $(PARSER) \
		-o build/trees.jsonl
	$(TRAIN) $(TREES) $(PROSE) --epochs 1 --rate 0.0015 -o build/stage-1
	$(TRAIN) $(TREES) $(call real,random picked) $(SHORT) \
		$(call written,neutral coordination logic ambiguous clauses settled) \
		--from build/stage-1 --epochs 3 --rate 0.0012 -o build/stage-2
	$(TRAIN) $(TREES) $(call real,picked random unsure) $(SHORT) $(SHORT) \
		$(call written,contrast) $(GRADED) $(HELD_OUT) \
		--from build/stage-2 --epochs 3 --rate 0.0008 -o build/stage-3
	$(TRAIN) $(TREES) $(call real,operators operators random unsure) $(SHORT) \
		$(call written,neutral) $(GRADED) $(HELD_OUT) \
		--from build/stage-3 --epochs 1 --rate 0.0006 -o build/stage-4
	$(TRAIN) $(call real,random unsure operators checked checked rest rest) \
		$(call written,two-operator short) $(GRADED) build/contrast.qsd \
		$(call written,clear flips flips defaults defaults priors priors specifications quantified) \
		--unlabelled build/real/unlabelled --teacher build/accurate-2 $(HELD_OUT) \
		--from build/stage-4 --epochs 2 --rate 0.0008 -o build/stage-5
	$(BIN)/python scripts/teacher_trees.py build/real/train --longest 165 --parser $(PARSER) \
		-o build/real-trees.jsonl
	$(TRAIN) --trees build/real-trees.jsonl build/real/train $(LAST_WRITTEN) \
		$(call written,two-operator short clear coordination logic settled) $(HELD_OUT) \
		--from build/stage-5 --epochs 2 --rate 0.0008 -o $(SHIPPED)/default

# Retrains the linter's critic from the default model, and fits the linter's score to both.
critic: .venv/.dev
	$(BIN)/python scripts/rebuild_corpus.py $(if $(POOL),--pool $(POOL))
	$(BIN)/python scripts/train_critic.py
	$(BIN)/python benchmarks/lint.py --fit

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.package: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[dev]"
	touch $@ .venv/.package
