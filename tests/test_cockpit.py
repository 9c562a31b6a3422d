"""The cockpit in a real browser."""

import threading

import pytest
from playwright.sync_api import expect

from benchmarks.stored import store_events, store_runs
from runtime.archive import Archive
from tests.support import tally
from tests.support.cockpit import Cockpit
from tests.support.model import submit
from tests.test_dynamic import AUDIT, STOP, claim, lead, start
from workspace.home import Home

MARKUP = '<img src=planted onerror="throw 1"><script>throw 2</script>'


@pytest.fixture
def cockpit():
    """Named after `factory` in a test's arguments, so that the browser is closed before the run is cancelled."""
    with Cockpit() as made:
        yield made


def section(page, name):
    return page.get_by_role("region", name=name, exact=True)


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def press(place, *names):
    for name in names:
        button(place, name).click()


def shows_markup_as_text(place):
    expect(place).to_contain_text(MARKUP)
    expect(place.locator("img, script, a[href^=javascript]")).to_have_count(0)


def test_a_run_from_brief_to_delivery_with_markup_planted_all_along(factory, cockpit):
    release, links = threading.Event(), "![picture](planted.png) [link](javascript:planted)"
    second_draft = tally.PRD.replace("Count words.", f"Count **whole** words. {MARKUP} {links}")
    factory.model.script = tally.HONEST | {
        "requirement/pm/1/1": lambda _: release.wait(60) and tally.requirements(),
        "requirement/pm/2/1": tally.requirements(second_draft),
        "implement/be_dev/1/1": [*tally.code(f"{tally.SOURCE}# {MARKUP}\n")[:-1], submit(MARKUP)],
    }
    page = cockpit.serve(OPENAI_BASE_URL=factory.model.url, CODE_FACTORY_MODEL="scripted").open()
    decision, dialog = section(page, "Decision"), page.get_by_role("dialog")

    press(page, "New run")
    dialog.get_by_label("Brief").fill(f"{tally.BRIEF} {MARKUP}")
    dialog.get_by_label("Repository").fill(str(factory.repo))
    dialog.get_by_label("Template").select_option("lightweight")
    press(dialog, "Show the plan")
    expect(dialog).to_contain_text("checklist PRD.md, then you")
    assert not factory.model.calls
    press(dialog, "Approve and start")

    expect(page.locator(".head h1")).to_have_text(f"{tally.BRIEF} {MARKUP}")
    factory.run = page.url.partition("#")[2]
    expect(button(page, "requirement: running")).to_be_visible()
    expect(section(page, "Roster").get_by_role("img", name="running")).to_have_count(1)
    release.set()

    expect(decision.get_by_role("heading", name="Acceptance criteria")).to_be_visible()
    expect(page.locator(".run").first).to_contain_text("approve a stage")
    expect(button(decision, "Send back")).to_be_disabled()
    decision.get_by_label("Note").fill("Whole words only.")
    press(decision, "Send back")
    expect(decision.locator("strong")).to_have_text("whole")
    assert "Whole words only." in factory.model.request("requirement/pm/2/1").news
    shows_markup_as_text(decision)
    expect(decision).to_contain_text("!picture (planted.png) [link](javascript:planted)")
    press(decision, "Approve")

    press(page, "Transcript of implement/be_dev")
    expect(dialog).to_contain_text("def count(text):")
    shows_markup_as_text(dialog)
    page.keyboard.press("Escape")
    press(section(page, "Artifacts"), tally.SOURCE_PATH)
    expect(dialog.locator(".added").first).to_contain_text("+def count(text):")
    shows_markup_as_text(dialog)
    press(dialog, "Close")

    expect(page.locator(".branch")).to_contain_text(f"factory/{factory.run}")
    expect(section(page, "Definition of Done").get_by_role("img", name="passed")).to_have_count(7)
    press(page, "implement: passed")
    expect(section(page, "Stage")).to_contain_text("3 passed. 2 of 2 criteria pass.")
    expect(section(page, "Timeline").get_by_label("Timeline of requirement/pm").locator(".bar")).to_have_count(2)
    expect(section(page, "Spend")).to_contain_text("8 calls")
    shows_markup_as_text(section(page, "Feed"))
    assert "reject Whole words only." in factory.receipt
    run = f"/api/runs/{factory.run}"
    assert cockpit.ask(f"{run}/artifact?path=start.sh")[1]["text"] == tally.START
    (factory.repo / "notes.txt").write_text("The user's own.")
    for path in ("notes.txt", factory.repo / "start.sh", "../../ledger.db", ".git/config", "*"):
        assert cockpit.ask(f"{run}/artifact?path={path}")[0] == 400, "only a run's own files are served"


