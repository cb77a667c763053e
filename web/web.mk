.PHONY: web check-web bench-web

run test: web
check: check-web

web:
	@$(PYTHON) web/bundle.py

check-web:
ifeq ($(filter-out 0,$(FOGLINE_SKIP_WEB)),)
	@$(PYTHON) web/bundle.py install
	cd web && npm run --silent check
endif

bench-web: .venv/.installed-dev web
	$(BIN)/python -m benchmarks.panning $(ARGS)
