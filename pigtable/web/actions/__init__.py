"""What a page can ask for. Each action runs on the table's thread, and its result is sent back as JSON."""

from pigtable.web.actions import host, lesson, player, seating
from pigtable.web.actions.caller import Action
from pigtable.web.room import TrustLevel

_BY_LEVEL: dict[TrustLevel, tuple[Action, ...]] = {
    TrustLevel.PLAYER: (*player.ACTIONS, *lesson.PUPILS_ACTIONS),
    TrustLevel.HOST: (*host.ACTIONS, *seating.ACTIONS, *lesson.TEACHERS_ACTIONS),
}
ACTIONS = {action.__name__: (level, action) for level, actions in _BY_LEVEL.items() for action in actions}
# Each leaves something in the store or on the table's screen, so a player has few of them.
RATE_LIMITED = frozenset(
    action.__name__
    for action in (player.join, player.rename, player.ask_to_host, player.sit_in, player.stand)
)
