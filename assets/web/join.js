// Getting in: the short code, a name and an animal.

import { h } from "./dom.js";
import { act, enter, line, table } from "./table.js";
import { animal, animalPicker, bound, button, card, colourOf, field, form, mascot, named } from "./widgets.js";
import { _ } from "./words.js";

const draft = { code: "", name: "" };

export function codePage() {
  const code = {
    ...bound(draft, "code"),
    class: "code",
    maxlength: 12,
    autocapitalize: "characters",
    spellcheck: "false",
    required: true,
  };
  return h(
    "main.alone",
    { key: "code" },
    mascot("hello"),
    h("h1", null, _("Let's play Pig!")),
    card(
      _("Join the table"),
      form(
        () => enter({ code: draft.code }),
        field(_("Type the code from the table's screen"), code),
        h("button.green.big", null, _("Join")),
      ),
    ),
  );
}

/** Tapping an animal, or a known name, is what joins. */
export function nameCard() {
  /** @param {string} [kind] */
  const join = async (kind) => {
    if (!draft.name.trim()) document.querySelector("input")?.focus();
    if (!(await act("join", { name: draft.name, animal: kind })).error) draft.name = "";
    line.redraw();
  };
  const typed = draft.name.trim().toLocaleLowerCase();
  const known = table.names
    .filter((/** @type {any} */ each) => each.name.toLocaleLowerCase().includes(typed))
    .map((/** @type {any} */ each) =>
      h(
        "li",
        { key: each.player },
        button(
          [animal(each.animal), named(each.name)],
          () => act("join", { player: each.player }),
          colourOf(each.animal),
        ),
      ),
    );
  const toAnimals = () => /** @type {HTMLElement} */ (document.querySelector(".tile")).focus();
  return card(
    _("Who are you?"),
    form(
      toAnimals,
      field(_("Your name"), { ...bound(draft, "name"), maxlength: 80, autocapitalize: "words", enterkeyhint: "next" }),
    ),
    h("div.inside.bare", null, known.length > 0 && [h("h3", null, _("Or tap your name")), h("ul.chips", null, known)]),
    h("h3", null, _("Pick an animal")),
    animalPicker(null, table.you.taken, join),
  );
}

/** @param {{number: number, to_host: boolean, held: boolean}} asked */
export function askingCard(asked) {
  return card(
    asked.to_host
      ? _("Be the host")
      : asked.held
        ? _("That name is on another phone")
        : _("The host removed that player"),
    h("p", null, _("At the table, show the code under Phones in the menu. Press Hold when you see this number.")),
    h("p.number", null, asked.number),
    h("p", null, _("The host can also allow it.")),
    button(_("Cancel"), () => act("stop_asking")),
  );
}
