name: CI

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # macos-latest is arm64, where Go fuses a multiply and an add.
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - name: Install DuckDB for the warehouse tests
        if: runner.os == 'Linux'
        id: duckdb
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: duckdb
          create-args: --channel conda-forge duckdb-cli
          init-shell: none
      - name: Put DuckDB on PATH
        if: runner.os == 'Linux'
        env:
          PREFIX: ${{ steps.duckdb.outputs.environment-path }}
        run: sudo ln -s "$PREFIX/bin/duckdb" /usr/local/bin/duckdb
      - name: Install the Cloud Storage emulator, and check the released API
        if: runner.os == 'Linux'
        run: |
          go install github.com/fsouza/fake-gcs-server@v1.56.1
          .ci/api
      - run: go test -race -timeout 20m ./...
      - name: Run the slower scenarios, and give boatload a fault in each request
        if: runner.os == 'Linux'
        run: BOATPARITY_SLOW=1 go test -run 'SlowScripts|ScheduledScript|TheCommandsRun|Request|UnderFaults' ./cmd/parity ./deploy ./internal/dev/manualtest ./internal/jobs/load
      - uses: golangci/golangci-lint-action@v8
        with:
          version: v2.12
      - run: go install ./cmd/...
      - run: parity smoke
      - name: Report parity in the job summary
        run: |
          parity synth --out "$RUNNER_TEMP/repo" --days 120
          parity --repo "$RUNNER_TEMP/repo" --formulas all --candidate 'exec:boatindex dump' \
            --format markdown >>"$GITHUB_STEP_SUMMARY"

  fused:
    name: golden cases where amd64 may fuse
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      GOAMD64: v3
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go test ./golden/...
