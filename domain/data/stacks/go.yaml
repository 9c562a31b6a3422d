markers: [go.mod]
part:
  stack: go
  toolchain: go
  build: go build -o /dev/null ./...
  test: go test -json -count=1 ./... >"$REPORT" 2>&1
  test_some: go test -json -count=1 $(for file in $FILES; do dirname "$file"; done | sort -u) >"$REPORT" 2>&1
  lint: go vet ./...
  report: go
  suffixes: [.go]
  tests: ["*_test.go", testdata/]
  acceptance: [/acceptance/]
  manifests: [go.mod, go.sum]
  runner: [go.work, go.work.sum]
  litter: ["*.test", coverage.out]
  declares: '^func (Test\w+)\(\w+ \*testing\.T\)'
  peeks: '^\s*(?:import +)?(?:[\w.]+ +)?"testing"\s*$|"-?test\.(?:v|run|timeout|paniconexit0)?"|"\.test"|Env\("REPORT"|env\("REPORT"|/acceptance\b'
  canary_header: '^package \w+'
  canary: |

    import "testing"

    func Test_NAME(t *testing.T) { t.Error("2 is not 3") }
  guide: >-
    Go, tested with `go test -count=1 ./...`; import paths start with the module's name in go.mod, and only
    `add_dependency` adds a module. Name a test after its criteria, `TestAC1EmptyInput`, and give tests and helpers
    names that no other file of the package has. In a new project the acceptance tests are `acceptance/*_test.go` in
    `package acceptance`, so the logic belongs in packages that they can import, and `main` stays thin.
skeleton:
  go.mod: |
    module NAME

    go 1.22
  .gitignore: |
    /bin/
    *.db
    *.sqlite3
    .env
