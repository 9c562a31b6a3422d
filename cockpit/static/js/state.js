// All that the page knows. Changing it through `set` redraws the page.

/** What belongs to the chosen run, and is dropped when another is chosen. */
export const blankRun = () => ({
  board: null,
  missing: "",
  stage: "",
  verdicts: null,
  documents: null,
  artifacts: [],
  artifactsError: "",
  feed: { events: [], more: false },
  form: "",
  drafts: {},
  expanded: {},
});

export const state = {
  runs: null,
  run: "",
  lessons: { lessons: [], proposals: [] },
  link: "connecting",
  paused: false,
  now: Date.now() / 1000,
  busy: "",
  toast: null,
  dialog: null,
  drag: null,
  controls: {},
  ...blankRun(),
};

let draw = () => {};
let due = false;

export function onChange(listener) {
  draw = listener;
}

export function set(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/** A section's search, filter, sorting and page. */
export function controls(name) {
  return (state.controls[name] ??= { words: "", filter: "", sort: "", page: 0, searching: false });
}

export function adjust(name, changes) {
  Object.assign(controls(name), { page: 0 }, changes);
  set();
}

export function say(text, bad = false) {
  const toast = { text, bad };
  set({ toast });
  setTimeout(() => state.toast === toast && set({ toast: null }), bad ? 12000 : 2500);
}

export const hasEnded = (run) => ["delivered", "failed", "cancelled"].includes(run.state);
export const isWaiting = (run) => ["waiting", "staged"].includes(run.state);
