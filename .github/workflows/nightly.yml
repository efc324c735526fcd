name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  PACKAGE: targets/kube
  DURATION: 1h

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    env:
      SHARD: ${{ strategy.job-index }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          # Lock control belongs to one minor release of Go.
          go-version: "1.26"
          cache-dependency-path: "**/go.sum"
      - run: go install ./cmd/stress
      - uses: actions/cache/restore@v5
        with:
          path: results/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - name: Search
        # A finding (1) is for the merge to report, once.
        run: |
          stress run "$PACKAGE" --race --duration "$DURATION" --seed "$GITHUB_RUN_ID" \
            --shard "$SHARD" --out results --corpus results/corpus || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: results
          overwrite: true

  merge:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go install ./cmd/stress
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - run: stress merge --out results shards/*
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          # A cache is restored only to the path that it was saved from.
          path: results/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: findings
          path: results
          overwrite: true
