// A pupil's tablet during the lesson: tallying throws, building a rule from parts, and voting.

import { h } from "./dom.js";
import { lessonBoard } from "./lesson.js";
import { act, line, table } from "./table.js";
import { bound, button, card, face, faces, field, form, icon, iconButton, select } from "./widgets.js";
import { _ } from "./words.js";

/** @typedef {{amount: string, comparison: string, other: string | null, number: string}} Part */

const MOST_CONDITIONS = 5;

/** @returns {Part} */
const newPart = () => ({ amount: "turn", comparison: ">=", other: null, number: "" });
const fresh = () => ({
  player: table.you?.player,
  cases: [[newPart()]],
  text: "",
  mistake: /** @type {{line?: string, span?: number[], text?: string}} */ ({}),
});
let draft = fresh();

/** @param {any} lesson */
export function pupilCards(lesson) {
  if (draft.player !== table.you.player) draft = fresh();
  if (lesson.step === "tally") return [tallyCard(), lessonBoard(lesson)];
  if (lesson.step === "rules") return ruleCard();
  return [lessonBoard(lesson), lesson.step === "league" ? ruleCard() : lesson.open && voteButtons()];
}

function tallyCard() {
  const counts = /** @type {number[]} */ (table.pupil.tally);
  const number = counts.reduce((a, b) => a + b);
  const keys = counts.map((n, index) =>
    h(
      "div.counter",
      null,
      button(face(index + 1), () => act("tally", { face: index + 1 }), {
        class: "tile",
        "aria-describedby": `count-${index}`,
      }),
      h("b", { id: `count-${index}` }, n),
    ),
  );
  return card(
    _("Throw your die, and tap what it shows"),
    h("div.tiles.keys", null, keys),
    h(
      "div.row",
      null,
      h("p", { role: "status" }, _("Your throws: {number}", { number })),
      button([icon("undo"), _("Take one back")], () => act("take_back", { number }), { disabled: !number }),
    ),
    // After a dropped connection, these show whether the last tap arrived.
    h("p", null, faces(table.pupil.latest)),
  );
}

function ruleCard() {
  const { cases } = draft;
  const send = () => {
    const parts = cases.map((each) =>
      each.map((part) => [part.amount, part.comparison, part.other ?? Number(part.number)]),
    );
    return act("write_rule", { cases: parts });
  };
  const count = cases.flat().length;
  /** @param {() => unknown} change */
  const edit = (change) => () => {
    change();
    draft.cases = cases.filter((each) => each.length);
    line.redraw();
  };
  const boxes = cases.map((each, index) =>
    h(
      "fieldset.case",
      null,
      h("legend", null, index ? _("Or when") : _("I hold when")),
      each.map((part, at) => [
        at > 0 && h("p", null, _("and")),
        condition(part, count > 1 && edit(() => each.splice(at, 1))),
      ]),
      count < MOST_CONDITIONS &&
        button(
          _("and…"),
          edit(() => each.push(newPart())),
        ),
    ),
  );
  const { rule } = table.pupil;
  return card(
    _("When would you hold?"),
    form(
      send,
      boxes,
      count < MOST_CONDITIONS &&
        button(
          _("or…"),
          edit(() => cases.push([newPart()])),
        ),
      h("button.green.big", null, _("Send my rule")),
    ),
    h(
      "div",
      { role: "status" },
      rule && h("p.sent", null, icon("tick"), h("span", null, _("Your rule: {rule}", { rule }))),
    ),
    h("details", null, h("summary", null, _("Type it instead")), typedRule()),
  );
}

/**
 * @param {Part} part
 * @param {false | (() => void)} remove
 */
function condition(part, remove) {
  const { amounts, comparisons } = table.rule_parts;
  const others = [{ value: null, label: _("a number") }, ...amounts];
  return h(
    "div.condition",
    null,
    select(_("What to look at"), amounts, part.amount, (value) => (part.amount = value)),
    select(_("How to compare"), comparisons, part.comparison, (value) => (part.comparison = value)),
    select(_("With what"), others, part.other, (value) => (part.other = value)),
    part.other === null &&
      field(_("Number"), {
        ...bound(part, "number"),
        type: "number",
        min: 0,
        max: 1000,
        required: true,
        placeholder: "?",
      }),
    remove && iconButton("cross", _("Remove this condition"), remove),
  );
}

function typedRule() {
  const send = async () => {
    draft.mistake = await act("write_rule", { text: draft.text });
    line.redraw();
  };
  const box = {
    ...bound(draft, "text"),
    maxlength: 1000,
    autocapitalize: "none",
    spellcheck: "false",
    placeholder: "hold after 3 throws",
    required: true,
  };
  return form(
    send,
    h("div.row.end", null, field(_("Your rule"), box), h("button.blue", null, _("Send"))),
    draft.mistake.span && mistake(draft.mistake),
  );
}

/**
 * What is wrong with a rule, under the rule with that part marked.
 * @param {{line?: string, span?: number[], text?: string}} found
 */
export function mistake({ line: typed, span, text }) {
  // The table counts in code points, as spreading a string does.
  const letters = [...(typed ?? "")];
  const marked = span && [
    letters.slice(0, span[0]).join(""),
    h("mark", null, letters.slice(span[0], span[1]).join("") || "…"),
    letters.slice(span[1]).join(""),
  ];
  return [marked && h("p", null, marked), h("p", null, text)];
}

function voteButtons() {
  /**
   * @param {string} label
   * @param {boolean} hold
   */
  const choice = (label, hold) => {
    const chosen = table.pupil.vote === hold;
    return button([chosen && icon("tick"), label], () => act("vote", { hold }), {
      class: hold ? "huge green" : "huge blue",
      "aria-pressed": chosen,
    });
  };
  return h("div.row.votes", null, choice(_("Roll"), false), choice(_("Hold"), true));
}
