// A player's phone: the game, and one big button under the thumb.

import { lobby, scores, stage } from "./board.js";
import { h } from "./dom.js";
import { askingCard, nameCard } from "./join.js";
import { pupilCards } from "./pupil.js";
import { act, table } from "./table.js";
import {
  animal,
  animalPicker,
  bound,
  button,
  closeDialog,
  closeIfDone,
  faces,
  field,
  form,
  icon,
  iconButton,
  moveButton,
  named,
  showDialog,
} from "./widgets.js";
import { _ } from "./words.js";

let askedToHost = false;

export function playerPage() {
  const { you, lesson } = table;
  const board = lesson ? null : table.board;
  if (askedToHost && you.host) location.assign("/host");
  askedToHost = Boolean(you.asked?.to_host);
  const playing = you.name && !you.asked;
  return h(
    "div.phone",
    null,
    h(
      "header.bar",
      null,
      h("h1", null, board?.title ?? "pigtable"),
      board && iconButton("book", _("How to play"), howToPlay),
      you.name && button([animal(you.animal), named(you.name)], aboutMe, { class: "me", "aria-haspopup": "dialog" }),
    ),
    h(
      "main",
      null,
      you.asked
        ? askingCard(you.asked)
        : !you.name
          ? nameCard()
          : lesson
            ? pupilCards(lesson)
            : board
              ? [stage(board), scores(board)]
              : lobby(),
      !you.asked && !you.seated && !(lesson && you.name) && links(),
    ),
    playing && board && h("footer.thumb", null, yourMoves(you, board)),
  );
}

/**
 * @param {any} you
 * @param {any} board
 */
function yourMoves(you, board) {
  if (you.may_sit_in) return button(_("Join this game"), () => act("sit_in"), { class: "big blue" });
  if (!you.seated) return h("p", null, _("Waiting for the next game."));
  if (you.waiting) return h("p", null, _("Waiting for the dice…"));
  if (board.answer_first) return h("p", null, _("Answer the camera's question first."));
  const [first] = you.moves;
  const mine = board.state.current === you.name;
  const prompt = mine
    ? _("Your turn. Throw!")
    : board.kind === "round"
      ? _("Wait for the throw.")
      : _("Wait for your turn.");
  const sitting = board.players.some((/** @type {any} */ each) => each.name === you.name && each.standing === false);
  const main = first && !["pass_on", "stand"].includes(first.do);
  return [
    main ? moveButton(first, "huge green") : h("p", { class: mine && "go" }, sitting ? _("You are sitting.") : prompt),
    you.moves.slice(main ? 1 : 0).map((/** @type {any} */ move) => moveButton(move, "blue")),
  ];
}

function links() {
  const host = table.you.host
    ? h("a.button", { href: "/host" }, icon("crown"), _("Host's page"))
    : button([icon("crown"), _("Be the host")], askToHost);
  return h("div.row", null, host, h("a.button", { href: "/watch" }, icon("players"), _("Just watch")));
}

function askToHost() {
  closeDialog();
  void act("ask_to_host");
}

function aboutMe() {
  const { player, name, may_rename: mayRename } = table.you;
  const draft = { name };
  const rename = () => closeIfDone(act("rename", draft));
  /** @param {string} kind */
  const change = async (kind) => {
    if (draft.name === name || !(await act("rename", draft)).error)
      await closeIfDone(act("join", { player, animal: kind }));
  };
  showDialog(name, () => [
    mayRename &&
      form(
        rename,
        h(
          "div.row.end",
          null,
          field(_("Your name"), { ...bound(draft, "name"), maxlength: 80, required: true }),
          h("button.blue", null, _("Save")),
        ),
      ),
    animalPicker(table.you.animal, table.you.taken, change),
    button(_("I am someone else"), () => closeIfDone(act("step_down"))),
    links(),
  ]);
}

function howToPlay() {
  showDialog(_("How to play"), () =>
    h(
      "ul.lines",
      null,
      table.how_to_play.map((/** @type {any} */ each) => h("li", null, faces(each.faces), h("span", null, each.text))),
    ),
  );
}
