# What the agent, the check and the person have in common. STAGE is the folder around the repository.

# Waits here while the test holds the card's run at this point.
gate() {
  [ -e "$STAGE/$CARD.hold-$1" ] || return 0
  ls >"$STAGE/$CARD.sees"
  : >"$STAGE/$CARD.waiting"
  while [ -e "$STAGE/$CARD.hold-$1" ]; do sleep 0.05; done
}

# put WRITE FILE [HEADING] adds a write's bytes to the end of a file, or under a heading, and tells the model.
put() {
  if [ -n "$3" ]; then
    grep -q "^# $3$" "$2" && sed "/^# $3$/r $STAGE/writes/$1" "$2" >"$STAGE/$1.draft" && mv "$STAGE/$1.draft" "$2"
  else
    cat "$STAGE/writes/$1" >>"$2"
  fi && echo "$1" >>"$STAGE/written"
}
