PYTHON ?= python3

# The title goes through the environment unexpanded, so quotes and dollar signs in it stay text.
override CARD := $(value CARD)
export CARD

.PHONY: install run test test-slow test-agents check bench package package-test translations pins

run: ## Open the window; with CARD="...", work that card in the terminal
	@$(PYTHON) packaging/bootstrap.py run

install: ## Set up, and link the command into ~/.local/bin
	@$(PYTHON) packaging/bootstrap.py install

test: ## Run the tests
	@$(PYTHON) packaging/bootstrap.py test

test-slow: ## Run the tests that need a real model
	@$(PYTHON) packaging/bootstrap.py test-slow

test-agents: ## Install the real agents from npm, and have them work cards against stand-in models
	@$(PYTHON) packaging/bootstrap.py test-agents

check: ## Run ruff, mypy and import-linter
	@$(PYTHON) packaging/bootstrap.py check

package: ## Build the self-contained app and this system's installer, in dist/
	@$(PYTHON) packaging/bootstrap.py package

package-test: ## Install the .deb from dist/ in a Debian with no Python, and use it; needs root
	@$(PYTHON) packaging/bootstrap.py package-test

bench: ## Measure the engine beside Hermes Agent's, then the window and the store; Linux only
	@$(PYTHON) packaging/bootstrap.py bench

translations: ## Extract the words to translate, compile the translations, and list what is missing
	@$(firstword $(wildcard .venv/bin/python) $(PYTHON)) packaging/translations.py

PIN = uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --group build pyproject.toml
BUNDLED = browser computer discord slack telegram
pins: ## Rewrite the pinned versions from pyproject.toml; needs uv
	$(PIN) --output-file packaging/requirements.txt
	$(PIN) --extra dev --constraint packaging/requirements.txt --output-file packaging/requirements-dev.txt
	echo pyinstaller | $(PIN) - $(BUNDLED:%=--extra %) --constraint packaging/requirements-dev.txt \
		--output-file packaging/requirements-package.txt
