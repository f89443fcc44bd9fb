# Every target sets up what it needs, from nothing but Python 3.11+ and make.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: run test test-slow test-deploy test-browsers chaos lint format bench bench-commits bench-scale bench-crowds bench-churn bench-solver bench-results bench-fair-clock bench-first-visit constraints types docs words kit programs

run: .venv/installed  ## Start a server; pass flags as ARGS="--port 9000"
	$(BIN)/klondike serve $(ARGS)

test: TIER := not slow
test-slow: TIER := slow
test test-slow: .venv/installed-dev programs node_modules/installed
	@$(BIN)/python -m compileall -q words engine protocol server clients  # the tests start hundreds of processes
	NODE_COMPILE_CACHE=$(CURDIR)/node_modules/.cache $(BIN)/pytest --numprocesses 3 --dist worksteal -m '$(TIER)' $(ARGS)

test-deploy: .venv/installed-dev programs  ## The deployment files under their tools, and the store on Valkey
	@$(BIN)/python scripts/install_programs.py deploy
	$(BIN)/pytest tests/deploy/test_deploy.py
	TEST_REDIS_SERVER=valkey-server $(BIN)/pytest --numprocesses 2 tests/store tests/server/test_faults.py

test-browsers: .venv/installed-dev programs  ## A race between Firefox and WebKit
	@$(BIN)/python scripts/install_programs.py browsers
	$(BIN)/pytest tests/browsers/test_firefox_and_webkit.py

chaos: .venv/installed-dev programs
	$(BIN)/python -m tests.chaos.run $(ARGS)

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc --project jsconfig.json

format: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	npx biome check --write

bench: .venv/installed-dev programs benchmarks/peers/node_modules/installed
	$(BIN)/python -m benchmarks.compare $(ARGS)

bench-commits bench-scale bench-crowds bench-churn bench-solver bench-results bench-fair-clock bench-first-visit: .venv/installed-dev programs
	$(BIN)/python -m benchmarks.$(subst -,_,$(@:bench-%=%)) $(ARGS)

types: .venv/installed-dev node_modules/installed  ## Rewrite the types that follow from the protocol's models
	$(BIN)/python scripts/generate_dicts.py
	$(BIN)/python scripts/generate_browser_types.py

docs: .venv/installed-dev  ## Rewrite the generated tables
	$(BIN)/python scripts/generate_docs.py

words: .venv/installed-dev  ## Bring the catalogues in line with the code; ARGS=it begins a new one
	$(BIN)/python scripts/update_catalogues.py $(ARGS)

kit: .venv/installed-dev node_modules/installed  ## Pack the JavaScript client into dist/
	$(BIN)/python scripts/pack_kit.py dist

programs: .venv/installed-dev
	@$(BIN)/python scripts/install_programs.py

constraints: $(BIN)/python  ## Move every pinned version to the newest
	$(BIN)/python -m pip install --quiet --upgrade --upgrade-strategy eager --editable '.[dev]'
	sed -i.old '2,$$d' constraints.txt && rm constraints.txt.old
	$(BIN)/python -m pip freeze --exclude-editable >> constraints.txt

node_modules/installed: package-lock.json | programs
	npm ci --silent
	@touch $@

benchmarks/peers/node_modules/installed: benchmarks/peers/package-lock.json | programs
	cd benchmarks/peers && npm ci --silent
	@touch $@

$(BIN)/python:
	$(PYTHON) scripts/make_venv.py .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Klondike Race into .venv ..."
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Klondike Race and its test tools into .venv ..."
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
