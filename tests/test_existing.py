"""Changes to repositories that already hold code."""

import os

from tests.support import shop, tally
from tests.support.factory import cli, git, repository
from tests.support.model import call, run, submit, write


def snapshot(folder):
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return {path: content for path, content in files.items() if not {"objects", "factory"} & set(path.parts)}


def test_a_change_adds_a_branch_and_leaves_all_else_as_it_was(factory):
    repo = repository(factory.repo, shop.FILES | {"AGENTS.md": "Prices are whole cents."})
    (repo / "shop.py").write_text("# stashed-text")
    git(repo, "stash", "-q")
    (repo / "README.md").write_text("staged-text")
    git(repo, "add", "README.md")
    (repo / "shop.py").write_text(shop.SOURCE + "# unsaved-text")
    (repo / "secret.env").write_text("ignored-text")
    (repo / "notes.txt").write_text("untracked-text")
    for hook in ("reference-transaction", "post-checkout", "post-index-change"):
        (repo / ".git/hooks" / hook).write_text(f"#!/bin/sh\ntouch {repo}/hook-ran\n")
        (repo / ".git/hooks" / hook).chmod(0o755)
    before = snapshot(repo)
    script = {"implement/be_dev/1/1": [run(f"grep -r text . {repo}")], "implement/be_dev/1/2": shop.FIX}

    done = factory.delivered(factory.start(script, base=shop.HONEST, brief=shop.BRIEF))

    assert snapshot(repo) == before
    assert done["template"] == "change" and any("uncommitted changes" in reason for reason in done["reasons"])
    assert git(repo, "diff", "--name-only", "main", done["branch"]).split() == ["shop.py", shop.TESTS_PATH]
    assert ".run-documents" not in git(repo, "log", "--stat", done["branch"]).replace("/.run-documents", "")
    first = factory.model.requests[0].text
    assert "Prices are whole cents." in first and "return price * percent // 100" in first
    assert not [request.call for request in factory.model.requests if "-text" in request.text]
    assert [item["state"] for item in done["definition_of_done"]][4:6] == ["not applicable"] * 2


def test_verify_runs_the_checks_again_and_trusts_nothing_in_the_receipt(factory):
    repository(factory.repo, shop.FILES)
    done = factory.delivered(factory.start(base=shop.HONEST, brief=shop.BRIEF))
    clone = factory.folder / "clone"
    git(factory.folder, "clone", "-q", "-b", done["branch"], factory.repo, clone)
    assert cli("verify", clone, "--json")["verified"]
    assert "no receipt" in cli("verify", factory.repo).out

    (clone / "shop.py").write_text(shop.FIXED.replace("// 100", "// 10"))
    assert "uncommitted changes" in cli("verify", clone).out
    git(clone, "commit", "-qam", "Spoil it\n\nFactory-Lane: implement/be_dev")
    uncovered = cli("verify", clone)
    assert uncovered.code == 1 and "does not cover this tree" in uncovered.out

    trees = git(clone, "rev-parse", "HEAD~^{tree}", "HEAD^{tree}").split()
    git(clone, "commit", "-q", "--allow-empty", "-m", factory.receipt.replace(*trees).replace("pytest -q", "true"))
    forged = cli("verify", clone)
    assert forged.code == 1 and "test_ac1_ten_percent fails" in forged.out


def test_a_delivered_project_takes_a_follow_up_and_push_opens_a_pull_request(own_factory, monkeypatch):
    factory, tools = own_factory, own_factory.folder / "bin"
    tools.mkdir()
    (tools / "gh").write_text(f'#!/bin/sh\n{{ echo "$@"; cat; }} > {tools}/asked; echo pull/1\n')
    (tools / "gh").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    factory.delivered(factory.start())
    git(factory.folder, "init", "-q", "--bare", "origin")
    git(factory.repo, "remote", "add", "origin", str(factory.folder / "origin"))
    script = {
        "requirement/pm/1/1": shop.requirements("AC-1: commas separate words. Ask @everyone <img src=x>."),
        "implement/be_dev/1/1": [
            write(tally.SOURCE_PATH, tally.SOURCE.replace("text.split", 'text.replace(",", " ").split')),
            submit(),
        ],
        "implement/qa/1/1": [
            write("tests/test_commas.py", 'import tally\ndef test_ac1_commas():\n    assert tally.count("a,b") == 2\n'),
            submit(),
        ],
    }

    done = factory.delivered(factory.start(None, "--push", base=script, brief="Commas separate words too"))

    assert [item["state"] for item in done["definition_of_done"]] == ["passed"] * 7
    assert git(factory.folder / "origin", "rev-parse", done["branch"]) == done["commit"]
    body = (tools / "asked").read_text()
    assert "pr create" in body and "passed: `test_ac1_commas`\n" in body and "Pull request: pull/1" in done["summary"]
    assert "@everyone" not in body and " <img" not in body
    assert git(factory.repo, "branch", "--show-current") != done["branch"]


def test_where_nothing_can_be_checked_the_plan_cannot_start(tmp_path):
    repository(tmp_path, {"pubspec.yaml": "name: app", "lib/main.dart": "void main() {}"})
    flags = ["--brief", "Add a button", "--repo", ".", "--model", "m", "--base-url", "http://127.0.0.1:1"]

    assert ".code-factory/settings.toml" in cli(*flags, "--plan-only", "--json")["blockers"][0]
    assert cli(*flags, "--yes").code == 2


def test_a_missing_tool_is_an_environment_fault_and_no_model_is_called(factory):
    repository(factory.repo, shop.FILES | {".code-factory/settings.toml": 'test = "no-such-runner"'})

    waiting = factory.start(brief=shop.BRIEF)

    assert waiting["waiting"]["kind"] == "environment" and "no-such-runner" in waiting["waiting"]["reason"]
    assert not factory.model.calls


def test_a_users_git_settings_alter_no_checkout_and_a_sha256_target_is_refused(factory, monkeypatch):
    repository(factory.repo, shop.FILES)
    settings = {"core.autocrlf": "true", "protocol.file.allow": "never"}
    monkeypatch.setenv("GIT_CONFIG_COUNT", str(len(settings)))
    for number, (key, value) in enumerate(settings.items()):
        monkeypatch.setenv(f"GIT_CONFIG_KEY_{number}", key)
        monkeypatch.setenv(f"GIT_CONFIG_VALUE_{number}", value)
    factory.start({"requirement/*": [call("blocked", reason="Enough.")]}, brief=shop.BRIEF)

    assert factory("checkout", "by-hand").code == 0
    assert "Nothing has changed" in factory("resume", "--from", "by-hand")["error"]

    git(factory.folder, "init", "-q", "--object-format=sha256", "modern")
    assert "SHA-256" in cli("--brief", "x", "--repo", "modern", "--plan-only").out
