# For the data repository. Copy this file to .github/workflows/monthly.yml and
# monthly.sh to .github/scripts/monthly.sh.
name: Monthly weights

on:
  schedule:
    # 06:00 on the 1st in Japan is 21:00 UTC on a month's last day, which cron
    # cannot name. The job "due" lets only that one of these days through.
    - cron: "0 21 28-31 * *"
  workflow_dispatch:
    inputs:
      month:
        description: YYYY-MM, or empty for the current month in Japan
        required: false

permissions: {}

concurrency:
  group: monthly-weights

env:
  # Pin a release, so that the program changes only when you change this.
  BOATPARITY_VERSION: main

jobs:
  due:
    runs-on: ubuntu-latest
    outputs:
      day: ${{ steps.japan.outputs.day }}
    steps:
      - id: japan
        run: echo "day=$(TZ=JST-9 date +%d)" >>"$GITHUB_OUTPUT"

  weights:
    needs: due
    if: github.event_name != 'schedule' || needs.due.outputs.day == '01'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          sparse-checkout: .github
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - name: Install boatindex and parity
        run: go install "github.com/boatparity/boatparity/cmd/...@$BOATPARITY_VERSION"
      - name: Check, fit and push
        env:
          TARGET_MONTH: ${{ inputs.month }}
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          bash .github/scripts/monthly.sh
