import { h } from "../dom.js";
import { count, dollars, matches, plural, tokensOf } from "../format.js";
import { colourOf } from "../icons.js";
import { meter } from "../widgets.js";

const cap = (name, used, limit, show) =>
  h(
    ".cap",
    h("span", name),
    h("span", h("b", used == null ? "unknown" : show(used)), h("span.quiet", ` of ${show(limit)}`)),
    used != null && meter(used / limit, { class: used / limit > 0.9 ? "bad" : used / limit > 0.7 ? "wait" : "busy" }),
  );

export const spend = {
  title: "Spend",
  filters: { priced: "Priced", unpriced: "No known price" },
  sorts: { "": "By tokens", cost: "By cost" },
  note: (board) => plural(board.spend.calls, "call"),
  view({ spend: total, budget, by_role: usage, roles }, { words, filter, sort }) {
    const measure = sort ? (row) => row.cost : tokensOf;
    const most = Math.max(...usage.map(measure));
    const fits = (row) => (!filter || (row.cost == null) === (filter === "unpriced")) && matches(words, row.role, roles[row.role]?.title);
    const row = (each) =>
      h(
        ".share",
        { key: each.role, title: roles[each.role]?.title },
        h("span.name", each.role),
        meter(measure(each) / most, { "--tone": colourOf(roles[each.role]) }),
        h("span.number", count(tokensOf(each))),
        usage.some(({ cost }) => cost != null) && h("span.number.quiet", dollars(each.cost)),
      );
    return h(
      ".spend",
      cap("Tokens", total.tokens, budget.tokens, count),
      cap("Cost", total.calls ? total.cost : 0, budget.usd, dollars),
      total.unreported > 0 && h("p.quiet", `${plural(total.unreported, "call")} reported no usage: the total counts their worst case.`),
      usage.filter(fits).sort((a, b) => measure(b) - measure(a)).map(row),
    );
  },
};
