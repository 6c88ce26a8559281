// Ten real throws, to try the camera: the host says what each showed, and gets a score.

import { h } from "../dom.js";
import { line, request } from "../table.js";
import { button, card, face, faces, icon } from "../widgets.js";
import { _ } from "../words.js";

const POLL_MS = 600;
const PATH = "/api/host/trial";

/** @type {{advice: string[], trial: any}} */
let shown = { advice: [], trial: null };
/** The faces picked so far, while a throw is being entered. @type {number[] | undefined} */
let picked;
/** Counts answers, so that a look-up which was overtaken by one is dropped. */
let answers = 0;

export function trialCard() {
  const { advice, trial } = shown;
  const parts = trial
    ? [h("h3", null, trial.title), picked ? entry(trial, picked) : trial.guess ? question(trial) : standing(trial)]
    : [advice.map((text) => h("p", null, text)), button(_("Try ten throws"), () => reply("start"), { class: "green" })];
  // A new key for each step, so that a second tap cannot land on the next throw's button.
  const step = h("div.stack", { key: `${trial?.step} ${Boolean(picked)}` }, parts);
  return card(_("The camera's view"), h("div", { created: poll, "aria-live": "polite" }, step));
}

/** @param {any} trial */
function standing(trial) {
  const checks = trial.checks.map((/** @type {any} */ check) =>
    h("p", null, icon(check.passed ? "tick" : "cross"), " ", check.text),
  );
  const buttons = trial.over
    ? [
        button(_("Done"), () => reply("close"), { class: "green" }),
        trial.left > 0 && button(_("Throw on"), () => reply("throw_on")),
      ]
    : [button(_("It missed one"), enter), button(_("Finish"), () => reply("stop"))];
  return [h("p", null, trial.text), checks, h("div.row", null, buttons)];
}

/** @param {any} trial */
function question({ guess, text }) {
  const read = guess.values.length > 0;
  return [
    picture(guess),
    read && faces(guess.values),
    h("p", null, text),
    h(
      "div.row",
      null,
      read && button(_("Yes"), () => reply("faces", guess.values), { class: "green" }),
      button(read ? _("No, change it") : _("Enter it"), enter),
      button(_("Not a throw"), () => reply("no_throw")),
    ),
  ];
}

/**
 * @param {any} trial
 * @param {number[]} values
 */
function entry({ guess, counts }, values) {
  /** @param {number} value */
  const pick = (value) => {
    values.push(value);
    if (values.length >= Math.max(...counts)) void reply("faces", values);
    else line.redraw();
  };
  const back = () => {
    if (values.pop() === undefined) picked = undefined;
    line.redraw();
  };
  const dice = [1, 2, 3, 4, 5, 6].map((value) => button(face(value), () => pick(value), { class: "tile" }));
  return [
    guess && picture(guess),
    h("p", null, _("What do the dice show?")),
    faces(values),
    h("div.tiles", null, dice),
    h(
      "div.row",
      null,
      counts.includes(values.length) && button(_("That's all"), () => reply("faces", values), { class: "green" }),
      button(_("Back"), back),
    ),
  ];
}

/** @param {{picture: string | null}} guess */
const picture = (guess) =>
  guess.picture &&
  h("div.view", null, h("img", { src: `/api/host/pictures/${guess.picture}.jpg`, alt: _("What the camera sees") }));

function enter() {
  picked = [];
  line.redraw();
}

/**
 * @param {string} reply
 * @param {number[]} [faces]
 */
async function reply(reply, faces) {
  answers += 1;
  const { result } = await request(PATH, JSON.stringify({ reply, faces, step: shown.trial?.step }));
  answers += 1;
  picked = undefined;
  show(result ?? shown);
}

/** @param {typeof shown} now */
function show(now) {
  if (now.trial?.step !== shown.trial?.step) picked = undefined;
  shown = now;
  line.redraw();
}

/**
 * Asks how things stand, until the card leaves the page.
 * @param {HTMLElement} element
 */
async function poll(element) {
  do {
    const asked = answers;
    // A look-up that fails is not worth a notice: the next one follows at once.
    const response = document.hidden ? undefined : await fetch(PATH).catch(() => undefined);
    const result = response?.ok && (await response.json().catch(() => undefined));
    if (result && asked === answers && JSON.stringify(result) !== JSON.stringify(shown)) show(result);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  } while (element.isConnected);
}
