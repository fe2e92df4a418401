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

/** What this tab shows. Packing takes a moment, so a reload may ask for an address that lacks the last change. */
const SHOWN = "shown";
let isReload = performance.getEntriesByType("navigation")[0].type === "reload";

function keep(store, key, json) {
  try {
    store.setItem(key, json);
  } catch {
    store.removeItem(key); // Too large for the browser's store. The address still has it.
  }
}

export class Address {
  #saves = 0;

  constructor(view) {
    this.view = view;
  }

  /** Null if there is none yet. It throws for an address that was cut short. */
  async read() {
    const shown = isReload && JSON.parse(sessionStorage.getItem(SHOWN));
    isReload = false;
    sessionStorage.removeItem(SHOWN);
    if (shown?.view === this.view) {
      this.save(shown.state);
      return shown.state;
    }
    const text = location.hash.split("/")[1];
    if (history.state) return JSON.parse(history.state);
    if (text) return unpacked(text);
    return JSON.parse(STORES.map((store) => store.getItem(`view.${this.view}`)).find(Boolean) ?? null);
  }

  /** With `isNew`, the browser's Back leads to the state before. */
  async save(state, { isNew = false } = {}) {
    const own = ++this.#saves;
    const json = JSON.stringify(state);
    keep(sessionStorage, SHOWN, JSON.stringify({ view: this.view, state }));
    for (const store of STORES) keep(store, `view.${this.view}`, json);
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
