// The rules of the next game. Variants and their options are listed by the table.

import { h } from "../dom.js";
import { act, line, table } from "../table.js";
import { bound, button, card, faces, field, toggle } from "../widgets.js";
import { _ } from "../words.js";

/** What the host has changed since the last game began. */
const draft = fresh();

function fresh() {
  return {
    variant: /** @type {string | undefined} */ (undefined),
    marathon: /** @type {string | undefined} */ (undefined),
    options: /** @type {Record<string, any>} */ ({}),
    headStarts: /** @type {Record<string, string>} */ (Object.create(null)),
    onPaper: false,
  };
}

function chosenGame() {
  return table.games.variants.find((/** @type {any} */ game) => game.variant === (draft.variant ?? table.games.usual));
}

/** @returns {{variant: string, options: Record<string, number | boolean>}} */
export function chosenRules() {
  const { variant, options } = chosenGame();
  const values = options.map((/** @type {any} */ { name, value, least }) => {
    const chosen = draft.options[name] ?? value;
    return [name, least === undefined ? chosen : Number(chosen)];
  });
  return { variant, options: Object.fromEntries(values) };
}

/** @param {string} [label] */
export function startButton(label) {
  const start = async () => {
    const headStarts = Object.entries(draft.headStarts).map(([name, points]) => [name, Number(points)]);
    const { error } = await act("start", {
      ...chosenRules(),
      marathon: draft.marathon ?? table.games.marathon,
      head_starts: Object.fromEntries(headStarts),
      on_paper: draft.onPaper && chosenGame().on_paper,
    });
    if (!error) Object.assign(draft, fresh(), { onPaper: draft.onPaper });
    scrollTo(0, 0);
  };
  return button(label ?? _("Start {game}", { game: chosenGame().name }), start, { class: "big green" });
}

export function setUpCard() {
  const chosen = chosenGame();
  const variants = table.games.variants.map((/** @type {any} */ game) => {
    const choose = () => {
      draft.variant = game.variant;
      line.redraw();
    };
    return button([faces(game.emblem), game.name], choose, {
      class: "tile",
      "aria-label": game.name,
      "aria-pressed": game === chosen,
    });
  });
  const rollOff = table.settings.find((/** @type {any} */ each) => each.name === "roll_off");
  const marathon = {
    ...bound(draft, "marathon"),
    value: draft.marathon ?? table.games.marathon ?? "",
    list: "marathons",
    maxlength: 80,
  };
  const headStarts = table.lobby.map((/** @type {any} */ { name }) =>
    field(name, { ...bound(draft.headStarts, name), type: "number", min: 0, placeholder: 0 }),
  );
  return card(
    _("Which game?"),
    h("div.tiles.games", null, variants),
    h("p", null, chosen.summary),
    chosen.options.map(option),
    chosen.roll_off &&
      toggle(rollOff.title, rollOff.value, (value) => act("setting", { name: "roll_off", value }), rollOff.help),
    chosen.on_paper &&
      toggle(_("Whole class"), draft.onPaper, (on) => (draft.onPaper = on), _("Everyone keeps score on paper")),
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
  const now = draft.options[name] ?? value;
  if (least === undefined) return toggle(title, now, (on) => (draft.options[name] = on), help);
  return field(title, { ...bound(draft.options, name), value: now, type: "number", min: least, max: most });
}
