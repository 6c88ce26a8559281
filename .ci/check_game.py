"""Reads `pigtable history --json`, and fails unless the latest game is just these throws: FACE..."""

import json
import sys

faces = [int(face) for face in sys.argv[1:]]
game = max(map(json.loads, sys.stdin), key=lambda game: game["id"])
scored = [(move.get("values"), move.get("origin")) for move in game["moves"]]
if scored != [([face], "camera") for face in faces] or game["state"]["turn_total"] != sum(faces):
    sys.exit(f"The camera should have scored {faces}, but the game is {game}")
print(f"The camera scored {faces}, for {sum(faces)} points.")
