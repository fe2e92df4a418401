// The editable table of loads. Fields that it has no column for, such as a breaker from a fix, stay with their row.

import { button, fill, h, row, table } from "./dom.js";
import { input, numeric, select, textOf } from "./forms.js";
import { t } from "./words.js";

const SIZES = { current_a: "A", power_kw: "kW", power_kva: "kVA" };
const COLUMNS = ["name", "count", "size", "unit", "cos_phi", "demand_factor", "length_m"];
const DEFAULTS = { phases: 3, laying: "air", role: "duty" };

/** Further fields as chips, each of which can be taken off. */
export const chips = (fields, onRemove) =>
  Object.entries(fields).map(([name, value]) =>
    button(`${name}: ${JSON.stringify(value)} ×`, () => onRemove(name), { class: "chip", title: t("remove") }),
  );

export class Loads {
  #rows = [];
  node = h("div");

  constructor(onChange) {
    this.onChange = onChange;
  }

  get value() {
    return this.#rows.map(({ size, unit, more, ...cells }) => {
      const typed = Object.entries({ ...cells, [unit]: size }).filter(([, value]) => String(value ?? "").trim());
      return { ...more, ...Object.fromEntries(typed) };
    });
  }

  set value(loads) {
    this.#rows = loads.map((load) => {
      const unit = Object.keys(SIZES).find((name) => load[name] != null) ?? "current_a";
      const { name, count, cos_phi, demand_factor, length_m, [unit]: size, ...rest } = load;
      const more = Object.fromEntries(
        Object.entries(rest).filter(([key, value]) => value != null && value !== DEFAULTS[key]),
      );
      return { name, count, size, unit, cos_phi, demand_factor, length_m, more };
    });
    this.#draw();
  }

  #edit(change) {
    change();
    this.#draw();
    this.onChange();
  }

  #cell(load, at, column) {
    const more = {
      "aria-label": `${t(`loads.${column}`)} ${at + 1}`,
      "data-path": `loads[${at}].${column === "size" ? load.unit : column}`,
      oninput: ({ target }) => {
        load[column] = textOf(target);
        target.closest("tr").querySelector("[name=size]").dataset.path = `loads[${at}].${load.unit}`;
        this.onChange();
      },
    };
    if (column === "unit")
      return select(
        column,
        Object.entries(SIZES).map(([name, unit]) => [name, t(`unit.${unit}`)]),
        load.unit,
        more,
      );
    if (column !== "name") return numeric(column, load[column], more);
    return [input(column, load.name, more), chips(load.more, (name) => this.#edit(() => delete load.more[name]))];
  }

  #draw() {
    const rows = this.#rows.map((load, at) => [
      ...COLUMNS.map((column) => this.#cell(load, at, column)),
      button("×", () => this.#edit(() => this.#rows.splice(at, 1)), {
        class: "small",
        "aria-label": `${t("remove")} ${at + 1}`,
      }),
    ]);
    const add = () => {
      this.#rows.push({ count: 1, unit: "current_a", more: {} });
      this.#draw();
      this.onChange(false);
      this.node.querySelector("tbody tr:last-child input").focus();
    };
    const headings = [...COLUMNS.map((column) => t(`loads.${column}`)), ""];
    fill(this.node, table(headings, rows, { class: "loads" }), row(button(t("loads.add"), add, { class: "small" })));
  }
}
