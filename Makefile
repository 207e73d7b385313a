# Needs only make and Python 3.11 to 3.13. Choose one with `make run PYTHON=python3.12`.
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(SUPPORTED)' 2>/dev/null && echo $$python && break; done)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraints constraints.txt

.PHONY: run test lint benchmarks

# The dashboard does not wait for the sentence model, which may be slow to come or out of reach.
run: $(VENV)/product.stamp
	$(BIN)/eduanalytics download-model >/dev/null &
	$(BIN)/eduanalytics $(OPTIONS)

test: $(VENV)/test.stamp
	-$(BIN)/eduanalytics download-model
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(OPTIONS)

lint: $(VENV)/lint.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: $(VENV)/test.stamp $(VENV)/peers.stamp
	$(BIN)/python -m benchmarks $(OPTIONS)

$(BIN)/uv:
	$(if $(PYTHON),,$(error eduanalytics needs Python 3.11, 3.12 or 3.13, and none was found))
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv

$(VENV)/product.stamp: requirements.txt constraints.txt pyproject.toml | $(BIN)/uv
	@echo "Installing eduanalytics into $(VENV). This takes a minute or two, once."
	$(INSTALL) --compile-bytecode --editable .
	touch $@

$(VENV)/test.stamp $(VENV)/lint.stamp $(VENV)/peers.stamp: $(VENV)/%.stamp: $(VENV)/product.stamp
	$(INSTALL) --group $*
	touch $@
