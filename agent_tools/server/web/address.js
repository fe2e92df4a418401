// A view's state lives in the page's address, so that a reload keeps it and a colleague can open it.

const piped = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

async function packed(json) {
  const bytes = await piped(json, new CompressionStream("deflate-raw")).arrayBuffer();
  const text = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  return piped(bytes, new DecompressionStream("deflate-raw")).json();
}

export const viewInAddress = () => location.hash.slice(1).split("/")[0];

/** The browser keeps a copy of each view's last state, for an address that names only the view. */
export class Address {
  #saves = 0;

  constructor(view) {
    this.view = view;
  }

  /** Null if there is none yet. It throws for an address that was cut short. */
  async read() {
    const text = location.hash.split("/")[1];
    if (history.state) return JSON.parse(history.state);
    return text ? unpacked(text) : JSON.parse(localStorage.getItem(`view.${this.view}`));
  }

  /** With `isNew`, the browser's Back leads to the state before. */
  async save(state, { isNew = false } = {}) {
    const own = ++this.#saves;
    const json = JSON.stringify(state);
    try {
      localStorage.setItem(`view.${this.view}`, json);
    } catch {
      localStorage.removeItem(`view.${this.view}`); // Too large for the browser's store. The address still has it.
    }
    // Packing takes a moment, and a reload within it must lose nothing.
    history[isNew ? "pushState" : "replaceState"](json, "");
    const text = await packed(json);
    if (own === this.#saves) history.replaceState(json, "", `#${this.view}/${text}`);
  }

  /** A view that has been replaced saves nothing more. */
  close() {
    this.#saves += 1;
    this.save = () => {};
  }
}
