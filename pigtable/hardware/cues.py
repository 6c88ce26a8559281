"""What the LED and the buzzer do for a roll, a bust, a bank and a win."""

from pigtable.hardware.panel import PinCue

REST = 0

# (hertz, seconds). The LED lights for each note, and the rhythms differ, so no cue depends on pitch.
# The main loop moves a cue on, so nothing is shorter than two of its turns.
_TUNES = {
    PinCue.ROLL: [(1568, 0.08)],
    PinCue.BUST: [(392, 0.25), (REST, 0.08), (262, 0.6)],
    PinCue.BANK: [(1047, 0.1), (REST, 0.08), (1319, 0.1), (REST, 0.08), (1568, 0.2)],
    PinCue.WIN: [(1047, 0.12), (REST, 0.08), (1319, 0.12), (REST, 0.08), (1568, 0.12), (REST, 0.08)] * 2
    + [(2093, 0.7)],
}


def pitch_at(cue: PinCue, elapsed: float) -> int:
    """The note that sounds this many seconds into a cue, or REST."""
    for pitch, seconds in _TUNES[cue]:
        elapsed -= seconds
        if elapsed < 0:
            return pitch
    return REST
