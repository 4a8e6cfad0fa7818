#!/bin/sh
# What a person might write instead of Junro: a worktree for each card, and one checked merge at a time.
# Usage: CARDS SLOTS SETUP_SECONDS AGENT_SECONDS CHECK_SECONDS
set -e
export SETUP=$3 AGENT=$4 CHECK=$5
seq "$1" | xargs -P "$2" -n 1 sh -ec '
  flock ../worktree.lock git worktree add --quiet -b "card-$0" "../card-$0"
  (cd "../card-$0" && sleep "$SETUP" && sleep "$AGENT" && date >"$0.txt" && git add . && git commit --quiet -m "Card $0")
  flock ../merge.lock sh -ec "git merge --quiet --no-edit card-$0 && sleep $CHECK"'
