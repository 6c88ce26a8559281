// Running a game: the board, entering and correcting rolls, and undo.

import { scores, stage } from "../board.js";
import { callsCard } from "../calls.js";
import { h } from "../dom.js";
import { keepCard } from "../keeps.js";
import { act, line, table } from "../table.js";
import {
  button,
  card,
  closeDialog,
  closeIfDone,
  confirmFirst,
  face,
  faces,
  icon,
  moveButton,
  named,
  showDialog,
} from "../widgets.js";
import { _, nameOf } from "../words.js";
import { keepClipButton } from "./clips.js";
import { inviteCard, lineUpCard } from "./players.js";
import { setUpCard, startButton } from "./setup.js";

/** @import {Face} from "../widgets.js" */
/** @import {Keep} from "../keeps.js" */
/** @typedef {{chosen: Face[], dice?: number}} Draft A throw as it is entered, and its number of dice if that is asked. */

/** The game that was on the table when New game was tapped. */
let leaving = -1;
/** The dice entered so far, and the moment of the game that they are for. */
const entering = { moment: "", /** @type {Draft} */ draft: { chosen: [] } };

export function gameTab() {
  const { board, referee } = table;
  if (!board || leaving === board.game) {
    const back = board && button(_("Back to the game"), () => setUp(-1));
    const calls = table.calls && callsCard(table.calls);
    return [h("div.stack", null, calls, lineUpCard(startButton(), back), setUpCard()), inviteCard()];
  }
  const moment = JSON.stringify([board.game, board.round, board.terms, board.faces, board.state.current]);
  if (entering.moment !== moment) Object.assign(entering, { moment, draft: { chosen: [] } });
  const inPlay = board.kind !== "over";
  /** @param {any} player */
  const turnOver = (player) => act(player.standing ? "sit" : "stand", { name: player.name });
  const moves = referee.waiting
    ? h("p", null, _("Waiting for the dice…"))
    : referee.moves.map((/** @type {any} */ move) => moveButton(move, move.do === "hold" ? "big green" : "big blue"));
  const keys = referee.enter && picker(referee.enter, entering.draft, (thrown) => act("roll", { faces: thrown }));
  return [
    h(
      "div.stack",
      null,
      table.lesson &&
        button(_("Show the game on the tablets"), () => act("show_step", { step: "game" }), { class: "blue" }),
      referee.question && questionCard(referee.question, referee.enter),
      stage(board),
      h(
        "div.row.moves",
        null,
        inPlay ? moves : button(_("Play again"), () => act("play_again"), { class: "big green" }),
      ),
      keys && card(referee.enter.title, keys),
    ),
    h(
      "div.stack",
      null,
      scores(board, board.kind === "round" ? turnOver : undefined),
      card(
        _("Referee"),
        button([icon("undo"), referee.undo || _("Undo")], () => act("undo"), { disabled: !referee.undo }),
        button([icon("pencil"), _("Correct a roll")], chooseRoll, { disabled: !referee.rolls.length }),
        keepClipButton(),
        inPlay &&
          button([icon(referee.paused ? "play" : "pause"), referee.paused ? _("Carry on") : _("Pause")], () =>
            act("pause", { on: !referee.paused }),
          ),
        button([icon("star"), _("New game")], () => setUp(board.game)),
      ),
    ),
  ];
}

/** @param {number} game */
function setUp(game) {
  leaving = game;
  line.redraw();
}

/** @param {string | null} key */
function picture(key) {
  /** Pictures do not outlast a restart. @param {{target: HTMLElement}} event */
  const onerror = ({ target }) => (target.hidden = true);
  return (
    key &&
    h("img.picture", {
      key,
      src: `/api/host/pictures/${key}.jpg`,
      alt: _("The camera's picture of the throw"),
      onerror,
    })
  );
}

