# Copy this to .github/workflows/ in the repository that holds your parity.toml.
# It checks a pull request's version of the job against the target branch's.
name: parity

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # by default the base branch is not fetched
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/boatparity/boatparity/cmd/parity@latest
      # Add whatever your sides need here, and fetch the input if it is not in Git.

      # One run as the only shard gives a report that merge can write in any format.
      # Its exit code is ignored, since the last merge gives it again.
      - name: Check
        env:
          BASE: ${{ github.base_ref }}
        run: parity --reference "git:origin/$BASE" --shard 1/1 --out "$RUNNER_TEMP/report.json" || true
      - name: Report
        run: |
          parity merge "$RUNNER_TEMP/report.json" --out "$RUNNER_TEMP/report.html" || true
          parity merge "$RUNNER_TEMP/report.json" --format markdown >> "$GITHUB_STEP_SUMMARY"
      # Today's data says nothing of a branch that it never takes.
      - name: Fuzz
        if: ${{ !cancelled() }}
        env:
          BASE: ${{ github.base_ref }}
        run: parity fuzz --reference "git:origin/$BASE" --budget 1m --out "$RUNNER_TEMP/cases"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: parity-report
          path: |
            ${{ runner.temp }}/report.html
            ${{ runner.temp }}/cases
