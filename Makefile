# `make help` lists the targets.
.DEFAULT_GOAL := help
.PHONY: help build recount results diff figures atlas paper census irregular patches settle nets puzzles data verify bench bench-runs bench-builds workflow \
	test test-crates test-program test-scripts test-python test-atlas test-browsers test-workflow test-slurm test-latex test-slow test-install lint format

CARGO_TARGET_DIR ?= target
export CARGO_TARGET_DIR
# Any of these paths may have a space, so none is a target or passes through a function of make.
TARGET := $(if $(filter /%,$(firstword $(CARGO_TARGET_DIR))),,$(CURDIR)/)$(CARGO_TARGET_DIR)
export ROLLATLAS := $(TARGET)/release/rollatlas
export RECOUNT := $(TARGET)/release/examples/recount
DRAFT := $(TARGET)/release/examples/draft
# Each list of requirements has its own environment, so that they can be installed at the same time.
LINTERS := $(TARGET)/venv-lint
WORKFLOW_TOOLS := $(TARGET)/venv-snakemake
WHEEL_TOOLS := $(TARGET)/venv-python
JS_TOOLS := tests/atlas/node_modules/.package-lock.json
SCRATCH := $(TARGET)/scratch
# FORCE=1 lets a target replace files in its folder that were edited.
REPLACE := $(if $(FORCE),--force)
PYTHON ?= python3
# rustup's own folder comes first, even if this shell is older than the installation or the system has an old Rust.
export PATH := $(HOME)/.cargo/bin:$(PATH)
# Cargo counts its own jobs.
CARGO := env -u MAKEFLAGS -u MFLAGS cargo
# For builds that are waited for more than they are run.
LIGHTLY := $(addprefix --config profile.release.,incremental=true opt-level=1 codegen-units=256 package.rollatlas.codegen-units=256 \
	$(foreach crate,core draw formats puzzles,package.rollatlas-$(crate).opt-level=1))

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' Makefile

build: ## Build the program
	@scripts/need.sh rust
	$(CARGO) build --release --locked

recount: build
	$(CARGO) build --release --locked --example recount

results: build ## The main job: the thesis's 122 × 70, into results/thesis
	"$(ROLLATLAS)" run --out results/thesis $(REPLACE)

diff: ## Compare a fresh run by each method with the committed results/thesis; quick from its second time on
	@scripts/need.sh rust
	$(CARGO) build --release --locked --example draft $(LIGHTLY)
	@scripts/diff-methods.sh "$(DRAFT)" "$(SCRATCH)"

figures: results ## Redraw the matrix and the gallery
	scripts/gallery.sh docs/gallery

atlas: results ## Write the site results/thesis/atlas/index.html
	"$(ROLLATLAS)" atlas results/thesis $(REPLACE)

paper: build ## Make the example article in examples/paper, with its figures and its table
	@scripts/need.sh pdflatex
	examples/paper/make.sh "$(TARGET)/paper"

census: build recount ## 129 solids on every tiling with k ≤ 18, into runs/census; its findings into results/census
	"$(ROLLATLAS)" run --max-k 18 --tables-only --out runs/census $(REPLACE)
	$(PYTHON) scripts/census_findings.py runs/census results/census $(REPLACE)

irregular: build ## Catalan solids on Laves tilings, and irregular solids on their own floors, into results/irregular
	$(PYTHON) scripts/irregular_findings.py results/irregular $(REPLACE)

patches: build ## 129 solids on a large Stampfli patch, into results/patches
	$(PYTHON) scripts/patch_findings.py results/patches $(REPLACE)

settle: build ## Decide which solids can roll the plane at all, into results/settled and results/prisms
	"$(ROLLATLAS)" settle --out results/settled $(REPLACE)
	"$(ROLLATLAS)" settle prism_7 antiprism_7 --out results/prisms $(REPLACE)

nets: build ## Find the tessellation polyhedra, into results/tessellations
	"$(ROLLATLAS)" nets --tables results/tessellations $(REPLACE)

puzzles: build ## Recompute the rolling-die papers, into results/puzzles
	"$(ROLLATLAS)" puzzle papers --out results/puzzles $(REPLACE)

data: build ## Construct the solids and enumerate the tilings in data
	"$(ROLLATLAS)" write-data data $(REPLACE)

verify: build ## Prove and check the committed results; SAMPLE=N takes a seeded sample
	@scripts/need.sh python
	$(PYTHON) scripts/verify.py $(if $(SAMPLE),--sample $(SAMPLE))

bench: bench-runs bench-builds ## Both of the following

bench-runs: ## Time the main job by stage and the fast method against the plain one; CENSUS=1 adds k ≤ 12, BEFORE=PROGRAM an older build
	$(CARGO) bench --locked --bench speed -- $(if $(CENSUS),census)

bench-builds: ## Time the first build, the core's tests, and the loop from an edit to its diff
	scripts/bench-builds.sh

# Slurm's other status command, sacct, needs an accounting database, and hides a cancelled job from Snakemake.
workflow: build tools-snakemake ## Run shards and merge with Snakemake; see docs/census.md for ARGS
	"$(WORKFLOW_TOOLS)/bin/snakemake" --snakefile scripts/Snakefile --slurm-status-command squeue $(or $(ARGS),--cores all)

