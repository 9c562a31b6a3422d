import { h } from "../dom.js";
import { matches } from "../format.js";
import { icon } from "../icons.js";
import { state } from "../state.js";
import { openArtifact } from "../viewers.js";
import { badge, empty, paged } from "../widgets.js";

const byName = (a, b) => a.path.localeCompare(b.path);
const ORDERS = {
  "": (a, b) => b.at - a.at || byName(a, b),
  name: byName,
  size: (a, b) => b.added + b.removed - a.added - a.removed,
};
const kindOf = ({ path }) => (/\.md$/i.test(path) ? "documents" : /(^|[/_.])(tests?|spec)[/_.]/.test(path) ? "tests" : "code");

function row(file) {
  const cut = file.path.lastIndexOf("/") + 1;
  return h(
    "button.artifact",
    { key: file.path, title: `${file.path}\nFrom ${file.stages.join(", ")}`, "aria-label": file.path, onclick: () => openArtifact(file.path) },
    icon("file"),
    h("span.name", file.path.slice(cut), " ", h("span.quiet", file.path.slice(0, Math.max(0, cut - 1)))),
    file.deleted && badge("deleted"),
    file.binary && badge("binary"),
    file.added > 0 && h("span.plus", `+${file.added}`),
    file.removed > 0 && h("span.minus", `−${file.removed}`),
  );
}

export const artifacts = {
  title: "Artifacts",
  filters: { documents: "Documents", code: "Code", tests: "Tests" },
  sorts: { "": "Newest", name: "By name", size: "Largest" },
  note: () => state.artifacts.length || "",
  view(board, { words, filter, sort }) {
    const found = state.artifacts.filter((file) => (!filter || kindOf(file) === filter) && matches(words, file.path, ...file.stages));
    if (!found.length) return empty(state.artifactsError || (state.artifacts.length ? "No file matches." : "No file has been changed yet."));
    const [shown, pager] = paged("artifacts", found.sort(ORDERS[sort]), 20);
    return [shown.map(row), pager];
  },
};
