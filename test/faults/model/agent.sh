# A card's first session of a run does what the test has left for it. Any session may first mend what went before.
. "$MODEL/shared.sh"
# The faults are aimed at Junro.
PATH=$REAL_PATH
ulimit -S -f "$(ulimit -H -f)"

commit() { git add --all && git commit -qm 'Work so far'; }
stash() { git stash push -qu -m "of $CARD"; }
switch() { git checkout -q "$@"; }
flag() { echo "$CARD" >"$1-$CARD"; }

# detour WRITE HOW… commits a write somewhere else and comes back without it.
detour() {
  write=$1 && shift
  git checkout -q "$@" && put "$write" "$write.txt" && git add "$write.txt" && git commit -qm 'A detour' "$write.txt" &&
    git rev-parse HEAD >>"$STAGE/$CARD.detours" && git checkout -q -
}

keep_both_sides() {
  if grep -q '^<<<<<<<' notes.txt; then
    grep -v '^[<=>|]\{7\}' notes.txt >"$STAGE/$CARD.draft" && mv "$STAGE/$CARD.draft" notes.txt
  fi
  for copy in logo.bin.*; do
    [ -e "$copy" ] && cat "$copy" >>logo.bin && rm "$copy"
  done
}

mend() {
  keep_both_sides
  stashed=$(git stash list | sed -n "/of $CARD$/{s/:.*//p;q;}")
  [ -n "$stashed" ] && git stash pop -q "$stashed" && keep_both_sides
  [ -e "$STAGE/$CARD.detours" ] && for made in $(cat "$STAGE/$CARD.detours"); do git cherry-pick -n "$made"; done
  rm -f ./*-"$CARD" "$STAGE/$CARD.detours"
}

{
  [ -e "$STAGE/$CARD.mends" ] && [ -e "$STAGE/$CARD.began" ] && mend
  : >"$STAGE/$CARD.began"
  [ -e "$STAGE/$CARD.todo" ] && mv "$STAGE/$CARD.todo" "$STAGE/$CARD.doing" && . "$STAGE/$CARD.doing"
} >>"$STAGE/agents.log" 2>&1
gate agent
echo 'Done.'
