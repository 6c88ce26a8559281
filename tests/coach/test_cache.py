import numpy as np
import pytest

from pigtable.coach import cache, duel
from pigtable.coach.throws import throws_of
from pigtable.rules import Rules

THROWS = throws_of(Rules())
RIGHT = duel.solve(THROWS, 20)


def test_a_table_is_solved_once(tmp_path, monkeypatch):
    cache.solved_table(THROWS, 20, tmp_path)
    monkeypatch.delattr(duel, "solve")
    assert np.array_equal(cache.solved_table(THROWS, 20, tmp_path), RIGHT)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[:-8],
        lambda whole: whole + b"more",
        lambda whole: bytes(len(whole)),
        lambda whole: whole[:99] + bytes([whole[99] ^ 1]) + whole[100:],
    ],
)
def test_a_damaged_table_is_rebuilt(tmp_path, damage):
    cache.solved_table(THROWS, 20, tmp_path)
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert np.array_equal(cache.solved_table(THROWS, 20, tmp_path), RIGHT)
    assert file.read_bytes() == whole


def test_another_games_table_under_this_name_is_not_believed(tmp_path):
    cache.solved_table(THROWS, 20, tmp_path)
    (file,) = tmp_path.iterdir()
    cache.solved_table(throws_of(Rules(bad=6)), 20, tmp_path)
    (other,) = set(tmp_path.iterdir()) - {file}
    other.replace(file)
    assert np.array_equal(cache.solved_table(THROWS, 20, tmp_path), RIGHT)


def test_a_folder_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert np.array_equal(cache.solved_table(THROWS, 20, tmp_path / "file" / "cache"), RIGHT)


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    cache.solved_table(THROWS, 20, tmp_path)
    (file,) = tmp_path.iterdir()
    file.unlink()
    file.mkdir()
    assert np.array_equal(cache.solved_table(THROWS, 20, tmp_path), RIGHT)
    assert list(tmp_path.iterdir()) == [file]


def test_the_cache_is_bounded_and_leaves_other_versions_alone(tmp_path):
    newer = tmp_path / f"odds-v{cache.VERSION + 1}-20-abc.bin"
    newer.touch()
    for number in range(100):
        (tmp_path / f"odds-v{cache.VERSION}-{number}-abc.bin").touch()
    cache.solved_table(THROWS, 20, tmp_path)
    assert newer.exists()
    assert len(list(tmp_path.iterdir())) == 1 + 64
