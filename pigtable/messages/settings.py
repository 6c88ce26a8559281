"""A setting's values in words, for the table's menu and the host's page."""

from collections.abc import Sequence
from typing import Any

from pigtable.config.table_settings import Setting, SettingKind
from pigtable.hardware.speakers import AUTO, Socket, SoundOutput
from pigtable.messages.language import _, language_name, languages, say, share


def choices(setting: Setting, value: Any, speakers: Sequence[SoundOutput]) -> dict[Any, str]:
    """The values to offer, with their labels, while it is set to `value`. A switch has none."""
    match setting.kind:
        case SettingKind.PERCENT:
            return {each: share(each / 100) for each in sorted({20, 40, 60, 80, 100, value})}
        case SettingKind.LANGUAGE:
            return {code: language_name(code) for code in languages()}
        case SettingKind.SPEAKER:
            # The file names a kind of socket, and the menu a card.
            named = next((each for each in speakers if each.answers_to(value)), None)
            cards = {value if each is named else each.id: _speaker(each) for each in speakers}
            return {AUTO: _("Automatic"), **cards}
    return {each: say(label) for each, label in setting.choices.items()}


def _speaker(output: SoundOutput) -> str:
    return _("Headphone socket") if output.socket is Socket.HEADPHONES else output.name
