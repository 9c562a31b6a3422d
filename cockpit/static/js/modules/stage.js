import { h } from "../dom.js";
import { matches, plural } from "../format.js";
import { avatar, mark } from "../icons.js";
import { state } from "../state.js";
import { currentStage } from "../sync.js";
import { badge, facts, long, output } from "../widgets.js";

function verdict(stage, { number, passed, summary, findings, more }, words, isLast) {
  const key = `verdict/${stage.id}/${number}`;
  const finding = (text, place) => matches(words, text) && output(`${key}/${place}`, text);
  const evidence = [findings.map(finding), more > 0 && h("p.quiet", `and ${plural(more, "more finding")}`)];
  const folded = findings.length > 0 && h("details", h("summary", plural(findings.length + more, "finding")), h(".stack", evidence));
  return h(".verdict", { key }, mark(passed ? "passed" : "failed"), h(".stack", long(key, summary), isLast ? evidence : folded));
}

export const stage = {
  title: "Stage",
  filters: { failed: "Failed rounds", passed: "Passed rounds" },
  note: () => currentStage().id,
  view(board, { words, filter }) {
    const chosen = currentStage();
    const lanes = board.lanes.filter((lane) => lane.stage === chosen.id);
    const roles = [...new Set(lanes.length ? lanes.map((lane) => lane.role) : chosen.roles)];
    const files = state.artifacts.filter((file) => file.stages.includes(chosen.id));
    const messages = lanes.reduce((sum, lane) => sum + lane.messages, 0);
    const commands = [...chosen.gate.matchAll(/script (\S+)/g)].map((found) => board.commands[found[1]]).filter(Boolean);
    const [last, ...before] = state.verdicts?.stage === chosen.id ? state.verdicts.verdicts : [];
    const fits = (each) => (!filter || each.passed === (filter === "passed")) && matches(words, each.summary, ...each.findings);
    const earlier = before.filter(fits);
    return facts({
      State: h(
        ".row",
        badge(chosen.state),
        chosen.high_fan_out && badge("high fan-out", "wait"),
        [`round ${chosen.round} of ${chosen.max_rounds}`, plural(files.length, "artifact"), plural(messages, "message")].join(" · "),
      ),
      Roles: h(".row", roles.map((id) => h("span.who", avatar(id, board.roles[id]), board.roles[id]?.title ?? id)), !roles.length && "The engine alone"),
      Gate: [
        h("div", chosen.gate === "none" ? "None: it passes once its lanes have finished" : chosen.gate, chosen.approval && ", then you", chosen.fail_goto && h("span.quiet", ` · a failure goes back to ${chosen.fail_goto}`)),
        commands.map((command) => long(`command/${command}`, `$ ${command}`, { mono: true })),
      ],
      "Last verdict": last ? verdict(chosen, last, words, true) : h("span.quiet", "None yet"),
      Earlier: earlier.length > 0 && earlier.map((each) => verdict(chosen, each, words, false)),
    });
  },
};
