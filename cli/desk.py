"""The commands about a repository's reviews and lessons."""

import time
from argparse import Namespace

from cli.output import Output, table
from cli.start import overrides
from domain.errors import BadInput
from ledger.shelf import RepositoryShelf
from runtime.archive import Archive
from workspace.home import Home


def review_command(arguments: Namespace, output: Output) -> int:
    from runtime.review import Ask, review, workspace

    archive, root = Archive(Home.from_environment()), workspace(arguments.repo)
    if arguments.history:
        answers = RepositoryShelf(archive.ledger.database, str(root)).answers()
        rows = [
            (
                time.strftime("%Y-%m-%d %H:%M", time.localtime(at)),
                o.kind,
                o.finance.decision if o.finance else "-",
                o.review.verdict if o.review else "-",
                o.subject,
            )
            for at, o in answers
        ]
        text = table([("when", "kind", "finance", "verdict", "subject"), *rows]) if rows else "No reviews yet."
        output.result({"reviews": [{"at": at, **opinion.model_dump()} for at, opinion in answers]}, text)
        return 0
    ask = Ask(root, arguments.files, arguments.diff, arguments.goal, arguments.function, arguments.question)
    opinion = review(archive, ask, overrides(arguments))
    found = (
        opinion.review.model_dump(include={"summary", "verdict", "findings"}) if opinion.review else {"findings": []}
    )
    output.result(opinion.model_dump(exclude={"review"}) | found, str(opinion))
    return 0 if opinion.review and opinion.review.verdict == "approve" else 1


def lessons_command(arguments: Namespace, output: Output) -> int:
    archive, repo = Archive(Home.from_environment()), str(arguments.repo.resolve()) if arguments.repo else None
    if arguments.forget:
        known = archive.lessons(repo)["lessons"]
        if unknown := set(arguments.forget) - {"all", *(lesson["id"] for lesson in known)}:
            raise BadInput(f"There is no lesson '{min(unknown)}'; `lessons` shows their ids.")
        for lesson in known:
            if {"all", lesson["id"]} & set(arguments.forget):
                RepositoryShelf(archive.ledger.database, lesson["repo"]).forget([lesson["id"]])
    found = archive.lessons(repo)
    blocks = [
        f"{name}\n"
        + table(
            [(e["id"], f"{e['count']}x", e["stage"], e["text"]) for e in found["lessons"] if e["repo"] == name], "  "
        )
        for name in dict.fromkeys(lesson["repo"] for lesson in found["lessons"])
    ]
    blocks += [f"Proposal: in {p['repo']}/{p['file']}, add the rule:\n  {p['rule']}" for p in found["proposals"]]
    output.result(found, "\n\n".join(blocks) or "No lessons.")
    return 0
