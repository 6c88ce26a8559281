// The game, as the table's own screen shows it.

import { callsCard } from "./calls.js";
import { h } from "./dom.js";
import { keepList, lostThrow, scoredThrow } from "./keeps.js";
import { act, role, table } from "./table.js";
import { animal, button, colourOf, face, icon, mascot, named } from "./widgets.js";
import { _ } from "./words.js";

const MOST_LARGE_CARDS = 6;
const MOST_TERMS = 8;

/**
 * The throw and the turn, or the result.
 * @param {any} board
 */
export function stage(board) {
  const current = board.players.find((/** @type {any} */ player) => player.current);
  const colour = board.kind === "over" ? "gold" : board.kind === "round" ? "plum" : current.animal;
  return h(
    "section.card.stage",
    { ...colourOf(colour), class: board.kind, "aria-label": board.title },
    h(
      "header",
      null,
      board.kind === "round" ? letters(board) : current && animal(current.animal),
      h("h2", null, board.headline),
      board.reminder && h("p.reminder", null, icon(board.reminder.icon), board.reminder.text),
    ),
    h(
      "div.turn",
      { class: board.keeps?.length > 0 && "keeping" },
      board.kind === "over" ? mascot("cheer") : board.kind === "roll-off" ? mascot("think") : turn(board),
    ),
    h("p.note", null, board.asking || board.note),
    board.keeps?.length > 0 && keepList(board.keeps),
    board.advice && h("p.advice", null, icon("bulb"), board.advice),
  );
}

/**
 * @param {any} board
 * @param {(player: any) => unknown} [pick] Makes each player a button.
 */
export function scores(board, pick) {
  const count = board.players.length;
  const cards = board.players.map((/** @type {any} */ player) => {
    const classes = [player.current && "current", (player.out || player.standing === false) && "down"];
    const props = { ...colourOf(player.animal), class: ["player", ...classes].filter(Boolean).join(" ") };
    const inside = playerCard(board, player);
    const mine = player.name === table.you?.name;
    return h(
      "li",
      { key: player.name, class: mine && "mine" },
      pick ? button(inside, () => pick(player), props) : h("div", props, inside),
    );
  });
  const rows = Math.ceil(count / (count <= 16 ? 4 : 6));
  const columns = Math.ceil(count / rows);
  const props = { "aria-label": _("Scores"), class: count > MOST_LARGE_CARDS && "many", "--columns": columns };
  return count > 0 && h("ul.scores", { ...props, "--rows": rows }, cards);
}

/**
 * Who is here, before the first game.
 * @param {import("./dom.js").Child} [invitation]
 */
export function lobby(invitation) {
  if (table.calls) return callsCard(table.calls);
  const guests = table.lobby.map((/** @type {any} */ guest) =>
    h("li", { key: guest.name, ...colourOf(guest.animal) }, animal(guest.animal), named(guest.name)),
  );
  return h(
    "section.card.stage.lobby",
    colourOf("pink"),
    h("header", null, h("h2", null, _("Let's play Pig!"))),
    h("div.turn", null, mascot("hello"), invitation),
    h("p.note", null, _("Waiting for the host to start a game.")),
    guests.length > 0 && h("ul.chips", { "aria-label": _("Players") }, guests),
  );
}

/** @param {any} board */
function letters(board) {
  const each = board.letters.map((/** @type {string} */ letter, /** @type {number} */ index) =>
    h("span", { class: index === board.round ? "now" : index < board.round && "done" }, letter),
  );
  return h("span.letters", { role: "img", "aria-label": _("Round {number}", { number: board.round + 1 }) }, each);
}

/** @param {any} board */
function turn(board) {
  const thrower = board.players.find((/** @type {any} */ player) => player.current);
  const faces = board.recap ? [] : board.faces;
  const dice = faces.map((/** @type {any} */ value, /** @type {number} */ place) =>
    face(value, board.culprits.includes(place)),
  );
  const plain =
    dice.length > 0 && h("div.thrown", { key: `${board.faces} ${board.terms}`, "--count": dice.length }, dice);
  const thrown = board.shout ? lostThrow(board) : board.keeps?.length ? scoredThrow(board) : plain;
  if (board.shout) return thrown;
  if (!board.terms.length) return [thrown, thrower ? animal(thrower.animal) : mascot(board.bust ? "sad" : "hello")];
  const mayAnswer = board.ask_sum && (role === "host" || (thrower && thrower.name === table.you?.name));
  const answers = board.answers.map((/** @type {number} */ value) =>
    button(String(value), () => act("answer_sum", { value })),
  );
  const early = board.terms
    .slice(0, -MOST_TERMS)
    .reduce((/** @type {number} */ a, /** @type {number} */ b) => a + b, 0);
  const terms = [...(early ? [early] : []), ...board.terms.slice(-MOST_TERMS)];
  return [
    thrown,
    h(
      "div.sum",
      null,
      h("div.terms", null, terms.length > 1 ? `${terms.join(" + ")} =` : _("So far")),
      h("div.total", null, board.ask_sum ? "?" : board.total),
      mayAnswer && h("div.row", null, answers),
      mayAnswer && button(_("Show me"), () => act("answer_sum")),
    ),
  ];
}

/**
 * @param {any} board
 * @param {any} player
 */
function playerCard(board, player) {
  /** @param {number} points */
  const way = (points) => `${Math.min(100, (100 * points) / board.target)}%`;
  const ahead = player.score + (board.ask_sum ? 0 : player.pending);
  return [
    board.kind === "round"
      ? h("img.animal", {
          src: player.standing ? `/art/animals/${player.animal}.svg` : "/art/icons/sitting.svg",
          alt: player.standing ? _("Standing") : _("Sitting"),
        })
      : animal(player.animal),
    h(
      "span.who",
      null,
      named(player.name),
      player.out && h("small", null, _("Out")),
      player.remarks?.map((/** @type {string} */ text) => h("small", null, text)),
    ),
    board.kind === "over" && player.current && h("img.icon", { src: "/art/icons/crown.svg", alt: _("Winner") }),
    board.kind === "roll-off" ? player.face && face(player.face) : h("span.score", null, player.score),
    board.kind === "turn" && board.target && h("span.track", { "--banked": way(player.score), "--ahead": way(ahead) }),
  ];
}
