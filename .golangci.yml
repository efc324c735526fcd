version: "2"
run:
  timeout: 30m
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, unconvert]
  settings:
    depguard:
      # The import graph of docs/architecture.md. Tests may reach further.
      rules:
        pause:
          list-mode: strict
          files: ["**/harness/pause/*.go", "!$test"]
          allow: [$gostd]
        archived-gofuzz:
          list-mode: lax
          files: [$all, "!**/internal/generate/*.go"]
          deny: [{pkg: github.com/google/gofuzz, desc: "it is archived, so only internal/generate may use it"}]
        kubernetes:
          list-mode: lax
          files: [$all, "!**/targets/kube/**", "!**/targets/volcano/**", "!**/examples/**"]
          deny: [{pkg: k8s.io/kubernetes, desc: the root module must stay installable}]
        scenario:
          list-mode: lax
          files: ["**/harness/scenario/**", "!$test", "!**/testdata/**"]
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        history:
          list-mode: lax
          files: ["**/harness/history/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        target:
          list-mode: lax
          files: ["**/harness/target/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/invariants
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        invariants:
          list-mode: lax
          files: ["**/invariants/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/internal/judge
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        format:
          list-mode: lax
          files: ["**/internal/format/**", "**/corpus/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/internal/format
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        judge:
          list-mode: lax
          files: ["**/internal/judge/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/internal/judge
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        generate:
          list-mode: lax
          files: ["**/internal/generate/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/dialect/kube/probe
            - github.com/schedshake/schedshake/internal/format
            - github.com/schedshake/schedshake/internal/generate/vocabulary
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        cluster:
          list-mode: lax
          files: ["**/internal/cluster/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/run/lane
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        locks:
          list-mode: lax
          files: ["**/internal/locks/**", "**/internal/coverage/**", "!$test", "!**/testdata/**"]
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        run:
          list-mode: lax
          files: ["**/internal/run/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/cluster
            - github.com/schedshake/schedshake/internal/finding/signature
            - github.com/schedshake/schedshake/internal/format
            - github.com/schedshake/schedshake/internal/judge
            - github.com/schedshake/schedshake/internal/locks
            - github.com/schedshake/schedshake/internal/run
            - github.com/schedshake/schedshake/internal/coverage
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        binary:
          list-mode: lax
          files: ["**/internal/binary/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/binary
            - github.com/schedshake/schedshake/internal/cluster
            - github.com/schedshake/schedshake/internal/format
            - github.com/schedshake/schedshake/internal/judge
            - github.com/schedshake/schedshake/internal/run
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        dialect:
          list-mode: lax
          files: ["**/internal/dialect/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/binary
            - github.com/schedshake/schedshake/internal/cluster
            - github.com/schedshake/schedshake/internal/dialect
            - github.com/schedshake/schedshake/internal/format
            - github.com/schedshake/schedshake/internal/generate
            - github.com/schedshake/schedshake/internal/judge
            - github.com/schedshake/schedshake/internal/run
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        finding:
          list-mode: lax
          files: ["**/internal/finding/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/corpus
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/finding
            - github.com/schedshake/schedshake/internal/format
            - github.com/schedshake/schedshake/internal/judge
            - github.com/schedshake/schedshake/internal/run
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        search:
          list-mode: lax
          files: ["**/internal/search/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/corpus
            - github.com/schedshake/schedshake/invariants
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/cluster
            - github.com/schedshake/schedshake/internal/finding
            - github.com/schedshake/schedshake/internal/format
            - github.com/schedshake/schedshake/internal/generate
            - github.com/schedshake/schedshake/internal/judge
            - github.com/schedshake/schedshake/internal/locks
            - github.com/schedshake/schedshake/internal/run
            - github.com/schedshake/schedshake/internal/coverage
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        output:
          list-mode: lax
          files: ["**/internal/output/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/pause
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/binary
            - github.com/schedshake/schedshake/internal/cluster
            - github.com/schedshake/schedshake/internal/finding
            - github.com/schedshake/schedshake/internal/format
            - github.com/schedshake/schedshake/internal/judge
            - github.com/schedshake/schedshake/internal/output
            - github.com/schedshake/schedshake/internal/run
            - github.com/schedshake/schedshake/internal/coverage
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        worker:
          list-mode: lax
          files: ["**/internal/worker/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/binary
            - github.com/schedshake/schedshake/internal/generate
            - github.com/schedshake/schedshake/internal/judge
            - github.com/schedshake/schedshake/internal/locks
            - github.com/schedshake/schedshake/internal/output/evidence
            - github.com/schedshake/schedshake/internal/run
            - github.com/schedshake/schedshake/internal/search
            - github.com/schedshake/schedshake/internal/coverage
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        build:
          list-mode: lax
          files: ["**/internal/build/**", "**/internal/scaffold/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/internal/format
            - github.com/schedshake/schedshake/internal/locks
            - github.com/schedshake/schedshake/internal/output/report
            - github.com/schedshake/schedshake/internal/run
            - github.com/schedshake/schedshake/internal/scaffold
            - github.com/schedshake/schedshake/internal/worker
            - github.com/schedshake/schedshake/internal/coverage
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        scheduler:
          list-mode: lax
          files: ["**/scheduler/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/scheduler
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        targets:
          list-mode: lax
          files: ["**/targets/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/pause
            - github.com/schedshake/schedshake/scheduler
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/dialect
            - github.com/schedshake/schedshake/internal/format/strictyaml
            - github.com/schedshake/schedshake/internal/judge/apifields
            - github.com/schedshake/schedshake/internal/run/crashes
            - github.com/schedshake/schedshake/internal/run/lane
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
