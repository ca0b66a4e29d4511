GOLANGCI_LINT := bin/golangci-lint-v2.15.0
# The property tests are seeded, so that a failure repeats. Set another to explore.
RAPID_SEED ?= 1
RAPID_CHECKS ?= 500
FUZZTIME ?= 1m
export RAPID_SEED RAPID_CHECKS

# scripts/install-test-tools puts here what it has to fetch. Debian has PgBouncer in /usr/sbin.
export PATH := $(PATH):$(CURDIR)/bin/tools/bin:/usr/sbin

.PHONY: build demo pictures check test lint fuzz histories chaos bench bench-go dist live

# It builds as for a release. The tag leaves out a codec of Gin's that nothing here uses, and that is a seventh of the program.
build:
	CGO_ENABLED=0 go build -tags nomsgpack -trimpath -o bin/bot ./cmd/bot

demo: build
	@bin/bot demo

# It takes the README's pictures from the demo, with Chromium.
pictures: build
	go run ./scripts/pictures

# The tests make much garbage and hold little, so collecting less often saves time. "make lint" runs go vet.
check test: export GOGC ?= 400

# Under -short, a test that needs PostgreSQL, a browser or another program to be installed skips itself.
check:
	go test -short -vet off ./...

# Most tests wait on PostgreSQL or HTTP, so more run at once than there are cores, and the longest
# packages start first. Without GORACE, each program that a test runs would sleep a second as it exits.
# The race detector would only slow the standard library's regexp, and the random histories,
# each of which has one goroutine.
test:
	scripts/install-test-tools
	GORACE=atexit_sleep_ms=0 go test -race -gcflags 'regexp/...=-race=false' -vet off \
		-p 3 -parallel 6 -timeout 30m -skip '^TestHistories' \
		./cmd/bot ./test/system ./internal/action ./...
	go test -vet off -run '^TestHistories' -timeout 30m ./internal/triage ./test/guards

# gocritic runs the rules in scripts/lint, which need a package that only the main module has.
lint: $(GOLANGCI_LINT)
	go vet ./...
	go mod tidy -diff
	$(GOLANGCI_LINT) fmt --diff
	$(GOLANGCI_LINT) run
	cd test/faultyprovider && go vet . && go mod tidy -diff && $(CURDIR)/$(GOLANGCI_LINT) run --disable gocritic
	scripts/install-test-tools
	scripts/audit-workflows

$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(subst bin/golangci-lint-,,$@)
	mv bin/golangci-lint $@

fuzz:
	for package in $$(grep -rl '^func Fuzz' internal | xargs -n 1 dirname); do \
		go test ./$$package -run '^$$' -fuzz . -fuzztime $(FUZZTIME) || exit 1; \
	done

dist:
	scripts/dist

# It tries the Action on GitHub itself, in the scratch repository REPO. docs/dev/testing.md says what that needs.
live:
	@test -n "$(REPO)" || { echo 'Name a scratch repository: GITHUB_TOKEN=... make live REPO=OWNER/NAME' >&2; exit 1; }
	go run ./test/live -repo "$(REPO)"

# "make test" plays the first 3,000 of these.
HISTORIES ?= 1000000
histories:
	GOGC=800 go test ./internal/triage -run '^TestHistories$$' -count 1 -timeout 3h -histories $(HISTORIES)
	go test ./test/guards -run Histories -v -count 1 -timeout 30m

# SEED chooses the issues and the faults.
SEED ?= 1
chaos:
	go test ./cmd/bot -run '^TestChaos$$' -v -count 1 -timeout 30m -chaos.issues 2000 -chaos.seed $(SEED)
	go test ./test/guards -run Chaos -v -count 1 -timeout 30m -parallel 3 -chaos

# It also needs Linux, Node.js and pgbench.
bench: build
	cd bench/probot && npm install --no-audit --no-fund --silent
	go run ./bench $(BENCHFLAGS)

bench-go:
	go test ./... -run '^$$' -bench . -benchtime 3x -timeout 30m
