import { h } from "../dom.js";
import { matches } from "../format.js";
import { mark } from "../icons.js";
import { hasEnded } from "../state.js";
import { empty, long } from "../widgets.js";

function absence(board) {
  const stage = board.stages.find(({ gate }) => gate.includes("Definition of Done"));
  if (!stage) return "This run has no Definition of Done.";
  return hasEnded(board) ? "The run ended before this was checked." : `The engine checks this at the gate of '${stage.id}', and shows its evidence here.`;
}

export const done = {
  title: "Definition of Done",
  filters: { passed: "Passed", failed: "Failed", "not applicable": "Not applicable", "not checked": "Not checked" },
  note: ({ definition_of_done: items }) => items && `${items.filter((item) => item.state === "passed").length} of ${items.length}`,
  view(board, { words, filter }) {
    if (!board.definition_of_done) return empty(absence(board));
    const proofs = board.proofs.map(({ criterion, tests }) => `AC-${criterion}: ${tests.join(", ")}`).join("\n");
    const found = board.definition_of_done.filter((item) => (!filter || item.state === filter) && matches(words, item.title, item.evidence));
    const row = (item) =>
      h(
        ".item",
        { key: item.number },
        mark(item.state),
        h("div", h("b", item.title), long(`done/${item.number}`, [item.evidence, item.number === 1 && proofs].filter(Boolean).join("\n"), { lines: 1, characters: 90 })),
      );
    return found.length ? found.map(row) : empty("No item matches.");
  },
};
