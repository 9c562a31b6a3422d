// Icons, status marks and avatars, all drawn here.

import { h } from "./dom.js";

const PATHS = {
  fold: "M4 6l4 4 4-4",
  previous: "M10 4L6 8l4 4",
  next: "M6 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3",
  grip: "M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  plus: "M8 3v10M3 8h10",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3.5v9L12.5 8z",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 2v12M8 5l3-2M8 8.5l5-3.3M8 12l5.8-3.8",
  reset: "M2.8 8a5.2 5.2 0 101.6-3.8L2.5 6M2.5 2.8V6h3.2",
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  branch: "M4.5 2v8.5a1.7 1.7 0 10.01 0M11.5 2.5a1.7 1.7 0 10.01 0M11.5 6c0 3-7 1.5-7 4.5",
};
const GLYPHS = {
  good: "M5.2 8.2l2 2 3.6-4.2",
  bad: "M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4",
  wait: "M8 4.8v3.6M8 11.1v.1",
  still: "M5.5 8h5",
  paused: "M6.5 5.5v5M9.5 5.5v5",
  busy: "M8 2a6 6 0 016 6",
};
const TONES = {
  good: ["passed", "done", "delivered", "confirmed"],
  bad: ["failed", "refuted"],
  wait: ["waiting", "staged", "unverified"],
  busy: ["running", "checking"],
  still: ["cancelled", "not applicable"],
  paused: ["paused", "interrupted"],
};

export const tone = (state) => Object.keys(TONES).find((name) => TONES[name].includes(state)) ?? "idle";

export const icon = (name) => h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: PATHS[name] }));

/** Each state has a shape as well as a colour. */
export function mark(state, place = {}) {
  const kind = tone(state);
  return h(
    "svg.mark",
    { viewBox: "0 0 16 16", class: kind, role: "img", "aria-label": state, ...place },
    h("circle", { cx: 8, cy: 8, r: 6 }),
    GLYPHS[kind] && h("path", { d: GLYPHS[kind] }),
  );
}

const HATS = ["M12 7V4.5M12 4h.01", "M9 7L8 4.5M15 7l1-2.5", "M9 4.8h6", "M3.5 11.5v3M20.5 11.5v3"];
const EYES = ["M9.5 11.8v.1M14.5 11.8v.1", "M9.5 11v1.4M14.5 11v1.4", "M9 11.6h6", "M8.8 11.8h1.4M13.8 11.8h1.4"];
const MOUTHS = ["M10 15q2 1.6 4 0", "M10.5 15.4h3", "M12 15.4h.01", "M10.5 15.6q2 .4 3.2-.8"];

/** A small robot, the same for a role's id every time. */
export function avatar(id, role) {
  const hash = [...id].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619) >>> 0, 2166136261);
  const pick = (options, shift) => options[(hash >>> shift) % options.length];
  return h(
    "svg.avatar",
    { viewBox: "0 0 24 24", "aria-hidden": true, "--role": colourOf(role) },
    h("rect.plate", { width: 24, height: 24, rx: 6 }),
    h("rect.skull", { x: 5.5, y: 7.5, width: 13, height: 11, rx: pick([2, 3.5, 5.5], 4) }),
    h("path.hat", { d: pick(HATS, 9) }),
    h("path.face", { d: `${pick(EYES, 14)}${pick(MOUTHS, 19)}` }),
  );
}

/** A repository can define roles, so anything but a plain colour is ignored. */
export const colourOf = (role) => (/^#([\da-f]{3}){1,2}$/i.test(role?.colour) ? role.colour : "#64748b");
