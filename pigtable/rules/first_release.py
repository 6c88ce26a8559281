"""The parameters of games that were stored with only their variant's name. Never change these."""

from typing import Any

_PLAIN = {"dice": [2, 2], "two_bad": ["bust", 0], "doubles_times": 1, "max_players": 12}
PARAMETERS: dict[str, dict[str, Any]] = {
    "classic": {**_PLAIN, "dice": [1, 1]},
    "two-dice": {**_PLAIN, "two_bad": ["wipe-out", 0]},
    "big-pig": {**_PLAIN, "two_bad": ["add", 25], "doubles_times": 2},
    "gentle": {**_PLAIN, "two_bad": ["bank", 25], "doubles_times": 2},
    "hog": {**_PLAIN, "dice": [1, 10]},
    "hog-once": {**_PLAIN, "dice": [1, 10]},
    "skunk": {**_PLAIN, "two_bad": ["wipe-out", 0], "max_players": 40, "rounds": "SKUNK"},
    "pigs": {
        **_PLAIN,
        "positions": {
            "side": [0, 1],
            "dot": [0, 1],
            "razorback": [5, 20],
            "trotter": [5, 20],
            "snouter": [10, 40],
            "jowler": [15, 60],
        },
    },
}
