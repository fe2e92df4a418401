// The rows of a substation's loads: the usual fields side by side, and all the others folded under them.

import { h } from "./dom.js";
import { field, numeric, select, textOf } from "./forms.js";
import { fieldOf, setAt, valueAt } from "./requests.js";
import { t } from "./words.js";

const SIZES = { current_a: "A", power_kw: "kW", power_kva: "kVA" };
const SHOWN = ["name", "count", ...Object.keys(SIZES), "cos_phi", "role", "length_m"];

/** One figure with a choice of unit stands for three fields of the request. */
function sizeCells(editor, path) {
  let unit = Object.keys(SIZES).find((name) => valueAt(editor.request(), path)[name] != null) ?? "current_a";
  const size = numeric(`${path}.${unit}`, valueAt(editor.request(), path)[unit], {
    oninput: () => editor.set(size.name, textOf(size)),
  });
  const changeUnit = ({ target }) => {
    setAt(editor.request(), size.name, null);
    unit = target.value;
    size.name = `${path}.${unit}`;
    editor.set(size.name, textOf(size));
  };
  const units = Object.entries(SIZES).map(([name, symbol]) => [name, t(`unit.${symbol}`)]);
  return [field(t("loads.size"), size), field(t("loads.unit"), select(null, units, unit, { oninput: changeUnit }))];
}

export function loadsOf(editor) {
  const loads = fieldOf(editor.form, "loads");
  const rowOf = (path) => {
    const cell = (name) => editor.part(fieldOf(loads, name), `${path}.${name}`);
    const start = fieldOf(fieldOf(loads, "motor"), "start");
    const motor = field(t("loads.motor"), editor.control({ ...start, default: undefined }, `${path}.motor.start`));
    const cells = [
      cell("name"),
      cell("count"),
      sizeCells(editor, path),
      ["cos_phi", "length_m", "role"].map(cell),
      motor,
    ];
    return [h("div", { class: "cells" }, cells), editor.others(t("more"), SHOWN, loads, path)];
  };
  return editor.list(loads, "loads", rowOf, t("loads.add"));
}
