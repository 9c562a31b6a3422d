// Starting a run: the brief, then the plan, and only then the run.

import { get, post } from "./api.js";
import { h } from "./dom.js";
import { count, dollars } from "./format.js";
import { set, state } from "./state.js";
import { loadRuns } from "./sync.js";
import { dialog, facts, long, submitting } from "./widgets.js";

/** It outlives the dialog, so that Escape loses no brief. */
let wish = {};

export function openNewRun(demo) {
  const form = { choices: null, plan: null, error: "", busy: false };
  const attempt = async (work) => {
    Object.assign(form, { busy: true, error: "" });
    set();
    await work().catch((error) => (form.error = error.message));
    form.busy = false;
    set();
  };
  const plan = (body) => attempt(async () => (form.plan = await post("plans", body)));
  const start = ({ yes }) =>
    attempt(async () => {
      const { run } = await post("runs", { plan: form.plan.run, yes: Boolean(yes) });
      wish = {};
      set({ dialog: null });
      location.hash = run;
      loadRuns();
    });
  const view = () => dialog(form.plan ? "The plan" : "New run", null, form.plan ? planStep(form, start) : briefStep(form, plan));
  set({ dialog: { view, size: "small" } });
  queueMicrotask(() => document.querySelector("dialog textarea")?.focus());
  get("choices").then((choices) => (form.choices = choices), (error) => (form.error = error.message)).then(() => set());
  if (demo) plan({ demo });
}

function briefStep({ choices, error, busy }, plan) {
  const kept = (name) => ({ name, value: wish[name] ?? "", oninput: (event) => (wish[name] = event.target.value) });
  const field = (label, name, props) => h("label", label, h("input", { ...kept(name), ...props }));
  const number = (text) => (text ? Number(text) : null);
  const send = (given) => plan({ ...given, budget: number(given.budget), budget_tokens: number(given.budget_tokens) });
  const templates = (choices?.templates ?? []).map((name) => h("option", { selected: name === wish.template }, name));
  return h(
    "form.brief",
    submitting(send),
    h("label.wide", "Brief", h("textarea", { rows: 7, required: true, placeholder: "What should be built, and how will you know that it works?", ...kept("brief") })),
    h("label.wide", "Repository", h("input", { ...kept("repo"), placeholder: "A new folder, named after the brief" })),
    h("label", "Template", h("select", { ...kept("template"), "aria-label": "Template" }, h("option", { value: "" }, "Chosen from the brief"), templates)),
    field("Model", "model", { placeholder: choices?.model || "None is set" }),
    field("Budget in dollars", "budget", { type: "number", min: 0, step: "any", placeholder: choices?.budget.usd }),
    field("Budget in tokens", "budget_tokens", { type: "number", min: 1, placeholder: choices?.budget.tokens }),
    h("footer.wide", error && h("p.banner.bad", { role: "alert" }, error), h("button.primary", { disabled: busy }, "Show the plan")),
  );
}

function planStep(form, start) {
  const back = () => {
    Object.assign(form, { plan: null, error: "" });
    set();
  };
  const problems = [...form.plan.blockers, form.error].filter(Boolean);
  return h(
    "form.plan",
    submitting(start),
    planSheet(form.plan),
    h(
      "footer",
      problems.map((problem) => h("p.banner.bad", { role: "alert" }, problem)),
      h("label.inline", h("input", { type: "checkbox", name: "yes" }), "Approve the stages in advance"),
      h("button", { type: "button", onclick: back }, "Back"),
      h("button.primary", { disabled: form.busy || form.plan.blockers.length > 0 }, form.busy ? "Starting…" : "Approve and start"),
    ),
  );
}

export const openPlan = (board) => set({ dialog: { view: () => dialog("The plan", null, planSheet(state.board ?? board)), size: "small" } });

export function planSheet(plan) {
  const models = [plan.model || "none", ...Object.entries(plan.models).map((pair) => pair.join(": "))].join(", ");
  const commands = [...Object.entries(plan.commands), ...plan.waived.map((rule) => ["waived", rule])];
  const row = (stage) =>
    h(
      "tr",
      h("td", h("b", stage.id)),
      h("td", stage.roles.join(", ") || "(engine)", stage.fan_out && ` × up to ${stage.fan_out}`),
      h("td", stage.gate, stage.approval && ", then you"),
      h("td.number", stage.max_rounds),
    );
  return [
    facts({
      Brief: long("brief", plan.brief),
      Target: `${plan.repo} (${plan.existing ? "existing code" : "new project"})`,
      Template: plan.template,
      Roster: plan.roster.join(", "),
      Model: plan.replay ? "A replay of recorded replies. No model is called; all else is real." : `${models} at ${plan.base_url}`,
      Budget: `${count(plan.budget.tokens)} tokens, and ${dollars(plan.budget.usd)} where the price is known`,
      Estimate: plan.estimate,
      Sandbox: plan.sandbox ? "On" : h("b.danger", "Off: model-written code runs with your own rights"),
    }),
    h("table.wrapping", h("thead", h("tr", h("th", "Stage"), h("th", "Lanes"), h("th", "Gate"), h("th.number", "Rounds"))), h("tbody", plan.stages.map(row))),
    commands.length > 0 && [h("h3", "Commands, frozen at approval"), h("dl.facts", commands.map(([name, text]) => [h("dt", name), h("dd.mono", text)]))],
    h("h3", "Reasons"),
    h("ul.reasons", plan.reasons.map((reason) => h("li", reason))),
    plan.decisions?.length > 0 && [h("h3", "Your decisions"), h("ul.reasons", plan.decisions.map((each) => h("li", `${each.wait}: ${each.decision}. ${each.note}`)))],
  ];
}
