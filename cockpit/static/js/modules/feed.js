import { h } from "../dom.js";
import { time } from "../format.js";
import { hasEnded, set, state } from "../state.js";
import { act, loadFeed } from "../sync.js";
import { draft, empty, long, submitting } from "../widgets.js";

function toneOf({ kind, text }) {
  if (kind === "gate") return text.startsWith("passes") ? "good" : "bad";
  if (kind === "lane" && text.startsWith("stops")) return "bad";
  return { trouble: "wait", tell: "busy", tool: "idle" }[kind] ?? "still";
}

const row = (event) =>
  h(
    ".event",
    { key: event.id, class: toneOf(event) },
    h("time", time(event.at)),
    h("div", h("b", event.source, " "), long(`event/${event.id}`, event.text, { lines: 2, characters: 110 })),
  );

async function tell({ text }) {
  if (await act("tell", { text }, "Each lane gets this before its next step.")) set({ drafts: { ...state.drafts, tell: "" } });
}

export const feed = {
  title: "Feed",
  filters: { lane: "Lanes", gate: "Gates", tool: "Tools", trouble: "Trouble", tell: "Guidance", run: "Run" },
  changed: () => loadFeed(),
  note: () => "newest first",
  view(board, { words, filter }) {
    const { events, more } = state.feed;
    return [
      h(".events", events.map(row), !events.length && empty(words || filter ? "No event matches." : "Nothing has happened yet.")),
      more && h("button.link.older", { onclick: () => loadFeed(true) }, "Show older"),
      !hasEnded(board) &&
        h(
          "form.tell",
          submitting(tell),
          h("input", { name: "text", required: true, autocomplete: "off", "aria-label": "Guidance", placeholder: "Tell the lanes something", ...draft("tell") }),
          h("button", { disabled: Boolean(state.busy) }, "Tell"),
        ),
    ];
  },
};
