import { h } from "../dom.js";
import { matches, plural } from "../format.js";
import { state } from "../state.js";
import { badge, copyButton, empty, long, paged } from "../widgets.js";

const folder = (repo) => h("span.quiet", { title: repo }, repo.split("/").at(-1));

const proposal = ({ lesson, repo, file, rule }) =>
  h(".lesson", h(".row", badge("proposal", "busy"), h("code", file), folder(repo), copyButton(rule, "Copy the rule")), long(`rule/${repo}/${lesson}`, rule));

const lesson = ({ id, repo, stage, roles, text, count }) =>
  h(".lesson", h(".row", badge("lesson"), `${stage} · ${roles.join(", ")} · seen ${plural(count, "time")}`, folder(repo)), long(`lesson/${repo}/${id}`, text));

export const evolution = {
  title: "Evolution",
  global: true,
  filters: { here: "This repository", proposals: "Proposals", lessons: "Lessons" },
  note: () => `${plural(state.lessons.lessons.length, "lesson")}, ${plural(state.lessons.proposals.length, "proposal")}`,
  view(board, { words, filter }) {
    const all = [...state.lessons.proposals, ...state.lessons.lessons];
    const fits = { here: (each) => each.repo === board?.repo, proposals: (each) => each.rule, lessons: (each) => each.text }[filter];
    const found = all.filter((each) => (!fits || fits(each)) && matches(words, each.repo, each.rule, each.text, each.stage));
    if (!found.length) return empty(all.length ? "Nothing matches." : "What a gate refuses becomes a lesson here. One that recurs becomes a proposed rule.");
    const [shown, pager] = paged("evolution", found, 10);
    return [shown.map((each) => (each.rule ? proposal(each) : lesson(each))), pager];
  },
};
