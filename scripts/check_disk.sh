#!/usr/bin/env bash
# Runs a campaign on a real file system that fills up, and then turns read-only.
# Usage: unshare --map-root-user --mount check_disk.sh BINARY
set -euo pipefail
binary=$(realpath "$1")
scratch=$(mktemp --directory)
cd "$scratch"
mkdir disk
mount --types tmpfs --options size=4m tmpfs disk
trap 'umount disk && rm --recursive "$scratch"' EXIT

run() {
    "$binary" run draughts --config quick --games 800 --measured 50 --out "$1" >/dev/null 2>said
}

refused() {
    if run disk/campaign || ! grep --fixed-strings "$1" said; then
        echo "expected an error with: $1" >&2
        exit 1
    fi
}

run unbroken
refused "can't be written: No space left on device"
test -d disk/campaign/generations/000001
mount --options remount,ro disk
refused "can't be written: Read-only file system"
mount --options remount,rw,size=200m disk
run disk/campaign
cmp unbroken/report.json disk/campaign/report.json
echo "with room again, the campaign ends as an unbroken one does"
