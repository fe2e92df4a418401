// The page's frame. A view is built when it is first opened, and keeps its state.

import { building } from "./building.js";
import { chat } from "./chat.js";
import { chess } from "./chess.js";
import { fill, h } from "./dom.js";
import { select } from "./forms.js";
import { guard } from "./guard.js";
import { substation } from "./substation.js";
import { LANGS, chooseLang, lang, t } from "./words.js";

const views = Object.entries({ chess, building, substation, chat, guard }).map(([name, build]) => ({
  name,
  build,
  link: h("a", { href: `#${name}` }, t(`view.${name}`)),
  section: h("section", { "data-view": name, "aria-label": t(`view.${name}`) }),
}));

function open() {
  const chosen = views.find(({ name }) => `#${name}` === location.hash) ?? views[0];
  for (const view of views) {
    view.section.hidden = view !== chosen;
    view.link.ariaCurrent = view === chosen ? "page" : null;
  }
  document.title = `${t(`view.${chosen.name}`)} · calcgate`;
  if (!chosen.section.firstChild) chosen.build(chosen.section);
}

const languages = select("lang", Object.entries(LANGS), lang, {
  "aria-label": t("language"),
  onchange: ({ target }) => chooseLang(target.value),
});
document.documentElement.lang = lang;
fill(
  document.body,
  h(
    "header",
    {},
    h("h1", {}, h("img", { src: "web/icon.svg", alt: "" }), "calcgate"),
    h(
      "nav",
      {},
      views.map(({ link }) => link),
    ),
    languages,
  ),
  h(
    "main",
    {},
    views.map(({ section }) => section),
  ),
  h("footer", { class: "quiet" }, t("footer")),
);
// A file that misses its drop zone must not take the page away.
for (const type of ["dragover", "drop"])
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("hashchange", open);
open();
