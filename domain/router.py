"""Reads a brief by rules: which template fits, whether security is pinned, and what else it asks for."""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import yaml

from domain.base import DATA

# Chinese has no spaces, so each character is a token; a Latin word stays whole even when it touches one.
TOKEN = re.compile(r"[a-z0-9à-ÿ]+(?:'t\b|\+\+|#)?|[一-鿿]|[][(){}【】—,、:;!?。|\n]|\.(?![a-z0-9])|(?<= )/(?! )")
STOPS = frozenset(".;!?。\n")
PAUSES = frozenset(",、:|()[]{}【】—")
SERVED = ("fullstack", "api")
REACH = 5  # Words over which a cue such as "from" or "no" still colours a term.
OPENING = 30  # Tokens; people name the thing they want first and its surroundings later.
# What a kind of security word adds to the case for an application.
HINTS = {"business": 3, "venue": 3, "people": 2, "bystander": 2, "shared": 1, "sensitive": 1}
LOOSE_ENDS = re.compile(r"^(?:(?:an?|the|and|our|my|their) )+|(?: (?:an?|the|and|of|for|to|that|where|can|is|are))+$")
LONGEST = 8  # Tokens in a term.
ENDING = re.compile(r"(?<=...)(?:(?:(?<=([gpmnt]))\1)?(?:ing|ed)|e)$")
ENOUGH = 4.6  # More than one weak word can score.


class Reading(NamedTuple):
    template: str  # fullstack, api, data, ml or lightweight
    template_reason: str
    security: list[str]  # The words that pin security; empty means no pin.
    stack: str  # Empty when the brief does not say.
    front_end: str  # The specialist who takes the fe_dev slot, if any.
    requested: list[str]  # Optional roles whose work the brief asks for.
    language: str  # zh or en


class Hit(NamedTuple):
    label: str
    words: str  # As the text has them, in lower case.
    start: int
    end: int


@cache
def _load(name: str) -> dict[str, str]:
    return dict(yaml.load((DATA / "router" / f"{name}.yaml").read_bytes(), yaml.CSafeLoader))


def _singular(word: str) -> str:
    if len(word) < 4 or word.endswith("ss") or word in ("https", "news", "users", "rails", "apis", "sites"):
        return word
    if word.endswith(("ies", "ie")):
        return word.removesuffix("s")[:-2] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word.removesuffix("s")


@cache
def _listed(name: str) -> list[tuple[str, str]]:
    return sorted((term, label) for label, terms in _load(name).items() for term in terms.split(", "))


@cache
def _terms(name: str, stem: str) -> dict[tuple[str, ...], list[str]]:
    """The labels of the terms that start with these letters; a brief pays only for the terms it could hold."""
    listed, labels = _listed(name), defaultdict(list)
    for term, label in listed[bisect(listed, (stem,)) : bisect(listed, (stem + "\uffff",))]:
        words = tuple(map(_singular, TOKEN.findall(term)))
        labels[words].append(label)
        if name in ("templates", "kinds") and not re.search(r"(ed|ings?)\b", term):  # "Merge" covers "merged".
            labels[tuple(ENDING.sub("", word) + "~" for word in words)].append(label)
    return labels


