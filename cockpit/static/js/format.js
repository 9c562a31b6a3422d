// Numbers and times in few characters, and what a search matches.

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

export const count = (number) => (number == null ? "–" : compact.format(number));
export const dollars = (cost) => (cost == null ? "–" : `$${cost.toFixed(cost && cost < 0.1 ? 3 : 2)}`);
export const tokensOf = (usage) => (usage.input == null ? null : usage.input + usage.output);
export const time = (at) => clock.format(at * 1000);
export const plural = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function duration(seconds) {
  if (seconds == null) return "–";
  if (seconds < 9.95) return `${Math.max(0, seconds).toFixed(1)}s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole}s`;
  if (whole < 3600) return `${Math.floor(whole / 60)}m ${whole % 60}s`;
  return `${Math.floor(whole / 3600)}h ${Math.floor(whole / 60) % 60}m`;
}

export function ago(seconds) {
  const unit = Object.entries({ d: 86400, h: 3600, m: 60 }).find(([, length]) => seconds >= length);
  return unit ? `${Math.floor(seconds / unit[1])}${unit[0]} ago` : "just now";
}

/** Whether each of the words is in one of the texts. */
export function matches(words, ...texts) {
  if (!words) return true;
  const all = texts.join(" ").toLowerCase();
  return words.toLowerCase().split(/\s+/).every((word) => all.includes(word));
}
