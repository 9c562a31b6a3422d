import { h } from "../dom.js";
import { count, dollars, duration, matches, tokensOf } from "../format.js";
import { avatar, mark } from "../icons.js";
import { state } from "../state.js";
import { openTranscript } from "../viewers.js";
import { badge, empty, paged } from "../widgets.js";

const wallTime = ({ turns }) => (turns.length ? turns.reduce((sum, [start, end]) => sum + (end ?? state.now) - start, 0) : null);
const MEASURES = { tokens: tokensOf, cost: (lane) => lane.cost, time: wallTime };

export const lanes = {
  title: "Lanes",
  filters: { running: "Running", done: "Done", failed: "Failed", pending: "Pending", confirmed: "Confirmed", refuted: "Refuted", unverified: "Unverified" },
  sorts: { "": "In order", tokens: "By tokens", cost: "By cost", time: "By time" },
  note: (board) => board.lanes.length || "",
  view(board, { words, filter, sort }) {
    const found = board.lanes.filter((lane) => (!filter || [lane.state, lane.verification].includes(filter)) && matches(words, lane.id, lane.role, lane.model));
    if (!found.length) return empty(board.lanes.length ? "No lane matches." : "No lane has started yet.");
    if (sort) found.sort((a, b) => MEASURES[sort](b) - MEASURES[sort](a));
    const [shown, pager] = paged("lanes", found, 25);
    const tagged = board.lanes.some((lane) => lane.verification);
    const row = (lane) =>
      h(
        "tr",
        { key: lane.id },
        h("td", h("span.who", { title: board.roles[lane.role]?.title }, mark(lane.state), avatar(lane.role, board.roles[lane.role]), lane.id, lane.round > 1 && badge(`round ${lane.round}`))),
        tagged && h("td", lane.verification && badge(lane.verification)),
        h("td.quiet", lane.model ?? "–"),
        [count(tokensOf(lane)), dollars(lane.cost), duration(wallTime(lane))].map((text) => h("td.number", text)),
        h("td.number", lane.messages > 0 && h("button.link", { "aria-label": `Transcript of ${lane.id}`, onclick: () => openTranscript(lane.id) }, "Transcript")),
      );
    const titles = [h("th", "Lane"), tagged && h("th", "Verification"), h("th", "Model"), ["Tokens", "Cost", "Time", ""].map((text) => h("th.number", text))];
    return [h("table", h("thead", h("tr", titles)), h("tbody", shown.map(row))), pager];
  },
};
