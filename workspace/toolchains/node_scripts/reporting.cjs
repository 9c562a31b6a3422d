// Usage: reporting.cjs RUNNER ARGUMENT...
// Runs the tests and leaves JUnit XML in $REPORT. The runners' own XML lacks files or load errors, or needs a plugin.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { stripVTControlCharacters } = require("node:util");

const raw = `${process.env.REPORT}.json`;
const FLAGS = {
  node: [`--test-reporter=${path.join(__dirname, "node_reporter.cjs")}`, `--test-reporter-destination=${raw}`],
  mocha: ["--reporter", path.join(__dirname, "mocha_reporter.cjs"), "--no-bail"],
  jest: ["--json", `--outputFile=${raw}`, "--bail=0", "--coverage=false", "--passWithNoTests"],
  vitest: ["--run", "--reporter=json", `--outputFile=${raw}`, "--bail=0", "--coverage.enabled=false", "--passWithNoTests"],
};

// Vitest writes Jest's format too.
function* fromJest({ testResults }) {
  for (const { name: file, status, message, assertionResults: tests } of testResults) {
    for (const test of tests) {
      const outcome = ["passed", "failed"].includes(test.status) ? test.status : "skipped";
      yield { file, titles: [...test.ancestorTitles, test.title], outcome, detail: test.failureMessages?.join("\n") };
    }
    if (status === "failed" && !tests.some((test) => test.status === "failed")) {
      yield { file, titles: [], outcome: "broken", detail: message };
    }
  }
}

// Mocha gives up before any reporter starts when one file does not load.
function unloaded(output) {
  const rows = output.replaceAll(`${process.cwd()}/`, "");
  const files = (rows.match(/[\w./-]+\.[cm]?[jt]sx?\b/g) ?? []).filter((file) => !file.includes("node_modules"));
  const file = files.find((file) => /test|spec/.test(file) && fs.existsSync(file));
  return file && [{ file, titles: [], outcome: "broken", detail: output }];
}

function xml({ file, titles, outcome, detail }) {
  const escape = (text) =>
    stripVTControlCharacters(text)
      .replace(/[\0-\b\v-\x1f\ufffe\uffff]/g, "")
      .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const where = escape(file ? path.relative(".", file.replace(/^file:\/\//, "")) : "");
  const name = escape(titles.filter(Boolean).join(" > "));
  const rows = (detail ?? "").split("\n").filter((row) => !/^\s+at .*(node:|node_modules)/.test(row));
  const message = escape((rows.find((row) => /^\s*\w*Error\b/.test(row)) ?? rows.find(Boolean) ?? "").trim());
  const tag = { failed: "failure", broken: "error", skipped: "skipped" }[outcome];
  const problem = tag ? `<${tag} message="${message}">${escape(rows.join("\n"))}</${tag}>` : "";
  return `<testcase classname="${name && where}" name="${name || where}" file="${where}">${problem}</testcase>\n`;
}

const [program, ...rest] = process.argv.slice(2);
const runner = program === "tsx" ? "node" : program;
// Node takes no flag after a file, and Vitest none before its subcommand.
const words = runner === "node" ? [...FLAGS.node, ...rest] : [...rest, ...FLAGS[runner]];
const env = { ...process.env, PATH: `${path.resolve("node_modules/.bin")}:${process.env.PATH}` };
const run = spawnSync(program, words, { env, stdio: ["ignore", "inherit", "pipe"], encoding: "utf8", maxBuffer: 2 ** 26 });
console.error(run.error?.message ?? run.stderr);
process.exitCode = run.status ?? 1;

const report = fs.existsSync(raw) && fs.statSync(raw).size && JSON.parse(fs.readFileSync(raw, "utf8"));
const results = report.testResults ? [...fromJest(report)] : report || (runner === "mocha" && unloaded(run.stderr ?? ""));
if (results) fs.writeFileSync(process.env.REPORT, `<testsuite>\n${results.map(xml).join("")}</testsuite>\n`);
