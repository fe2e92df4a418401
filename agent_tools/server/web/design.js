// What the engineering views share: one request as their state, with its file, its spec and its result.

import { Client } from "./api.js";
import { button, card, debounced, fill, h, row } from "./dom.js";
import { earlierResults } from "./earlier.js";
import { Editor } from "./editor.js";
import { Task, dropZone } from "./forms.js";
import { Lock } from "./lock.js";
import { questionOf } from "./question.js";
import { changeInWords, changesBetween, withoutDefaults } from "./requests.js";
import { Report, source } from "./results.js";
import { t } from "./words.js";

const MOST_NAMED_CHANGES = 3;

/**
 * The state has:
 * - `request`, which the form shows and edits;
 * - `example`, the names of its fields that are still the example's, and that give way to a file;
 * - `chosen`, the names of those that the example or a fix has chosen, and that a lock leaves open;
 * - `file`: its `id`, `name` and `options`, and the earlier file's fields that it `replaces`; once it has been read,
 *   the fields that it was read `with` and that it `gave`;
 * - `spec`, as `Lock` keeps it.
 */
export class Design {
  client = new Client();
  #fields = h("div");
  #file = h("div");
  #shownFile;
  #later = debounced(() => this.#calculate());

  /**
   * `view` has a `title`, `fields(editor)` for the form, and the names of its `pictures`. It may have a `drop` zone,
   * `extras(envelope)`, `onResult(envelope, isLatest)`, and `check(isLatest)`, which may refuse the request unsent.
   * If it `isOfADrawing`, a fix is made there, and not on the page.
   */
  constructor(root, form, state, address, view) {
    Object.assign(this, { form, state, address, view });
    this.editor = new Editor(
      form,
      () => state.request,
      (path, saving) => this.#edited(path, saving),
    );
    this.report = new Report(this.client, view.pictures);
    this.lock = new Lock(this.client, form, state, () => this.refresh({ isNew: true }));
    this.task = new Task(root, (error) => this.#refused(error));
    const file = view.drop && [dropZone(view.drop.label, view.drop.accept, (own) => this.#take(own)), this.#file];
    const brief = card(view.title, file, this.#fields);
    const outcome = card(null, this.report.verdict, this.task.message, this.report.actions, this.lock.node);
    const list = card(
      null,
      earlierResults(this.client, form.name, (id) => this.#open(id)),
    );
    const parts = { brief, outcome, drawing: this.report.drawing, checks: this.report.checks, list };
    for (const [name, part] of Object.entries(parts)) part.classList.add(`part-${name}`);
    const side = h("div", { class: "side" }, outcome, this.report.checks, list);
    const work = h("div", { class: "work" }, brief, this.report.drawing);
    fill(root, h("div", { class: `design ${form.name}` }, work, side), this.report.bar, this.client.footer);
  }

  /** After a change that did not come through a control. */
  refresh(saving) {
    fill(this.#fields, this.view.fields(this.editor));
    this.address.save(this.state, saving);
    return this.#calculate();
  }

  /** Lays fields over the request. A null takes one out. */
  change(fields) {
    Object.assign(this.state.request, fields);
    this.state.request = withoutDefaults(this.form, this.state.request);
    Object.keys(fields).forEach((name) => this.#disown(name));
    return this.refresh({ isNew: true });
  }

  /** From now on the field is the person's own. */
  #disown(name) {
    const { state } = this;
    const { file = {} } = state;
    const others = (names) => names?.filter((own) => own !== name);
    Object.assign(state, { example: others(state.example), chosen: others(state.chosen) });
    Object.assign(file, { gave: others(file.gave), replaces: others(file.replaces), isEdited: Boolean(file.gave) });
  }

  #edited(path, saving) {
    this.#disown(path.match(/^\w+/)[0]);
    this.task.cancel();
    this.report.isStale = true;
    this.address.save(this.state, saving);
    this.#later();
  }

  #take(file) {
    this.task.run(async () => {
      const { state } = this;
      const id = await this.client.upload(file);
      state.file = { id, name: file.name, options: {}, replaces: state.file?.gave ?? state.file?.replaces };
      this.refresh({ isNew: true });
    });
  }

  /** The request less what gives way to a new file. The form keeps all of it until that file has been read. */
  #besideFile() {
    const { request, example = [], chosen = [], file, spec } = this.state;
    const unlocked = [...example, ...chosen].filter((name) => !(name in (spec?.values ?? {})));
    const replaced = [...unlocked, ...(file.replaces ?? []), ...this.view.drop.gives];
    return Object.fromEntries(Object.entries(request).filter(([name]) => !replaced.includes(name)));
  }

  #forgetFile() {
    delete this.state.file;
    this.refresh({ isNew: true });
  }

  /** All that the file states goes into the request. Gives the result of the file as it is. */
  async #read(isLatest) {
    const { state } = this;
    const { file } = state;
    const call = (fields) => this.client.call(this.form.name, { ...fields, file: file.id, file_options: file.options });
    // A file that was read is only looked at again, and a colleague's key may not have it.
    if (file.gave) return call(file.with).catch(() => null);
    const own = this.#besideFile();
    const envelope = await call(own);
    if (!isLatest()) return null;
    const request = withoutDefaults(this.form, envelope.request);
    Object.assign(file, { with: own, gave: Object.keys(request).filter((name) => !(name in own)) });
    Object.assign(state, { request, example: [], chosen: [] });
    fill(this.#fields, this.view.fields(this.editor));
    this.address.save(state);
    return envelope;
  }

  #showFile(...content) {
    const { file } = this.state;
    const forget = () => button("×", () => this.#forgetFile(), { class: "small", "aria-label": t("file.forget") });
    fill(this.#file, file && [row(h("strong", {}, file.name), forget()), content]);
  }

  #calculate() {
    return this.task.run(async (isLatest) => {
      const { state } = this;
      this.report.isStale = true;
      if (!state.file) this.#showFile();
      if (this.view.isOfADrawing && !state.file && !state.request.rooms) {
        this.lock.show();
        return this.report.withdraw(t("audit.invite"));
      }
      const isShown = state.file && state.file === this.#shownFile;
      const read = state.file && !(isShown && state.file.isEdited) && (await this.#read(isLatest));
      if (!isLatest()) return;
      if (state.file && !isShown) this.#showFile(read && source(read));
      this.#shownFile = state.file;
      await this.view.check?.(isLatest);
      const isAsRead = read && !state.file.isEdited && !state.spec;
      const envelope = isAsRead ? read : await this.lock.call();
      if (!isLatest()) return;
      this.lock.show({ hasResult: true });
      this.view.onResult?.(envelope, isLatest);
      const edited = state.file?.isEdited && h("p", { class: "edited" }, t("file.edited", { name: state.file.name }));
      await this.report.show(envelope, isLatest, edited, this.view.extras?.(envelope), this.#fix(envelope.result));
    });
  }

  #fix({ fix, fix_amends: amends = [] }) {
    if (!fix || this.view.isOfADrawing) return null;
    const { state, form } = this;
    const [before, after] = [state.request, { ...state.request, ...fix }].map((own) => withoutDefaults(form, own));
    const changes = changesBetween(before, after).map((own) => changeInWords(form, own, after));
    const named = [...changes.slice(0, MOST_NAMED_CHANGES), ...(changes.length > MOST_NAMED_CHANGES ? ["…"] : [])];
    const apply = () => {
      const isOpen = (name) =>
        !(name in (state.spec?.values ?? {})) && (!(name in before) || state.chosen?.includes(name));
      const chosen = Object.keys(fix).filter(isOpen);
      Object.keys(fix).forEach((name) => this.#disown(name));
      Object.assign(state, { request: after, chosen: [...(state.chosen ?? []), ...chosen] });
      if (amends.length) this.lock.amend();
      else this.refresh({ isNew: true });
    };
    return row(
      button(t(amends.length ? "spec.amend_and_fix" : "fix", { changes: named.join("; ") }), apply, {
        class: "primary",
      }),
    );
  }

  #refused(error) {
    const { file } = this.state;
    const { unfinished } = this.editor;
    if (unfinished && (error.field?.startsWith(unfinished) || error.deviations)) {
      this.report.withdraw(t("unfinished"));
      this.lock.show();
      return true;
    }
    const isQuestion = this.form.options && file && !file.gave && (error.field ?? "file").startsWith("file");
    this.report.withdraw(t("no_result"), isQuestion ? t("file.asks") : error.text);
    if (file && !file.gave) {
      this.#shownFile = null;
      const question = isQuestion && questionOf(this.form.options, file.options, error, () => this.refresh());
      if (question) question.oninput = () => this.address.save(this.state);
      this.#showFile(question);
    }
    this.lock.show(error);
    for (const { field } of error.deviations ?? []) if (!/\]$/.test(field)) this.task.mark(field, t("spec.differs"));
    return Boolean(isQuestion || error.deviations);
  }

  #open(id) {
    this.task.run(async () => {
      const envelope = await this.client.get(`/v1/results/${id}`);
      const spec = envelope.spec && (await this.client.get(`/v1/specs/${envelope.spec}`));
      const request = withoutDefaults(this.form, envelope.request);
      for (const name of Object.keys(this.state)) delete this.state[name];
      if (spec) this.state.spec = { values: spec.values, history: [] };
      this.state.request = { ...request, ...structuredClone(spec?.values) };
      this.refresh({ isNew: true });
    });
  }
}
