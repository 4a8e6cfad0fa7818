#!/bin/sh
# Runs a command with an empty environment, in a network namespace that has only loopback.
# Some agent CLIs contact their makers whatever their base URL, and none may find a real key.
set -eu
flags=-n
[ "$(id -u)" = 0 ] || flags=-rn
exec unshare "$flags" env -i PATH="$PATH:/usr/sbin:/sbin" sh -c 'ip link set lo up && exec "$@"' sh "$@"
