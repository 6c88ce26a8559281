"""Where the faces that the camera has been taught are kept."""

import shutil
from pathlib import Path

from pigtable.rules.pieces import PieceKind

_FOLDER = "learned"


def memory_file(data_dir: Path, kind: PieceKind, simulated: bool = False) -> Path:
    return data_dir / _FOLDER / f"{'simulated-' if simulated else ''}{kind}.json"


def erase_memories(data_dir: Path) -> None:
    """Raises OSError."""
    if (data_dir / _FOLDER).exists():
        shutil.rmtree(data_dir / _FOLDER)
