"""Reads `pigtable demo --json`, and fails unless a game finished with every throw read right."""

import json
import sys

moves = [json.loads(line) for line in sys.stdin]
rolls = [move for move in moves if "thrown" in move]
misread = [roll for roll in rolls if roll["values"] != roll["thrown"]]
if misread or not rolls or not moves[-1]["state"]["over"]:
    sys.exit(f"The demo did not finish cleanly: {len(rolls)} rolls, misread: {misread}")
print(f"The demo finished, with all {len(rolls)} rolls read right.")
