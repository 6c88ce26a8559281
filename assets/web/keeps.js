// Games in which dice are set aside: what scores in a throw, and each way to go on.

import { h } from "./dom.js";
import { animal, face, faces, icon } from "./widgets.js";

/** @import {Face} from "./widgets.js" */
/** @typedef {{faces: Face[], points: number, left: number, label: string, hot: boolean, chosen_by: string}} Keep */

/**
 * Each combination lies on a mat with its points. Dice that score nothing follow, smaller.
 * @param {any} board
 */
export function scoredThrow(board) {
  /** @type {{name: string, faces: Face[], points: string}[]} */
  const groups = board.combinations;
  const idle = board.faces.slice(groups.flatMap((group) => group.faces).length);
  const mats = groups.map((group) =>
    h(
      "span.mat",
      null,
      faces(group.faces),
      h("b", null, new Set(group.faces).size > 1 && `${group.name} = `, group.points),
    ),
  );
  const props = { key: `${board.faces} ${board.terms}`, class: board.keeps[0].hot && "hot" };
  return h("div.scored", props, mats, idle.length > 0 && h("span.idle", null, faces(idle)));
}

/** @param {Keep[]} keeps */
export const keepList = (keeps) =>
  h(
    "ul.keeps",
    null,
    keeps.map((keep) => h("li", { class: keep.chosen_by && "chosen" }, keepCard(keep))),
  );

/** @param {Keep} keep */
export function keepCard(keep) {
  const chooser = keep.chosen_by.startsWith("robot") ? animal(keep.chosen_by) : icon(keep.chosen_by);
  return [
    faces(keep.faces),
    h(
      "span.worth",
      null,
      keep.chosen_by ? chooser : keep.hot && icon("flame"),
      h("b", null, keep.points),
      " ",
      keep.label,
    ),
  ];
}

/**
 * The throw that had nothing to keep stays on show until the next.
 * @param {any} board
 */
export function lostThrow(board) {
  const letters = [...board.shout.toUpperCase().replace(/\s/g, "")].map((letter, place) =>
    h("span", { "--place": place }, letter),
  );
  return h(
    "div.lost",
    { key: `${board.faces} ${board.recap}` },
    h("span.shout", { "aria-hidden": true }, letters),
    h(
      "span.faces",
      null,
      board.recap && animal(board.recap),
      board.faces.map((/** @type {Face} */ value) => face(value, true)),
    ),
  );
}
