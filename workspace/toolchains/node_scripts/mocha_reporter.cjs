// A reporter for Mocha. It writes only at the end, so a run that is cut off leaves no report.
const { writeFileSync } = require("node:fs");

module.exports = function (runner) {
  const [report, results] = [`${process.env.REPORT}.json`, []];
  const note = (outcome) => (test, error) =>
    results.push({
      file: test.file ?? test.parent?.file,
      titles: test.titlePath(),
      outcome: test.type === "hook" ? "broken" : outcome,
      detail: error && String(error.stack ?? error.message),
    });
  runner.on("pass", note("passed")).on("fail", note("failed")).on("pending", note("skipped"));
  runner.once("end", () => writeFileSync(report, JSON.stringify(results)));
};
