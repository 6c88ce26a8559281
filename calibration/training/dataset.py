"""Rendered scenes on disk, shared by both trainings."""

from pathlib import Path

import numpy as np

from calibration.training.chance import Array
from calibration.training.scenes import render_scene
from calibration.training.staging import SIDE


def render_shard(path: Path, seed: int, numbers: range) -> None:
    pictures = np.lib.format.open_memmap(
        path.with_suffix(".npy"), "w+", np.uint8, (len(numbers), SIDE, SIDE, 3)
    )
    labels = []
    for index, number in enumerate(numbers):
        pictures[index], rows = render_scene(seed, number)
        rows["scene"] = index
        labels.append(rows)
    pictures.flush()
    np.save(path.with_suffix(".labels.npy"), np.concatenate(labels))


class Scenes:
    """Pictures and their labels, numbered through all the shards."""

    def __init__(self, shards: list[Path]) -> None:
        self.pictures: list[Array] = []
        labels = [np.load(shard.with_suffix(".labels.npy")) for shard in shards]
        for shard, rows in zip(shards, labels, strict=True):
            rows["scene"] += len(self.pictures)
            self.pictures += list(np.asarray(np.load(shard.with_suffix(".npy"), "r")))
        self.labels: Array = np.concatenate(labels)
        self.dice: Array = self.labels[self.labels["value"] > 0]
        self.decoys: Array = self.labels[self.labels["value"] == 0]
        self._starts = np.searchsorted(self.dice["scene"], np.arange(len(self.pictures) + 1))

    def dice_in(self, scene: int) -> Array:
        return self.dice[self._starts[scene] : self._starts[scene + 1]]
