// The host's page: a tab for each job.

import { h } from "../dom.js";
import { act, line, table } from "../table.js";
import { button, icon } from "../widgets.js";
import { _ } from "../words.js";
import { gameTab } from "./game.js";
import { historyTab, loadHistory } from "./history.js";
import { lessonTab } from "./lesson.js";
import { machineTab } from "./machine.js";
import { playersTab } from "./players.js";

const tabs = () => [
  { name: "game", icon: "die", label: _("Game"), body: gameTab },
  { name: "players", icon: "players", label: _("Players"), body: playersTab },
  { name: "lesson", icon: "bulb", label: _("Lesson"), body: lessonTab },
  { name: "history", icon: "chart", label: _("History"), body: historyTab, open: loadHistory },
  { name: "table", icon: "gear", label: _("Settings"), body: machineTab },
];
let chosen = "game";

export function hostPage() {
  const tab = tabs().find(({ name }) => name === chosen) ?? tabs()[0];
  const buttons = tabs().map((each) => {
    const choose = () => {
      chosen = each.name;
      void each.open?.();
      line.redraw();
      scrollTo(0, 0);
    };
    return button([icon(each.icon), h("span", null, each.label)], choose, {
      "aria-current": each.name === chosen && "page",
    });
  });
  const asks = table.guests.asks.map((/** @type {any} */ { number, text }) =>
    h(
      "div.warning",
      { key: number },
      h("span", null, text),
      button(_("No"), () => act("allow", { number, yes: false })),
      button(_("Allow"), () => act("allow", { number, yes: true }), { class: "green" }),
    ),
  );
  const warnings = table.referee.warnings.map((/** @type {string} */ text) =>
    h("div.warning", null, icon("warning"), h("span", null, text)),
  );
  return h(
    "div.desk",
    null,
    h("nav", { "aria-label": _("Host's page") }, buttons),
    h(
      "main",
      null,
      h("h1.unseen", null, tab.label),
      h("div", { role: "status" }, asks, warnings),
      h("div.cards", { key: tab.name }, tab.body()),
    ),
  );
}
