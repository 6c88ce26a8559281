// The teacher's tab. Each card is a step of the lesson, and turns the tablets and the projector to it.

import { h } from "../dom.js";
import { lessonBoard } from "../lesson.js";
import { mistake } from "../pupil.js";
import { act, line, notify, table } from "../table.js";
import {
  animal,
  bound,
  button,
  card,
  closeDialog,
  closeIfDone,
  confirmFirst,
  face,
  field,
  form,
  iconButton,
  named,
  select,
  showDialog,
} from "../widgets.js";
import { _ } from "../words.js";
import { classesCard } from "./classes.js";
import { paperChoice, sheetsLink } from "./history.js";

const TRIAL_GAMES = [20, 100, 1000];
const MOST_LIST_BYTES = 30_000;
const classInUse = () => table.teacher.classes.find((/** @type {any} */ each) => each.in_use)?.name;
/** What the teacher has typed and not yet sent, for one class. */
const fresh = () => ({
  forClass: /** @type {string | undefined} */ (undefined),
  counts: /** @type {Record<string, string>} */ ({}),
  list: "",
  mistakes: /** @type {any[]} */ ([]),
  variant: "classic",
  target: "100",
  first: "",
  second: "",
  games: TRIAL_GAMES[0],
});
let draft = fresh();
const poser = { me: "0", them: "0", turn: "21" };

export function lessonTab() {
  if (draft.forClass !== classInUse()) draft = { ...fresh(), forClass: classInUse() };
  const clear = () =>
    confirmFirst(_("Clear the lesson?"), [_("Its tallies and rules are erased.")], _("Clear the lesson"), () =>
      act("clear_lesson"),
    );
  return [
    h("div.stack", null, classesCard(), sheetsCard(), tallyCard(), rulesCard(), leagueCard(), poserCard()),
    h(
      "div.stack.showing",
      null,
      table.lesson && lessonBoard(table.lesson),
      card(
        _("On the projector"),
        h("a.button", { href: "/watch", target: "_blank" }, _("Open the projector's page")),
        table.lesson && button(_("Show the game on the tablets"), () => act("show_step", { step: "game" })),
        button(_("Clear the lesson"), clear),
      ),
    ),
  ];
}

function sheetsCard() {
  const pig = { variant: "classic", options: { target: 100, bad: 1 } };
  return card(
    _("To print"),
    paperChoice(),
    sheetsLink(_("Worksheets (PDF)"), { ...pig, kind: "worksheet" }),
    sheetsLink(_("Score sheets (PDF)"), { ...pig, kind: "pupil" }),
  );
}

function tallyCard() {
  const { tallies, spotlight, paper_tallies: onPaper } = table.teacher;
  const choices = [
    { value: null, label: _("The whole class") },
    ...tallies.map((/** @type {any} */ { name, counts }) => ({ value: name, label: `${name}: ${counts.join(", ")}` })),
  ];
  const counts = [0, 1, 2, 3, 4, 5].map((index) => Number(draft.counts[index] ?? 0));
  const boxes = counts.map((_count, index) =>
    h(
      "label.field",
      null,
      face(index + 1),
      h("input", { ...bound(draft.counts, String(index)), type: "number", min: 0, max: 10000 }),
    ),
  );
  const add = async () => {
    if (!(await act("type_tally", { counts })).error) draft.counts = {};
    line.redraw();
  };
  const rows = onPaper.map((/** @type {number[]} */ each) => {
    const name = each.join(", ");
    const remove = () =>
      confirmFirst(_("Delete {name}?", { name }), [], _("Delete"), () => act("drop_tally", { counts: each }));
    return h("li", null, h("span.who", null, name), iconButton("cross", _("Delete {name}", { name }), remove));
  });
  return card(
    _("Was it the die's fault?"),
    button(_("Tally throws"), () => act("show_step", { step: "tally" }), { class: "green" }),
    tallies.length > 0 &&
      select(_("Whose throws to show, the most lopsided first"), choices, spotlight, (name) =>
        act("show_step", { step: "tally", name }),
      ),
    h(
      "details",
      null,
      h("summary", null, _("Add tallies made on paper")),
      form(add, h("div.counts", null, boxes), h("button.blue", { disabled: !counts.some(Boolean) }, _("Add"))),
      rows.length > 0 && h("ul.line-up.scrolling", null, rows),
    ),
  );
}

/**
 * A class is too many for one game of Pig, so one of them takes the robot on.
 * @param {string} name
 */
function chooseRival(name) {
  const seat = async () => {
    if ((await act("seat_rule", { name })).error) return;
    closeDialog();
    notify(_("The robot is in the list of players."));
  };
  /** @param {{player?: string, name: string}} rival */
  const choice = ({ player, name: rival }) =>
    h(
      "li",
      { key: player },
      button(named(rival), () => closeIfDone(act("challenge", { name, player }))),
    );
  showDialog(_("Who plays against {name}'s rule?", { name }), () => [
    h("ul.chips", null, [...table.teacher.pupils, ...table.teacher.rules.slice(-1)].map(choice)),
    button(_("Add the robot to the next game"), seat, { class: "blue" }),
  ]);
}

