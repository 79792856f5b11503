# Copy this to .github/workflows/ in the repository that holds your parity.toml.
# It spreads a long check over four machines, and merges their reports.
name: parity, in parts

on: workflow_dispatch

permissions:
  contents: read

jobs:
  part:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/boatparity/boatparity/cmd/parity@latest
      # Add whatever your sides need here, and fetch the input if it is not in Git.

      # The merge gives the verdict, and fails if a part wrote no report.
      - name: Check
        run: parity --shard "$SHARD/$SHARDS" --out "$RUNNER_TEMP/part-$SHARD.json" || true
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.shard }}
          path: ${{ runner.temp }}/part-${{ matrix.shard }}.json
          if-no-files-found: error

  merge:
    needs: part
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/boatparity/boatparity/cmd/parity@latest
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          merge-multiple: true
      - name: Report
        run: |
          parity merge part-*.json --out report.html || true
          parity merge part-*.json --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: parity-report
          path: report.html
