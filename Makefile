PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
QUICK := tests/rules tests/game tests/sheets tests/engine/test_table.py tests/engine/test_hidden_positions.py \
	tests/analysis/test_metrics.py tests/report/test_sentences.py

.PHONY: demo test test-thorough test-compiler quick lint bench bench-precision bench-mirror bench-coach bench-choose bench-guide

demo: $(VENV)/.product
	$(BIN)/golfstat compare --among novice,ordinary,expert --report
	@echo "To run golfstat yourself, first type: . $(BIN)/activate"

test: $(VENV)/.test
	$(BIN)/python -m pytest --numprocesses=3 --dist=loadfile --no-loadscope-reorder -m "not thorough"

test-thorough: $(VENV)/.test
	$(BIN)/python -m pytest --numprocesses=3 --dist=loadfile --no-loadscope-reorder -m thorough

# numba checks no index unless told to, and then compiles everything again. A strategy's errors show only as warnings.
test-compiler: $(VENV)/.test
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m pytest --numprocesses=2 --dist=loadfile tests/engine tests/strategies/test_hidden_expert.py \
		-k "any_rules or legal_moves or test_compiling" -W error::pytest.PytestUnraisableExceptionWarning

quick: $(VENV)/.test
	$(BIN)/python -m pytest --quiet --numprocesses=2 -m "not thorough" $(QUICK)

lint: $(VENV)/.test $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.rl
	$(BIN)/python benchmarks/bench.py $(PARTS)

bench-precision: $(VENV)/.product
	$(BIN)/python benchmarks/precision.py

bench-mirror: $(VENV)/.product
	$(BIN)/python benchmarks/mirror.py

bench-coach: $(VENV)/.product
	$(BIN)/python benchmarks/coach.py

bench-choose: $(VENV)/.product
	$(BIN)/python -W ignore benchmarks/choose.py

bench-guide: $(VENV)/.product
	$(BIN)/python benchmarks/guide.py

$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@echo ok > $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.rl: $(VENV)/.%: $(VENV)/.product
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@echo ok > $@
