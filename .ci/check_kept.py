"""Reads `pigtable history --json`, and fails unless it holds the games in an earlier listing: FILE"""

import json
import sys
from pathlib import Path

before = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
now = {game["id"]: game for game in map(json.loads, sys.stdin)}
# A later release may add fields.
lost = [game for game in before if not game.items() <= now.get(game["id"], {}).items()]
if lost or not before:
    sys.exit(f"Of {len(before)} games, these were lost or changed: {lost}")
print(f"All {len(before)} earlier games are kept.")
