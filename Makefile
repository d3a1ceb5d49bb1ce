# Every target does its own set-up. It needs Python 3.11+, Node 20.19+ and make.

PORT ?= 8000
DATA ?= pisti-data
PYTHON ?= python3
WORKERS ?= 2
JOBS ?= 2
BASES ?= real

UV_VERSION := 0.13.15
BUF_VERSION := 1.76.0
PYTHON_GENERATOR_VERSION := 0.29.1
ASYNCAPI_PARSER_VERSION := 3.6.6

BIN := .venv/bin
WEB := services/web
NPM := npm --prefix $(WEB)
WEB_BIN := "$(CURDIR)/$(WEB)/node_modules/.bin"
NODE_MODULES := $(WEB)/node_modules/.package-lock.json
CLIENT := services/pisti_gateway/static/index.html
BUF := .cache/buf-$(BUF_VERSION)/node_modules/.bin/buf
PYTHON_GENERATOR := .cache/openapi-python-client/$(PYTHON_GENERATOR_VERSION)
ASYNCAPI_PARSER := .cache/asyncapi-parser/$(ASYNCAPI_PARSER_VERSION)
PEERS := tests/benchmarks/peers
PEER_MODULES := $(PEERS)/node_modules/.package-lock.json
TOOLS := .cache/tools/conda-meta/history
IMAGES := $(CURDIR)/.cache/image/$(BASES)
BUILDAH := buildah --root $(IMAGES)/store --runroot $(IMAGES)/run
OWN_UV := .cache/uv-$(UV_VERSION)/bin/uv
UV := $(if $(shell command -v uv),uv,$(OWN_UV))
CHROMIUM := $(or $(PISTI_CHROMIUM),$(shell \
	command -v chromium || command -v chromium-browser || command -v google-chrome))
PYTEST := $(BIN)/pytest -ra --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder
IN_PARALLEL := --no-print-directory --jobs $(JOBS)
# Each job's output in one piece. The make of macOS cannot do that.
UNMIXED := $(if $(filter output-sync,$(.FEATURES)),--output-sync)

# Folders are listed too, so that deleting a file also counts as a change.
CLIENT_SOURCES := $(shell find $(WEB) libs/pisti_strategy/weights -mindepth 1 \
	\( -name node_modules -o -name test-results -o -name playwright-report -o -name '* *' \) \
	-prune -o -print)

# The tests start hundreds of processes, and each would compile our sources afresh.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help run cluster check test test-quick test-slow test-python test-client \
	test-browser test-other-browsers test-image lint lint-python lint-proto lint-client format proto bench bench-all \
	chaos simulate proto-baseline tools runtime-packages all-packages node bases-real \
	bases-stand-in record-evening docs generate api-types

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

run: runtime-packages $(CLIENT) ## Run Pişti in one process (PORT=8000 DATA=pisti-data)
	@exec $(BIN)/pisti up --port "$(PORT)" --data "$(DATA)"

cluster: runtime-packages $(CLIENT) ## Run each service apart, on a local Kafka and PostgreSQL
	@exec $(BIN)/python -m deploy.cluster --port "$(PORT)" --data "$(DATA)/cluster"

check: ## Run every linter and the quick tests
	@$(MAKE) $(IN_PARALLEL) $(UNMIXED) --keep-going lint test-quick test-client

# The tests on real servers often wait, so the browser's run beside them.
test: ## Run every linter, and all but the slow tests
	@$(MAKE) $(IN_PARALLEL) $(UNMIXED) lint test-client
	@$(MAKE) $(IN_PARALLEL) test-python test-browser

test-quick: all-packages $(NODE_MODULES)
	$(PYTEST) --quiet -m quick $(ARGS)

test-slow: ## Run the slow tests, the images (BASES=stand-in) and a full chaos run
	$(MAKE) $(PEER_MODULES) test-python ARGS='-m slow' WORKERS=0
	$(MAKE) test-image chaos ARGS=

test-client: all-packages $(NODE_MODULES) ## Run the client's unit tests
	$(NPM) test

test-python: all-packages $(CLIENT) $(PYTHON_GENERATOR) $(ASYNCAPI_PARSER) $(if $(shell command -v micromamba),tools) ## Run pytest, less the slow tests (ARGS='-k rooms')
	$(PYTEST) -m 'not slow' $(ARGS)

record-evening: all-packages $(CLIENT) ## Record anew what the client sends, to which `pisti loadtest --crowd` is held
	PISTI_RECORD=1 $(NPM) run e2e -- evening

test-browser: all-packages $(CLIENT) ## Run the client's tests in Chromium
ifneq ($(CHROMIUM),)
	$(NPM) run e2e
else
	@echo "The browser tests did not run. Install Chromium, or name it in PISTI_CHROMIUM."
	@[ -z "$$CI" ]
endif

test-other-browsers: ## Play a whole match in Firefox and in WebKit
	$(MAKE) test-python ARGS='-m slow tests/other_browsers $(ARGS)' WORKERS=0

# Isolation by chroot needs no container runtime, and leaves the servers on this machine's loopback.
test-image: export BUILDAH_ISOLATION := chroot
test-image: all-packages bases-$(BASES) ## Build both images with buildah, and play in them (BASES=stand-in)
	nice $(BUILDAH) build --layers --format docker --file deploy/Dockerfile --tag pisti .
	nice $(BUILDAH) build --layers --format docker --file deploy/janus/Dockerfile --tag pisti-janus .
	BUILDAH="$(BUILDAH)" $(BIN)/pytest -ra tests/image $(ARGS)

