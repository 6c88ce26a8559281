PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test constraints lint lint-pages translations pictures model pig-model clean

run test constraints:
	@$(PYTHON) make.py $@ $(ARGS)

install-%:
	@$(PYTHON) make.py install $*

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

lint-pages: node_modules/.package-lock.json
	npm run --silent lint

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts --no-audit --no-fund

translations: install-dev
	$(BIN)/python -m pigtable.messages.catalogues $(ARGS)

pictures: install-dev
	$(BIN)/python -m tests.screen.gallery
	$(BIN)/python -m tests.screen.animation

model: install-train
	$(BIN)/python -m calibration.training $(ARGS)

pig-model: install-train
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m calibration.pigs $(ARGS)

clean:
	rm -rf .venv node_modules build dist
