import { h } from "../dom.js";
import { duration, matches, time } from "../format.js";
import { colourOf } from "../icons.js";
import { state } from "../state.js";
import { openTranscript } from "../viewers.js";
import { empty, paged } from "../widgets.js";

const STEPS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 86400];
const IDLE_SECONDS = 10;

/** The times when the run stood still until a lane began, as `[start, end]`. An hour's wait would squash all else. */
function standstills(turns, gates) {
  const found = [];
  let busyUntil = Infinity;
  const work = [...turns, ...gates.map(({ at }) => [at, at, "gate"])].sort((a, b) => a[0] - b[0]);
  for (const [number, [start, end, isGate]] of work.entries()) {
    if (!isGate && start - busyUntil > IDLE_SECONDS) found.push([busyUntil, start]);
    busyUntil = number ? Math.max(busyUntil, end) : end;
  }
  return found;
}

/** Where moments lie on an axis of working time. */
function scale(board, lanes) {
  const turns = lanes.flatMap((lane) => lane.turns.map(([start, end]) => [start, end ?? state.now]));
  const isChecking = board.stages.some((stage) => stage.state === "checking");
  const moments = [...turns.flat(), ...board.gates.map((gate) => gate.at), ...(isChecking ? [state.now] : [])];
  const [first, gaps] = [Math.min(...moments), standstills(turns, board.gates)];
  const worked = (at) => gaps.reduce((sum, [start, end]) => sum - Math.max(0, Math.min(at, end) - start), at - first);
  const span = Math.max(1, worked(Math.max(...moments)));
  const share = (seconds) => `${(100 * seconds) / span}%`;
  const place = (start, end = start) => ({ "--from": share(worked(start)), "--length": share(Math.max(0, worked(end) - worked(start))) });
  return { gaps, span, share, place };
}

export const timeline = {
  title: "Timeline",
  filters: { running: "Running", rework: "Reworked" },
  note: () => "what ran side by side",
  view(board, { words, filter }) {
    const begun = board.lanes.filter((lane) => lane.turns.length);
    const fits = { running: (lane) => lane.state === "running", rework: (lane) => lane.turns.length > 1 }[filter];
    const lanes = begun.filter((lane) => (fits?.(lane) ?? true) && matches(words, lane.id, lane.role));
    if (!lanes.length) return empty(begun.length ? "No lane matches." : "No lane has started yet.");
    const { gaps, span, share, place } = scale(board, begun);
    const [shown, pager] = paged("timeline", lanes, 40);
    const stages = Map.groupBy(shown, (lane) => lane.stage);
    const step = STEPS.find((each) => span / each <= 6) ?? span / 4;
    const ticks = Array.from({ length: Math.floor((0.94 * span) / step) + 1 }, (_, number) => number * step);
    const bar = (lane) => ([start, end]) =>
      h("i.bar", {
        class: end == null && "open",
        title: `${duration((end ?? state.now) - start)} from ${time(start)}`,
        "--role": colourOf(board.roles[lane.role]),
        ...place(start, end ?? state.now),
      });
    const verdict = ({ stage, passed, at }) => {
      const ends = stages.get(stage).flatMap((lane) => lane.turns.map(([, end]) => end)).filter((end) => end && end <= at);
      const title = `The gate ${passed ? "passed" : "failed"} at ${time(at)}`;
      return [ends.length > 0 && h("i.lag", place(Math.max(...ends), at)), h("i.diamond", { class: passed ? "good" : "bad", title, ...place(at) })];
    };
    const cuts = gaps.map(([start, end]) => h("i.cut", { title: `Stood still for ${duration(end - start)}`, ...place(start) }));
    const row = (lane, isLast) =>
      h(
        "button.track",
        { key: lane.id, disabled: !lane.messages, "aria-label": `Timeline of ${lane.id}`, onclick: () => openTranscript(lane.id) },
        h("span.label", h("span.quiet", `${lane.stage}/`), lane.id.slice(lane.stage.length + 1)),
        h("span.bars", cuts, isLast && board.gates.filter((gate) => gate.stage === lane.stage).map(verdict), lane.turns.map(bar(lane))),
      );
    const tick = (at) => h("span", { "--from": share(at) }, duration(at).replace(/\.0| 0[sm]/, ""));
    const chart = h(
      ".timeline",
      { "--step": share(step) },
      h(".track.axis", h("span.label", "◆ verdict", gaps.length > 0 && " · ┆ a wait, cut out"), h("span.bars", ticks.map(tick))),
      [...stages.values()].map((group) => group.map((lane) => row(lane, lane === group.at(-1)))),
    );
    return [chart, pager];
  },
};
