// What the whole class sees of the lesson: its tally, its league, or a question to vote on.

import { facesChart } from "./charts.js";
import { h } from "./dom.js";
import { role, table } from "./table.js";
import { mascot, named } from "./widgets.js";
import { _ } from "./words.js";

const MOST_ROWS_IN_ONE_COLUMN = 12;

/** @param {any} lesson */
export function lessonBoard(lesson) {
  return h(
    "section.card.lesson",
    { key: "shown" },
    h("h2", null, lesson.heading),
    h("div.inside", { class: lesson.step }, body(lesson)),
  );
}

/** @param {any} lesson */
function body(lesson) {
  const lines = h(
    "div.lines",
    { "aria-live": (lesson.step === "league" && "polite") || undefined },
    lesson.lines.map((/** @type {string} */ text) => h("p", null, text)),
  );
  if (lesson.step === "tally") return [h("h3", null, lesson.title), facesChart(lesson)];
  if (lesson.step === "poser")
    return [
      h("p.large", null, lesson.position),
      lesson.answer ? h("p.large.answer", { role: "status" }, lesson.answer) : mascot("think"),
      lines,
    ];
  if (lesson.step === "rules")
    return [
      mascot("think"),
      lines,
      h(
        "ul.chips",
        null,
        lesson.names.map((/** @type {string} */ name) => h("li", null, named(name))),
      ),
    ];
  if (lesson.standings) return [standings(lesson.standings), lines];
  return [
    mascot("think"),
    lines,
    h("progress", { value: lesson.progress, "aria-label": _("The rules are playing each other") }),
  ];
}

/**
 * The league's table, which is also its chart. On a projector a long one stands in two halves.
 * @param {any[]} rows
 */
function standings(rows) {
  const half = role === "watcher" && rows.length > MOST_ROWS_IN_ONE_COLUMN ? Math.ceil(rows.length / 2) : rows.length;
  const withBest = rows.some((row) => row.against_best);
  const headings = [_("Place"), _("Rule"), _("Wins"), withBest && _("Against best play")];
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      headings.map((text) => text && h("th", { scope: "col" }, text)),
    ),
  );
  /** @param {any} row */
  const draw = (row) => {
    const bar = {
      "--win": `${100 * row.win}%`,
      "--low": `${100 * (row.win - row.margin)}%`,
      "--high": `${100 * (row.win + row.margin)}%`,
    };
    return h(
      "tr",
      { class: !row.rule ? "best" : row.name === table.you?.name && "mine" },
      h("td", null, row.place),
      h("th", { scope: "row" }, named(row.name), " ", h("small", { lang: "en" }, row.rule)),
      h("td.wins", bar, row.wins),
      withBest && h("td", null, row.against_best),
    );
  };
  const halves = [rows.slice(0, half), rows.slice(half)].filter((part) => part.length);
  return h(
    "div.standings",
    null,
    halves.map((part) => h("table", null, head, h("tbody", null, part.map(draw)))),
  );
}
