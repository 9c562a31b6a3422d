// Parts that many sections share.

import { h } from "./dom.js";
import { icon, tone } from "./icons.js";
import { adjust, controls, say, set, state } from "./state.js";

export const empty = (text) => h("p.empty", text);
export const badge = (text, kind = tone(text)) => h("span.badge", { class: kind }, text);
export const meter = (share, props = {}) => h(".meter", props, h("i", { "--share": Math.min(1, share || 0) }));

export const iconButton = (name, label, onclick, props = {}) =>
  h("button.plain", { type: "button", "aria-label": label, title: label, onclick, ...props }, icon(name));

export const copyButton = (text, label = "Copy") =>
  iconButton("copy", label, () =>
    navigator.clipboard.writeText(text).then(
      () => say("Copied."),
      () => say("The browser did not allow copying.", true),
    ),
  );

/** Text that is cut to a few lines until it is expanded. It is copied whole. */
export function long(key, text, { lines = 4, characters = 320, mono = false } = {}) {
  const cut = text.slice(0, characters).split("\n").slice(0, lines).join("\n");
  const isLong = cut.length < text.trimEnd().length;
  const open = Boolean(state.expanded[key]);
  const toggle = () => set({ expanded: { ...state.expanded, [key]: !open } });
  return h(
    ".long",
    { key, class: mono && "mono" },
    h("span.words", isLong && !open ? `${cut.replace(/[\s.]+$/, "")}… ` : `${text.trimEnd()} `),
    isLong && h("button.link", { type: "button", "aria-expanded": open, onclick: toggle }, open ? "Less" : "More"),
    (open || mono) && copyButton(text),
  );
}

/** What a command printed or a lane said, in a box of its own. */
export const output = (key, text) => long(key, text, { lines: 6, characters: 700, mono: true });

const choice = (label, options, value, take) =>
  h(
    "select",
    { "aria-label": label, onchange: (event) => take(event.target.value) },
    Object.entries(options).map(([key, text]) => h("option", { value: key, selected: key === value }, text)),
  );

/** A section's search field, with its filter and its sorting where it has them. */
export function finder(name, { title, filters, sorts, changed }) {
  const { words, filter, sort } = controls(name);
  const change = (changes) => {
    adjust(name, changes);
    changed?.();
  };
  return h(
    ".finder",
    h("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": `Search ${title}`,
      value: words,
      oninput: (event) => change({ words: event.target.value }),
    }),
    filters && choice(`Filter ${title}`, { "": "All", ...filters }, filter, (value) => change({ filter: value })),
    sorts && choice(`Sort ${title}`, sorts, sort, (value) => change({ sort: value })),
  );
}

/** One page of the items, and the pager if there are more. */
export function paged(name, items, size) {
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(controls(name).page, last);
  const shown = items.slice(page * size, (page + 1) * size);
  const pager = h(
    ".pager",
    h("span", `${page * size + 1}–${page * size + shown.length} of ${items.length}`),
    iconButton("previous", "Previous page", () => adjust(name, { page: page - 1 }), { disabled: page === 0 }),
    iconButton("next", "Next page", () => adjust(name, { page: page + 1 }), { disabled: page === last }),
  );
  return [shown, last > 0 && pager];
}

export const tabs = (names, current, take) =>
  h(
    ".tabs",
    names.map((name) => h("button", { type: "button", "aria-pressed": name === current, onclick: () => take(name) }, name)),
  );

export const facts = (rows) =>
  h(
    "dl.facts",
    Object.entries(rows).map(([name, value]) => value && [h("dt", name), h("dd", value)]),
  );

/** The props of a field whose text outlives redrawing and moving. */
export const draft = (name, initial = "") => ({
  value: state.drafts[name] ?? initial,
  oninput: (event) => set({ drafts: { ...state.drafts, [name]: event.target.value } }),
});

export const submitting = (send) => ({
  onsubmit: (event) => {
    event.preventDefault();
    send(Object.fromEntries(new FormData(event.target)));
  },
});

export const focused = { mounted: (element) => element.focus() };

/** A modal dialog. The browser keeps the focus inside it, and closes it on Escape. */
export function dialog(title, tools, ...body) {
  const close = (event) => event.currentTarget.closest("dialog").close();
  return h(
    "dialog",
    {
      "aria-label": title,
      class: state.dialog.size,
      mounted: (element) => element.showModal(),
      onclose: () => set({ dialog: null }),
    },
    h("header", h("h2", title), tools, iconButton("close", "Close", close)),
    h(".sheet", { tabindex: 0 }, body),
  );
}
