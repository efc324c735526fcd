name: pull request

on: pull_request

permissions:
  contents: read

env:
  PACKAGE: targets/reference
  DURATION: 5m

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          # The checkout is the pull request merged into its base, which is its first parent.
          fetch-depth: 2
      - uses: actions/setup-go@v6
        with:
          # Lock control belongs to one minor release of Go.
          go-version: "1.26"
          cache-dependency-path: "**/go.sum"
      - run: go install ./cmd/stress
      - name: Search
        # It writes its findings to the job's summary.
        run: stress run "$PACKAGE" --baseline 'git:HEAD^1' --duration "$DURATION" --out findings
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: findings
          path: findings
