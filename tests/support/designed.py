"""The word counter again, for the templates that design first and split the work into tasks."""

from domain.catalog import Catalog
from tests.support import tally
from tests.support.model import submit, write

SERVER = """import os
from http.server import BaseHTTPRequestHandler, HTTPServer

from tally import count


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(str(count(self.path.replace("/", " "))).encode())


HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""
TASKS = [
    {"name": "core", "role": "be_dev", "goal": "Count.", "files": [tally.SOURCE_PATH], "criteria": [1, 2]},
    {
        "name": "front",
        "role": "be_dev",
        "goal": "The command.",
        "files": ["src/tally/__main__.py", "src/web/", "tests/"],
    },
]
CORE = [write(tally.SOURCE_PATH, tally.SOURCE), submit()]
FRONT = [write("src/tally/__main__.py", tally.MAIN), submit()]


def document(name, sections, **fields):
    text = tally.PRD if name == "PRD.md" else ""
    return [
        write(f"docs/{name}", text + "".join(f"## {s}\nPlain.\n" for s in sections)),
        submit(security=False, **fields),
    ]


def team(name):
    template = Catalog().template(name)
    script = tally.HONEST | {"implement/core/1/1": CORE, "implement/front/1/1": FRONT}
    for stage in template.stages:
        for lane in (lane for lane in stage.lanes if lane.duty in ("draft", "split")):
            script[f"{stage.id}/{lane.role}/1/1"] = document(
                lane.document, template.required_sections(lane.document), tasks=TASKS
            )
    if template.service:
        script["implement/front/1/1"] = [write("src/web/__main__.py", SERVER), *FRONT]
        script["deliver/devops/1/1"] = [write("start.sh", tally.START.replace("-m tally", "-m web")), submit()]
        example = (
            "python -c \"import urllib.request as r; assert r.urlopen('http://127.0.0.1:8000/a/b').read() == b'2'\""
        )
        readme = tally.README.replace("./start.sh one two", example)
        script["document/devops/1/1"] = [write("README.md", readme), submit()]
    return script
