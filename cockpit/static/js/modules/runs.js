import { h } from "../dom.js";
import { ago, matches } from "../format.js";
import { mark, tone } from "../icons.js";
import { adjust, controls, hasEnded, isWaiting, state } from "../state.js";
import { empty, paged } from "../widgets.js";

const PAGE = 40;
const GROUPS = ["Waiting for you", "Under way", "Finished"];
const ASKS = { plan: "approve the plan", approval: "approve a stage", rounds: "gate still fails", blocked: "needs an answer", budget: "budget spent" };
const groupOf = (run) => (isWaiting(run) ? 0 : hasEnded(run) ? 2 : 1);

function listed() {
  const { words, filter } = controls("runs");
  const fits = (run) => !filter || filter === (isWaiting(run) ? "waiting" : run.state);
  const found = (state.runs ?? []).filter((run) => fits(run) && matches(words, run.run, run.title, run.template));
  return found.sort((a, b) => groupOf(a) - groupOf(b));
}

/** Choose the next or the previous run in the list. */
export function step(by) {
  const all = listed();
  const next = all[all.findIndex(({ run }) => run === state.run) + by];
  if (!next) return;
  location.hash = next.run;
  adjust("runs", { page: Math.floor(all.indexOf(next) / PAGE) });
  queueMicrotask(() => document.querySelector(`.run[href="#${next.run}"]`)?.scrollIntoView({ block: "nearest" }));
}

const row = (run) =>
  h(
    "a.run",
    { key: run.run, href: `#${run.run}`, title: run.run, "aria-current": run.run === state.run },
    mark(run.state),
    h("span.name", run.title),
    h(
      "span.detail",
      h("span", run.wait ? h("span.asks", ASKS[run.wait] ?? "needs mending") : run.template, ` · ${ago(state.now - run.created)}`),
      h("span.pips", run.stages.map((stage) => h("i", { class: tone(stage) }))),
    ),
  );

export const runs = {
  title: "Runs",
  global: true,
  filters: { waiting: "Waiting", running: "Running", paused: "Paused", delivered: "Delivered", failed: "Failed", cancelled: "Cancelled" },
  note: () => state.runs?.length || "",
  view() {
    const [shown, pager] = paged("runs", listed(), PAGE);
    if (!shown.length) return state.runs && empty(state.runs.length ? "No run matches." : "No runs yet.");
    const group = (title, number) => {
      const mine = shown.filter((run) => groupOf(run) === number);
      return mine.length > 0 && [h("h3.group", { key: title }, title), mine.map(row)];
    };
    return [GROUPS.map(group), pager];
  },
};
