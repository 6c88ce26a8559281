// One page serves players, the host and the projector. Its path says which.

import { h, render } from "./dom.js";
import { codePage } from "./join.js";
import { playerPage } from "./player.js";
import { connect, enter, keepAlive, line, role, table } from "./table.js";
import { guardTaps } from "./taps.js";
import { watchPage } from "./watch.js";
import { mascot, openDialog } from "./widgets.js";
import { _, loadWords } from "./words.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
let page = role === "watcher" ? watchPage : playerPage;

function draw() {
  const ready = table.revision !== undefined;
  const waiting = h("main.alone", null, mascot("think"), h("h1", null, _("Looking for the table…")));
  const lost = ready && line.state === "connecting" ? _("Looking for the table…") : "";
  const dialog = ready && openDialog();
  render(root, [
    line.state === "stranger" ? codePage() : ready ? page() : waiting,
    dialog,
    h("div.notice", { role: "alert" }, !dialog && (lost || line.notice) && h("p", null, lost || line.notice)),
  ]);
}

/** The secret leaves the address bar, where a projector or a neighbour would show it. */
async function comeIn() {
  const key = location.hash.slice(1);
  const reply = await (key ? enter({ key }) : connect());
  if (reply?.error === "unreachable") setTimeout(comeIn, 2000);
  else history.replaceState(null, "", location.pathname);
}

async function start() {
  document.body.className = role;
  guardTaps();
  if (role === "host") page = (await import("./host/page.js")).hostPage;
  await loadWords();
  line.redraw = draw;
  draw();
  keepAlive();
  addEventListener("hashchange", comeIn);
  await comeIn();
}

void start();
