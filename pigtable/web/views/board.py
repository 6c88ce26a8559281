"""The game as everyone sees it, in the words of the table's own screen."""

from collections.abc import Iterable
from dataclasses import asdict

from pigtable.match import events
from pigtable.match.calls import Called
from pigtable.match.snapshot import Snapshot
from pigtable.messages import camera, coach, keeping, play
from pigtable.messages.language import _, say, sentences, share
from pigtable.messages.updates import describe
from pigtable.panel import boards
from pigtable.panel.view import KeepOffer, PlayerCard, Scoreboard
from pigtable.rules.moves import move_to_json
from pigtable.rules.state import EventKind
from pigtable.web.scene import OnScreen, WebScene
from pigtable.web.views import Json


def board(scene: WebScene) -> Json | None:
    now = scene.now
    if now.saved is None:
        return None
    state = now.state
    shown = scene.on_screen if scene.on_screen.moves == now.game.move_count else OnScreen()
    common = {
        "game": now.saved.id,
        "state": state.to_json(),
        "title": say(state.rules.title),
        "target": state.rules.goal,
        "asking": camera.question_in_words(now.question) if now.question else "",
        "answer_first": bool(now.question and now.question.yes_or_no),
    }
    if state.over:
        end = boards.winner(now)
        players = [_card(each, shown) for each in end.players]
        note = sentences([end.note, end.tally])
        return {**common, "kind": "over", "headline": end.headline, "note": note, "players": players}
    if state.roll_off:
        draw = boards.roll_off(now)
        players = [_card(each, shown) for each in draw.players]
        return {
            **common,
            "kind": "roll-off",
            "headline": draw.headline,
            "note": draw.note,
            "players": players,
        }
    page = boards.board(now)
    turn = {
        **common,
        "headline": page.headline,
        "note": page.note,
        "faces": page.faces,
        "bust": page.bust,
        "culprits": page.culprits,
        "terms": page.terms,
        "total": page.total,
        "ask_sum": now.sum_asked,
        "answers": [each for each in now.sum_choices if each not in now.guesses],
        "advice": _advice(shown),
    }
    if isinstance(page, Scoreboard):
        players = [_card(each, shown) for each in page.players]
        turn |= {} if page.keeps is None else _keeping(now, page, shown)
        return {**turn, "kind": "turn", "title": page.title, "recap": page.recap, "players": players}
    players = [
        {"name": tile.name, "animal": tile.animal, "score": tile.score, "standing": tile.standing}
        for tile in page.seats
    ]
    return {**turn, "kind": "round", "letters": page.letters, "round": page.round, "players": players}


def _keeping(now: Snapshot, page: Scoreboard, shown: OnScreen) -> Json:
    """What a game that sets dice aside adds to the board."""
    ended, reminder = boards.ending(now), page.reminder
    return {
        "keeps": keeps(boards.advised(page, shown.advice if shown.advising else None).keeps or ()),
        "combinations": [
            {"name": each.label, "points": each.detail, "faces": each.faces} for each in page.combinations
        ],
        "reminder": reminder and {"text": reminder.label, "icon": reminder.icon},
        "shout": ended.shout if ended else "",
    }


def keeps(offers: Iterable[KeepOffer]) -> list[Json]:
    return [{**asdict(offer), "label": keeping.throw_label(offer.left)} for offer in offers]


def event(update: events.Update) -> Json | None:
    """What happened, unless only the board has news."""
    happened, now = update.event, update.snapshot
    kind = _KINDS.get(type(happened))
    if kind is None:
        return None
    told: Json = {"revision": now.revision, "kind": kind, "text": describe(update)}
    if isinstance(happened, events.Moved | events.MoveUndone):
        told["move"] = move_to_json(happened.step.move)
        told["move"].pop("picture", None)
    if isinstance(happened, events.MoveDropped):
        told["move"] = move_to_json(happened.move)
    if isinstance(happened, events.Moved | events.GameBegun) and not now.state.over:
        told["text"] = sentences([told["text"], _what_next(now)])
    return told


_KINDS: dict[type, str] = {
    events.GameBegun: "begun",
    events.GameResumed: "resumed",
    events.Moved: "moved",
    events.MoveUndone: "undone",
    events.MoveDropped: "dropped",
    events.Corrected: "corrected",
    events.CorrectionUndone: "corrected",
    events.ClassChanged: "class",
    events.SumAnswered: "sum",
    events.ThrowUnscored: "unscored",
    events.FaceLearned: "learned",
    events.TrustEarned: "learned",
    events.MarathonFinished: "marathon",
    Called: "called",
}


def _what_next(now: Snapshot) -> str:
    """For a screen reader, which does not see the board change."""
    state = now.state
    if not state.turn:
        return play.whose_turn(state.current) if state.current else play.round_name(state)
    added = state.last is not None and state.last.kind is EventKind.ADD
    if not added or now.sum_asked:
        return ""
    scoring = [keeping.what_scores(best) for best in state.keeps[:1]]
    return sentences(
        [*scoring, *keeping.ways_on(state.keeps), _("So far: {points}").format(points=state.turn_total)]
    )


def _advice(shown: OnScreen) -> str:
    if not shown.advising:
        return ""
    return coach.coaching(shown.advice) if shown.advice else _("Thinking...")


def _card(player: PlayerCard, shown: OnScreen) -> Json:
    chance, total = shown.chances.get(player.name), player.series_total
    remarks = [
        player.award,
        "" if chance is None else _("{percent} to win").format(percent=share(chance / 100)),
        "" if total is None else _("Marathon: {points}").format(points=total),
    ]
    return {
        "name": player.name,
        "animal": player.animal,
        "score": player.score,
        "pending": player.pending,
        "current": player.current,
        "out": player.out,
        "face": player.face,
        "remarks": list(filter(None, remarks)),
    }
