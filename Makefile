PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet

.PHONY: study install test docs results results-quick

study: install
	$(BIN)/fsworkflow run

test: install
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile

docs: install
	rm -rf site docs/generated
	$(BIN)/python -m sphinx --fail-on-warning --quiet docs site

# FLAGS go to each study's `fsworkflow run`, as in: make results FLAGS="--mirror /data --cores 8"
results: install
	$(BIN)/python -m benchmarks.results $(FLAGS)

results-quick: install
	$(BIN)/python -m benchmarks.results --quick

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(PIP) install --requirement requirements.txt
	$(PIP) install --no-deps --no-build-isolation --editable .
	$(BIN)/python -m compileall -q fsworkflow
	$(BIN)/python -m fsworkflow.workflow.compile_kernels
	@touch $@
