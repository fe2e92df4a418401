// Controls for every field of a request, made from the server's description of it. Each is named by its path.

import { button, fill, folded, h, row } from "./dom.js";
import { field as labelled, input, numeric, select, textOf } from "./forms.js";
import { fieldOf, inWords, setAt, told, valueAt } from "./requests.js";
import { t } from "./words.js";

const ROWS_AT_ONCE = 50;
const within = (path, name) => (path ? `${path}.${name}` : name);
const isPlain = ({ kind }) => ["choice", "number", "text"].includes(kind);

/** A point is a line of two numbers, and an empty line parts two outlines. */
const LINES = {
  1: { write: (items) => items.join("\n"), read: (text) => text.split("\n").map((own) => own.trim()) },
  2: {
    write: (points) => points.map((point) => point.join(" ")).join("\n"),
    read: (text) => LINES[1].read(text).map((line) => line && line.split(/\s*;\s*|,?\s+/)),
  },
  3: {
    write: (outlines) => outlines.map(LINES[2].write).join("\n\n"),
    read: (text) => text.split(/\n\s*\n/).map((outline) => outline.trim() && LINES[2].read(outline).filter(Boolean)),
  },
};

/** Numbers go as they were typed: the server reads "0,85", and asks about "1,200". */
export class Editor {
  /** The path of a row that was just added and has not been left yet. */
  unfinished = null;

  /** `request` gives the object to edit. `onEdit` is given the path of each change. */
  constructor(form, request, onEdit) {
    Object.assign(this, { form, request, onEdit });
  }

  set(path, value, saving) {
    setAt(this.request(), path, value);
    this.onEdit(path, saving);
  }

  /** The named fields of a record, in that order. */
  fields(names, form = this.form, path = "") {
    const fields = names.map((name) => fieldOf(form, name));
    const made = (field) => this.part(field, within(path, field.name));
    return [
      h("div", { class: "fields" }, fields.filter(isPlain).map(made)),
      fields.filter((own) => !isPlain(own)).map(made),
    ];
  }

  /** All but the named fields, folded. Its heading says which of them are stated. */
  others(title, names, form = this.form, path = "") {
    const rest = form.fields.filter(({ name }) => !names.includes(name));
    const stated = h("span", { class: "quiet" });
    const tell = () => fill(stated, told(form, (path ? valueAt(this.request(), path) : this.request()) ?? {}, rest));
    const own = rest.map(({ name }) => name);
    const more = { "data-holds": own.map((name) => within(path, name)).join(" "), oninput: tell, onclick: tell };
    tell();
    return folded([title, " ", stated], () => this.fields(own, form, path), more);
  }

  part(field, path) {
    if (field.kind === "record") return this.others(field.label, [], field, path);
    if (field.kind === "set") return folded(field.label, () => this.#set(field, path), { "data-holds": path });
    if (field.kind !== "list") return labelled(field.label, this.control(field, path));
    const count = valueAt(this.request(), path)?.length;
    const names = field.fields.map(({ name }) => name);
    const build = () => this.list(field, path, (own) => this.fields(names, field, own));
    return folded(`${field.label}${count ? ` (${count})` : ""}`, build, { "data-holds": path });
  }

  control(field, path, more) {
    const value = valueAt(this.request(), path);
    if (field.kind === "choice") {
      const unset = "default" in field ? inWords(field, field.default) : "—";
      const others = field.choices.filter(([own]) => own !== field.default || own === value);
      const chosen = ({ target }) => this.set(path, field.choices.find(([own]) => `${own}` === target.value)?.[0]);
      return select(path, [["", unset], ...others], value, { oninput: chosen, ...more });
    }
    if (field.kind === "lines") {
      const { write, read } = LINES[field.depth];
      const typed = ({ target }) => this.set(path, read(target.value).filter(Boolean));
      return h("textarea", { name: path, rows: 4, oninput: typed, ...more }, write(value ?? []));
    }
    const properties = { placeholder: field.default, oninput: ({ target }) => this.set(path, textOf(target)), ...more };
    return (field.kind === "number" ? numeric : input)(path, value, properties);
  }

  #set(field, path) {
    const chosen = () => valueAt(this.request(), path) ?? [];
    return field.choices.map(([value, label]) => {
      const others = () => chosen().filter((own) => own !== value);
      const oninput = ({ target }) => this.set(path, target.checked ? [...others(), value] : others());
      const box = h("input", { type: "checkbox", name: path, checked: chosen().includes(value), oninput });
      return h("label", { class: "check" }, box, label);
    });
  }

  /** Rows that can be added and removed. `rowOf` builds one from its path. */
  list(field, path, rowOf, adding = t("add")) {
    const node = h("div", { class: "list" });
    const items = () => valueAt(this.request(), path) ?? [];
    let shown = ROWS_AT_ONCE;
    const remove = (at) => {
      this.unfinished = null;
      this.set(path, items().toSpliced(at, 1), { isNew: true });
      draw();
    };
    const add = () => {
      [this.unfinished, shown] = [`${path}[${items().length}]`, Infinity];
      this.set(path, [...items(), {}]);
      draw();
      node.querySelector(":scope > .item:last-of-type [name]").focus();
    };
    const item = (_, at) => {
      const own = `${path}[${at}]`;
      const left = ({ currentTarget, relatedTarget }) => {
        if (this.unfinished !== own || currentTarget.contains(relatedTarget)) return;
        this.unfinished = null;
        this.onEdit(own);
      };
      const cross = button("×", () => remove(at), { class: "small remove", "aria-label": `${t("remove")} ${at + 1}` });
      const label = `${field.label} ${at + 1}`;
      return h("fieldset", { class: "item", "aria-label": label, tabindex: -1, onfocusout: left }, rowOf(own), cross);
    };
    const all = () => {
      shown = Infinity;
      draw();
    };
    const draw = () => {
      const rest = items().length > shown && button(t("show_all", { count: items().length }), all, { class: "small" });
      fill(node, items().slice(0, shown).map(item), row(rest, button(adding, add, { class: "small" })));
    };
    draw();
    return node;
  }
}
