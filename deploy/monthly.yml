# For the data repository. Copy this file to .github/workflows/monthly.yml and
# monthly.sh to .github/scripts/monthly.sh.
#
# A push made with GITHUB_TOKEN starts no other workflow and no Pages build. If
# the data site must be rebuilt, store a deploy key with write access as the
# secret WEIGHTS_DEPLOY_KEY, and the push is made with that instead.
name: Monthly weights

on:
  schedule:
    # Every day at 06:17 in Japan: GitHub delays or drops runs most often at
    # minute 0. The job "due" ends the run unless there is work to do.
    - cron: "17 21 * * *"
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
  # The weights are due on the 1st, and on any later day while the month has none.
  due:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      due: ${{ steps.look.outputs.due }}
    steps:
      - uses: actions/checkout@v5
        with:
          sparse-checkout: data/estimate/stadium/weights
      - id: look
        run: |
          today=$(TZ=JST-9 date +%Y-%m-%d)
          if [[ $today == *-01 ]] || ! compgen -G "data/estimate/stadium/weights/*/${today%-*}.csv"; then
            echo due=true >>"$GITHUB_OUTPUT"
          fi

  weights:
    needs: due
    if: github.event_name != 'schedule' || needs.due.outputs.due == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          sparse-checkout: .github
          ssh-key: ${{ secrets.WEIGHTS_DEPLOY_KEY }} # without it, GITHUB_TOKEN is used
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
