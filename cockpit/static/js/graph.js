// Where a pipeline's stages and edges go. Stages come in an order in which each follows what it needs.

export const NODE = { height: 44, letters: 18 };
const GAP = { x: 28, y: 12 };
const MARGIN = 12;

const widthOf = ({ stage }) => Math.max(104, 36 + 7 * Math.min(stage.id.length, NODE.letters));

export function arrangeGraph(stages) {
  const nodes = new Map();
  const ranks = [];
  for (const stage of stages) {
    const known = (ids) => ids.map((id) => nodes.get(id)).filter(Boolean);
    const [needs, gateNeeds] = [known(stage.needs), known(stage.gate_needs)];
    // A stage whose lanes start together with those that its gate waits for is drawn beside them.
    const isPeer = (other) => String(other.stage.needs) === String(stage.needs);
    const rank = Math.max(0, ...needs.map((each) => each.rank + 1), ...gateNeeds.map((each) => each.rank + !isPeer(each)));
    const above = new Set([...needs, ...gateNeeds].flatMap((each) => [each, ...each.above]));
    const node = { stage, rank, needs, gateNeeds, above };
    nodes.set(stage.id, node);
    (ranks[rank] ??= []).push(node);
  }
  const all = [...nodes.values()];
  const rails = [...new Set(stages.map((stage) => stage.fail_goto).filter((id) => nodes.has(id)))];
  const top = MARGIN + rails.length * 14;
  const tallest = Math.max(...ranks.map((rank) => rank.length));
  let x = MARGIN;
  for (const peers of ranks) {
    const width = Math.max(...peers.map(widthOf));
    for (const [row, node] of peers.entries()) {
      Object.assign(node, { x, width, y: top + (row + (tallest - peers.length) / 2) * (NODE.height + GAP.y) });
    }
    x += width + GAP.x;
  }
  const rework = (from) => {
    const to = nodes.get(from.stage.fail_goto);
    return to ? [{ kind: "rework", from, to, path: back(from, to, MARGIN + rails.indexOf(to.stage.id) * 14) }] : [];
  };
  return {
    nodes: all,
    edges: [...all.flatMap(edgesInto), ...all.flatMap(rework)],
    width: x - GAP.x + MARGIN,
    height: top + MARGIN + tallest * (NODE.height + GAP.y) - GAP.y,
  };
}

/** Leaves out an edge that a path through an earlier rank already implies. */
function edgesInto(to) {
  const sources = [...new Set([...to.needs, ...to.gateNeeds])];
  const isImplied = (from) => sources.some((other) => other.rank > from.rank && other.rank < to.rank && other.above.has(from));
  return sources
    .filter((from) => !isImplied(from))
    .map((from) => ({ kind: to.needs.includes(from) ? "needs" : "gate", from, to, path: forward(from, to) }));
}

function forward(from, to) {
  if (from.rank === to.rank) return `M${from.x + from.width / 2} ${from.y + NODE.height}V${to.y}`;
  const [start, end, bend] = [from.y + NODE.height / 2, to.y + NODE.height / 2, to.x - GAP.x / 2];
  return `M${from.x + from.width} ${start}H${to.x - GAP.x}C${bend} ${start} ${bend} ${end} ${to.x} ${end}`;
}

/** Out of the right side, up to a rail above the graph, and down into the stage that does the rework. */
function back(from, to, rail) {
  const [middle, tip] = [to.x + to.width / 2, to.y - 2];
  const out = `M${from.x + from.width} ${from.y + 10}h2q5 0 5 -5V${rail + 2}q0 -6 -6 -6`;
  return `${out}H${middle + 6}q-6 0 -6 6V${tip}m-3.5 -4.5l3.5 4.5l3.5 -4.5`;
}