class _Text:
    def __init__(self, text: str) -> None:
        text = unicodedata.normalize("NFKC", text).lower().replace("’", "'").replace(" - ", " — ").replace("–", "—")
        # A line that was only wrapped must not split a phrase or end a negation.
        self.text = re.sub(r"(?<=[a-z,])\r?\n *(?=[a-z])", " ", text)
        self.spans = list(TOKEN.finditer(self.text))
        simplified = {pair[0]: pair[1] for pair in _load("characters")["pairs"].split()}
        self.tokens = [simplified.get(span[0]) or _singular(span[0]) for span in self.spans]
        self.roots = [ENDING.sub("", token) + "~" for token in self.tokens]
        self.listed: set[int] = set()
        self.cues = {at: hit.label for hit in self.find("cues") for at in range(hit.start, hit.end)}

    def find(self, name: str) -> Iterator[Hit]:
        """The longest term wins, which lets a harmless phrase ("design token") hide a trigger inside it."""
        covered = 0
        for start, token in enumerate(self.tokens):
            terms = _terms(name, token[:3].removesuffix("y") or token)
            for end in range(min(start + LONGEST, len(self.tokens)), max(start, covered), -1) if terms else ():
                if labels := terms.get(tuple(self.tokens[start:end])) or terms.get(tuple(self.roots[start:end])):
                    covered, words = end, self.text[self.spans[start].start() : self.spans[end - 1].end()]
                    yield from (Hit(label, words, start, end) for label in labels if label != "ignore")
                    break

    def near(self, start: int, step: int, cue: str, reach: float = REACH) -> bool:
        """Whether the cue comes within reach in the same clause, walking from `start` in the direction of `step`."""
        for at in range(start, start + step * 40, step):
            if reach <= 0 or not 0 <= at < len(self.tokens):
                break
            token, label = self.tokens[at], self.cues.get(at, "")
            if cue in label:
                return True
            if token in STOPS or label == "turn" or (token in PAUSES and cue == "source"):
                break
            if label != "filler" and token not in PAUSES and (cue == "source" or at not in self.listed):
                reach -= 1 if token.isascii() else 0.5
        return False

    def denied(self, hit: Hit, reach: float) -> bool:
        if not (self.near(hit.start - 1, -1, "no", reach) or self.near(hit.end, 1, "absent", reach)):
            return False
        # "Cannot order without login" and "no passwords in plain text" both insist on the mechanism.
        return not (self.near(hit.start - 1, -1, "guard", 20) or self.near(hit.end, 1, "guard", 20))

    def affirmed(self, name: str, reach: float = 0.5) -> list[Hit]:
        hits = list(self.find(name))
        # One "no" covers a whole list: "no login, accounts or payments".
        self.listed = {at for hit in hits for at in range(hit.start, hit.end)}
        return [hit for hit in hits if not self.denied(hit, reach)]


def _evidence(text: _Text, hints: list[Hit]) -> Iterator[tuple[str, str, float]]:
    """Labels, their words and how far each counts: terms first, then kinds of word that meet in a pattern."""
    kinds = defaultdict(list)
    for hit in text.find("kinds"):
        kinds["no-" * text.denied(hit, 0.5) + hit.label].append(hit)
    software = {hit.start for hit in kinds["software"]}
    for label, words, at, _ in text.affirmed("templates") + hints:
        # A site or an API that is only read from, or an app that someone has already, is not the thing to build.
        read = label.startswith(SERVED) and text.cues.get(at) != "source" and text.near(at - 1, -1, "source")
        owned = label.startswith("fullstack") and at in software and text.near(at - 1, -1, "owned", 2)
        yield label, words, (1 + 0.5 * max(0, 1 - at / OPENING)) / (5 if read or owned else 1)
    for pattern, label in _load("patterns").items():
        names, _, reach = pattern.partition(" within ")
        for hits in product(*(kinds[name][:12] for name in names.split())):
            gap = text.tokens[hits[0].end : hits[-1].start]
            close = hits[0].end <= hits[-1].start and STOPS.isdisjoint(gap)
            close = not reach or (close and sum(1 if token.isascii() else 0.6 for token in gap) <= int(reach))
            if close and len({hit.start for hit in hits}) == len(hits):
                yield label, " … ".join(hit.words for hit in hits), 1
                break


def _template(text: _Text, risks: list[Hit]) -> tuple[str, list[str]]:
    """The template with the most evidence, and its weightiest words."""
    evidence: dict[str, dict[str, float]] = defaultdict(dict)
    # Any kind of work can be about a business, so only its two weightiest words count.
    hints = sorted((hit for hit in risks if hit.label in HINTS), key=lambda hit: -HINTS[hit.label])[:2]
    for label, words, share in _evidence(text, [hit._replace(label=f"fullstack {HINTS[hit.label]}") for hit in hints]):
        template, weight = label.split()
        evidence[template][words] = max(int(weight) * share, evidence[template].get(words, 0))
    ranked = {name: sorted(words, key=words.__getitem__, reverse=True) for name, words in evidence.items()}
    # Each further word counts for less, so a long feature list cannot drown a plain "command-line tool".
    totals = {name: sum(evidence[name][w] * 0.75**n for n, w in enumerate(words)) for name, words in ranked.items()}
    best = max(totals, key=totals.__getitem__, default="lightweight")
    # Talk of a business or its people is rarely about a small tool, so less evidence will do.
    enough = ENOUGH - 1.5 if any(hit.label != "shared" for hit in hints) else ENOUGH
    best = best if totals.get(best, 0) >= enough else "lightweight"
    return best, ranked[best][:3] if totals.get(best, 0) >= ENOUGH - 1.5 else []


