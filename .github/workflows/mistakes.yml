name: Mistakes and a new seed

on:
  schedule:
    - cron: "23 3 * * 1"
  workflow_dispatch:
    inputs:
      seed:
        description: The seed of a run to repeat. Empty takes a new one.
        required: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # A run's id is new each week, and stays the same when a failed job is run again.
  SEED: ${{ inputs.seed || github.run_id }}

jobs:
  check:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        name: [mistakes, properties, slow]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - name: Print the seed
        if: matrix.name == 'properties'
        run: echo "Seed $SEED" | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Every planted mistake is caught
        if: matrix.name == 'mistakes'
        run: go run ./internal/dev/mistakes
      - name: The properties and smoke hold on new repositories
        if: matrix.name == 'properties'
        run: |
          go test ./internal/boatcheck/properties -timeout 60m -properties.seed "$SEED" -properties.runs 200
          go run ./cmd/parity smoke --seed "$SEED" --cases 300
      - name: The slow tests pass
        if: matrix.name == 'slow'
        run: BOATPARITY_SLOW=1 go test -timeout 80m ./...
