// The table itself: its settings, its camera and its health.

import { h } from "../dom.js";
import { act, line, request, table } from "../table.js";
import { button, card, select, toggle } from "../widgets.js";
import { _ } from "../words.js";
import { cameraCard } from "./camera.js";
import { reportCard } from "./clips.js";

/** @type {{findings: any[], running: boolean}} */
const checks = { findings: [], running: false };

export function machineTab() {
  return [
    card(_("Settings"), table.settings.map(setting)),
    h("div.stack", null, cameraCard(), checksCard(), reportCard()),
  ];
}

/** @param {any} setting */
function setting({ name, title, help, value, choices }) {
  /** @param {unknown} chosen */
  const change = (chosen) => act("setting", { name, value: chosen });
  return choices ? select(title, choices, value, change) : toggle(title, value, change, help);
}

function checksCard() {
  const run = async () => {
    checks.running = true;
    line.redraw();
    Object.assign(checks, { findings: (await request("/api/host/checks")).result ?? [], running: false });
    line.redraw();
  };
  /** @type {Record<string, string[]>} */
  const marks = { ok: ["tick", _("OK")], warning: ["warning", _("Warning")], failed: ["cross", _("Failed")] };
  const findings = checks.findings.map(({ check, status, detail, cure }) =>
    h(
      "li",
      null,
      h("img.icon", { src: `/art/icons/${marks[status][0]}.svg`, alt: marks[status][1] }),
      h("span.who", { lang: "en" }, check, h("small", null, detail), cure && h("small", null, cure)),
    ),
  );
  return card(
    _("Checks"),
    button(checks.running ? _("Checking…") : _("Check the table"), run),
    h("ul.lines", { "aria-live": "polite" }, findings),
    h("small", { translate: "no" }, `pigtable ${table.version}`),
  );
}
