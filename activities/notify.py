"""Telling someone that a run waits or has ended, through the webhook or the command in the user's settings."""

import json
import os
import subprocess
import threading
import urllib.request
from collections.abc import Callable

from activities.site import Site
from domain.views import run_json
from ledger.runs import Book

_SECONDS = 20


def tell(site: Site, book: Book) -> None:
    notify, listed = site.settings.notify, site.ledger.listing(book.run)[0]
    body = json.dumps(run_json(listed.outline, listed.status)).encode()

    def post() -> None:
        request = urllib.request.Request(notify.webhook, body, {"Content-Type": "application/json"})
        urllib.request.urlopen(request, timeout=_SECONDS).close()

    def run() -> None:
        env = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
        subprocess.run(notify.command, input=body, env=env, capture_output=True, timeout=_SECONDS, check=True)

    def attempt(name: str, send: Callable[[], None]) -> None:
        try:
            send()
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            # Only the kind of error: a webhook's address is often its secret.
            book.announce("trouble", "notify", f"The notification {name} failed ({type(error).__name__}).")

    for name, send in (("webhook", post), ("command", run)):
        if getattr(notify, name):
            threading.Thread(target=attempt, args=(name, send)).start()  # A slow listener must not hold the run up.
