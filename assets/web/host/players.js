// Who plays, and who may come in.

import { h } from "../dom.js";
import { act, line, notify, table } from "../table.js";
import {
  animal,
  animalPicker,
  bound,
  button,
  card,
  closeIfDone,
  colourOf,
  confirmFirst,
  field,
  form,
  icon,
  iconButton,
  named,
  select,
  showDialog,
  toggle,
} from "../widgets.js";
import { _ } from "../words.js";

/** @import {Child} from "../dom.js" */

const MOST_KNOWN_OFFERED = 12;
const draft = { name: "", merged: "" };

export function playersTab() {
  return [h("div.stack", null, lineUpCard(), knownCard()), h("div.stack", null, inviteCard(), doorCard())];
}

/** @param {Child[]} above */
export function lineUpCard(...above) {
  const { line_up: lineUp, known } = table.guests;
  const add = async () => {
    if (!(await act("add_player", { name: draft.name })).error) draft.name = "";
    line.redraw();
  };
  const typed = draft.name.trim().toLocaleLowerCase();
  const people = known
    .filter((/** @type {string} */ name) => name.toLocaleLowerCase().includes(typed))
    .slice(0, MOST_KNOWN_OFFERED)
    .map((/** @type {string} */ name) => offer(name, named(name), { name }));
  const robots = table.games.robots
    .filter((/** @type {any} */ robot) => !lineUp.some((/** @type {any} */ each) => each.name === robot.name))
    .map((/** @type {any} */ { name, strategy, animal: face }) => offer(name, [animal(face), name], { strategy }));
  const clear = () => confirmFirst(_("Clear the list?"), [], _("Clear the list"), () => act("clear_line_up"));
  return card(
    _("Who is playing?"),
    h("div.row", null, above),
    lineUp.length
      ? h("ol.line-up", null, lineUp.map(row))
      : h("p", null, _("Nobody yet. Players scan the code, or you can add them.")),
    form(
      add,
      h(
        "div.row.end",
        null,
        field(_("Add a player"), { ...bound(draft, "name"), maxlength: 80, required: true }),
        h("button.blue", null, _("Add")),
      ),
    ),
    h("ul.chips", null, people, robots),
    lineUp.length > 1 && button(_("Clear the list"), clear),
  );
}

export function inviteCard() {
  const { address, other_addresses: others, code, locked } = table.guests;
  return card(
    _("Scan to join"),
    h("img.qr", { src: `/api/host/qr.svg?${code}${address}`, alt: _("The code to scan") }),
    h("p.address", null, _("Or open {address} and type:", { address: address.replace("http://", "") })),
    h("p.number", null, code),
    others.map((/** @type {string} */ other) =>
      h("p.address", null, _("On the other network: {address}", { address: other.replace("http://", "") })),
    ),
    toggle(_("Lock joining"), locked, (on) => act("lock", { on }), _("Nobody new can come in")),
    h(
      "div.row",
      null,
      h("a.button", { href: "/" }, _("Play on this device")),
      h("a.button", { href: "/watch", target: "_blank" }, _("Open the projector's page")),
    ),
  );
}

/**
 * @param {string} name
 * @param {Child} label
 * @param {Record<string, string>} who
 */
function offer(name, label, who) {
  return h(
    "li",
    { key: name },
    button(label, () => act("add_player", who), { "aria-label": _("Add {name}", { name }) }),
  );
}

/**
 * @param {any} player
 * @param {number} index
 * @param {any[]} all
 */
function row(player, index, all) {
  const { player: key, name, phone } = player;
  /** @param {number} place */
  const move = (place) => () => act("move_player", { player: key, place });
  return h(
    "li",
    { key, ...colourOf(player.animal) },
    animal(player.animal),
    h(
      "span.who",
      null,
      named(name),
      phone && h("small", null, phone === "online" ? _("Phone connected") : _("Phone asleep")),
    ),
    h(
      "span.tools",
      null,
      iconButton("up", _("Move {name} up", { name }), move(index), { disabled: index === 0 }),
      iconButton("down", _("Move {name} down", { name }), move(index + 2), { disabled: index === all.length - 1 }),
      iconButton("pencil", _("Change {name}", { name }), () => edit(player)),
    ),
    player.may_sit_in &&
      button(_("Seat {name} in this game", { name }), () => act("admit", { player: key }), { class: "wide blue" }),
  );
}

