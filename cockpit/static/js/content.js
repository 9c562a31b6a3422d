// Markdown and diffs as elements.

import { h } from "./dom.js";

const TAGS = new Set("p a em strong s code pre blockquote ul ol li hr br table thead tbody tr th td h1 h2 h3 h4 h5 h6".split(" "));
const MAX_DIFF_LINES = 5000;

/** The tree comes from `cockpit/markdown.py`. */
export const markdown = (tree) => h(".markdown", tree.map(element));

function element(node) {
  if (typeof node === "string") return node;
  const link = /^https?:\/\//i.test(node.href) && { href: node.href, title: node.href, target: "_blank", rel: "noopener noreferrer" };
  return h(TAGS.has(node.tag) ? node.tag : "span", { start: node.start, ...link }, node.children.map(element));
}

export function diff(text) {
  const lines = text.trimEnd().split("\n");
  const body = lines.slice(Math.max(0, lines.findIndex((line) => line.startsWith("@@"))));
  let [before, after] = [0, 0];
  const rows = body.slice(0, MAX_DIFF_LINES).map((line) => {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
    const kind = { "+": "added", "-": "removed", " ": "same" }[line[0]] ?? "hunk";
    const old = ["removed", "same"].includes(kind) && before++;
    const now = ["added", "same"].includes(kind) && after++;
    return h("div", { class: kind }, h("i", old), h("i", now), h("span", line));
  });
  const left = body.length - rows.length;
  return h(".diff", rows, left > 0 && h("p.empty", `${left} more lines are not drawn; Copy takes them too.`));
}
