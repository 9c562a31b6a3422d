"""The cockpit as its user has it: a process, a link and a browser."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from benchmarks.cockpit import chromium
from tests.support.factory import ROOT

_PATIENCE_MS = 60_000
expect.set_options(timeout=_PATIENCE_MS)


class Cockpit:
    def __init__(self):
        self.process, self.stack, self.problems = None, ExitStack(), []

    def serve(self, *flags, **environment):
        command = [sys.executable, ROOT / "starter.py", "cockpit", "--json", *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment)
        printed = json.loads(self.process.stdout.readline())
        self.url, self.port, self.token = printed["url"], printed["port"], printed["token"]
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
        self.process = None

    def ask(self, path, body=None, **headers):
        """The status, and the answer as JSON where it is. The token is the bearer unless a header says otherwise."""
        connection = HTTPConnection("127.0.0.1", self.port)
        given = {"Authorization": f"Bearer {self.token}"} | headers
        connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body), given)
        self.response = response = connection.getresponse()
        content = response.read()
        connection.close()
        return response.status, json.loads(content) if "json" in response.getheader("Content-Type") else content

    def open(self, run=""):
        """Playwright holds this thread's event loop from now on, so commands that signal a run must come before."""
        try:
            browser = self.stack.enter_context(chromium())
        except FileNotFoundError as missing:  # CI installs one, or fails.
            pytest.skip(str(missing))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(_PATIENCE_MS)
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("console", lambda said: "Content Security" in said.text and self.problems.append(said.text))
        page.on("request", lambda sent: f":{self.port}/" in sent.url or self.problems.append(sent.url))
        page.goto(f"{self.url}#{run}")
        return page

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stack.close()
        self.kill()
        assert not self.problems, "the page failed, or reached for something elsewhere"