test: test-crates test-program test-scripts verify ## The Rust tests, the checkers', and every committed proof

test-crates:
	@scripts/need.sh rust
	$(CARGO) test --locked --lib -p rollatlas-core -p rollatlas-formats -p rollatlas-draw -p rollatlas-puzzles

test-program: build
	$(CARGO) test --release --locked --test cli
	$(CARGO) test --release --locked --workspace --doc

test-scripts: build recount
	@scripts/need.sh python
	$(PYTHON) -m unittest discover -s tests/scripts

# Without polars the dependencies have other features, so the wheel has a target folder of its own. It is
# lightly optimised, and the wrappers not at all.
test-python: build tools-python ## Build the wheel, install it afresh, and run its tests and the notebook
	rm -rf "$(SCRATCH)/wheel"
	env -u MAKEFLAGS -u MFLAGS "$(WHEEL_TOOLS)/bin/maturin" build --release --locked $(LIGHTLY) --target-dir "$(TARGET)/wheel" \
		--interpreter "$(WHEEL_TOOLS)/bin/python" --out "$(SCRATCH)/wheel" -- -C opt-level=0
	scripts/test-wheel.sh "$(WHEEL_TOOLS)" "$(SCRATCH)"/wheel/*.whl

test-atlas: build $(JS_TOOLS) ## Test the atlas in headless Chromium
	@scripts/need.sh chromium
	node --test tests/atlas/atlas.test.mjs

test-browsers: build $(JS_TOOLS) ## The same tests in Firefox and WebKit
	@scripts/need.sh firefox
	@scripts/need.sh webkit
	BROWSER_ENGINE=firefox node --test tests/atlas/atlas.test.mjs
	BROWSER_ENGINE=webkit xvfb-run --auto-servernum --server-args='-screen 0 1600x1200x24' node --test tests/atlas/atlas.test.mjs

test-workflow: build tools-snakemake ## Test the Snakemake workflow against an unsharded run
	SNAKEMAKE="$(WORKFLOW_TOOLS)/bin/snakemake" $(PYTHON) -m unittest discover -s tests/workflow

test-slurm: build tools-snakemake ## Start a one-node Slurm, and test the workflow on it; needs Linux and root
	@scripts/need.sh slurm
	SNAKEMAKE="$(WORKFLOW_TOOLS)/bin/snakemake" tests/slurm/with-slurm.sh $(PYTHON) -m unittest discover -s tests/slurm

test-latex: build paper ## Check that the example article and every kind of LaTeX table compile
	@scripts/need.sh pdflatex
	"$(ROLLATLAS)" run --max-k 4 --sheets 0 --out "$(SCRATCH)/latex" --force >/dev/null
	"$(ROLLATLAS)" query "$(SCRATCH)/latex" --limit 9 --class hollow --columns solid,vertex_types,basis --latex >"$(SCRATCH)/latex/figures/answer.tex"
	cd "$(SCRATCH)/latex/figures" && pdflatex -halt-on-error -interaction=batchmode plane-rollers.tex \
		&& pdflatex -halt-on-error -interaction=batchmode "$(CURDIR)/tests/latex/article.tex" && ! grep Overfull article.log
	"$(ROLLATLAS)" settle cube j4 j45_mirror j47_mirror j77 j19 --out "$(SCRATCH)/latex-settled" --force >/dev/null
	cd "$(SCRATCH)/latex-settled" && pdflatex -halt-on-error -interaction=batchmode settled.tex && ! grep Overfull settled.log

test-slow: ## Hold the refutations against the census and the methods against each other, and try examples/changes
	$(CARGO) test --release --locked -p rollatlas-core -- --ignored
	$(PYTHON) -m unittest discover -s tests/changes

test-install: build tools-python ## Install from git and from the archives, the Python module too, and try each
	MATURIN="$(WHEEL_TOOLS)/bin/maturin" scripts/test-install.sh

lint: tools-lint $(JS_TOOLS) ## Formatters, linters and type checkers
	$(CARGO) fmt --all --check
	$(CARGO) clippy --release --locked --workspace --all-targets -- -D warnings
	$(CARGO) clippy --release --locked -p rollatlas-python --features extension -- -D warnings
	"$(LINTERS)/bin/ruff" format --check
	"$(LINTERS)/bin/ruff" check
	"$(LINTERS)/bin/mypy" --strict scripts crates/python/rollatlas
	"$(LINTERS)/bin/shellcheck" .ci/run scripts/*.sh tests/slurm/*.sh examples/paper/*.sh
	npm --prefix tests/atlas run --silent lint

format: tools-lint $(JS_TOOLS) ## Format all code
	$(CARGO) fmt --all
	"$(LINTERS)/bin/ruff" format
	npm --prefix tests/atlas run --silent format

tools-%: scripts/requirements-%.txt
	@scripts/need.sh python 3.11
	@venv="$(TARGET)/venv-$*"; cmp -s $< "$$venv/installed.txt" || { echo "installing $<" && $(PYTHON) -m venv "$$venv" \
		&& "$$venv/bin/python" -m pip install --quiet --requirement $< && cp $< "$$venv/installed.txt"; }

$(JS_TOOLS): tests/atlas/package-lock.json
	@scripts/need.sh npm
	npm --prefix tests/atlas ci --no-audit --no-fund
