// Moving and resizing modules, by pointer and by arrow keys.

import { arrange, layout, move, shown } from "./layout.js";
import { set, state } from "./state.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 24;
const clamp = (value, low, high) => Math.max(low, Math.min(high, Math.round(value)));

function track(start, moved, ended) {
  if (start.button) return;
  start.preventDefault();
  const tracking = new AbortController();
  const finish = (event) => {
    tracking.abort();
    ended?.(event.type === "pointerup");
  };
  addEventListener("pointermove", moved, { signal: tracking.signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, finish, { signal: tracking.signal });
}

const arrows = (take) => (event) => {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  take(...ARROWS[event.key], event.currentTarget);
};

function placeUnder(name, { clientX, clientY }) {
  const modules = (parent) => [...parent.querySelectorAll(".module")].filter((each) => each.dataset.module !== name);
  const under = document.elementFromPoint(clientX, clientY);
  const column = under?.closest(".column");
  const next = column && modules(column).find((each) => {
    const { top, height } = each.getBoundingClientRect();
    return clientY < top + height / 2;
  });
  // On a narrow screen the columns have no box of their own, but their modules still do.
  return column ? { column: Number(column.dataset.column), before: next?.dataset.module } : {};
}

export const dragging = (name) => ({
  onpointerdown(start) {
    if (start.target.closest("button:not(.grip)")) return;
    const moved = (event) => {
      const far = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 4;
      if (far || state.drag) set({ drag: { name, ...placeUnder(name, event) } });
    };
    track(start, moved, (dropped) => {
      if (dropped && state.drag?.column != null) move(name, state.drag.column, state.drag.before);
      set({ drag: null });
    });
  },
});

export const nudging = (name) => ({
  onkeydown: arrows((across, down) => {
    const column = layout.columns.findIndex((names) => names.includes(name));
    const row = shown(column).indexOf(name);
    const target = clamp(column + across, 0, 2);
    move(name, target, shown(target).filter((each) => each !== name)[Math.max(0, row + down)]);
    // After the redrawing, which makes the module anew in another column.
    queueMicrotask(() => document.querySelector(`[data-module="${name}"] .grip`).focus());
  }),
});

/** The props of a handle that sets `layout[group][name]`, a size of the element that `find` gives. */
function sizing(group, name, find, [x, y], [low, high]) {
  const resize = (size) => arrange({ [group]: { ...layout[group], [name]: size && clamp(size, low, high) } });
  const sizeOf = (handle) => find(handle)[x ? "offsetWidth" : "offsetHeight"];
  return {
    role: "separator",
    tabindex: 0,
    "aria-orientation": x ? "vertical" : "horizontal",
    "aria-valuemin": low,
    "aria-valuemax": high,
    "aria-valuenow": layout[group][name] ?? low,
    ondblclick: () => resize(null),
    onkeydown: arrows((across, down, handle) => resize(sizeOf(handle) + STEP * (across * x + down * y))),
    onpointerdown(start) {
      const size = sizeOf(start.currentTarget);
      track(start, (event) => resize(size + (event.clientX - start.clientX) * x + (event.clientY - start.clientY) * y || low));
    },
  };
}

export const heightHandle = (name) => sizing("heights", name, (handle) => handle.parentNode, [0, 1], [90, 2000]);

export const widthHandle = (column) =>
  sizing("widths", column, () => document.querySelector(`[data-column="${column}"]`), [column ? -1 : 1, 0], [220, 900]);
