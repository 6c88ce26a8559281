"""The pages' own words, translated. Whatever needs a plural or a list is worded in `views` instead."""

from pigtable.match.roster import ANIMALS
from pigtable.messages import play, players
from pigtable.messages.catalogues import script_sentences
from pigtable.messages.language import _, language
from pigtable.rules.pieces import Pigs


def words() -> dict[str, object]:
    positions = {str(position): play.face(position) for position in (*Pigs.faces, *Pigs.whole_throws)}
    return {
        "language": language(),
        "sentences": {sentence: _(sentence) for sentence in script_sentences()},
        "things": {**positions, **{kind: players.animal(kind) for kind in ANIMALS}},
        "animals": ANIMALS,
    }
