"""python -m benchmarks.views [FIRST_SEED [TABLES]]

For each way and degree of spoiling a view: how many pictures are read exactly, and what is named first.
It needs numba, and takes 3 CPU seconds a table.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator

from benchmarks.views import spoiling
from benchmarks.views.scenes import FACE, Scene, render
from pigtable.vision.dice import Image
from pigtable.vision.reader import Reader
from pigtable.vision.setup.view import ViewJudge

_USUAL_TILT = 10
_TILTS = (_USUAL_TILT, 40, 50, 60, 70, 80)
_WAYS: dict[str, tuple[Callable[[Image, float], Image], tuple[float, ...]]] = {
    "face, in a smaller picture": (
        lambda image, face: spoiling.smaller_picture(image, face / FACE),
        (24, 16, 10, 6),
    ),
    "face, in the same picture": (
        lambda image, face: spoiling.smaller_scene(image, face / FACE),
        (24, 16, 10, 6),
    ),
    "share of the light": (spoiling.darker, (0.4, 0.2, 0.1, 0.05)),
    "blur, as a share of the face": (
        lambda image, share: spoiling.blurred(image, share * FACE),
        (0.03, 0.06, 0.1, 0.2),
    ),
    "share burnt out": (spoiling.glaring, (0.01, 0.1)),
}


def _views(seed: int) -> Iterator[tuple[str, Scene]]:
    for tilt in _TILTS:
        yield f"degrees from overhead: {tilt}", render(seed, tilt)
    good = render(seed, _USUAL_TILT)
    yield "no dice", render(seed, _USUAL_TILT, bare=True)
    for name, (spoil, degrees) in _WAYS.items():
        for degree in degrees:
            yield f"{name}: {degree}", good._replace(image=spoil(good.image, degree))


def main(first: int = 0, tables: int = 40) -> None:
    reader, rows = Reader(), dict[str, Counter[str]]()
    for seed in range(first, first + tables):
        for name, scene in _views(seed):
            image, row = spoiling.filmed(scene.image, seed), rows.setdefault(name, Counter())
            dice = reader.find(image)
            row["exact"] += sorted(0 if die.doubt else die.value for die in dice) == scene.values
            problems = ViewJudge(reader).survey((image, t, None) for t in (0, 0.2)).problems
            row[problems[0].fault if problems else "nothing"] += 1
    for name, row in rows.items():
        exact = row.pop("exact")
        named = ", ".join(f"{fault} {count}" for fault, count in row.most_common())
        print(f"{name:36} exact {exact:3} of {tables}; named: {named}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
