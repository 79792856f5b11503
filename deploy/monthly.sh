#!/usr/bin/env bash
# Builds the monthly tables and fits a month's weights in a clone of the data
# repository, and pushes what changed. Run it at the root of a clone made for the
# purpose, with boatindex and parity on PATH. Its arguments go to `boatindex monthly`.
#
#   TARGET_MONTH   YYYY-MM; by default the current month in Japan, and any
#                  months before it that were missed since the newest weights
#   FORMULAS       current (the default) or classic
#   PARITY_SAMPLE  how many days the gate checks; by default all. A sample
#                  leaves out the weights, which need every day
set -euo pipefail

# JST-9 is a rule and not a zone's name, so it needs no time zone files.
month=${TARGET_MONTH:-$(TZ=JST-9 date +%Y-%m)}
formulas=${FORMULAS:-current}
weights=data/estimate/stadium/weights
course_rates=data/estimate/stadium/course_win_rate.csv
outputs=("$weights" "$course_rates" data/estimate/suji/tables data/estimate/kimarite/tables)
push_attempts=5

# The gate must check what the job then does.
predictors=
previous=
for argument; do
  [[ $previous != --predictors ]] || predictors=$argument
  previous=$argument
  case ${argument%%=*} in
    --predictors) predictors=${argument#--predictors=} ;;
    --month | --formulas | --repo | --repo-root)
      echo "error: $argument would bypass the gate: set TARGET_MONTH or FORMULAS, and run this in the clone" >&2
      exit 2
      ;;
  esac
done

# missed_months prints the months after the newest weights and before $month.
missed_months() {
  local newest count
  newest=$(git ls-tree -r --name-only HEAD -- "$weights" | sed -En 's|.*/([0-9]{4}-[0-9]{2})\.csv$|\1|p' | sort | tail -n 1)
  [[ -n $newest ]] || return 0
  for ((count = ${newest%-*} * 12 + 10#${newest#*-}; count < ${month%-*} * 12 + 10#${month#*-} - 1; count++)); do
    printf '%04d-%02d\n' $((count / 12)) $((count % 12 + 1))
  done
}

check_out_inputs() {
  local folders
  folders=$(boatindex inputs --month "$range" --tables)
  printf '%s\n' .github "$weights" "$folders" | git sparse-checkout set --cone --stdin
}

# The weights are fitted with the new course rates, so the gate must read those
# too. It gets a view of the clone that has them, and the clone stays as it is.
make_gate_view() {
  rm -rf "$gate_view"
  mkdir -p "$gate_view/data/estimate/stadium"
  ln -s "$PWD"/data/{programs,previews,results} "$gate_view/data"
  cp data/estimate/*.csv "$gate_view/data/estimate"
  cp data/estimate/stadium/*.csv "$gate_view/data/estimate/stadium"
  [[ ! -d $weights ]] || cp -R "$weights" "$gate_view/$weights" # the index is computed from them
  boatindex tables --repo-root . --only course_rate --out "$gate_view/$course_rates"
}

# The candidate is the binary that is about to write the weights. The gate
# checks every stage, up to these very weights and the index.
gate() {
  parity --repo "$gate_view" --month "$1" --formulas "$formulas" --candidate 'exec:boatindex dump' \
    ${predictors:+--predictors "$predictors"} ${PARITY_SAMPLE:+--sample "$PARITY_SAMPLE"} --format markdown |
    tee -a "${GITHUB_STEP_SUMMARY:-/dev/null}"
}

commit_if_changed() {
  local path written=()
  for path in "${outputs[@]}"; do
    [[ ! -e $path ]] || written+=("$path") # a first dry run makes no folder
  done
  ((${#written[@]} > 0)) || return 0
  git add -- "${written[@]}"
  if ! git diff --cached --quiet -- "${written[@]}"; then
    git commit --message "Update the tables and the weights of $range" --message "$(boatindex --version)" -- "${written[@]}"
  fi
}

# Other jobs push race data all day, so the branch may have moved.
push() {
  local attempt
  for ((attempt = 1; attempt < push_attempts; attempt++)); do
    git push && return
    git pull --rebase
  done
  git push
}

missed=
[[ -n ${TARGET_MONTH:-} ]] || missed=$(missed_months)
range=${missed:+${missed:0:7}..}$month
gate_view=$(git rev-parse --git-path boatparity-gate)

check_out_inputs
make_gate_view
for each in $missed "$month"; do
  gate "$each"
done
boatindex monthly --repo-root . --month "$range" --formulas "$formulas" --tables "$@"
commit_if_changed
# Asking the branch also finds a commit that an earlier run failed to push.
unpushed=$(git rev-list --count '@{upstream}..HEAD')
if ((unpushed > 0)); then
  push
else
  echo "There is no commit to push for $range."
fi
