// The plot: its two sides, or its corners, which can be typed or clicked on a grid.

import { button, fill, folded, h, row, svg } from "./dom.js";
import { field } from "./forms.js";
import { fieldOf, setAt, valueAt } from "./requests.js";
import { t } from "./words.js";

const CORNERS = "plot.polygon_m";
const GRID_M = 10;
const LEAST_M = [80, 50];

export function plotOf(editor) {
  const plot = fieldOf(editor.form, "plot");
  const [grid, controls] = [svg("svg", { class: "plot", role: "img", "aria-label": t("plot.help") }), h("div")];
  const corners = () =>
    (valueAt(editor.request(), CORNERS) ?? [])
      .map((point) => point.map((own) => Number(`${own}`.replace(",", "."))))
      .filter((point) => point.length === 2 && point.every(Number.isFinite));

  function draw() {
    const span = (axis) => [0, LEAST_M[axis], ...corners().map((point) => point[axis])];
    const [left, bottom] = [0, 1].map((axis) => Math.floor(Math.min(...span(axis)) / GRID_M) * GRID_M - GRID_M / 2);
    const [right, top] = [0, 1].map((axis) => Math.max(...span(axis)) + GRID_M / 2);
    const steps = (from, to) =>
      Array.from({ length: Math.min(100, (to - from) / GRID_M) }, (_, at) => from + (at + 0.5) * GRID_M);
    const lines = [
      ...steps(left, right).map((x) => `M${x} ${-top}V${-bottom}`),
      ...steps(bottom, top).map((y) => `M${left} ${-y}H${right}`),
    ];
    grid.setAttribute("viewBox", [left, -top, right - left, top - bottom].join(" "));
    fill(
      grid,
      svg("path", { d: lines.join("") }),
      svg("polygon", {
        points: corners()
          .map(([x, y]) => `${x},${-y}`)
          .join(" "),
      }),
      corners().map(([x, y]) => svg("circle", { cx: x, cy: -y, r: (right - left) / 100 })),
    );
  }

  function showControls() {
    const typed = editor.control(fieldOf(plot, "polygon_m"), CORNERS, { placeholder: "0 0\n60 0\n60 30" });
    typed.addEventListener("input", draw);
    fill(controls, editor.fields(["length_m", "width_m"], plot, "plot"), field(t("plot.corners"), typed));
  }

  function put(points) {
    setAt(editor.request(), "plot", null);
    editor.unfinished = points.length < 3 ? "plot" : null;
    editor.set(CORNERS, points);
    showControls();
    draw();
  }

  grid.addEventListener("click", ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(grid.getScreenCTM().inverse());
    put([...corners(), [Math.round(x), Math.round(-y)]]);
  });
  showControls();
  draw();
  const actions = row(
    button(t("plot.undo"), () => put(corners().slice(0, -1)), { class: "small" }),
    button(t("plot.clear"), () => put([]), { class: "small" }),
  );
  const more = { "data-holds": "plot", open: "plot" in editor.request() };
  return folded(plot.label, () => [controls, h("p", { class: "quiet" }, t("plot.help")), grid, actions], more);
}
