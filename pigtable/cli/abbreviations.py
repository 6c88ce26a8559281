"""A flag may be cut short. What was once enough to name it must stay so when later flags begin alike."""

from collections.abc import Collection, Sequence

# The flags of each release that the one before lacked, oldest first.
_RELEASED = (
    "--after-me --annotate --bad --buttons --camera --chart --class-set --config --copies --counts --csv "
    "--data-dir --dice --fair-finish --forget --game --games --headless --help --json --last --marathon "
    "--marathons --me --no-fair-finish --out --paper --player --players --round --screenshots --seed --sim "
    "--size --target --them --turn --variant",
)


def spelt_out(words: Sequence[str], flags: Collection[str]) -> list[str]:
    """The command line, with each abbreviation that a release accepted written in full."""
    end = words.index("--") if "--" in words else len(words)
    return [*(_spelt_out(word, flags) for word in words[:end]), *words[end:]]


def _spelt_out(word: str, flags: Collection[str]) -> str:
    start, equals, value = word.partition("=")
    if start.startswith("--") and start not in flags:
        for release in _RELEASED:
            if meant := [flag for flag in release.split() if flag in flags and flag.startswith(start)]:
                return meant[0] + equals + value if len(meant) == 1 else word
    return word
