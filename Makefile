PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test lint lint-pages translations pictures model pig-model clean

run: $(VENV)/.run
	$(BIN)/pigtable play --sim $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

lint-pages: node_modules/.package-lock.json
	npm run --silent lint

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts --no-audit --no-fund

translations: $(VENV)/.run
	$(BIN)/python -m pigtable.messages.catalogues $(ARGS)

pictures: $(VENV)/.dev
	$(BIN)/python -m tests.screen.gallery
	$(BIN)/python -m tests.screen.animation

model: $(VENV)/.train
	$(BIN)/python -m calibration.training $(ARGS)

pig-model: $(VENV)/.train
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m calibration.pigs $(ARGS)

clean:
	rm -rf $(VENV) node_modules build dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "pigtable needs Python 3.11 or later. Name one: make PYTHON=python3.12" >&2; exit 1; }
	@$(PYTHON) -m venv $(VENV) || \
		{ echo "Python's venv module is missing. On Debian: sudo apt install python3-venv" >&2; exit 1; }

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev $(VENV)/.train: $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
