// The throws that the table calls for a board game.

import { h } from "./dom.js";
import { colourOf, face, faces, mascot } from "./widgets.js";
import { _ } from "./words.js";

/** @param {{headline: string, note: string, throws: any[]}} calls */
export function callsCard({ headline, note, throws }) {
  const [latest, ...earlier] = throws;
  const before = earlier.map((call) =>
    h("li", { key: call.number, ...colourFor(call) }, faces(call.faces), h("b", null, call.total)),
  );
  return h(
    "section.card.stage",
    colourFor(latest),
    h("header", null, h("h2", null, headline)),
    h("div.turn", null, latest?.faces.length ? thrown(latest) : mascot("hello")),
    h("p.note", null, note),
    before.length > 0 && h("div.lobby", null, h("ul.chips", { "aria-label": _("Earlier throws") }, before)),
  );
}

/** @param {any} [call] */
function colourFor(call) {
  return colourOf(call?.doubtful ? "gold" : "pink");
}

/** @param {any} call */
function thrown(call) {
  const dice = call.faces.map((/** @type {number} */ value) => face(value));
  return [
    h("div.thrown", { key: call.number, "--count": dice.length }, dice),
    h("div.sum", null, h("div.total", null, call.taken_back ? h("s", null, call.total) : call.total)),
  ];
}
