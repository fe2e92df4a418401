// Fields named by their path in a request, so that the server's errors find them.

import { button, fill, h } from "./dom.js";
import { t } from "./words.js";

export const input = (name, value, more) => h("input", { name, value: value ?? "", autocomplete: "off", ...more });

export const numeric = (name, value, more) => input(name, value, { inputmode: "decimal", ...more });

export function select(name, options, value, more) {
  const choices = options.map(([key, label]) =>
    h("option", { value: key, selected: String(key) === String(value ?? "") }, label ?? key),
  );
  return h("select", { name, ...more }, choices);
}

export const field = (label, control, more) => h("label", more, h("span", {}, label), control);

export const checkbox = (label, name) => h("label", { class: "check" }, h("input", { type: "checkbox", name }), label);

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

/** Numbers go as they were typed: the server reads "0,85", and asks about "1,200". */
export function valuesOf(root) {
  const values = {};
  for (const control of root.querySelectorAll("[name]")) {
    const typed = control.type === "checkbox" ? control.checked : textOf(control);
    const value = typed && "list" in control.dataset ? typed.split(/\s*,\s*/) : typed;
    const [outer, inner] = control.name.split(".");
    if (value) values[outer] = inner ? { ...values[outer], [inner]: value } : value;
  }
  return values;
}

let errors = 0;

/** Runs work for a part of the page. Only the latest run may show anything, and a refusal goes to its field. */
export class Task {
  #latest = 0;
  message = h("div", { role: "alert" });

  constructor(root, onRefusal = () => {}) {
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
      if (!isLatest()) return;
      this.#clear();
      this.#show(error);
      this.onRefusal(error);
    }
  }

  #clear() {
    fill(this.message);
    for (const note of this.root.querySelectorAll(".at-field")) note.remove();
    for (const control of this.root.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  }

  #show(error) {
    const isPlain = (one) => [one.spec, one.given].every((value) => typeof value !== "object" || value === null);
    const told = (one) => [one.field, t("spec.bent", { spec: one.spec ?? "—", given: one.given ?? "—" })];
    const bent = error.deviations?.filter(isPlain).map(told);
    const refused = [error.field, error.text ?? error.message];
    const unplaced = (bent ?? [refused]).filter(([path, text]) => !this.#mark(path, text));
    const lines = [bent && t("spec.refused"), ...unplaced.map(([, text]) => text)].filter(Boolean);
    fill(
      this.message,
      lines.map((text) => h("p", { class: "error" }, text)),
    );
  }

  #mark(path, text) {
    const controls = [...this.root.querySelectorAll("[name]")].filter((control) => control.checkVisibility());
    const pathOf = (control) => control.dataset.path ?? control.name;
    const control =
      controls.find((each) => pathOf(each) === path) ?? controls.find((each) => pathOf(each).startsWith(`${path}.`));
    if (!control) return false;
    const note = h("p", { class: "error at-field", role: "alert", id: `error-${++errors}` }, text);
    control.ariaInvalid = "true";
    control.setAttribute("aria-describedby", note.id);
    (control.closest(".scroll") ?? control.closest("label") ?? control).after(note);
    return true;
  }
}

/** A place to drop a file or pick one. `questions` are shown when the server asks about the file. */
export function dropZone(label, accept, onFile, questions = []) {
  let last;
  const take = (file) => {
    if (!file) return;
    last = file;
    fill(name, file.name);
    answers.reset();
    answers.hidden = true;
    onFile(file, {});
  };
  const name = h("span", { class: "quiet" });
  const picker = h("input", { type: "file", accept, class: "unseen" });
  picker.addEventListener("change", () => {
    take(picker.files[0]);
    picker.value = "";
  });
  const again = () => onFile(last, valuesOf(answers));
  const answers = form(again, { class: "fields", hidden: true }, questions, button(t("file.again"), again));
  const zone = h("label", { class: "drop" }, picker, label, name);
  for (const type of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
  const node = h("div", {}, zone, answers);
  node.ask = (error) => {
    if (error.code !== "needs_input" || !last || !questions.length) return;
    const controlOf = (question) => question.querySelector("[name]");
    const asked = questions.filter((question) => `${error.field} ${error.message}`.includes(controlOf(question).name));
    for (const question of questions)
      question.hidden = asked.length > 0 && !asked.includes(question) && !controlOf(question).value;
    answers.hidden = false;
  };
  node.forget = () => {
    last = null;
    fill(name);
    answers.hidden = true;
  };
  return node;
}
