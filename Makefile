# `make test` tests the root module, and `make test-all` every module. The other targets are long, and stay out of CI.

MODULES := $(dir $(shell find . -name go.mod -not -path "*/testdata/*" | sort))
STRESS  := $(CURDIR)/bin/stress
OUT     ?= findings
DURATION ?= 30m
PLATFORMS ?= $(shell go env GOOS)/$(shell go env GOARCH)

# The release's tag or else the commit, as `go get` takes them. It is empty outside a git checkout.
VERSION ?= $(shell [ -e .git ] && { git describe --tags --exact-match --match 'v[0-9]*' || git rev-parse --short=12 HEAD; } 2>/dev/null)$(if $(shell [ -e .git ] && git status --porcelain),+dirty)
STAMP    = -X github.com/schedshake/schedshake/internal/scaffold/buildinfo.stamp=$(VERSION)

.PHONY: stress dist test test-modules test-all corpus lint examples nightly bench bench-dump bench-bugs bench-mutants bench-reach

stress:
	go build -ldflags '$(STAMP)' -o $(STRESS) ./cmd/stress

# Static binaries for PLATFORMS, such as "linux/amd64 linux/arm64", and their checksums.
dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags '-s -w $(STAMP)' -o dist/stress-$$os-$$arch ./cmd/stress; \
	done
	cp LICENSE dist
	cd dist && sha256sum stress-* >SHA256SUMS

# `go list -export` compiles on every core. The tests then run one package at a time, since those that start workers
# use every core themselves. `make lint` vets.
TEST = go -C $(1) list -export -test ./... >/dev/null && go -C $(1) test -vet=off -p 1 -timeout 30m ./...

test:
	$(call TEST,.)

# These compile kube-scheduler twice and Volcano, and the race detector needs a C compiler.
test-modules:
	@set -e; for module in $(filter-out ./,$(MODULES)); do $(call TEST,$$module) || exit; done
	go test -vet=off -race -run 'Test(SearchFindsEachDefect|Regressions)/unlocked-quota-read' ./targets/reference

test-all: test test-modules

# Replays every repro of a real bug under lock control, on the release that it is from. Kubernetes 1.38 needs Go 1.27.
corpus:
	go -C e2e test -count 1 -timeout 90m -v -run '^TestCorpus$$' . -every-release

lint:
	@set -e; for module in $(MODULES); do (cd $$module && golangci-lint run ./...); done

# Catches each broken example plugin with lock control, with -race and with go test -fuzz,
# and checks that lock control replays kube-scheduler exactly.
examples:
	cd examples && go test -p 1 -timeout 90m -v ./broken ./stock -every-build

nightly: stress
	$(STRESS) run targets/reference --race --duration $(DURATION) --out $(OUT) $(NIGHTLY_FLAGS)

bench: stress
	$(STRESS) run examples/stock --steps 40 --workers 1 --duration 20s --seed 1 --out $(OUT)/bench
	$(STRESS) run --steps 40 --workers 1 --duration 20s --seed 1 --out $(OUT)/bench

bench-dump:
	go -C e2e test -run '^$$' -bench BenchmarkDump -benchtime 1x -timeout 30m

bench-bugs: stress
	go run ./tools/benchbugs -stress $(STRESS) -out $(OUT)/bench-bugs $(BENCH_FLAGS)

bench-mutants: stress
	go run ./tools/benchmutants -stress $(STRESS) -out $(OUT)/bench-mutants $(BENCH_FLAGS)

bench-reach: stress
	-$(STRESS) run examples/stock --workers 2 --duration 10m --seed 1 --out $(OUT)/bench-reach
	go run ./tools/benchreach examples/stock $(OUT)/bench-reach/coverage.out

# Compares the simulated API with a real one, at full size. BINARIES is a folder that holds
# kube-apiserver, etcd and kubectl. Without it they come from the PATH.
.PHONY: conformance
conformance:
	cd e2e && PATH="$(if $(BINARIES),$(abspath $(BINARIES)):)$$PATH" SCHEDSHAKE_E2E=required \
		go test -count 1 -timeout 90m -run '^TestConformance$$' . -sequences 200 -scenarios 1000
