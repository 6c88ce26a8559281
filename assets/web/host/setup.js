// The rules of the next game, which the table keeps. Variants and their options are listed by the table.

import { h } from "../dom.js";
import { act, line, table } from "../table.js";
import { bound, button, card, faces, field, toggle } from "../widgets.js";
import { _ } from "../words.js";

/** What is being typed, until the table has taken it. All else is the table's next game. */
const typed = {
  /** @type {Record<string, string>} */ options: {},
  /** @type {Record<string, string>} */ head_starts: {},
  /** @type {Record<string, string>} */ rest: {},
};

/**
 * @param {"plan" | "start"} action
 * @param {Record<string, unknown>} [changes]
 */
async function send(action, changes) {
  /** @param {Record<string, string>} texts */
  const numbers = (texts) => Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, Number(text)]));
  const sent = Object.values(typed).map((part) => /** @type {const} */ ([part, { ...part }]));
  const fields = { ...typed.rest, options: numbers(typed.options), head_starts: numbers(typed.head_starts) };
  const { error } = await act(action, changes ?? fields);
  if (!changes && (!error || error === "gone"))
    for (const [part, was] of sent) for (const key of Object.keys(was)) if (part[key] === was[key]) delete part[key];
  line.redraw();
}

/**
 * A box whose text goes to the table when the host leaves it.
 * @param {Record<string, string>} part
 * @param {string} key
 * @param {string | number} planned
 */
const box = (part, key, planned) => ({
  ...bound(part, key),
  value: part[key] ?? planned,
  onchange: () => send("plan"),
});

function chosenGame() {
  return table.games.variants.find((/** @type {any} */ game) => game.variant === table.games.usual);
}

export function startButton() {
  const start = async () => {
    await send("start");
    scrollTo(0, 0);
  };
  return button(_("Start {game}", { game: chosenGame().name }), start, { class: "big green" });
}

export function setUpCard() {
  const chosen = chosenGame();
  const variants = table.games.variants.map((/** @type {any} */ game) =>
    button([faces(game.emblem), game.name], () => send("plan", { variant: game.variant }), {
      class: "tile",
      "aria-label": game.name,
      "aria-pressed": game === chosen,
    }),
  );
  const rollOff = table.settings.find((/** @type {any} */ each) => each.name === "roll_off");
  const marathon = { ...box(typed.rest, "marathon", table.games.marathon ?? ""), list: "marathons", maxlength: 80 };
  const headStarts = table.guests.line_up.map((/** @type {any} */ { player, name, head_start: points }) =>
    field(name, {
      ...box(typed.head_starts, player, points || ""),
      type: "number",
      min: 0,
      step: chosen.scale,
      placeholder: 0,
    }),
  );
  return card(
    _("Which game?"),
    h("div.tiles.games", null, variants),
    h("p", null, chosen.summary),
    chosen.options.map(option),
    chosen.roll_off &&
      toggle(rollOff.title, rollOff.value, (value) => act("setting", { name: "roll_off", value }), rollOff.help),
    chosen.on_paper &&
      toggle(
        _("Whole class"),
        table.games.on_paper,
        (on) => send("plan", { on_paper: on }),
        _("Everyone keeps score on paper"),
      ),
    field(_("Part of a marathon called"), marathon),
    h(
      "datalist",
      { id: "marathons" },
      table.games.marathons.map((/** @type {string} */ name) => h("option", null, name)),
    ),
    headStarts.length > 0 &&
      h("details", null, h("summary", null, _("Head starts")), h("div.inside", null, headStarts)),
  );
}

/** @param {any} option */
function option({ name, title, help, value, least, most }) {
  if (least === undefined) return toggle(title, value, (on) => send("plan", { options: { [name]: on } }), help);
  return field(title, { ...box(typed.options, name, value), type: "number", min: least, max: most });
}
