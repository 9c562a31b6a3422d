// The page: its top bar, its keys, and the first drawing.

import { h, patch } from "./dom.js";
import { columns, MODULES } from "./frame.js";
import { head } from "./head.js";
import { icon } from "./icons.js";
import { arrange, layout, reset, toggle } from "./layout.js";
import { step } from "./modules/runs.js";
import { openNewRun } from "./newrun.js";
import { hasEnded, isWaiting, onChange, set, state } from "./state.js";
import { chooseRun, connect, togglePause } from "./sync.js";
import { iconButton } from "./widgets.js";

const LINKS = { connecting: "Connecting", live: "Live", lost: "Reconnecting", refused: "Open the new link", paused: "Updates paused" };
const KEYS = {
  n: () => openNewRun(),
  j: () => step(1),
  k: () => step(-1),
  p: togglePause,
  "/": () => document.querySelector('[data-module="runs"] input')?.focus(),
};
const dark = matchMedia("(prefers-color-scheme: dark)");
const theme = () => layout.theme || (dark.matches ? "dark" : "light");

function topBar(waiting) {
  const link = state.paused ? "paused" : state.link;
  const restore = (name) =>
    h("button.chip", { "aria-label": `Restore ${MODULES[name].title}`, onclick: () => toggle("hidden", name) }, icon("plus"), MODULES[name].title);
  return h(
    "header.top",
    h("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "" }),
    h("strong", "Code Factory"),
    waiting.length > 0 && h("a.badge.wait", { href: `#${waiting[0].run}` }, `${waiting.length} waiting`),
    h(".restore", layout.hidden.map(restore)),
    h("span.connection", { class: link, role: "status" }, h("span", LINKS[link])),
    iconButton(state.paused ? "play" : "pause", state.paused ? "Resume updates" : "Pause updates", togglePause),
    iconButton("reset", "Reset layout", reset),
    iconButton("theme", "Switch theme", () => arrange({ theme: theme() === "dark" ? "light" : "dark" })),
    h("button.primary", { onclick: KEYS.n, title: "New run (n)" }, icon("plus"), "New run"),
  );
}

function draw() {
  const waiting = (state.runs ?? []).filter(isWaiting);
  const { toast, dialog } = state;
  document.documentElement.dataset.theme = theme();
  document.title = `${waiting.length ? `(${waiting.length}) ` : ""}Code Factory`;
  const page = h(
    "div",
    topBar(waiting),
    columns(head()),
    dialog?.view(),
    h(".toasts", { "aria-live": "polite" }, toast && h(".toast", { class: toast.bad && "bad" }, toast.text)),
  );
  patch(document.getElementById("app"), page.children);
}

function follow() {
  chooseRun(location.hash.slice(1));
  for (const scroller of [window, document.querySelector('[data-column="1"]')]) scroller?.scrollTo(0, 0);
}

addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select, dialog");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("hashchange", follow);
document.addEventListener("visibilitychange", connect);
dark.addEventListener("change", () => set());
setInterval(() => {
  const now = Date.now() / 1000;
  const counting = state.board && !hasEnded(state.board);
  if (!state.paused && !document.hidden && (counting || now - state.now > 30)) set({ now });
}, 1000);
onChange(draw);
follow();
