PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
NPM := npm --prefix widget
WIDGET_SOURCES := $(shell find widget -name node_modules -prune -o -type f ! -name '*.py*' -print) media/face_poses.json

# Trust what the system trusts, as pip and npm do behind a company's proxy.
export UV_SYSTEM_CERTS ?= 1
# Or every process would compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo setup test test-browsers test-llm lint lint-python lint-widget test-widget test-tools lock reference wheel

demo: setup
	@$(BIN)/banker demo

setup: .venv/installed gateway/static/widget.js

# Three processes keep two cores busy, since the spoken tests mostly wait.
test:
	@$(MAKE) --no-print-directory --jobs 3 --output-sync setup lint test-tools test-widget
	$(BIN)/pytest --numprocesses 3

test-widget: widget/node_modules/.package-lock.json
	$(NPM) test

# Optional: the main journeys in Firefox and WebKit, and a transfer with the Orca screen reader.
test-browsers: setup
	@sh .ci/install-desktop
	$(BIN)/pytest tests/browsers

# Optional: typed turns against a real Ollama with a small model, at the default deadlines.
test-llm: setup
	$(BIN)/python -m benchmarks.language_model

lint: lint-python lint-widget

lint-python: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-widget: widget/node_modules/.package-lock.json
	$(NPM) run lint
	$(NPM) run typecheck

test-tools: .venv/installed
	@sh .ci/install-browser
	@sh .ci/unpack-servers
	BANKER_PARAKEET=off $(BIN)/banker download

lock: $(UV)
	$(UV) pip compile --quiet pyproject.toml --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.lock

reference: setup
	$(BIN)/python docs/write_reference.py
	$(NPM) run types

wheel: $(UV)
	$(UV) build --wheel

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet 'uv==0.13.*'

.venv/installed: requirements.lock pyproject.toml | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .venv
	$(UV) pip install --python $(BIN)/python --compile-bytecode --requirement requirements.lock --editable .
	@touch $@

widget/node_modules/.package-lock.json: widget/package-lock.json
	$(NPM) ci --include=dev

gateway/static/widget.js: widget/node_modules/.package-lock.json $(WIDGET_SOURCES)
	$(NPM) run build
	@touch $@
