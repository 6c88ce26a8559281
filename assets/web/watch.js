// The page for a TV or a projector. It fills the screen, and never scrolls.

import { lobby, scores, stage } from "./board.js";
import { h } from "./dom.js";
import { lessonBoard } from "./lesson.js";
import { table } from "./table.js";
import { icon, iconButton } from "./widgets.js";
import { _ } from "./words.js";

export function watchPage() {
  const { board, invitation, lesson } = table;
  const fill = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return h(
    "div.projector",
    null,
    h(
      "header.bar",
      null,
      h("h1", null, (!lesson && board?.title) || "pigtable"),
      invitation && (lesson || board) && h("p.join", null, invitation.address, " ", h("b", null, invitation.code)),
      document.fullscreenEnabled && iconButton("up", _("Full screen"), fill),
      table.may_play && h("a.button.round", { href: "/", "aria-label": _("Back"), title: _("Back") }, icon("cross")),
    ),
    h(
      "main",
      null,
      lesson ? lessonBoard(lesson) : board ? [stage(board), scores(board)] : lobby(howToJoin(invitation)),
    ),
  );
}

/** @param {{address: string, code: string, qr: string[]} | null} invitation */
function howToJoin(invitation) {
  if (!invitation) return null;
  const { address, code, qr } = invitation;
  const dots = qr.flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const box = { viewBox: `0 0 ${qr.length} ${qr.length}`, role: "img", "aria-label": _("Join the table") };
  return [
    h("svg.scan", box, h("path", { d: dots.join("") })),
    h("div.invitation", null, h("h3", null, _("Join the table")), h("p", null, address), h("p.number", null, code)),
  ];
}
