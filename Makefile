PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test browser lint bench soak docs

demo: .venv/installed
	$(BIN)/aftermath demo

test: .venv/installed-dev
	$(MAKE) -j2 lint browser
	$(BIN)/pytest -q -n auto --dist worksteal

browser: .venv/installed-dev
	$(BIN)/python -m tests.browser

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

soak: .venv/installed-dev
	SOAK=1 $(BIN)/pytest -q -n auto --dist worksteal tests/test_properties.py tests/mending/test_properties.py tests/mending/test_subjects.py \
		tests/faults tests/saved tests/engine/turns tests/tui/prompts/test_words.py \
		tests/rules/*/test_laws.py tests/rules/from_file/test_safety.py

# The screenshots and the reference are generated.
docs: browser
	$(BIN)/python -m docs.generate

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	$(BIN)/python -m compileall -q src
	touch $@ .venv/installed
