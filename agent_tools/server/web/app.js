// The page's frame. Each change of address builds its view anew, from the state in that address.

import { Address, viewInAddress } from "./address.js";
import { audit } from "./audit.js";
import { building } from "./building.js";
import { chat } from "./chat.js";
import { chess } from "./chess.js";
import { button, fill, h } from "./dom.js";
import { select } from "./forms.js";
import { guard } from "./guard.js";
import { askForKey } from "./key.js";
import { substation } from "./substation.js";
import { LANGS, chooseLang, lang, t } from "./words.js";

const VIEWS = { chess, building, audit, substation, chat, guard };
const links = Object.keys(VIEWS).map((name) => h("a", { href: `#${name}` }, t(`view.${name}`)));
const main = h("main");
let address;

async function open() {
  const name = Object.hasOwn(VIEWS, viewInAddress()) ? viewInAddress() : "chess";
  if (name !== viewInAddress()) history.replaceState(null, "", `#${name}`);
  for (const link of links) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  document.title = `${t(`view.${name}`)} · calcgate`;
  address?.close();
  const own = (address = new Address(name));
  const section = h("section", { "data-view": name, "aria-label": t(`view.${name}`) });
  fill(main, section);
  try {
    await VIEWS[name](section, await own.read(), own);
  } catch (error) {
    const afresh = button(t("address.afresh"), () => VIEWS[name](section, null, own), { class: "primary" });
    fill(section, h("p", { class: "error", role: "alert" }, error.text ?? t("address.broken")), afresh);
  }
}

const languages = select("lang", Object.entries(LANGS), lang, {
  "aria-label": t("language"),
  onchange: ({ target }) => chooseLang(target.value),
});
const changeKey = async () => (await askForKey()) && open();
document.documentElement.lang = lang;
fill(
  document.body,
  h(
    "header",
    {},
    h("h1", {}, h("img", { src: "web/icon.svg", alt: "" }), "calcgate"),
    h("nav", {}, links),
    h("div", { class: "settings" }, button(t("key.button"), changeKey), languages),
  ),
  main,
  h("footer", { class: "quiet" }, t("footer")),
);
// A file that misses its drop zone must not take the page away.
for (const type of ["dragover", "drop"])
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("popstate", open);
open();