/** @param {any} player */
function edit({ player, name, animal: kind, taken, playing, taken_over: takenOver }) {
  const edited = { name };
  /** @param {string} [chosen] */
  const save = (chosen) => closeIfDone(act("edit_player", { player, new_name: edited.name, animal: chosen }));
  const remove = async () => {
    const reply = act("remove_player", { player });
    await closeIfDone(reply);
    const stays =
      table.board?.kind !== "over" && table.board?.players.some((/** @type {any} */ each) => each.name === name);
    if (stays && !(await reply).error) notify(_("This game needs {name}'s seat until it ends.", { name }));
  };
  const robots = table.games.robots.map((/** @type {any} */ robot) => ({
    value: robot.strategy,
    label: `${robot.name} (${robot.habit})`,
  }));
  /** @param {string | null} strategy */
  const takeOver = (strategy) => closeIfDone(act("take_over", { player, strategy }));
  showDialog(name, () => [
    form(
      save,
      h(
        "div.row.end",
        null,
        field(_("Name"), { ...bound(edited, "name"), maxlength: 80, required: true }),
        h("button.blue", null, _("Save")),
      ),
    ),
    !kind.startsWith("robot") && animalPicker(kind, taken, save),
    playing &&
      !kind.startsWith("robot") &&
      !takenOver &&
      select(_("Let a robot take over"), [{ value: null, label: _("No") }, ...robots], null, takeOver),
    takenOver && button(_("Hand the seat back"), () => takeOver(null)),
    button([icon("cross"), _("Remove {name}", { name })], remove),
  ]);
}

function doorCard() {
  const { url, watch_url: watchUrl, host_url: hostUrl } = table.guests;
  /** @param {{target: HTMLInputElement}} event */
  const onfocus = ({ target }) => target.select();
  const links = [
    [_("For players"), url],
    [_("To watch only"), watchUrl],
    [_("For the host: keep this one secret"), hostUrl],
  ];
  const change = () =>
    confirmFirst(_("Change the code?"), [_("Every phone will have to scan it again.")], _("Yes, change it"), () =>
      act("change_secret"),
    );
  return card(
    _("Links"),
    h(
      "details",
      null,
      h("summary", null, _("Show the links")),
      h(
        "div.inside",
        null,
        links.map(([label, value]) => field(label, { value, readonly: true, onfocus })),
      ),
    ),
    button(_("Change the code"), change),
  );
}

function knownCard() {
  /** @type {{value: string, label: string}[]} */
  const people = table.guests.people.map((/** @type {any} */ { player, name }) => ({ value: player, label: name }));
  people.sort((a, b) => a.label.localeCompare(b.label));
  const choices = [{ value: "", label: _("Choose") }, ...people];
  /** @param {string} player */
  const nameOf = (player) => people.find(({ value }) => value === player)?.label ?? "";
  /** @param {string} player */
  const forget = (player) =>
    player &&
    confirmFirst(
      _("Forget {name}?", { name: nameOf(player) }),
      [_("The name is erased from every saved game. This cannot be undone.")],
      _("Forget"),
      () => act("forget", { player }),
    );
  const old = nameOf(draft.merged);
  /** @param {string} into */
  const merge = (into) =>
    into &&
    confirmFirst(
      _("Is {old} really {new}?", { old, new: nameOf(into) }),
      [_("Their games and badges are put together."), _("This cannot be undone.")],
      _("Yes, merge"),
      () => act("merge", { player: draft.merged, into }),
    );
  const others = choices.filter(({ value }) => value !== draft.merged);
  return (
    people.length > 0 &&
    card(
      _("Remembered players"),
      select(_("Forget someone for good"), choices, "", forget),
      people.length > 1 && select(_("Merge two players"), choices, draft.merged, (player) => (draft.merged = player)),
      old && select(_("Who is {name} really?", { name: old }), others, "", merge),
    )
  );
}
