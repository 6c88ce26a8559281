"""Each browser's language, and the pages' own words in it.

Whatever needs a plural or a list is worded in `views` instead.
"""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

from pigtable.match.roster import ANIMALS
from pigtable.messages import play, players
from pigtable.messages.catalogues import script_sentences
from pigtable.messages.language import _, in_language, language, languages
from pigtable.rules.pieces import Pigs


def language_of(request: web.Request) -> str | None:
    """The first of the browser's languages that is installed. None is the table's.

    A projector is read by the whole room, so it has the table's whatever its browser asks for.
    """
    if request.query.get("as") == "watcher":
        return None
    # Browsers list them best first.
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    installed = languages() if asked else ()
    return next((code for code in asked if code in installed), None)


@web.middleware
async def in_browsers_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """This holds for a socket's whole life. Work handed to the table's thread keeps the table's language."""
    with in_language(language_of(request)):
        return await handler(request)


def words() -> dict[str, object]:
    positions = {str(position): play.face(position) for position in (*Pigs.faces, *Pigs.whole_throws)}
    return {
        "language": language(),
        "sentences": {sentence: _(sentence) for sentence in script_sentences()},
        "things": {**positions, **{kind: players.animal(kind) for kind in ANIMALS}},
        "animals": ANIMALS,
    }
