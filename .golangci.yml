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
        scenariofile:
          list-mode: lax
          files: ["**/internal/format/scenariofile/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/internal/format/strictyaml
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
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/scenario
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        invariants:
          list-mode: lax
          files: ["**/invariants/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/internal/judge/stacks
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        corpus:
          list-mode: lax
          files: ["**/corpus/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/internal/format/scenariofile
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        generate-and-shrink:
          list-mode: lax
          files: ["**/internal/generate/**", "**/internal/finding/shrink/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/internal/dialect/kube/probe
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        cluster:
          list-mode: lax
          files: ["**/internal/cluster/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/internal/run/lane
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        run:
          list-mode: lax
          files: ["**/internal/run/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/pause
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/cluster
            - github.com/schedshake/schedshake/internal/run/lane
            - github.com/schedshake/schedshake/internal/locks
            - github.com/schedshake/schedshake/internal/run/pausehook
            - github.com/schedshake/schedshake/internal/format/scenariofile
            - github.com/schedshake/schedshake/internal/judge/stacks
            - github.com/schedshake/schedshake/invariants
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        worker:
          list-mode: lax
          files: ["**/internal/worker/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/corpus
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/cluster
            - github.com/schedshake/schedshake/internal/output/evidence
            - github.com/schedshake/schedshake/internal/generate
            - github.com/schedshake/schedshake/internal/finding/known
            - github.com/schedshake/schedshake/internal/locks
            - github.com/schedshake/schedshake/internal/binary/netns
            - github.com/schedshake/schedshake/internal/binary/postmortem
            - github.com/schedshake/schedshake/internal/run
            - github.com/schedshake/schedshake/internal/format/scenariofile
            - github.com/schedshake/schedshake/invariants
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
        program:
          list-mode: lax
          files: ["**/internal/binary/**", "!$test", "!**/testdata/**"]
          allow:
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/dialect
            - github.com/schedshake/schedshake/internal/binary/postmortem
            - github.com/schedshake/schedshake/internal/run
            - github.com/schedshake/schedshake/internal/format/scenariofile
            - github.com/schedshake/schedshake/internal/judge/stacks
            - github.com/schedshake/schedshake/internal/format/strictyaml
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
            - github.com/schedshake/schedshake/harness/history
            - github.com/schedshake/schedshake/harness/pause
            - github.com/schedshake/schedshake/harness/scenario
            - github.com/schedshake/schedshake/harness/target
            - github.com/schedshake/schedshake/internal/run/crashes
            - github.com/schedshake/schedshake/internal/dialect
            - github.com/schedshake/schedshake/internal/run/lane
            - github.com/schedshake/schedshake/internal/dialect/kube/probe
            - github.com/schedshake/schedshake/internal/format/strictyaml
            - github.com/schedshake/schedshake/scheduler
          deny: [{pkg: github.com/schedshake/schedshake, desc: against the import graph}]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
