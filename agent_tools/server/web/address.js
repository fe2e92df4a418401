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

/** For an address that names only the view: this tab's last state of it, or else any tab's. */
const STORES = [sessionStorage, localStorage];

export class Address {
  #saves = 0;

  constructor(view) {
    this.view = view;
  }

  /** Null if there is none yet. It throws for an address that was cut short. */
  async read() {
    const text = location.hash.split("/")[1];
    if (history.state) return JSON.parse(history.state);
    if (text) return unpacked(text);
    return JSON.parse(STORES.map((store) => store.getItem(`view.${this.view}`)).find(Boolean) ?? null);
  }

  /** With `isNew`, the browser's Back leads to the state before. */
  async save(state, { isNew = false } = {}) {
    const own = ++this.#saves;
    const json = JSON.stringify(state);
    for (const store of STORES) {
      try {
        store.setItem(`view.${this.view}`, json);
      } catch {
        store.removeItem(`view.${this.view}`); // Too large for the browser's store. The address still has it.
      }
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
