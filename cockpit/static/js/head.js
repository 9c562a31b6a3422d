// The top of the middle column: which run this is, what can be done to it, and what came of it.

import { markdown } from "./content.js";
import { decision, FORMS, opener } from "./decision.js";
import { h } from "./dom.js";
import { count, dollars, duration } from "./format.js";
import { icon, mark } from "./icons.js";
import { openNewRun, openPlan } from "./newrun.js";
import { hasEnded, state } from "./state.js";
import { act } from "./sync.js";
import { badge, copyButton, long } from "./widgets.js";

export function head() {
  const { board } = state;
  if (state.missing) return h(".welcome", h("h1", "No such run"), h("p", state.missing));
  if (!board) return state.runs?.length === 0 && !state.run && welcome();
  const { temporal, spend } = board;
  const history = `${temporal.ui}/namespaces/${temporal.namespace}/workflows/${board.run}`;
  return h(
    ".head",
    { key: board.run },
    h(".title", mark(board.state), h("h1", { title: board.brief.slice(0, 600) }, board.brief.slice(0, 300)), buttons(board)),
    h(
      ".meta",
      badge(board.state),
      board.replay && badge("replay"),
      board.security && badge("security pinned"),
      board.stages.some((stage) => stage.high_fan_out) && badge("high fan-out", "wait"),
      h("span.mono", board.run, copyButton(board.run, "Copy the run's id")),
      h("span", board.template),
      h("span", duration((hasEnded(board) ? board.updated : state.now) - board.created)),
      h("span", spend.cost == null ? `${count(spend.tokens)} tokens` : dollars(spend.cost)),
      h("button.link", { onclick: () => openPlan(board) }, "Plan"),
      /^https?:/.test(temporal.ui) && h("a", { href: history, target: "_blank", rel: "noopener noreferrer" }, "Temporal"),
    ),
    board.waiting ? decision(board) : outcome(board),
    hasEnded(board) && board.report && report(board),
  );
}

const welcome = () =>
  h(
    ".welcome",
    h("h1", "No runs yet"),
    h("p", "Say what to build. You see the plan before any model is called."),
    h(".actions", h("button.primary", { onclick: () => openNewRun() }, "Write a brief"), h("button", { onclick: () => openNewRun("cli") }, "Replay the demo")),
  );

function buttons(board) {
  if (hasEnded(board) || board.waiting) return null;
  const disabled = Boolean(state.busy);
  const still = board.state === "paused" || board.stalled;
  return h(
    ".actions",
    still
      ? h("button.primary", { disabled, onclick: () => act("resume", {}, "Resumed.") }, icon("play"), "Resume")
      : h("button", { disabled, onclick: () => act("pause", {}, "Paused.") }, icon("pause"), "Pause"),
    opener("budget", "Budget"),
    opener("cancel", "Cancel run"),
  );
}

function outcome(board) {
  if (!hasEnded(board)) {
    const form = FORMS[state.form];
    return [board.stalled && h(".banner.wait", "No worker is up, so the run stands still. Resume starts one."), form && h(".banner", form(board))];
  }
  if (board.state !== "delivered") {
    return h(
      ".banner",
      { class: board.state === "failed" && "bad" },
      long("reason", `${board.reason ?? ""} Nothing was delivered.`.trim()),
      h("p.quiet", h("code", `code-factory checkout ${board.run} DIR`), " gives the work so far."),
    );
  }
  const branch = () =>
    h("p.branch", icon("branch"), h("code", { title: board.repo }, board.branch), copyButton(board.branch, "Copy the branch's name"), h("code.quiet", board.commit?.slice(0, 8)));
  return h(
    ".banner.good",
    board.branch ? branch() : h("p", "Delivered. This run changed no file, so there is no branch."),
    board.summary && !board.report && long("summary", board.summary, { characters: 200 }),
  );
}

const report = (board) =>
  h(
    "details.report",
    { open: true },
    h("summary", "Report", copyButton(board.report, "Copy the report")),
    h(".paper", { tabindex: 0 }, markdown(board.report_tree)),
  );
