import { h } from "../dom.js";
import { duration, matches, time } from "../format.js";
import { colourOf } from "../icons.js";
import { hasEnded, state } from "../state.js";
import { openTranscript } from "../viewers.js";
import { empty } from "../widgets.js";

const STEPS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 86400];

export const timeline = {
  title: "Timeline",
  filters: { running: "Running", rework: "Reworked" },
  note: () => "what ran side by side",
  view(board, { words, filter }) {
    const begun = board.lanes.filter((lane) => lane.turns.length);
    const fits = { running: (lane) => lane.state === "running", rework: (lane) => lane.turns.length > 1 }[filter];
    const lanes = begun.filter((lane) => (fits?.(lane) ?? true) && matches(words, lane.id, lane.role));
    if (!lanes.length) return empty(begun.length ? "No lane matches." : "No lane has started yet.");
    const now = hasEnded(board) ? board.updated : state.now;
    const moments = [...begun.flatMap((lane) => lane.turns.flat()).map((at) => at ?? now), ...board.gates.map((gate) => gate.at)];
    const first = Math.min(...moments);
    const span = Math.max(1, Math.max(...moments) - first);
    const share = (seconds) => `${(100 * seconds) / span}%`;
    const step = STEPS.find((each) => span / each <= 6) ?? span / 4;
    const ticks = Array.from({ length: Math.floor((0.94 * span) / step) + 1 }, (_, number) => number * step);
    const bar = (lane) => ([start, end], number) =>
      h("i.bar", {
        class: end == null && "open",
        title: `Turn ${number + 1}: ${duration((end ?? now) - start)} from ${time(start)}`,
        "--from": share(start - first),
        "--length": share(Math.max(0, (end ?? now) - start)),
        "--role": colourOf(board.roles[lane.role]),
      });
    const verdict = (gate) => h("i.diamond", { class: gate.passed ? "good" : "bad", title: `The gate ${gate.text}`, "--from": share(gate.at - first) });
    const row = (lane, isLast) =>
      h(
        "button.track",
        { key: lane.id, disabled: !lane.messages, "aria-label": `Timeline of ${lane.id}`, onclick: () => openTranscript(lane.id) },
        h("span.label", h("span.quiet", `${lane.stage}/`), lane.id.slice(lane.stage.length + 1)),
        h("span.bars", lane.turns.map(bar(lane)), isLast && board.gates.filter((gate) => gate.stage === lane.stage).map(verdict)),
      );
    const byStage = Map.groupBy(lanes, (lane) => lane.stage);
    return h(
      ".timeline",
      { "--step": share(step) },
      h(".track.axis", h("span.label", "◆ gate verdict"), h("span.bars", ticks.map((at) => h("span", { "--from": share(at) }, duration(at).replace(/\.0| 0[sm]/, ""))))),
      [...byStage.values()].map((group) => group.map((lane) => row(lane, lane === group.at(-1)))),
    );
  },
};
