// A plan's rooms as a small drawing, in which a room can be chosen.

import { svg } from "./dom.js";

const MARGIN_MM = 600;

function boxOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return { left: Math.min(...xs), right: Math.max(...xs), bottom: Math.min(...ys), top: Math.max(...ys) };
}

function roomShape(room, onChoose) {
  const { left, right, bottom, top } = boxOf(room.polygon_mm);
  const choose = () => onChoose(room);
  const control = onChoose && {
    role: "button",
    tabindex: 0,
    "aria-label": `${room.id} ${room.name}`,
    onclick: choose,
    onkeydown: ({ key }) => ["Enter", " "].includes(key) && choose(),
  };
  return svg(
    "g",
    { class: `room ${room.kind}`, "data-room": room.id, ...control },
    svg("title", {}, `${room.id} ${room.name}`),
    svg("polygon", { points: room.polygon_mm.map(([x, y]) => `${x},${-y}`).join(" ") }),
    onChoose && svg("text", { x: (left + right) / 2, y: -(bottom + top) / 2 }, room.id),
  );
}

/** One drawing for each storey. With `widthMm`, drawings of different plans share a scale. */
export function storeysOf(plan, { onChoose, widthMm = 0 } = {}) {
  const { left, right, bottom, top } = boxOf(plan.rooms.flatMap((room) => room.polygon_mm));
  const size = [Math.max(widthMm, right - left), top - bottom].map((own) => own + 2 * MARGIN_MM);
  const viewBox = [left - MARGIN_MM, -top - MARGIN_MM, ...size].join(" ");
  const storeys = Map.groupBy(plan.rooms, (room) => room.storey ?? 1);
  return [...storeys.values()].map((rooms) =>
    svg(
      "svg",
      { class: "plan", viewBox },
      rooms.map((room) => roomShape(room, onChoose)),
    ),
  );
}

export function areaOf({ polygon_mm: corners }) {
  const twice = corners.reduce((sum, [x, y], at) => sum + x * corners.at(at - 1)[1] - y * corners.at(at - 1)[0], 0);
  return Math.round(Math.abs(twice) / 2e5) / 10;
}
