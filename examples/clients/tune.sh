#!/bin/sh
# Tunes a job with curl and jq, and prints the best config: sh tune.sh job.json
set -eu
url=${WGTUNE_URL:-http://127.0.0.1:8080}

call() {
  reply=$(curl -sS --fail-with-body -H "Authorization: Bearer ${WGTUNE_API_KEY:-}" "$@") || {
    printf '%s' "$reply" | jq -r .detail >&2
    exit 1
  }
}
field() { printf '%s' "$reply" | jq -rc "$1"; }

call -H 'Content-Type: application/json' --data-binary "@${1:?Name a job file.}" "$url/v1/jobs"
id=$(field .id)
while :; do
  call "$url/v1/jobs/$id?wait=25"
  case $(field .status) in
    queued | running) field '"\(.progress.done) of \(.progress.planned) trials"' >&2 ;;
    succeeded) break ;;
    *) field '.error.message // .status' >&2; exit 1 ;;
  esac
done
field .best
