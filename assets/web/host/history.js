// Past games, records and charts, and everything that can be downloaded.

import { facesChart, lineChart } from "../charts.js";
import { h } from "../dom.js";
import { act, line, notify, request, table } from "../table.js";
import {
  button,
  card,
  closeDialog,
  confirmFirst,
  download,
  field,
  icon,
  named,
  select,
  showDialog,
  toggle,
} from "../widgets.js";
import { _, words } from "../words.js";

const MOST_SCORES_LISTED = 6;
const MOST_BACKUP_BYTES = 100_000_000;
/** @type {{games: any[], older: number | null, records?: any}} */
const found = { games: [], older: null };
const order = { kind: "table", named: true, paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4" };

export async function loadHistory() {
  Object.assign(found, (await request("/api/host/history")).result);
  found.records = (await request("/api/host/records")).result;
  line.redraw();
}

export function historyTab() {
  const { records } = found;
  return [
    h(
      "div.stack",
      null,
      gamesCard(),
      records?.marathons.length > 0 && card(_("Marathons"), records.marathons.map(marathon)),
      downloadsCard(),
    ),
    h(
      "div.stack",
      null,
      records?.players.length > 0 && recordsCard(records),
      records?.dice.map((/** @type {any} */ report) => card(report.title, facesChart(report))),
    ),
  ];
}

/**
 * @param {string} label
 * @param {Record<string, unknown>} wanted
 */
export function sheetsLink(label, wanted) {
  const query = new URLSearchParams({ order: JSON.stringify({ ...order, ...wanted }) });
  return download(label, `sheets.pdf?${query}`);
}

export function paperChoice() {
  const papers = [
    { value: "a4", label: "A4" },
    { value: "letter", label: _("US Letter") },
  ];
  return select(_("Paper"), papers, order.paper, (paper) => (order.paper = paper));
}

/** @param {[string, number][]} scores */
function listed(scores) {
  const best = [...scores].sort((a, b) => b[1] - a[1]).slice(0, MOST_SCORES_LISTED);
  return best.map(([name, score], index) => [index > 0 && " · ", named(name), ` ${score}`]);
}

function gamesCard() {
  const more = async () => {
    const { result } = await request(`/api/host/history/before/${found.older}`);
    if (result) Object.assign(found, result, { games: [...found.games, ...result.games] });
    line.redraw();
  };
  const games = found.games.map((game) => {
    const when = new Date(game.started).toLocaleString(words.language, { dateStyle: "medium", timeStyle: "short" });
    const label = h(
      "span.who",
      null,
      h("small", null, `${when} · ${game.title}`),
      game.result,
      h("small", null, listed(game.scores)),
    );
    return button(label, () => openGame(game), { key: game.id, class: "wide" });
  });
  return card(
    _("Games"),
    games.length ? games : h("p", null, _("No game has been played yet.")),
    found.older && button(_("Older games"), more),
  );
}

/** @param {any} game */
function openGame(game) {
  /** @type {any} */
  let chart;
  /** @param {string} kind */
  const load = async (kind) => {
    chart = undefined;
    line.redraw();
    chart = (await request(`/api/host/games/${game.id}/${kind}`)).result;
    line.redraw();
  };
  const coached = () => table.settings.find((/** @type {any} */ each) => each.name === "coach").value;
  const judged = () => coached() && game.over && game.scores.length > 1;
  showDialog(game.result, () => [
    h("div.inside.bare", null, chart ? lineChart(chart) : h("p", null, _("Thinking..."))),
    h(
      "div.row",
      null,
      judged() && button([icon("bulb"), _("Skill or luck?")], () => load("chances")),
      download(_("The game's record (PDF)"), `games/${game.id}/record.pdf?paper=${order.paper}`),
    ),
  ]);
  void load("scores");
}

/** @param {any} marathon */
function marathon({ name, finished, result, scores }) {
  const finish = async () => {
    const reply = await act("finish_marathon", { name });
    await loadHistory();
    return reply;
  };
  const ask = () => confirmFirst(_("Finish {name}?", { name }), [], _("Finish"), finish);
  return h(
    "div.row",
    null,
    h("span.who", null, named(name), h("small", null, result), h("small", null, listed(scores))),
    !finished && button(_("Finish"), ask),
  );
}

/** @param {any} records */
function recordsCard({ players, note }) {
  const headings = [_("Name"), _("Games"), _("Wins"), _("Best turn")];
  const rows = players.map((/** @type {any} */ each) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, named(each.name)),
      [each.games, each.wins, each.best_turn].map((figure) => h("td", null, figure)),
    ),
  );
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      headings.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  return card(_("Players' records"), note && h("p", null, note), h("table", null, head, h("tbody", null, rows)));
}

function downloadsCard() {
  const kinds = [
    { value: "table", label: _("One for the table") },
    { value: "pupil", label: _("One for each player") },
    { value: "marathon", label: _("For a marathon") },
  ];
  return card(
    _("Downloads"),
    select(_("Score sheets"), kinds, order.kind, (kind) => (order.kind = kind)),
    paperChoice(),
    toggle(_("With the players' names"), order.named, (on) => (order.named = on)),
    sheetsLink(_("Score sheets (PDF)"), {}),
    download(_("Every game (CSV)"), "games.csv"),
    download(_("A backup"), "backup"),
    field(_("Restore a backup"), { type: "file", onchange: askToRestore }),
  );
}

/** @param {{target: HTMLInputElement}} event */
function askToRestore({ target }) {
  const file = target.files?.[0];
  target.value = "";
  if (!file) return;
  const restore = async () => {
    if (file.size > MOST_BACKUP_BYTES) return notify(_("That is too large."));
    const { result } = await request("/api/host/restore", file);
    const told = () => [
      result.lines.map((/** @type {string} */ text) => h("p", null, text)),
      button(_("OK"), () => location.reload()),
    ];
    if (result) showDialog(file.name, told);
  };
  showDialog(_("Restore {name}?", { name: file.name }), () => [
    h("p", null, _("It replaces the games, players, classes and settings here. A copy of those is kept.")),
    h("div.row", null, button(_("No"), closeDialog), button(_("Yes, restore"), restore, { class: "red" })),
  ]);
}
