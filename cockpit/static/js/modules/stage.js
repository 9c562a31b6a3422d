import { h } from "../dom.js";
import { matches, plural, time } from "../format.js";
import { avatar, mark } from "../icons.js";
import { state } from "../state.js";
import { currentStage } from "../sync.js";
import { badge, facts, long } from "../widgets.js";

function lastVerdict(stage, words) {
  const verdict = state.verdict?.stage === stage.id && state.verdict.verdict;
  if (!verdict) return h("span.quiet", stage.gate === "none" ? "This stage has no gate." : "The gate has not run yet.");
  const finding = (text, number) => matches(words, text) && long(`verdict/${stage.id}/${number}`, text, { lines: 5, characters: 500, mono: true });
  return [
    h(".verdict", mark(verdict.passed ? "passed" : "failed"), long(`verdict/${stage.id}`, verdict.summary)),
    verdict.findings.map(finding),
    verdict.more > 0 && h("p.quiet", `and ${plural(verdict.more, "more finding")}`),
  ];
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
    const outcome = (gate) => (gate.passed ? "passed" : "failed");
    const earlier = board.gates
      .filter((gate) => gate.stage === chosen.id)
      .slice(0, -1)
      .filter((gate) => (!filter || outcome(gate) === filter) && matches(words, gate.text));
    return facts({
      State: h(
        ".row",
        badge(chosen.state ?? "pending"),
        chosen.high_fan_out && badge("high fan-out", "wait"),
        [`round ${chosen.round || 1} of ${chosen.max_rounds}`, plural(files.length, "artifact"), plural(messages, "message")].join(" · "),
      ),
      Roles: h(".row", roles.map((id) => h("span.who", avatar(id, board.roles[id]), board.roles[id]?.title ?? id)), !roles.length && "The engine alone"),
      Gate: [
        h("div", chosen.gate, chosen.approval && ", then you", chosen.fail_goto && h("span.quiet", ` · a failure goes back to ${chosen.fail_goto}`)),
        commands.map((command) => long(`command/${command}`, `$ ${command}`, { mono: true })),
      ],
      "Last verdict": lastVerdict(chosen, words),
      Earlier: earlier.length > 0 && earlier.reverse().map((gate) => h(".verdict", mark(outcome(gate)), h("span.quiet", `${time(gate.at)} ${gate.text}`))),
    });
  },
};
