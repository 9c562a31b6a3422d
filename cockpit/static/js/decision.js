// A waiting run: what it is about, beside the answers.

import { markdown } from "./content.js";
import { h } from "./dom.js";
import { count, dollars, plural } from "./format.js";
import { planSheet } from "./newrun.js";
import { set, state } from "./state.js";
import { act } from "./sync.js";
import { copyButton, draft, empty, focused, output, submitting } from "./widgets.js";

const TITLES = {
  plan: "Approve the plan",
  approval: "Approve or send back",
  rounds: "The gate still fails",
  blocked: "A lane needs your answer",
  budget: "The budget is spent",
};

const button = (selector, text, props) => h(selector, { type: "button", disabled: Boolean(state.busy), ...props }, text);

export const opener = (form, text) =>
  button("button", text, { "aria-expanded": state.form === form, onclick: () => set({ form: state.form === form ? "" : form }) });

export function decision(board) {
  const wait = board.waiting;
  const form = FORMS[state.form];
  const isEscalation = !["plan", "approval"].includes(wait.kind);
  return h(
    "section.decision",
    { key: wait.id, "aria-label": "Decision" },
    h("header", h("h2", TITLES[wait.kind] ?? "Something must be mended"), h("span", (wait.kind === "approval" || wait.findings.length > 0) && wait.reason)),
    h(".paper", { tabindex: 0 }, subject(board, wait)),
    h(
      ".answers",
      answers(board, wait),
      h(
        ".actions.others",
        wait.kind !== "budget" && opener("budget", "Raise budget"),
        isEscalation && opener("stop", "Stop as failed"),
        opener("cancel", "Cancel run"),
      ),
      form ? form(board) : h("p.quiet", "The run is paused, and spends nothing, until you answer."),
    ),
  );
}

function subject(board, wait) {
  if (wait.kind === "plan") return planSheet(board);
  if (wait.kind !== "approval") {
    const findings = wait.findings.length ? wait.findings : [wait.reason];
    // A report names the claims that it waits at, and shows them among the others.
    if (wait.stage === "report" && board.report) return markdown(board.report_tree);
    return findings.map((text, number) => output(`wait/${number}`, text));
  }
  if (state.documents?.wait !== wait.id) return empty("Loading…");
  const { documents } = state.documents;
  if (!documents.length) return [board.estimate && h("p", board.estimate), empty("This stage wrote no document. Its files are under Artifacts.")];
  return [
    board.estimate && h("p.banner", board.estimate),
    documents.map(({ name, text, tree }) => [h("p.file", h("code", name), copyButton(text, `Copy ${name}`)), markdown(tree)]),
  ];
}

function answers(board, wait) {
  const note = state.drafts.note?.trim() || null;
  const rounds = Number(state.drafts.rounds || 1);
  const decide = (word, done, more) => () => act("decide", { wait: wait.id, decision: word, note, ...more }, done);
  const field = (placeholder) => h("textarea", { "aria-label": "Note", placeholder, rows: 4, maxlength: 20000, ...draft("note") });
  switch (wait.kind) {
    case "plan":
      return [field("A note for the team (optional)"), button("button.primary", "Approve and start", { onclick: decide("approve", "Started.") })];
    case "approval":
      return [
        field("A note: optional to approve, needed to send back"),
        button("button.primary", "Approve", { onclick: decide("approve", "Approved.") }),
        button("button", "Send back", { onclick: decide("reject", "Sent back."), disabled: !note || Boolean(state.busy) }),
      ];
    case "rounds":
      return [
        field("A note for the next round (optional)"),
        h("label.inline", "More rounds", h("input", { type: "number", min: 1, max: 100, ...draft("rounds", "1") })),
        button("button.primary", `Grant ${plural(rounds, "more round")}`, { onclick: decide("approve", "It goes on.", { rounds }) }),
      ];
    case "blocked":
      return [field("Your answer"), button("button.primary", note ? "Send the answer" : "Try again", { onclick: decide("approve", "It goes on.") })];
    case "budget":
      return budgetForm(board);
    default:
      return [button("button.primary", "Try again", { onclick: () => act("resume", {}, "It goes on.") })];
  }
}

function budgetForm({ budget, spend, state: now, waiting }) {
  // A dollar cap is sent only when it is changed, since one that is given is refused for a model with no price.
  const changed = (text, was) => (Number(text) === was ? null : Number(text));
  const send = (form) =>
    act("resume", { budget: changed(form.usd, budget.usd), budget_tokens: changed(form.tokens, budget.tokens) }, "The budget is set.");
  const resumes = now === "paused" || waiting?.kind === "budget";
  const field = (name, step) => h("input", { type: "number", name, min: step, step, required: true, ...draft(name, String(budget[name])) });
  return h(
    "form.budget",
    submitting(send),
    h("label", `Tokens (${count(spend.tokens)} used)`, field("tokens", 1)),
    h("label", spend.cost == null ? "Dollars" : `Dollars (${dollars(spend.cost)} used)`, field("usd", "any")),
    button("button.primary", resumes ? "Raise and resume" : "Set the budget", { type: "submit" }),
  );
}

const confirmation = (text, onclick) =>
  h(
    ".confirm",
    h("p", "A run that has ended cannot be resumed. Its work so far is kept."),
    h(".actions", button("button.danger", text, { onclick }), button("button", "Keep it", { onclick: () => set({ form: "" }), ...focused })),
  );

export const FORMS = {
  budget: budgetForm,
  stop: ({ waiting }) => confirmation("Yes, stop it", () => act("decide", { wait: waiting.id, decision: "stop" }, "Stopped.")),
  cancel: () => confirmation("Yes, cancel it", () => act("cancel", {}, "Cancelled.")),
};
