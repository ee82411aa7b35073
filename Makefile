PYTHON ?= python3
BIN := .venv/bin
STUBS_OUT ?= proto

.PHONY: setup demo test lint stubs pins

setup: .venv/.ready

.venv/.ready: pyproject.toml pins.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Lapel needs Python 3.11 or later: run make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint pins.txt --editable '.[cloud,dev,mcp,postgres,s3,screen,voice]'
	@touch $@

demo: setup
	$(BIN)/lapel demo

test: setup
	$(BIN)/pytest --numprocesses 2

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

stubs: setup
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -I proto \
		--python_out=$(STUBS_OUT) --grpc_python_out=$(STUBS_OUT) \
		--mypy_out=quiet:$(STUBS_OUT) --mypy_grpc_out=quiet:$(STUBS_OUT) proto/lapel_proto/v1/*.proto

pins:
	$(BIN)/python -m pip freeze --exclude-editable > pins.txt
