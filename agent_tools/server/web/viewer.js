// A drawing that pans and zooms by mouse, touch and keyboard.

import { button, fill, h, row } from "./dom.js";
import { t } from "./words.js";

const MOST_ZOOM = 12;
const STEP = 1.4;
const SHEET_RATIO = 420 / 297;

export class Viewer {
  #zoom = 1;
  #image;
  #pointers = new Map();
  #sheets = row();
  #pane = h("div", { class: "pane", tabindex: 0, role: "group", "aria-label": t("viewer.help") });

  constructor() {
    const tools = [
      ["+", "in", STEP],
      ["−", "out", 1 / STEP],
      ["⤢", "fit", 0],
    ].map(([sign, name, factor]) =>
      button(sign, () => this.#scale(factor), { "aria-label": t(`viewer.${name}`), title: t(`viewer.${name}`) }),
    );
    this.node = h("div", { class: "viewer" }, this.#pane, h("div", { class: "zoom" }, tools), this.#sheets);
    const pane = this.#pane;
    pane.addEventListener("keydown", (event) => {
      const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 }[event.key];
      if (factor !== undefined && !event.ctrlKey && !event.metaKey) this.#scale(factor);
    });
    pane.addEventListener(
      "wheel",
      (event) => {
        if (this.#zoom === 1 && !event.ctrlKey) return;
        event.preventDefault();
        this.#scale(Math.exp(-event.deltaY / 400), event);
      },
      { passive: false },
    );
    pane.addEventListener("pointerdown", (event) => {
      pane.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
    });
    pane.addEventListener("pointermove", (event) => this.#drag(event));
    pane.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
  }

  show(image) {
    if (this.#image) URL.revokeObjectURL(this.#image.src);
    // The place is kept only for a like drawing.
    const isAlike = this.#image?.alt === image.alt && this.#image.naturalHeight === image.naturalHeight;
    const { scrollLeft = 0, scrollTop = 0 } = isAlike ? this.#pane : {};
    fill(this.#pane, (this.#image = image));
    this.#scale(isAlike ? 1 : 0);
    this.#pane.scrollTo(scrollLeft, scrollTop);
    // The sheets stand one below another in one picture.
    const count = Math.round((image.naturalHeight / image.naturalWidth) * SHEET_RATIO);
    const turnTo = (at) => {
      this.#scale(0);
      this.#pane.scrollTo(0, (this.#pane.scrollHeight * at) / count);
    };
    const tabs = Array.from({ length: count }, (_, at) =>
      button(`${t("sheet.sheet")} ${at + 1}`, () => turnTo(at), { class: "chip" }),
    );
    fill(this.#sheets, count > 1 && tabs);
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    const gap = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    if (other) this.#scale(gap(event) / gap(before), other);
    else this.#pane.scrollBy(before.clientX - event.clientX, before.clientY - event.clientY);
  }

  /** Keeps the point under `about`, or the middle, where it is. */
  #scale(factor, about) {
    if (!this.#image) return;
    const pane = this.#pane;
    const box = pane.getBoundingClientRect();
    const [x, y] = about ? [about.clientX - box.left, about.clientY - box.top] : [box.width / 2, box.height / 2];
    const zoom = Math.min(MOST_ZOOM, Math.max(1, this.#zoom * factor));
    const ratio = zoom / this.#zoom;
    const [left, top] = [(pane.scrollLeft + x) * ratio - x, (pane.scrollTop + y) * ratio - y];
    this.#zoom = zoom;
    this.#image.style.width = `${100 * zoom}%`;
    pane.classList.toggle("zoomed", zoom > 1);
    pane.scrollTo(left, top);
  }
}
