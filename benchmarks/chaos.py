"""Kill the starter, the worker and the server at random points of the demos, and see that nothing is lost."""

import argparse
import json
import os
import random
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks.rig import Rig, endpoint, rig, until
from domain.status import ENDED
from ledger import transcripts
from ledger.runs import Book
from runtime.embedded import Process
from workspace.git import git, line

_VICTIMS = [["worker"], ["worker"], ["server"], ["starter"], ["worker", "server"], ["starter", "worker", "server"]]
_SERVICES: tuple[Process, ...] = ("worker", "server")


@dataclass
class Trial:
    """One run of a demo, started again or resumed whenever its starter is killed."""

    rig: Rig
    demo: str
    repeated: list[str] = field(default_factory=list)

    def book(self) -> Book | None:
        runs = self.rig.control.ledger.listing()
        return self.rig.control.ledger.book(runs[0].outline["run"]) if runs else None

    def progress(self) -> int:
        """How far the run is, in events that do not repeat after a crash."""
        book = self.book()
        return len({(event.source, event.text) for event in book.feed() if event.kind != "trouble"}) if book else 0

    def check_request(self, call: str) -> None:
        if (book := self.book()) and any(entry.call == call for entry in transcripts.read(book)):
            self.repeated.append(call)

    def run(self, points: list[int], chance: random.Random) -> tuple[str, int]:
        """The delivered tree, and how many kills found the run still under way."""
        repo, kills = self.rig.folder / "project", 0
        self.book()
        with endpoint(self.demo, self.check_request, tokens_per_second=20_000) as url:
            start = ["--demo", self.demo, "--base-url", url, "--repo", str(repo), "--yes"]
            starter = self.rig.spawn(*start)
            for point in points:
                until(lambda: self.progress() >= point or starter.poll() is not None)  # noqa: B023
                # Most kills land within a step; some wait long enough to land in the recovery from the last.
                time.sleep(chance.uniform(0, chance.choice([0.03, 0.3, 2.0])))
                if (book := self.book()) and book.status().state in ENDED:
                    break
                victims, kills = chance.choice(_VICTIMS), kills + 1
                if "starter" in victims:
                    starter.kill()
                    starter.communicate()
                for name in (name for name in _SERVICES if name in victims):
                    if process_id := self.rig.control.embedded.process_id(name):
                        with suppress(ProcessLookupError):
                            os.kill(process_id, signal.SIGKILL)
                if "starter" in victims:
                    starter = self.rig.spawn("resume", book.run) if (book := self.book()) else self.rig.spawn(*start)
            result = json.loads(starter.communicate(timeout=600)[0])
        if result.get("state") != "delivered" or line(git("-C", repo, "status", "--porcelain")):
            return f"not delivered whole: {result.get('waiting') or result.get('error') or result.get('state')}", kills
        return line(git("-C", repo, "rev-parse", f"{result['branch']}^{{tree}}")), kills


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--per-run", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--demos", nargs="+", default=["cli", "fullstack"])
    arguments = parser.parse_args()
    chance, calm, kills, runs, faults = random.Random(arguments.seed), {}, 0, 0, 0
    for demo in arguments.demos:
        with rig() as made:
            trial = Trial(made, demo)
            calm[demo] = trial.run([], chance)[0], trial.progress()
            print(f"{demo}, undisturbed: {calm[demo][0]}", flush=True)
            if calm[demo][0].startswith("not"):
                return 1
    while kills < arguments.kills:
        demo = arguments.demos[runs % len(arguments.demos)]
        tree, length = calm[demo]
        points = sorted(chance.randint(0, length) for _ in range(min(arguments.per_run, arguments.kills - kills)))
        with rig() as made:
            trial = Trial(made, demo)
            found, landed = trial.run(points, chance)
        kills, runs, faults = kills + landed, runs + 1, faults + (found != tree or bool(trial.repeated))
        same = "the same tree" if found == tree else f"ANOTHER RESULT ({found})"
        print(f"{demo}, {landed} kills: {same}, recorded replies asked for again: {trial.repeated or 0}", flush=True)
    print(f"{kills} kills in {runs} runs; {faults} runs went wrong.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