def _pins(text: _Text, risks: list[Hit], template: str, deciders: list[str]) -> list[str]:
    harmless, closed, fault = (any(hit.label == label for hit in risks) for label in ("harmless", "closed", "fault"))
    unexplained = template == "lightweight" and not (deciders or harmless)
    counts = {
        **dict.fromkeys(("harmless", "closed", "fault"), False),
        "loose": not harmless or (template in SERVED and not closed),
        "shared": not closed and (template == "api" or (template == "fullstack" and not harmless)),
        "exposed": template in SERVED,
        "ours": unexplained and not fault,
        "venue": template in SERVED or unexplained,
        "bystander": (template in SERVED and not (closed or harmless)) or (unexplained and not fault),
        "people": template != "lightweight" or unexplained,
    }
    technical = {word for hit in text.find("senses") for word in hit.label.split(", ")}
    pins = [hit.words for hit in risks if counts.get(hit.label, True) and hit.words not in technical]
    # No vocabulary knows every business, so whatever is served to others is pinned unless the brief clears it.
    cleared = harmless or closed or any(hit.label == "mechanism" for hit in text.find("security"))
    pins = deciders[0].split(" … ")[:1] if template in SERVED and not pins and not cleared else pins
    return list(dict.fromkeys(LOOSE_ENDS.sub("", words) for words in pins))


def _stack(text: _Text) -> str:
    scores: dict[str, float] = defaultdict(float)
    frames = list(text.find("frames"))
    before = {hit.end: hit.label for hit in frames}
    after = {hit.start: hit.label for hit in frames}
    for hit in text.affirmed("stacks"):
        stack, weight = hit.label.split()
        lead, tail = before.get(hit.start), after.get(hit.end)
        if lead == "written":
            scores[stack] = max(scores[stack], int(weight) + 5)
        elif lead != "subject" and tail != "material":
            closes = hit.end == len(text.tokens) or tail in ("link", "either") or text.tokens[hit.end] in STOPS | PAUSES
            framed = tail == "product" or (lead in ("in", "either") and (closes or weight != "0"))
            scores[stack] = max(scores[stack], int(weight) + 3 * framed)
    return max((stack for stack in scores if scores[stack] >= 2), key=lambda stack: scores[stack], default="")


def read_brief(brief: str) -> Reading:
    text = _Text(brief)
    risks = text.affirmed("security")
    template, deciders = _template(text, risks)
    quoted = ", ".join(f'"{words}"' for words in deciders) or "nothing about screens, services, data or models"
    asked = {hit.label for hit in text.affirmed("roles")}
    platforms = [role for role in ("mini_program_dev", "flutter_dev", "web_dev") if role in asked]
    chinese = sum("一" <= token <= "鿿" for token in text.tokens)
    return Reading(
        template=template,
        template_reason=f"The brief says {quoted}, which points to {_load('reasons')[template]}.",
        security=_pins(text, risks, template, deciders),
        stack=_stack(text),
        front_end=platforms[0] if platforms and template == "fullstack" else "",
        requested=[role for role in ("perf", "po", "tech_writer") if role in asked],
        language="zh" if chinese > sum(token.isascii() and token.isalpha() for token in text.tokens) else "en",
    )


def security_mechanisms(text: str) -> list[str]:
    """The mechanisms that a requirement or design document names and does not rule out."""
    hits = _Text(text).affirmed("security", reach=2 * REACH)
    return list(dict.fromkeys(hit.words for hit in hits if hit.label == "mechanism"))