bases-real:
	@command -v buildah >/dev/null || { echo "The images need buildah: https://buildah.io"; exit 1; }

bases-stand-in: bases-real
	@cmp -s tests/image/stand-in-bases "$(IMAGES)/made-by" || { \
		nice tests/image/stand-in-bases "$(IMAGES)" && cp tests/image/stand-in-bases "$(IMAGES)/made-by"; }

lint: lint-python lint-proto lint-client ## Check style, types, imports and the proto files

lint-python: all-packages
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-proto: $(BUF)
	$(BUF) lint
	$(BUF) format -d --exit-code
	for baseline in proto/baseline*.binpb; do $(BUF) breaking --against $$baseline || exit; done

lint-client: $(NODE_MODULES)
	$(NPM) run lint
	$(NPM) run check
	cd $(PEERS) && $(WEB_BIN)/eslint . && $(WEB_BIN)/prettier --check .

format: all-packages $(NODE_MODULES) $(BUF) ## Format the Python, the proto files and the client
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BUF) format --write
	$(NPM) run format
	cd $(PEERS) && $(WEB_BIN)/prettier --write .

docs: all-packages ## Write docs/reference/ from the code
	$(BIN)/python -m docs.reference.generate

generate: proto api-types docs ## Write all generated files, after a change to proto/ or a route

api-types: all-packages $(NODE_MODULES)
	$(BIN)/python -m pisti_gateway.describe_api | $(NPM) run --silent api-types

proto: all-packages ## Generate the Python code for proto/
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python proto/generate.py

proto-baseline: $(BUF) ## Add today's proto files to those that `make lint` keeps from breaking
	$(BUF) build --exclude-source-info --output proto/baseline-$$(git rev-parse --short HEAD).binpb

tools: $(TOOLS) ## Install the programs of deploy/tools.txt in .cache/, with micromamba

chaos: all-packages ## Play staked matches on a real cluster while its parts die
	$(BIN)/python -m tests.chaos $(ARGS)

simulate: all-packages ## Run the whole system on a virtual clock (ARGS='--first 1 --seeds 100')
	$(BIN)/python -m tests.simulation $(ARGS)

bench: all-packages $(PEER_MODULES) ## Measure us beside Colyseus and boardgame.io (JSON=FILE)
	$(BIN)/python -m tests.benchmarks.side_by_side $(if $(JSON),--json "$(JSON)") $(ARGS)

bench-all: all-packages $(CLIENT) $(PEER_MODULES) ## Run every benchmark in tests/benchmarks/
	@set -e; for name in $(filter-out test_%,$(basename $(notdir $(wildcard tests/benchmarks/[!_]*.py)))); do \
		echo "== $$name"; $(BIN)/python -m tests.benchmarks.$$name; \
	done

# --inexact leaves the development tools in place if they are there.
runtime-packages: $(filter $(OWN_UV),$(UV))
	$(UV) sync --locked --no-dev --inexact

all-packages: $(filter $(OWN_UV),$(UV))
	$(UV) sync --locked

# Some systems' Python has no pip, and others' has no venv.
$(OWN_UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Pişti needs Python 3.11 or newer. Name yours with PYTHON=."; exit 1; }
	if $(PYTHON) -m pip --version >/dev/null 2>&1; then \
		PIP_ROOT_USER_ACTION=ignore \
		$(PYTHON) -m pip install --quiet --upgrade --target $(@D:/bin=) uv==$(UV_VERSION); \
	else \
		$(PYTHON) -m venv $(@D:/bin=) && $(@D)/pip install --quiet uv==$(UV_VERSION); \
	fi

node:
	@command -v npm >/dev/null && node -e \
		'const [a, b] = process.versions.node.split("."); process.exit(+(a * 100 + +b < 2019))' \
		|| { echo "The web client needs Node 20.19 or newer, with npm: https://nodejs.org"; exit 1; }

$(NODE_MODULES): $(WEB)/package.json $(WEB)/package-lock.json | node
	$(NPM) ci --include=dev --no-audit --no-fund
	@touch $@

$(PEER_MODULES): $(PEERS)/package.json $(PEERS)/package-lock.json | node
	npm --prefix $(PEERS) ci --ignore-scripts --no-audit --no-fund
	@touch $@

$(CLIENT): $(NODE_MODULES) $(CLIENT_SOURCES)
	$(NPM) run build
	@touch $@

$(BUF): | node
	npm install --prefix .cache/buf-$(BUF_VERSION) --ignore-scripts --no-audit --no-fund \
		@bufbuild/buf@$(BUF_VERSION)

$(ASYNCAPI_PARSER): | node
	npm install --prefix $(@D) --ignore-scripts --no-audit --no-fund \
		@asyncapi/parser@$(ASYNCAPI_PARSER_VERSION)
	@touch $@

# It needs an older typer than ours, so it has an environment of its own.
$(PYTHON_GENERATOR): | all-packages
	$(UV) venv --quiet --clear --python $(BIN)/python $(@D)
	$(UV) pip install --quiet --python $(@D) openapi-python-client==$(PYTHON_GENERATOR_VERSION)
	@touch $@

$(TOOLS): deploy/tools.txt
	micromamba create --yes --quiet --prefix "$(CURDIR)/.cache/tools" \
		--override-channels --channel conda-forge --file $<
	@touch $@
