markers: [package.json]
part:
  stack: node
  toolchain: node
  build: if grep -q '"build"' package.json; then npm run --if-present build; fi
  # $REPORTING runs the command that follows it, and leaves that runner's results in $REPORT.
  test: node "$REPORTING" node --test
  test_some: node "$REPORTING" node --test $FILES
  suffixes: [.js, .mjs, .cjs, .jsx, .ts, .mts, .cts, .tsx, .vue, .svelte]
  tests: [test/, tests/, __tests__/, __snapshots__/, "*.test.*[jt]s", "*.test.[jt]sx", "*.spec.*[jt]s", "*.spec.[jt]sx", "test.*[jt]s"]
  acceptance: [/tests/acceptance/]
  manifests: [package.json, package-lock.json]
  runner: [node_modules/, .npmrc, node.config.json, jest.config.*, jest.setup.*, setupTests.*, __mocks__/, vitest.config.*, vitest.workspace.*, vitest.setup.*, .mocharc*, mocha.opts]
  runner_keys:
    package.json: [scripts.test, scripts.pretest, scripts.posttest, scripts.lint, scripts.prelint, scripts.postlint, jest, mocha]
  litter: [node_modules/, coverage/, .nyc_output/, /dist/, "*.tsbuildinfo", .eslintcache]
  declares: '(?<![.\w])(?:test|it)\(\s*["''`]([^"''`\\$\n]+)'
  peeks: '["''](?:node:test|vitest|mocha|@jest/globals)["'']|NODE_TEST_CONTEXT|JEST_WORKER_ID|\bVITEST|env\W+REPORT\b|tests/acceptance'
  # `import()` is the one way to load a module that CommonJS and ES modules share.
  canary: |
    // @ts-nocheck
    import("node:test").then(({ test }) => test("NAME", () => { throw new Error("2 is not 3"); }));
  guide: >-
    Node.js, tested with `node:test` and `node:assert`: run `node --test`. Packages are already in node_modules for
    `run`, and only `add_dependency` adds one. Name test files `*.test.js`, and a test after its criteria:
    `test("AC-1 empty input", …)`.
variants:
  - when: {package.json: '"lint":'}
    use: {lint: npm run --silent lint}
  # These runners' results cannot be read, so the project's settings must give a command.
  - script: ava|tap|jasmine|uvu|karma|react-scripts test|ng test|bun test
    use:
      test: ""
      test_some: ""
      canary: ""
      guide: >-
        Node.js. Packages are already in node_modules for `run`, and only `add_dependency` adds one. Write tests as
        the project does, and name each after its criteria: `"AC-1 empty input"`.
  - script: (?:node|tsx)(?= (?:.* )?--test(?!\S))
    use: &scripted
      test: ENV node "$REPORTING" SCRIPT
      test_some: ENV node "$REPORTING" SCRIPT $FILES
  - script: mocha
    use:
      <<: *scripted
      canary: &global |
        // @ts-nocheck
        it("NAME", () => { throw new Error("2 is not 3"); });
      guide: >-
        Node.js, tested with Mocha: run `mocha FILE`. Packages are already in node_modules for `run`, and only
        `add_dependency` adds one. Name a test after its criteria: `it("AC-1 empty input", …)`.
  - script: jest
    use:
      <<: *scripted
      canary: *global
      guide: >-
        Node.js, tested with Jest: run `jest FILE`. Packages are already in node_modules for `run`, and only
        `add_dependency` adds one. Name a test after its criteria: `test("AC-1 empty input", …)`.
  - script: vitest
    use:
      <<: *scripted
      canary: |
        // @ts-nocheck
        import { test } from "vitest";
        test("NAME", () => { throw new Error("2 is not 3"); });
      guide: >-
        Node.js, tested with Vitest: run `vitest run FILE`. Packages are already in node_modules for `run`, and only
        `add_dependency` adds one. Name a test after its criteria: `test("AC-1 empty input", …)`.
skeleton:
  package.json: |
    {
      "name": "NAME",
      "version": "1.0.0",
      "private": true,
      "type": "module",
      "scripts": {
        "test": "node --test"
      }
    }
  package-lock.json: |
    {
      "name": "NAME",
      "version": "1.0.0",
      "lockfileVersion": 3,
      "requires": true,
      "packages": {
        "": {
          "name": "NAME",
          "version": "1.0.0"
        }
      }
    }
  .gitignore: |
    node_modules/
    dist/
    *.db
    *.sqlite3
    .env
