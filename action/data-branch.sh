#!/usr/bin/env bash
# Keeps the folder STATE/data on a branch that only ever has one commit.
#
#   data-branch.sh restore|save STATE
#
# DATA_REMOTE and DATA_BRANCH say where. DATA_TOKEN, if set, is sent as the password.
set -euo pipefail

fail() {
  echo "error: $*" >&2
  exit 2
}

[[ $# == 2 && $1 =~ ^(restore|save)$ ]] || fail "usage: data-branch.sh restore|save STATE"
[[ -n ${DATA_REMOTE:-} && -n ${DATA_BRANCH:-} ]] || fail "set DATA_REMOTE and DATA_BRANCH."
ref=refs/heads/$DATA_BRANCH
git check-ref-format "$ref" || fail "'$DATA_BRANCH' cannot be the name of a branch."

mkdir -p "$2/data"
state=$(cd "$2" && pwd)
restored=$state/restored # the commit that restore found; empty on a first run
signature="Data-Branch-Of: paper-artifact-auditor"

export GIT_DIR=$state/git GIT_WORK_TREE=$state/data GIT_TERMINAL_PROMPT=0
if [[ -n ${DATA_TOKEN:-} ]]; then # in the environment, so that no file or command line holds it
  slot=${GIT_CONFIG_COUNT:-0}
  login=$(printf 'x-access-token:%s' "$DATA_TOKEN" | base64 | tr -d '\n')
  export GIT_CONFIG_COUNT=$((slot + 1)) "GIT_CONFIG_KEY_$slot=http.extraHeader"
  export "GIT_CONFIG_VALUE_$slot=Authorization: Basic $login"
fi

restore() {
  local status=0 commit
  git init --quiet --initial-branch=data
  git ls-remote --exit-code -- "$DATA_REMOTE" "$ref" >/dev/null || status=$?
  if ((status == 2)); then # the remote answered, and has no such branch
    echo "There is no branch $DATA_BRANCH yet: starting a new database."
    : >"$restored"
    return
  fi
  if ((status != 0)) || ! git fetch --quiet --depth=1 --no-tags -- "$DATA_REMOTE" "$ref"; then
    fail "the branch $DATA_BRANCH could not be fetched, so nothing was checked."
  fi
  commit=$(git cat-file commit FETCH_HEAD)
  if [[ $commit != *$'\n'"$signature" || $commit == *$'\nparent '* ]]; then
    fail "the branch $DATA_BRANCH has commits that auditor did not make, and was left as it is." \
      "Take them off it, or choose another branch."
  fi
  git read-tree --reset -u FETCH_HEAD
  git rev-parse FETCH_HEAD >"$restored"
}

save() {
  local before tree commit
  [[ -f $restored ]] || fail "the branch $DATA_BRANCH was not restored, so it is not replaced."
  if [[ ! -s $GIT_WORK_TREE/audit.db ]]; then
    echo "There is no database to save."
    return
  fi
  # Whoever can read the repository gets the database, so what is private comes out first.
  python3 -I -m auditor.store.publishing "$GIT_WORK_TREE/audit.db" ||
    fail "the database is damaged or in use, so $DATA_BRANCH keeps the one before."
  cd "$GIT_WORK_TREE"
  git add --all --force -- . ':!audit.db-*' ':!.auditor-*.tmp'
  before=$(<"$restored")
  tree=$(git write-tree)
  if [[ -n $before && $tree == "$(git rev-parse "$before^{tree}")" ]]; then
    return
  fi
  commit=$(git -c user.name=auditor -c user.email=auditor@invalid \
    commit-tree --no-gpg-sign -m "Save the database and the reports" -m "$signature" "$tree")
  # The lease fails if the branch was made or moved since restore.
  git push --quiet --force-with-lease="$ref:$before" -- "$DATA_REMOTE" "$commit:$ref" ||
    fail "the branch $DATA_BRANCH was not saved. The token needs 'contents: write', the branch" \
      "must allow a force push, and runs must not overlap: give the workflow a 'concurrency' group."
}

case $1 in
  restore) restore ;;
  save) save ;;
esac
