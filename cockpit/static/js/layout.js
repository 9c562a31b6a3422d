// Where the modules are and how large, remembered in this browser.

import { set } from "./state.js";

const KEY = "code-factory.layout";
const standard = () => ({
  columns: [
    ["runs", "roster", "spend"],
    ["pipeline", "stage", "timeline", "lanes", "evolution"],
    ["feed", "artifacts", "done"],
  ],
  hidden: [],
  folded: [],
  heights: {},
  widths: {},
  theme: "",
});

export const layout = stored();

function stored() {
  const names = ({ columns }) => `${columns.length}${columns.flat().sort()}`;
  try {
    const found = JSON.parse(localStorage.getItem(KEY));
    // A layout from a version with other modules would lose some.
    if (names(found) === names(standard())) return { ...standard(), ...found };
  } catch {
    // Nothing is stored, or storage is switched off.
  }
  return standard();
}

export function arrange(changes) {
  Object.assign(layout, changes);
  set();
  try {
    localStorage.setItem(KEY, JSON.stringify(layout));
  } catch {
    // The layout then lasts until the page is closed.
  }
}

export const reset = () => arrange({ ...standard(), theme: layout.theme });

export function toggle(list, name) {
  const now = layout[list];
  arrange({ [list]: now.includes(name) ? now.filter((each) => each !== name) : [...now, name] });
}

export const shown = (column) => layout.columns[column].filter((name) => !layout.hidden.includes(name));

/** Put a module into a column, before another or else at the end. */
export function move(name, column, before) {
  const columns = layout.columns.map((names) => names.filter((each) => each !== name));
  const place = columns[column].indexOf(before);
  columns[column].splice(place < 0 ? columns[column].length : place, 0, name);
  arrange({ columns });
}
