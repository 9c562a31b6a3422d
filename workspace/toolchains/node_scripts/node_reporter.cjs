// A reporter for node:test. It writes only at the end, so a run that is cut off leaves no report.
const path = require("node:path");

module.exports = async function* (events) {
  const [results, titles, stderr] = [[], [], {}];
  for await (const { type, data } of events) {
    if (type === "test:stderr") stderr[path.resolve(data.file)] = (stderr[path.resolve(data.file)] ?? "") + data.message;
    if (type === "test:start") titles.splice(data.nesting, Infinity, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const { file, details } = data;
    const { error } = details;
    const group = details.type === "suite";
    if (group && (!error || error.failureType === "subtestsFailed")) continue;
    // A file is reported as a test of its own when it holds none, or dies.
    const whole = path.resolve(data.name) === file;
    const failure = whole || group ? "broken" : "failed";
    results.push({
      file,
      titles: whole ? [] : [...titles.slice(0, data.nesting), data.name],
      outcome: data.skip || data.todo ? "skipped" : error ? failure : "passed",
      detail: error && String((whole && stderr[file]) || (error.cause?.stack ?? error.message)),
    });
  }
  yield JSON.stringify(results);
};
