. "$MODEL/shared.sh"
# A check that waits at the second gate has passed the first, which so holds only the card's next check.
gate next-check
gate check

found() { [ -e "$1" ]; }
fail() { echo "$1" && exit 1; }

found broken-* && fail 'Something is broken.'
found left-* && found right-* && fail 'Left and right do not go together.'
found up-* && found down-* && fail 'Up and down do not go together.'
found needs-* && ! found *.local && fail 'An ignored file is needed.'
exit 0