/** @param {boolean} [sure] Whether rules that pupils already have may be replaced. */
async function addRules(sure = false) {
  if (new Blob([JSON.stringify(draft.list)]).size > MOST_LIST_BYTES) {
    notify(_("That is too large."));
    return { error: "too_large" };
  }
  const reply = /** @type {any} */ (await act("list_rules", { text: draft.list, sure }));
  const replaced = reply.result?.replaced;
  draft.mistakes = reply.mistakes ?? (reply.error ? [reply] : []);
  if (replaced) {
    const lines = replaced.map((/** @type {any} */ { name, text }) => `${name}: ${text}`);
    confirmFirst(_("Replace these rules?"), lines, _("Replace"), () => addRules(true));
  } else if (!reply.error) draft.list = "";
  if (reply.mistakes) notify("");
  line.redraw();
  return reply;
}

function rulesCard() {
  const rows = table.teacher.rules
    .filter((/** @type {any} */ rule) => rule.text)
    .map((/** @type {any} */ { name, text }) => {
      const label = _("Seat {name}'s rule as a robot", { name });
      const removal = _("Remove {name}'s rule", { name });
      const remove = () => confirmFirst(removal, [text], _("Delete"), () => act("drop_rule", { name }));
      return h(
        "li",
        { key: name },
        h("span.who", null, named(name), h("small", { lang: "en" }, text)),
        h(
          "span.tools",
          null,
          button(animal("robot"), () => chooseRival(name), { class: "round", "aria-label": label, title: label }),
          iconButton("cross", removal, remove),
        ),
      );
    });
  const list = h("textarea", {
    ...bound(draft, "list"),
    rows: 4,
    placeholder: "Ada: hold at 15",
    required: true,
  });
  const mistakes = draft.mistakes.map((found) => {
    const where = found.number && h("b", null, _("Line {number}", { number: found.number }), " ", named(found.name));
    return h("div.warning", null, h("div", null, where, mistake(found)));
  });
  return card(
    _("When would you hold?"),
    button(_("Collect rules"), () => act("show_step", { step: "rules" }), { class: "green" }),
    rows.length > 0 && h("ul.line-up.scrolling", null, rows),
    h(
      "details",
      null,
      h("summary", null, _("Add rules made on paper")),
      form(
        () => addRules(),
        h("label.field", null, h("span", null, _("A name and a rule on each line")), list),
        h("div.inside.bare", { role: "alert" }, mistakes),
        h("button.blue", null, _("Add")),
      ),
    ),
  );
}

function leagueCard() {
  const names = table.teacher.rules.map((/** @type {any} */ { name }) => ({ value: name, label: name }));
  const [first, second] = [draft.first, draft.second].map(
    (name, index) => (names.find((/** @type {any} */ each) => each.value === name) ?? names[index])?.value,
  );
  const variants = table.games.variants
    .filter((/** @type {any} */ game) => game.league)
    .map((/** @type {any} */ game) => ({ value: game.variant, label: game.name }));
  /** @param {Record<string, unknown>} [only] */
  const play = (only) => act("league", { variant: draft.variant, options: { target: Number(draft.target) }, ...only });
  const counts = TRIAL_GAMES.map((games) => ({ value: games, label: String(games) }));
  return card(
    _("Which rule wins most?"),
    h(
      "div.pair",
      null,
      select(_("Game"), variants, draft.variant, (value) => (draft.variant = value)),
      field(_("Target"), { ...bound(draft, "target"), type: "number" }),
    ),
    h(
      "div.pair",
      null,
      select(_("One rule"), names, first, (name) => (draft.first = name)),
      select(_("Against"), names, second, (name) => (draft.second = name)),
    ),
    h(
      "div.row.end",
      null,
      select(_("Games"), counts, draft.games, (games) => (draft.games = games)),
      button(_("Play these two"), () => play({ names: [first, second], games: draft.games }), { class: "blue" }),
    ),
    button(_("Play the league"), () => play(), { class: "green" }),
  );
}

function poserCard() {
  const ask = () => act("pose", { me: Number(poser.me), them: Number(poser.them), turn: Number(poser.turn) });
  /**
   * @param {string} label
   * @param {string} key
   */
  const box = (label, key) => field(label, { ...bound(poser, key), type: "number", min: 0, required: true });
  return card(
    _("Roll or hold?"),
    form(
      ask,
      h("div.pair", null, box(_("My score"), "me"), box(_("Their score"), "them"), box(_("Turn total"), "turn")),
      h("button.green", null, _("Ask the class")),
    ),
    button(_("Show the answer"), () => act("reveal"), { disabled: !table.lesson?.open }),
  );
}
