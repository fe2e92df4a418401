// A chess board. It knows no rules: the server judges every move.

import { button, fill, h, row, svg } from "./dom.js";
import { t } from "./words.js";

const FILES = "abcdefgh";

function piecesOf(fen) {
  const pieces = {};
  fen
    .split(" ")[0]
    .split("/")
    .forEach((rank, down) => {
      [...rank.replace(/\d/g, (count) => " ".repeat(count))].forEach((letter, across) => {
        if (letter !== " ") pieces[FILES[across] + (8 - down)] = (letter < "a" ? "w" : "b") + letter.toLowerCase();
      });
    });
  return pieces;
}

export class Board {
  #pieces = {};
  #arrows = [];
  #turn = "w";
  #from;
  #side;
  #isFlipped = false;
  #squares = Array.from({ length: 64 }, (_, at) => this.#square(at));
  #overlay = svg("svg", { viewBox: "0 0 8 8", "aria-hidden": "true" });
  #promotion = h("div");

  constructor(onMove) {
    this.onMove = onMove;
    this.node = h(
      "div",
      {},
      h("div", { class: "board", role: "group", "aria-label": t("chess.board") }, this.#squares, this.#overlay),
      this.#promotion,
    );
  }

  /** `arrows` are pairs of a move in UCI and a class. A change of `side` turns the board to it. */
  show(fen, arrows, side) {
    if (side !== this.#side) [this.#side, this.#isFlipped] = [side, side === "b"];
    [this.#pieces, this.#turn, this.#arrows, this.#from] = [piecesOf(fen), fen.split(" ")[1], arrows, null];
    fill(this.#promotion);
    this.#draw();
  }

  /** Other arrows on the same position. A piece that has been picked up stays so. */
  point(arrows) {
    this.#arrows = arrows;
    this.#drawArrows();
  }

  flip() {
    this.#isFlipped = !this.#isFlipped;
    this.#draw();
  }

  #name(at) {
    const place = this.#isFlipped ? 63 - at : at;
    return FILES[place % 8] + (8 - Math.floor(place / 8));
  }

  #square(at) {
    return h("button", {
      type: "button",
      class: (at + Math.floor(at / 8)) % 2 ? "dark" : "light",
      tabindex: at === 52 ? 0 : -1,
      onclick: () => this.#pick(this.#name(at)),
      ondragstart: () => (this.#from = this.#name(at)),
      ondragover: (event) => event.preventDefault(),
      ondrop: (event) => {
        event.preventDefault();
        this.#pick(this.#name(at));
      },
      onkeydown: (event) => {
        const next = this.#squares[at + { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 }[event.key]];
        if (!next) return;
        event.preventDefault();
        for (const square of this.#squares) square.tabIndex = square === next ? 0 : -1;
        next.focus();
      },
    });
  }

  #pick(square) {
    const from = this.#from;
    const isOwn = this.#pieces[square]?.[0] === this.#turn;
    const takesOwnRook = isOwn && this.#pieces[from]?.[1] === "k" && this.#pieces[square][1] === "r";
    this.#from = isOwn && square !== from && !takesOwnRook ? square : null;
    this.#draw();
    if (!from || (isOwn && !takesOwnRook)) return;
    if (this.#pieces[from][1] !== "p" || !"18".includes(square[1])) return this.onMove(from + square);
    const promote = (kind) => {
      this.#squares.find((node) => node.dataset.square === square).focus();
      this.onMove(from + square + kind);
    };
    fill(this.#promotion, row([..."qrbn"].map((kind) => button(t(`piece.${kind}`), () => promote(kind)))));
    this.#promotion.querySelector("button").focus();
  }

  #draw() {
    this.#squares.forEach((node, at) => {
      const name = this.#name(at);
      const piece = this.#pieces[name];
      node.dataset.square = name;
      node.ariaPressed = String(name === this.#from);
      node.ariaLabel = piece ? `${name}, ${t(`piece.${piece[1]}`)}, ${t(`piece.of_${piece[0]}`)}` : name;
      const marks = [
        at % 8 === 0 && h("i", { class: "rank" }, name[1]),
        at >= 56 && h("i", { class: "file" }, name[0]),
      ];
      fill(node, piece && h("img", { src: `web/${piece}.svg`, alt: "" }), marks);
    });
    this.#drawArrows();
  }

  #drawArrows() {
    fill(
      this.#overlay,
      this.#arrows.map(([uci, kind]) => this.#arrow(uci, kind)),
    );
  }

  #arrow(uci, kind) {
    const [[x, y], [endX, endY]] = [uci.slice(0, 2), uci.slice(2, 4)].map((name) => {
      const at = this.#squares.findIndex((node) => node.dataset.square === name);
      return [(at % 8) + 0.5, Math.floor(at / 8) + 0.5];
    });
    const length = Math.hypot(endX - x, endY - y) - 0.1;
    const neck = length - 0.4;
    return svg("path", {
      class: kind,
      d: `M0.2 -0.08H${neck}V-0.24L${length} 0L${neck} 0.24V0.08H0.2Z`,
      transform: `translate(${x} ${y}) rotate(${(Math.atan2(endY - y, endX - x) * 180) / Math.PI})`,
    });
  }
}
