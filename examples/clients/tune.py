"""Tunes a job with the standard library alone, and prints the best config: python3 tune.py job.json"""

import json
import os
import sys
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

URL = os.environ.get("WGTUNE_URL", "http://127.0.0.1:8080")
HEADERS = {
    "Authorization": f"Bearer {os.environ.get('WGTUNE_API_KEY', '')}",
    "Content-Type": "application/json",
}


def call(path, body=None):
    try:
        with urlopen(Request(URL + path, body, HEADERS), timeout=60) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except URLError as failure:
        sys.exit(f"No service answers at {URL}: {failure.reason}")


if len(sys.argv) != 2:
    sys.exit("Name a job file.")
job = call("/v1/jobs", Path(sys.argv[1]).read_bytes())
while job["status"] in ("queued", "running"):
    job = call(f"/v1/jobs/{job['id']}?wait=25")
    print("{done} of {planned} trials".format(**job["progress"]), file=sys.stderr)
if job["status"] != "succeeded":
    sys.exit(job.get("error", {}).get("message", job["status"]))
print(json.dumps(job.get("best")))
