"""What `pigtable odds` costs, start-up included, with an empty cache and with a full one.

python -m benchmarks.coach_solver
"""

import json
import os
import subprocess
import sys
import tempfile
from typing import Any

from pigtable.coach.adviser import has_exact_solution
from pigtable.coach.duel import MAX_TARGET
from pigtable.rules import VARIANTS, Rules


def measured(words: list[str]) -> tuple[Any, float, float]:
    """The first JSON object, seconds of CPU and peak megabytes of one run."""
    command = [sys.executable, "-m", "pigtable", *words, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        answer = json.loads(process.stdout.read().splitlines()[0])
        usage = os.wait4(process.pid, 0)[2]
    return answer, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    print("variant   target  first wins  cold s  cached s  peak MB")
    for target in (100, MAX_TARGET):
        for variant in (name for name in VARIANTS if has_exact_solution(Rules(name))):
            with tempfile.TemporaryDirectory() as folder:
                flags = ["odds", "--variant", variant, "--target", str(target), "--data-dir", folder]
                (answer, cold, memory), (_, cached, _) = measured(flags), measured(flags)
            print(
                f"{variant:<9} {target:>6} {answer['win']:>11.6f} {cold:>7.2f} {cached:>9.2f} {memory:>8.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
