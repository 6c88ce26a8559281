// The pieces that pages are built from.

import { h } from "./dom.js";
import { act, line, role, save, table } from "./table.js";
import { _, nameOf, words } from "./words.js";

/** @import {Child, Props, Tag} from "./dom.js" */
/** @typedef {number | string} Face */

/** Which cells of a three-by-three grid hold each face's pips. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {string} name */
export const icon = (name) => h("img.icon", { src: `/art/icons/${name}.svg`, alt: "" });

/** @param {string} mood */
export const mascot = (mood) => h("img.mascot", { src: `/art/mascot/${mood}.svg`, alt: "" });

/** @param {string} kind */
export const animal = (kind) => h("img.animal", { src: `/art/animals/${kind}.svg`, alt: "" });

/** @param {string} kind */
export const colourOf = (kind) => ({ "--colour": `var(--${kind})` });

/** A name may be in any script, and must not turn the sentence round it. @param {string} name */
export const named = (name) => h("bdi.name", null, name);

/**
 * @param {Face} value
 * @param {boolean} [bad]
 */
export function face(value, bad = false) {
  if (typeof value === "string") return h("img.face", { src: `/art/pigs/${value}.svg`, alt: nameOf(value) });
  const cube = { x: 3, y: 3, width: 94, rx: 20 };
  return h(
    "svg.face",
    { viewBox: "0 0 100 100", role: "img", "aria-label": value, class: bad && "bad" },
    h("rect.edge", { ...cube, height: 94 }),
    h("rect.top", { ...cube, height: 85 }),
    PIPS[value].map((cell) =>
      h("circle", { cx: 27 + 23 * (cell % 3), cy: 25 + 22 * Math.floor(cell / 3), r: value === 1 ? 13 : 8.6 }),
    ),
    h("rect.outline", { ...cube, height: 94 }),
  );
}

/** @param {Face[]} values */
export const faces = (values) =>
  h(
    "span.faces",
    null,
    values.map((value) => face(value)),
  );

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export const iconButton = (name, label, onclick, props) =>
  button(icon(name), onclick, { class: "round", "aria-label": label, title: label, ...props });

/**
 * @param {string} label
 * @param {string} path Under /api/host.
 */
export function download(label, path) {
  const href = `/api/host/${path}`;
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    void save(href);
  };
  return h("a.button", { href, download: true, onclick }, icon("down"), label);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const card = (title, ...children) =>
  h("section.card", { key: title }, h("h2", null, title), h("div.inside", null, ...children));

/**
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit }, ...children);
}

/**
 * The props of a control that edits `draft[key]`.
 * @param {Record<string, any>} draft
 * @param {string} key
 * @returns {Props}
 */
export function bound(draft, key) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    draft[key] = target.value;
    line.redraw();
  };
  return { value: draft[key] ?? "", oninput, autocomplete: "off" };
}

/**
 * @param {string} label
 * @param {Props} props
 */
export const field = (label, props) => h("label.field", null, h("span", null, label), h("input", props));

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} change
 * @param {string} [help]
 */
export function toggle(label, on, change, help) {
  const onchange = () => {
    change(!on);
    line.redraw();
  };
  return h(
    "label.toggle",
    null,
    h("span", null, label, help && h("small", null, help)),
    h("input", { type: "checkbox", role: "switch", checked: on, onchange }),
  );
}

/**
 * @template T
 * @param {string} label
 * @param {{value: T, label: string}[]} choices
 * @param {T} chosen
 * @param {(value: T) => unknown} change
 */
export function select(label, choices, chosen, change) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => {
    change(choices[target.selectedIndex].value);
    line.redraw();
  };
  const value = Math.max(
    0,
    choices.findIndex((choice) => choice.value === chosen),
  );
  const options = choices.map((choice, index) => h("option", { value: index }, choice.label));
  return h("label.field", null, h("span", null, label), h("select", { value, onchange }, options));
}

/**
 * @param {string | null} chosen
 * @param {string[]} taken
 * @param {(kind: string) => unknown} choose
 */
export function animalPicker(chosen, taken, choose) {
  const choices = words.animals.map((kind) =>
    button([animal(kind), nameOf(kind)], () => choose(kind), {
      ...colourOf(kind),
      class: "tile",
      "aria-current": kind === chosen,
      disabled: kind !== chosen && taken.includes(kind),
    }),
  );
  return h("div.tiles", { role: "group", "aria-label": _("Pick an animal") }, choices);
}

/** @type {{title: string, body: () => Child, player?: string} | undefined} */
let dialog;

/**
 * @param {string} title
 * @param {() => Child} body
 */
export function showDialog(title, body) {
  dialog = { title, body, player: table.you?.player };
  line.notice = "";
  line.redraw();
}

export function closeDialog() {
  // Closing it, rather than only removing it, gives the focus back to the button that opened it.
  document.querySelector("dialog")?.close();
  dialog = undefined;
  line.redraw();
}

/**
 * One that is about a game which has moved on closes too, since no answer to it would count.
 * @param {Promise<{error?: string}>} reply
 */
export async function closeIfDone(reply) {
  if ([undefined, "stale"].includes((await reply).error)) closeDialog();
}

/**
 * @param {string} question
 * @param {string[]} lines
 * @param {string} yes
 * @param {() => Promise<{error?: string}>} then
 */
export function confirmFirst(question, lines, yes, then) {
  showDialog(question, () => [
    lines.map((text) => h("p", null, text)),
    h(
      "div.row",
      null,
      button(_("No"), closeDialog),
      button(yes, () => closeIfDone(then()), { class: "red" }),
    ),
  ]);
}

/**
 * One of the moves that the table offers. It asks first about one that costs something.
 * @param {{do: string, label: string, ask?: {title: string, text: string, yes: string}}} move
 * @param {string} look
 */
export function moveButton({ do: action, label, ask }, look) {
  const { revision } = table;
  const play = () => act(action, { revision });
  return button(label, ask ? () => confirmFirst(ask.title, [ask.text], ask.yes, play) : play, { class: look });
}

/** @returns {Tag | undefined} */
export function openDialog() {
  // What was open for one player is not for the next.
  if (role === "player" && dialog?.player !== table.you?.player) dialog = undefined;
  /** @param {HTMLDialogElement} element */
  const created = (element) => element.showModal();
  return (
    dialog &&
    h(
      "dialog.card",
      { created, oncancel: closeDialog, "aria-label": dialog.title },
      h("header", null, h("h2", null, dialog.title), iconButton("cross", _("Close"), closeDialog)),
      h("div.inside", { key: dialog.title }, dialog.body()),
      notice(),
    )
  );
}

export function notice() {
  const lost = line.state === "connecting" && table.revision !== undefined;
  const text = lost ? _("Looking for the table…") : line.slow ? _("Waiting for the table…") : line.notice;
  return h("div.notice", { role: "alert" }, text && h("p", null, text));
}
