// Controls, and the showing of a refusal at the control that it is about.

import { fill, h } from "./dom.js";

export const input = (name, value, more) => h("input", { name, value: value ?? "", autocomplete: "off", ...more });

export const numeric = (name, value, more) => input(name, value, { inputmode: "decimal", ...more });

export function select(name, options, value, more) {
  const choices = options.map(([key, label]) =>
    h("option", { value: key, selected: String(key) === String(value ?? "") }, label ?? key),
  );
  return h("select", { name, ...more }, choices);
}

export const field = (label, control, more) => h("label", more, h("span", {}, label), control);

export function form(onsubmit, properties, ...children) {
  const submitted = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return h("form", { onsubmit: submitted, ...properties }, children, h("button", { hidden: true }));
}

/** "1 200" is how Russian and French write 1200. */
export const textOf = ({ value, inputMode }) =>
  (inputMode === "decimal" ? value.replace(/(?<=\d)\s(?=\d{3}\b)/g, "") : value).trim();

let errors = 0;

/** Runs work for a part of the page. Only the latest run may show anything, and a refusal goes to its field. */
export class Task {
  #latest = 0;
  message = h("div", { role: "alert" });

  /** `onRefusal` gives true for a refusal that it has shown by itself. */
  constructor(root, onRefusal = () => false) {
    Object.assign(this, { root, onRefusal });
  }

  cancel() {
    this.#latest += 1;
  }

  async run(work) {
    const own = ++this.#latest;
    const isLatest = () => own === this.#latest;
    try {
      await work(isLatest);
      if (isLatest()) this.#clear();
    } catch (error) {
      if (!error.text) throw error;
      if (!isLatest()) return;
      this.#clear();
      if (this.onRefusal(error) !== true && !this.mark(error.field, error.text))
        fill(this.message, h("p", { class: "error" }, error.text));
    }
  }

  #clear() {
    fill(this.message);
    for (const note of this.root.querySelectorAll(".at-field")) note.remove();
    for (const control of this.root.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  }

  /** False if the page has no such field. */
  mark(path, text) {
    const control = path && this.#control(path);
    if (!control) return false;
    const note = h("p", { class: "error at-field", role: "alert", id: `error-${++errors}` }, text);
    control.ariaInvalid = "true";
    control.setAttribute("aria-describedby", note.id);
    (control.closest(".cells") ?? control.closest("label") ?? control).after(note);
    return true;
  }

  /** The control of that path, of a part of it, or of the list that it is in. Folded parts are opened on the way. */
  #control(path) {
    const isWithin = (inner, outer) => inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);
    const find = () => {
      const controls = [...this.root.querySelectorAll("[name]")];
      const exact = controls.find(({ name }) => name === path || isWithin(path, name));
      return exact ?? controls.find(({ name }) => name.startsWith(`${path}.`));
    };
    const leadsThere = (part) =>
      !part.open && part.dataset.holds.split(" ").some((own) => own === path || isWithin(path, own));
    const nextPart = () => [...this.root.querySelectorAll("[data-holds]")].find(leadsThere);
    for (let part; (part = nextPart());) part.unfold();
    return find();
  }
}

/** A place to drop files or pick them. */
export function dropZone(label, accept, onFile, multiple = false) {
  const take = (files) => [...files].slice(0, multiple ? undefined : 1).forEach((file) => onFile(file));
  const picker = h("input", { type: "file", accept, multiple, class: "unseen" });
  picker.addEventListener("change", () => {
    take(picker.files);
    picker.value = "";
  });
  const zone = h("label", { class: "drop" }, picker, label);
  for (const type of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files);
    });
  }
  return zone;
}
