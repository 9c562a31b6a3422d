import { h } from "../dom.js";
import { matches, plural } from "../format.js";
import { avatar, tone } from "../icons.js";
import { layout, toggle } from "../layout.js";
import { adjust } from "../state.js";
import { empty } from "../widgets.js";

function members(board) {
  return [...new Set([...board.roster, ...board.lanes.map((lane) => lane.role)])].map((id) => {
    const lanes = board.lanes.filter((lane) => lane.role === id);
    const state = ["running", "interrupted", "failed", "cancelled", "done"].find((word) => lanes.some((lane) => lane.state === word)) ?? "idle";
    return { id, title: board.roles[id]?.title ?? id, state, running: lanes.filter((lane) => lane.state === "running") };
  });
}

function showLanes(role) {
  for (const list of ["hidden", "folded"]) if (layout[list].includes("lanes")) toggle(list, "lanes");
  adjust("lanes", { searching: true, words: role, filter: "" });
  queueMicrotask(() => document.querySelector('[data-module="lanes"]').scrollIntoView({ block: "nearest" }));
}

export const roster = {
  title: "Roster",
  filters: { running: "Running", done: "Done", failed: "Failed", idle: "Idle" },
  note: (board) => members(board).length,
  view(board, { words, filter }) {
    const found = members(board).filter(({ id, title, state }) => (!filter || state === filter) && matches(words, id, title));
    const row = ({ id, title, state, running }) =>
      h(
        "button.member",
        { key: id, title: `Show the lanes of ${id}`, onclick: () => showLanes(id) },
        avatar(id, board.roles[id]),
        h("span.name", title),
        h("span.quiet", running.length > 1 ? plural(running.length, "lane") : (running[0]?.stage ?? state)),
        h("i.light", { class: tone(state), role: "img", "aria-label": state }),
      );
    return found.length ? found.map(row) : empty("No role matches.");
  },
};
