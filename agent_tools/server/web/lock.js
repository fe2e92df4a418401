// A request locked as the customer's spec: what is locked, what differs from it, and how it was amended.

import { Refusal } from "./api.js";
import { badge, button, fill, folded, h, row, table } from "./dom.js";
import {
  changeInWords,
  changesBetween,
  labelOf,
  leavesOf,
  valueAt,
  valueInWords,
  withoutDefaults,
} from "./requests.js";
import { moment, t } from "./words.js";

const MOST_LISTED = 300;

const inAnyRow = (path) => path.replace(/\[\d+\]/g, "[]");

/** It keeps `state.spec`: the locked `values`, and the `history` of their amendments. */
export class Lock {
  node = h("div", { class: "lock" });
  #registered = new Map();

  /** `onChange` is called once the spec or the request has been changed here. */
  constructor(client, form, state, onChange) {
    Object.assign(this, { client, form, state, onChange });
  }

  /** The id to hold calls to. A spec's id comes from its values, so any address can have it again. */
  async #id() {
    const { values } = this.state.spec;
    const text = JSON.stringify(values);
    if (!this.#registered.has(text))
      this.#registered.set(text, (await this.client.post("/v1/specs", { tool: this.form.name, values })).id);
    return this.#registered.get(text);
  }

  /** The request's result. The server fills cleared fields from the spec, so here they count as differences. */
  async call() {
    const { client, form, state } = this;
    if (!state.spec) return client.call(form.name, state.request);
    const locked = leavesOf(state.spec.values);
    const envelope = await client.call(form.name, state.request, await this.#id()).catch((error) => {
      error.deviations?.push(...this.#cleared(locked.filter(([path]) => !path.includes("["))));
      throw error;
    });
    const paths = new Set(locked.map(([path]) => inAnyRow(path)));
    const used = leavesOf(withoutDefaults(form, envelope.request)).filter(([path]) => paths.has(inAnyRow(path)));
    const deviations = this.#cleared(used);
    if (deviations.length) throw new Refusal({ text: t("spec.refused"), deviations });
    return envelope;
  }

  #cleared(leaves) {
    const gone = leaves.filter(([path]) => valueAt(this.state.request, path) == null);
    return gone.map(([field, spec]) => ({ field, spec, given: null }));
  }

  /** What the page or a fix has chosen is left open. Only the person's own values are the customer's. */
  #own() {
    const { request, chosen = [] } = this.state;
    return structuredClone(Object.fromEntries(Object.entries(request).filter(([name]) => !chosen.includes(name))));
  }

  amend() {
    const { spec } = this.state;
    const values = this.#own();
    const changes = spec ? changesBetween(spec.values, values) : [];
    const history = changes.length ? [...spec.history, { at: new Date().toISOString(), changes }] : spec?.history;
    this.state.spec = { values, history: history ?? [] };
    this.onChange();
  }

  #restore(deviations) {
    for (const name of new Set(deviations.map(({ field }) => field.match(/^\w+/)[0]))) {
      if (name in this.state.spec.values) this.state.request[name] = structuredClone(this.state.spec.values[name]);
      else delete this.state.request[name];
    }
    this.onChange();
  }

  #unlock() {
    delete this.state.spec;
    this.onChange();
  }

  show({ deviations = [], hasResult = false } = {}) {
    const { form, state } = this;
    if (!state.spec) return fill(this.node, hasResult && row(button(t("spec.lock"), () => this.amend())));
    const { values, history } = state.spec;
    const name = (path) => labelOf(form, path, state.request, values);
    const locked = () =>
      leavesOf(values)
        .slice(0, MOST_LISTED)
        .map(([path, own]) => [name(path), valueInWords(form, path, own)]);
    const amendment = ({ at, changes }) =>
      h(
        "li",
        {},
        h("span", { class: "quiet" }, moment(at)),
        changes.map((own) => h("div", {}, changeInWords(form, own, values))),
      );
    const differences = deviations.map(({ field, spec, given }) => [
      name(field),
      ...[spec, given].map((own) => valueInWords(form, field, own)),
    ]);
    fill(
      this.node,
      differences.length > 0 && [
        h("p", { class: "error", role: "alert" }, t("spec.refused")),
        table([t("spec.field"), t("spec.in_spec"), t("spec.in_form")], differences, { class: "differences" }),
        row(
          button(t("spec.restore"), () => this.#restore(deviations), { class: "primary" }),
          button(t("spec.amend"), () => this.amend()),
        ),
      ],
      row(
        badge(t("spec.locked"), "INFO"),
        button(t("spec.unlock"), () => this.#unlock(), { class: "small" }),
      ),
      folded(t("spec.what"), () => table([t("spec.field"), t("spec.in_spec")], locked())),
      history.length > 0 &&
        folded(t("spec.history", { count: history.length }), () => h("ol", {}, history.map(amendment))),
    );
  }
}
