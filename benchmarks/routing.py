"""How the router does on 100 briefs. They are model-written and model-labelled, and must not be used to tune it."""

import json
from pathlib import Path

from domain.router import read_brief


def main() -> None:
    cases = [json.loads(row) for row in Path(__file__).with_name("briefs.jsonl").read_bytes().splitlines()]
    read = [(case, read_brief(case["brief"])) for case in cases]
    pins = [(case["security"], bool(reading.security)) for case, reading in read]
    print(f"fitting template: {sum(reading.template in case['templates'] for case, reading in read)} of {len(read)}")
    print(f"missed security pins: {pins.count((True, False))} of {sum(needed for needed, _ in pins)}")
    print(f"needless security pins: {pins.count((False, True))} of {sum(not needed for needed, _ in pins)}")


if __name__ == "__main__":
    main()
