import { h } from "../dom.js";
import { matches, plural } from "../format.js";
import { arrangeGraph, NODE } from "../graph.js";
import { mark, tone } from "../icons.js";
import { chooseStage, currentStage } from "../sync.js";
import { badge, meter } from "../widgets.js";

const finished = (stage) => stage.lanes.filter((lane) => ["done", "passed", "failed"].includes(lane.state)).length;
const cut = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const progressOf = (stage) => `${finished(stage)} of ${plural(stage.lanes.length, "lane")}`;

function caption(stage) {
  if (stage.state === "waiting") return "waits for you";
  if (stage.state === "checking") return stage.round > 1 ? `gate, round ${stage.round}` : "at the gate";
  if (stage.fan_out && stage.lanes.length) return progressOf(stage);
  if (stage.round > 1 || stage.state !== "pending") return `round ${stage.round} of ${stage.max_rounds}`;
  return finished(stage) ? "gate to come" : "pending";
}

function node({ stage, x, y, width }, fits) {
  const choose = () => chooseStage(stage.id);
  const onkeydown = (event) => {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    choose();
  };
  return h(
    "g.node",
    {
      key: stage.id,
      class: `${tone(stage.state)} ${fits(stage) ? "" : "faded"}`,
      transform: `translate(${x} ${y})`,
      role: "button",
      tabindex: 0,
      "aria-label": `${stage.id}: ${stage.state}`,
      "aria-pressed": stage === currentStage(),
      onclick: choose,
      onkeydown,
    },
    h("title", `${stage.id}\nGate: ${stage.gate}`),
    h("rect", { width, height: NODE.height, rx: 7 }),
    mark(stage.state, { x: 7, y: 7, width: 16, height: 16 }),
    h("text.name", { x: 27, y: 19 }, cut(stage.id, NODE.letters)),
    h("text.caption", { x: 27, y: 34, class: stage.round > 1 && "again" }, caption(stage)),
  );
}

/** Where the graph is wider than its frame, it opens at the current stage. */
function centre(canvas) {
  const [frame, current] = [canvas, canvas.querySelector('[aria-pressed="true"]')].map((each) => each.getBoundingClientRect());
  canvas.scrollLeft = current.left - frame.left - (frame.width - current.width) / 2;
}

function edge({ kind, from, path }, gates) {
  const used = kind === "rework" ? gates.some((gate) => gate.stage === from.stage.id && !gate.passed) : from.stage.state === "passed";
  return h("path.edge", { d: path, class: `${kind} ${used ? "used" : ""}` });
}

function phase(stage) {
  const { lanes } = stage;
  const tally = (word) => lanes.filter((lane) => lane.verification === word).length;
  const progress = lanes.length ? progressOf(stage) : stage.fan_out ? `up to ${stage.fan_out} lanes` : stage.state;
  return h(
    "button.phase",
    { key: stage.id, "aria-pressed": stage === currentStage(), onclick: () => chooseStage(stage.id) },
    h("span.name", mark(stage.state), h("b", stage.id)),
    meter(stage.state === "passed" ? 1 : finished(stage) / lanes.length, { class: tone(stage.state) }),
    h("span.quiet", progress),
    h(
      "span.tags",
      stage.high_fan_out && badge("high fan-out", "wait"),
      ["confirmed", "refuted", "unverified"].map((word) => tally(word) > 0 && badge(`${tally(word)} ${word}`, tone(word))),
    ),
  );
}

export const pipeline = {
  title: "Pipeline",
  filters: { busy: "Running", wait: "Waiting", good: "Passed", bad: "Failed", idle: "Pending" },
  note: ({ stages }) => `${stages.filter((stage) => stage.state === "passed").length} of ${stages.length} passed`,
  view(board, { words, filter }) {
    const { nodes, edges, width, height } = arrangeGraph(board.stages);
    const fits = (stage) => (!filter || tone(stage.state) === filter) && matches(words, stage.id, stage.gate, ...stage.roles);
    const key = (kind, text) => edges.some((each) => each.kind === kind) && h("span", { class: kind }, text);
    return [
      h(
        ".canvas",
        { mounted: centre },
        h("svg.graph", { viewBox: `0 0 ${width} ${height}`, "--width": `${width}px` }, edges.map((each) => edge(each, board.gates)), nodes.map((each) => node(each, fits))),
      ),
      h(".legend", key("gate", "only the gate waits"), key("rework", "rework")),
      board.template === "dynamic" && h(".phases", board.stages.filter(fits).map(phase)),
    ];
  },
};
