// Named classes, made from a register that is pasted or uploaded.

import { h } from "../dom.js";
import { act, line, notify, request, table } from "../table.js";
import {
  bound,
  button,
  card,
  closeDialog,
  confirmFirst,
  field,
  form,
  iconButton,
  named,
  showDialog,
} from "../widgets.js";
import { _ } from "../words.js";

const MOST_BYTES = 500_000;

export function classesCard() {
  /** @param {string} name */
  const seat = async (name) => {
    if (!(await act("seat_class", { name })).error) notify(_("Pupils can now tap their names."));
  };
  /** @param {string} name */
  const remove = (name) =>
    confirmFirst(_("Delete {name}?", { name }), [_("Its tallies and rules are erased.")], _("Delete"), () =>
      act("delete_class", { name }),
    );
  const rows = table.teacher.classes.map((/** @type {any} */ { name, size, in_use: inUse }) =>
    h(
      "li",
      { key: name },
      h("span.who", null, named(name), h("small", null, size), inUse && h("small", null, _("In use"))),
      h(
        "span.tools",
        null,
        button(_("Use"), () => seat(name), { class: "blue", "aria-label": _("Use {name}", { name }) }),
        iconButton("cross", _("Delete {name}", { name }), () => remove(name)),
      ),
    ),
  );
  const inUse = table.teacher.classes.some((/** @type {any} */ each) => each.in_use);
  return card(
    _("Classes"),
    rows.length > 0 && h("ul.line-up", null, rows),
    inUse && button(_("No class"), () => act("seat_class")),
    button(_("Add a class"), addClass),
  );
}

function addClass() {
  const draft = { name: "", pasted: "", register: /** @type {string | File} */ (""), reply: /** @type {any} */ ({}) };
  /**
   * @param {string | File} register
   * @param {string} [order]
   */
  const read = async (register, order) => {
    const query = new URLSearchParams(order ? { order } : {});
    const tooLarge = new Blob([register]).size > MOST_BYTES;
    draft.register = register;
    draft.reply = tooLarge
      ? { error: "too_large", text: _("That is too large.") }
      : await request(`/api/host/register?${query}`, register);
    notify("");
  };
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const file = target.files?.[0];
    if (!file) return;
    draft.name ||= file.name.replace(/\.\w+$/, "").slice(0, 80);
    void read(file);
  };
  const again = () => {
    draft.reply = {};
    line.redraw();
  };
  /** @type {{replaces: string, leaving: string[]} | undefined} */
  let clash;
  const save = async () => {
    const reply = await act("save_class", { name: draft.name, pupils: draft.reply.result.pupils, sure: !!clash });
    clash = reply.result;
    if (reply.error || clash) line.redraw();
    else closeDialog();
  };
  const rename = () => {
    clash = undefined;
    line.redraw();
  };
  showDialog(_("Add a class"), () => {
    const { error, text, result } = draft.reply;
    if (clash) {
      return h(
        "div.inside.bare",
        { key: "clash" },
        h("p.warning", { role: "alert" }, _("There is already a class called {name}.", { name: clash.replaces })),
        clash.leaving.length > 0 &&
          h("p", null, _("Replacing it leaves out: {names}", { names: clash.leaving.join(", ") })),
        h("div.row", null, button(_("Back"), rename), button(_("Replace"), save, { class: "red" })),
      );
    }
    if (result) {
      return h(
        "div.inside.bare",
        { key: "found" },
        form(
          save,
          h(
            "div.row.end",
            null,
            field(_("The class's name"), { ...bound(draft, "name"), maxlength: 80, required: true }),
            h("button.green", null, _("Save")),
          ),
        ),
        result.doubts.map((/** @type {string} */ doubt) => h("p.warning", { role: "alert" }, doubt)),
        h(
          "ol.register",
          null,
          result.pupils.map((/** @type {string} */ name) => h("li", null, named(name))),
        ),
        result.left_out.map((/** @type {string} */ left) => h("p.key", null, _("Left out: {line}", { line: left }))),
        button(_("Back"), again),
      );
    }
    const box = h("textarea", { ...bound(draft, "pasted"), rows: 5, required: true });
    return [
      h("div", { role: "alert" }, error && h("p.warning", null, text)),
      error === "name_order" &&
        h(
          "div.row",
          null,
          button(_("Given name first"), () => read(draft.register, "given-first"), { class: "blue" }),
          button(_("Surname first"), () => read(draft.register, "surname-first"), { class: "blue" }),
        ),
      form(
        () => read(draft.pasted),
        h("label.field", null, h("span", null, _("Paste the register")), box),
        h("button.blue", null, _("Read it")),
      ),
      field(_("Or choose a spreadsheet or text file"), { type: "file", onchange }),
    ];
  });
}