def test_escalations_are_answered_across_a_restart_of_the_cockpit(factory, cockpit):
    release = threading.Event()
    script = {
        "requirement/pm/*/1": tally.requirements(tally.PRD.replace("## Goals", "## Notes")),
        "requirement/pm/3/1": lambda _: release.wait(60) and tally.requirements()[:1],
        "requirement/pm/3/2": STOP,
    }
    waiting = factory.start(script, "--budget-tokens", "1000")
    page = cockpit.serve().open(factory.run)
    decision, link = section(page, "Decision"), cockpit.url

    decision.get_by_label("Tokens").fill("900000")
    press(decision, "Raise and resume")
    expect(decision).to_contain_text("The gate still fails")
    expect(section(page, "Spend")).to_contain_text("of 900K")
    expect(section(page, "Stage").get_by_role("img", name="failed")).to_have_count(2)
    expect(section(page, "Evolution").locator(".badge").first).to_have_text("proposal")
    stale = {"wait": waiting["waiting"]["id"], "decision": "stop"}
    assert "answered already" in cockpit.ask(f"/api/runs/{factory.run}/decide", stale)[1]["error"]
    decision.get_by_label("Note").fill("Add the goals.")

    cockpit.kill()
    expect(page.get_by_role("status")).to_have_text("Reconnecting")
    factory("tell", "Said while it was down.")
    assert cockpit.serve().url == link

    expect(section(page, "Feed")).to_contain_text("Said while it was down.")
    expect(section(page, "Feed").get_by_text("starts round 1")).to_have_count(1)
    decision.get_by_label("More rounds").fill("2")
    press(decision, "Grant 2 more rounds")
    expect(button(page, "requirement: running")).to_contain_text("round 3 of 4")
    press(page, "Pause")
    expect(button(page, "Resume")).to_be_enabled()
    release.set()
    press(page, "Resume")
    expect(decision).to_contain_text("I cannot tell.")
    assert "Add the goals." in factory.model.request("requirement/pm/3/1").news
    press(decision, "Cancel run", "Yes, cancel it")
    expect(page.locator(".head")).to_contain_text("Nothing was delivered.")
    assert factory("status")["state"] == "cancelled"


def test_a_dynamic_run_shows_its_phases_and_its_report(factory, cockpit):
    script = {
        "scope/*": lead(AUDIT, ["a", "b", "c"]),
        "look/*": claim,
        "verify-look/*": [submit("I ran it.", outcome="confirmed")],
        "verify-look/b-1/1/*": STOP,
    }
    start(factory, script, "--detach")
    page = cockpit.serve().open(factory.run)
    phase = page.locator(".phase", has_text="verify-look")

    expect(section(page, "Decision")).to_contain_text("Incomplete: 1 of 3")
    expect(phase).to_contain_text("3 of 3 lanes")
    expect(phase.locator(".badge")).to_have_text(["high fan-out", "2 confirmed", "1 unverified"])
    expect(section(page, "Lanes").get_by_role("row", name="verify-look/b-1")).to_contain_text("unverifiedscripted")
    press(page, "Grant 1 more round")

    expect(page.locator(".report").get_by_role("heading", name="Confirmed")).to_have_count(3)
    expect(page.locator(".head")).to_contain_text("there is no branch")


def test_from_an_empty_home_to_a_full_one_and_a_layout_that_is_remembered(cockpit):
    page = cockpit.serve().open()
    runs, feed, spend = (section(page, name) for name in ("Runs", "Feed", "Spend"))
    expect(page.get_by_role("heading", name="No runs yet")).to_be_visible()

    press(page, "Pause updates")
    *_, older, book = store_runs(Archive(Home.from_environment()), 45)
    store_events(book, 250)
    press(page, "Resume updates")
    expect(runs).to_contain_text("1–40 of 45")
    expect(feed.locator(".event")).to_have_count(100)
    press(feed, "Show older")
    expect(feed.locator(".event")).to_have_count(200)

    page.keyboard.press("p")
    book.announce("tell", "you", f"Held back. {'word ' * 40}The end.")
    press(page, "design: passed")
    expect(section(page, "Stage")).to_contain_text("round 1 of 2")
    expect(feed.locator(".event")).to_have_count(200)
    expect(feed).not_to_contain_text("Held back.")
    page.keyboard.press("p")
    press(feed, "More")
    expect(feed).to_contain_text("The end.")
    press(feed, "Search and filter Feed")
    page.keyboard.type("module_7.py")
    expect(feed.locator(".event")).to_have_count(1)
    runs.get_by_label("Search Runs").fill("stored-004")
    expect(runs.get_by_role("link")).to_have_count(5)
    runs.get_by_role("link").first.press("j")
    expect(page.locator(".meta")).to_contain_text(older.run)

    def layout():
        expect(page.locator(".node").first).to_be_visible()
        columns = page.locator(".column").all()
        return [[each.get_attribute("data-module") for each in c.locator(".module").all()] for c in columns]

    standard = layout()
    spend.get_by_role("heading").drag_to(feed.get_by_role("heading"))
    button(page, "Move Timeline").press("ArrowUp")
    spend.get_by_label("Resize Spend").press("ArrowDown")
    press(page, "Hide Roster", "Fold Lanes", "Switch theme")
    height = spend.bounding_box()["height"]
    page.reload()

    middle = ["pipeline", "timeline", "stage", "lanes", "evolution"]
    assert layout() == [["runs"], middle, ["spend", "feed", "artifacts", "done"]]
    assert spend.bounding_box()["height"] == height
    expect(button(page, "Fold Lanes")).to_have_attribute("aria-expanded", "false")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    press(page, "Restore Roster")
    assert layout()[0] == ["runs", "roster"]
    press(page, "Reset layout")
    assert layout() == standard and spend.bounding_box()["height"] != height

    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    older.destroy()
    expect(page.get_by_role("heading", name="No such run")).to_be_visible()