/** @param {any} question @param {any} pieces */
function questionCard(question, pieces) {
  /** @param {boolean} was */
  const answer = (was) => () => act("answer", { was_throw: was });
  const yes = button([_("Yes, score it"), faces(question.faces)], answer(true), { class: "green" });
  /** @param {string} label */
  const enter = (label) => pieces && button([icon("pencil"), label], () => enterInstead(question, pieces));
  const answers = question.guess
    ? [yes, enter(_("No, change it")), button(_("Not a throw"), answer(false))]
    : question.yes_or_no
      ? [button(_("No, a nudge"), answer(false)), yes]
      : [enter(_("Enter it")), button(_("OK"), answer(false))];
  return card(question.text, picture(question.picture), h("div.row", null, answers), keepClipButton(question.picture));
}

/** @param {any} question @param {any} pieces */
function enterInstead(question, pieces) {
  // The answer is about this throw, even if the game moves on while it is being given.
  const { revision } = table;
  const draft = { chosen: [] };
  /** @param {Face[]} thrown */
  const send = (thrown) => {
    closeDialog();
    return act("roll", { faces: thrown, revision });
  };
  showDialog(pieces.question, () => [picture(question.picture), picker(pieces, draft, send)]);
}

/**
 * A throw is sent as soon as it is whole. Where keeps leave different numbers of dice, that is chosen first.
 * @param {{faces: Face[], whole_throws: Face[], least: number, most: number, keeps: Keep[]}} pieces
 * @param {Draft} draft
 * @param {(faces: Face[]) => unknown} done
 */
function picker(pieces, draft, done) {
  const { chosen } = draft;
  const asksCount = pieces.keeps.length > 1;
  const { least, most } = asksCount ? { least: draft.dice ?? 0, most: draft.dice ?? 0 } : pieces;
  /** @param {number} dice */
  const setCount = (dice) => {
    draft.dice = dice;
    // The throw must not be sent by a tap that only chose its size.
    chosen.splice(dice - 1);
    line.redraw();
  };
  const counts = pieces.keeps.map((keep) =>
    button(keepCard(keep), () => setCount(keep.left), {
      class: "tile",
      "aria-label": keep.label,
      "aria-pressed": keep.left === draft.dice,
    }),
  );
  const send = () => done(chosen.splice(0));
  /** @param {Face} value */
  const add = (value) => {
    if (chosen.push(value) >= most || pieces.whole_throws.includes(value)) send();
    line.redraw();
  };
  const takeBack = () => {
    chosen.pop();
    line.redraw();
  };
  const keys = [...pieces.faces, ...pieces.whole_throws].map((value) =>
    button([face(value), typeof value === "string" && nameOf(value)], () => add(value), {
      class: "tile",
      "aria-label": nameOf(value),
      disabled: !most || (chosen.length > 0 && pieces.whole_throws.includes(value)),
    }),
  );
  return [
    asksCount && h("p", null, _("How many dice were thrown?")),
    asksCount && h("div.keeps", null, counts),
    h("div.tiles.keys", null, keys),
    chosen.length > 0 &&
      h(
        "div.row",
        null,
        faces(chosen),
        least > 2 && h("span", null, _("{landed} of {total}", { landed: chosen.length, total: most })),
        button(_("Take one back"), takeBack),
        chosen.length >= least && button(_("That's all"), send, { class: "green" }),
      ),
  ];
}

function chooseRoll() {
  // The list stays still while play goes on. Its indexes hold until the past is changed.
  const { revision, referee } = table;
  showDialog(_("Which roll was wrong?"), () =>
    referee.rolls.map((/** @type {any} */ roll) =>
      button([faces(roll.faces), roll.name && named(roll.name)], () => correct(roll, revision), { class: "wide" }),
    ),
  );
}

/**
 * @param {any} roll
 * @param {number} revision
 */
function correct(roll, revision) {
  const draft = { chosen: [], dice: roll.faces.length };
  /** @type {(change: Record<string, unknown>) => Promise<{error?: string}>} */
  const propose = async (change) => {
    const reply = await act("correct", { index: roll.index, revision, ...change });
    if (!reply.result) return reply;
    const { preview, after } = reply.result;
    confirmFirst(_("This changes the game"), preview, _("Yes, change it"), () =>
      propose({ ...change, sure: true, after }),
    );
    return { error: "unconfirmed" };
  };
  const send = (/** @type {Face[]} */ thrown) => closeIfDone(propose({ faces: thrown }));
  showDialog(roll.enter.question, () => [picture(roll.picture), picker(roll.enter, draft, send)]);
}
