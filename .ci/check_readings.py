"""Fails unless two files of `pigtable read --json` agree, and found dice."""

import json
import sys
from pathlib import Path


def readings(name):
    lines = map(json.loads, Path(name).read_text().splitlines())
    return [(line["file"], line["status"], line["values"]) for line in lines]


here, there = map(readings, sys.argv[1:])
if different := [pair for pair in zip(here, there, strict=True) if pair[0] != pair[1]]:
    sys.exit(f"Read differently: {different}")
if not any(status == "ok" for _, status, _ in there):
    sys.exit("No photo showed a die.")
print(f"All {len(here)} photos read as they do here.")
