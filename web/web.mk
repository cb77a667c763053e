.PHONY: web check-web bench-web

run pytest: web
check: check-web

web:
	@$(PYTHON) web/bundle.py

check-web:
ifeq ($(filter-out 0,$(FOGLINE_SKIP_WEB)),)
	@$(PYTHON) web/bundle.py install
	cd web && nice npm run --silent check
endif

bench-web: .venv/.installed-dev web
	$(BIN)/python -m benchmarks.panning $(ARGS)
