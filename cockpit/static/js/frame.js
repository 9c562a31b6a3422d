// The three columns, and the frame around each module.

import { h } from "./dom.js";
import { dragging, heightHandle, nudging, widthHandle } from "./gestures.js";
import { icon } from "./icons.js";
import { layout, shown, toggle } from "./layout.js";
import { artifacts } from "./modules/artifacts.js";
import { done } from "./modules/done.js";
import { evolution } from "./modules/evolution.js";
import { feed } from "./modules/feed.js";
import { lanes } from "./modules/lanes.js";
import { pipeline } from "./modules/pipeline.js";
import { roster } from "./modules/roster.js";
import { runs } from "./modules/runs.js";
import { spend } from "./modules/spend.js";
import { stage } from "./modules/stage.js";
import { timeline } from "./modules/timeline.js";
import { adjust, controls, state } from "./state.js";
import { finder, iconButton } from "./widgets.js";

/** A module is `{title, view(board, controls), note?(board), filters?, sorts?, changed?, global?}`. */
export const MODULES = { runs, roster, spend, pipeline, stage, timeline, lanes, evolution, feed, artifacts, done };

const pixels = (size) => size && `${size}px`;

/** A new home shows its welcome alone. */
function present(column) {
  const isNew = !state.run && !state.runs?.length && !state.lessons.lessons.length;
  return shown(column).filter((name) => (MODULES[name].global ? !isNew : state.run && !state.missing));
}

function frame(name) {
  const module = MODULES[name];
  const { title } = module;
  const mine = controls(name);
  const folded = layout.folded.includes(name);
  const searching = mine.searching || name === "runs";
  const ready = state.board || module.global;
  const search = () => {
    adjust(name, { searching: !searching, words: "", filter: "" });
    if (folded) toggle("folded", name);
    if (searching) module.changed?.();
    else queueMicrotask(() => document.querySelector(`[data-module="${name}"] .finder input`)?.focus());
  };
  const classes = { folded, sized: layout.heights[name], dragged: state.drag?.name === name, target: state.drag?.before === name };
  return h(
    "section.module",
    {
      key: name,
      "data-module": name,
      "aria-label": title,
      class: Object.keys(classes).filter((each) => classes[each]).join(" "),
      "--height": pixels(layout.heights[name]),
    },
    h(
      "header",
      dragging(name),
      h("button.plain.grip", { "aria-label": `Move ${title}`, title: "Drag, or press the arrow keys", ...nudging(name) }, icon("grip")),
      h("h2", title),
      h("span.note", ready && module.note?.(state.board)),
      iconButton("close", `Hide ${title}`, () => toggle("hidden", name), { class: "shy" }),
      name !== "runs" && iconButton("search", `Search and filter ${title}`, search, { "aria-pressed": searching }),
      iconButton("fold", `Fold ${title}`, () => toggle("folded", name), { "aria-expanded": !folded }),
    ),
    !folded && [
      searching && finder(name, module),
      h(".body", { key: module.global ? "" : state.run }, ready && module.view(state.board, mine)),
      h(".handle", { "aria-label": `Resize ${title}`, ...heightHandle(name) }),
    ],
  );
}

/** `head` stays at the top of the middle column, so that no layout can hide a decision. */
export function columns(head) {
  const column = (number) => {
    const atEnd = state.drag?.column === number && !state.drag.before;
    return h(".column", { "data-column": number, class: atEnd && "target" }, number === 1 && head, present(number).map(frame));
  };
  const gutter = (number, side) => h(".gutter", { "aria-label": `Resize the ${side} column`, ...widthHandle(number) });
  const isBare = (number) => !state.drag && !present(number).length;
  const width = (number) => (isBare(number) ? "0px" : pixels(layout.widths[number]));
  return h(
    "main",
    { class: state.drag && "dragging", "--left": width(0), "--right": width(2) },
    [column(0), gutter(0, "left"), column(1), gutter(2, "right"), column(2)],
  );
}
