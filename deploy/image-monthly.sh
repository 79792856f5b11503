#!/usr/bin/env bash
# The entry point of the image's monthly target: gets a clone, and runs
# monthly.sh in it with these arguments. monthly.sh's variables apply too.
#
#   REPO_URL   the data repository to clone; without it, the current folder must be a clone
#   GIT_TOKEN  the password or token for an https:// remote
#   EXPORT_TO  gs://BUCKET/PREFIX, to export the months and push them there
set -euo pipefail

# The job is not divided, so further tasks of a Cloud Run job would only repeat it.
((${CLOUD_RUN_TASK_INDEX:-0} == 0)) || exit 0

scripts=$(cd -- "$(dirname -- "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GIT_TERMINAL_PROMPT=0

# A credential helper keeps the token out of URLs, logs and files.
if [[ -n ${GIT_TOKEN:-} ]]; then
  setting=${GIT_CONFIG_COUNT:-0}
  # shellcheck disable=SC2016 # git's shell expands the token
  export GIT_CONFIG_COUNT=$((setting + 1)) "GIT_CONFIG_KEY_$setting=credential.helper" \
    "GIT_CONFIG_VALUE_$setting="'!f() { printf "username=x-access-token\npassword=%s\n" "$GIT_TOKEN"; }; f'
fi

if [[ -n ${REPO_URL:-} ]]; then
  # Only the needed files are fetched: on Cloud Run, files count as memory.
  git clone --quiet --depth=1 --filter=blob:none --sparse -- "$REPO_URL" "$work/clone"
  cd "$work/clone"
elif [[ ! -e .git ]]; then
  echo "error: set REPO_URL, or mount a clone of the data repository at $PWD" >&2
  exit 2
fi

bash "$scripts/monthly.sh" "$@" ${EXPORT_TO:+--export "$work/export"}
if [[ -e $work/export/manifest.json ]]; then # a dry run exports nothing
  boatload push --log-format json --from "$work/export" --to "$EXPORT_TO"
fi
