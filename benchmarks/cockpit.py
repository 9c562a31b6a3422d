"""How soon the cockpit's page is usable, and shows a new event, with 1,000 runs stored and 50,000 events in one."""

import json
import random
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.rig import rig
from benchmarks.stored import store_events, store_runs
from ledger.runs import Book

_RUNS, _EVENTS = 1000, 50_000
_LOADS, _NEW_EVENTS = 10, 100
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Playwright's own waits poll up to half a second apart. This looks at every frame, and returns once it is painted.
_PAINTED = """([selectors, words]) => new Promise((resolve) => {
    const look = () => selectors.every((each) => document.querySelector(each)?.textContent.includes(words))
        ? setTimeout(resolve) : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (path := next(filter(None, map(shutil.which, _BROWSERS)), None)):
        raise FileNotFoundError(f"None of {', '.join(_BROWSERS)} is on PATH; install Chromium (apt install chromium).")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser


def load(page: Page, link: str) -> float:
    """Until the list of runs, the graph, the lanes and the feed are all drawn."""
    began = time.monotonic()
    page.goto(link, wait_until="commit")
    page.evaluate(_PAINTED, [[".run", ".node", ".track", ".event"], ""])
    return time.monotonic() - began


def show(page: Page, book: Book, words: str) -> float:
    """From before the event is written to the ledger."""
    time.sleep(random.uniform(0, 0.3))  # Events fall at any point of the cockpit's own rhythm.
    began = time.monotonic()
    book.announce("tool", "implement/be_dev", words)
    page.evaluate(_PAINTED, [[".event"], words])
    return time.monotonic() - began


def report(name: str, times: list[float]) -> None:
    print(f"{name}: median {statistics.median(times) * 1000:.0f} ms, worst {max(times) * 1000:.0f} ms", flush=True)


def main() -> None:
    with rig() as made, chromium() as browser:
        book = store_runs(made.control, _RUNS)[-1]
        store_events(book, _EVENTS)
        with made.spawn("cockpit") as cockpit:
            try:
                assert cockpit.stdout
                link, loads = f"{json.loads(cockpit.stdout.readline())['url']}#{book.run}", []
                for _ in range(_LOADS):
                    with browser.new_page() as page:  # Each has an empty cache.
                        loads.append(load(page, link))
                report(f"page usable, {_LOADS} loads", loads)
                load(page := browser.new_page(), link)
                report(
                    f"new event shown, {_NEW_EVENTS} events", [show(page, book, f"#{n}.") for n in range(_NEW_EVENTS)]
                )
            finally:
                cockpit.terminate()


if __name__ == "__main__":
    main()
