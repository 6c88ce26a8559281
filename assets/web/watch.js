// The page for a TV or a projector. It fills the screen, and never scrolls.

import { lobby, scores, stage } from "./board.js";
import { h } from "./dom.js";
import { lessonBoard } from "./lesson.js";
import { table } from "./table.js";
import { iconButton } from "./widgets.js";
import { _ } from "./words.js";

export function watchPage() {
  const { board, lesson } = table;
  const fill = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return h(
    "div.projector",
    null,
    h(
      "header.bar",
      null,
      h("h1", null, (!lesson && board?.title) || "pigtable"),
      document.fullscreenEnabled && iconButton("up", _("Full screen"), fill),
    ),
    h("main", null, lesson ? lessonBoard(lesson) : board ? [stage(board), scores(board)] : lobby()),
  );
}
