import time

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.base import DATA
from domain.router import read_brief, security_mechanisms

seeded = settings(derandomize=True, deadline=None, database=None)

ROUTES = [
    ("Small hair salon. Customers pick a stylist and a time.", "fullstack", True),
    ("A courier app", "fullstack", True),
    ("Something like Airbnb but for garden sheds", "fullstack", True),
    ("A website about narrowboats", "fullstack", True),
    ("Minesweeper in the browser. No login, accounts or payments.", "fullstack", False),
    ("我开了个水果店，想让附近的人在手机上选好水果", "fullstack", True),
    ("我們診所想讓病人自己選時間看診", "fullstack", True),
    ("Backend for a ride-sharing app.", "api", True),
    ("GET /quote returns a random quote, POST /quote adds one", "api", False),
    ("App已经做好了，缺个存数据和发验证码的后台", "api", True),
    ("Pull daily exchange rates from the ECB API into SQLite.", "data", False),
    ("Merge the customer lists and get rid of doubles.", "data", True),
    ("每個月把各分店的銷售資料彙整成一份報表", "data", False),
    ("Tell me which subscribers are about to cancel, based on the last two years.", "ml", True),
    ("根据前几年的用电量估一下下个月要用多少电", "ml", False),
    ("A tokenizer for arithmetic that yields tokens with their positions", "lightweight", False),
    ("A unit converter", "lightweight", False),
    ("A CLI that refreshes my GitHub token", "lightweight", True),
    ("写个Python小程序统计字数", "lightweight", False),
    ("生成和校验JWT的库", "lightweight", True),
    ("A script so I don't have to log in every morning", "lightweight", True),
    ("", "lightweight", False),
    ("A command that counts the words in its arguments", "lightweight", False),
    ("A library that parses cron fields (month and weekday names) and tells me when they fire", "lightweight", False),
    ("Neighbours list what they can lend and others ask for it", "fullstack", True),
    ("Recipe site with accounts", "fullstack", True),
    ("左边选家具，拖到右边的平面图里摆，不联网", "fullstack", False),
    ("Our tills need one place to ask whether a voucher is valid", "api", True),
    ("内网几个系统都要查今天是不是工作日，不要页面", "api", False),
    ("Each shop sends a stock sheet on Friday and I glue them into one table", "data", False),
    ("We photographed 5,000 tiles and marked the cracked ones. Can it spot new ones?", "ml", False),
    ("下载文件夹太乱，按月份归到子文件夹", "lightweight", False),
]


@pytest.mark.parametrize(("brief", "template", "pinned"), ROUTES)
def test_template_and_pin(brief: str, template: str, pinned: bool) -> None:
    reading = read_brief(brief)
    assert (reading.template, bool(reading.security)) == (template, pinned)


@pytest.mark.parametrize(
    ("brief", "expected"),
    [
        ("tokenizer drops the last token", []),
        ("KeyError in session cache", []),
        ("wrong address printed for IPv6", []),
        ("We get a TypeError on empty input", []),
        ("wrong address printed on the label", ["address"]),
        ("the token is still accepted after it expires", ["token"]),
        ("session token printed for IPv6 peers", ["session token"]),
        ("path traversal when unpacking", ["path traversal"]),
        ("A script that trims the (error log) in place", []),
        ("A script that trims the log - in place", []),
        ("A script that lists names and addresses", ["names and addresses"]),
    ],
)
def test_triggers_follow_sense_and_punctuation(brief: str, expected: list[str]) -> None:
    assert read_brief(brief).security == expected


def test_patterns_use_known_kinds() -> None:
    kinds, patterns = (
        yaml.safe_load((DATA / "router" / f"{name}.yaml").read_bytes()) for name in ("kinds", "patterns")
    )
    used = {kind.removeprefix("no-") for pattern in patterns for kind in pattern.partition(" within ")[0].split()}
    assert used == set(kinds) - {"ignore"}


def test_reason_names_the_deciding_words() -> None:
    assert '"爬蟲"' in read_brief("寫一個爬蟲").template_reason


@pytest.mark.parametrize(
    ("brief", "field", "expected"),
    [
        ("A word counter in Go.", "stack", "go"),
        ("A word counter in Go that reads stdin", "stack", "go"),
        ("用Go写一个跳表", "stack", "go"),
        ("Go through each node of a graph and go back", "stack", ""),
        ("Score a finished game of Go", "stack", ""),
        ("A Node CLI for renaming files", "stack", "node"),
        ("Count the lines in Java files", "stack", ""),
        ("A linter for Python, written in Rust", "stack", "rust"),
        ("A formatter for Python files. Use Go.", "stack", "go"),
        ("Write it in Java, not Python", "stack", "java"),
        ("A C++ library for matrices", "stack", "c++"),
        ("A Vue front end on FastAPI", "stack", "python"),
        ("做个微信小程序卖橙子", "stack", "mini_program"),
        ("写个小程序把文件夹里的图片缩小", "stack", ""),
        ("做个微信小程序卖橙子", "front_end", "mini_program_dev"),
        ("A Flutter app for habits", "front_end", "flutter_dev"),
        ("A website for my bakery", "front_end", "web_dev"),
        ("Scrape a website", "front_end", ""),
        ("An API with load tests, a roadmap and a user guide", "requested", ["perf", "po", "tech_writer"]),
        ("An API, no benchmarks", "requested", []),
        ("用 FastAPI 和 PostgreSQL 写接口", "language", "zh"),
        ("Turn 你好 into pinyin", "language", "en"),
    ],
)
def test_other_fields(brief: str, field: str, expected: object) -> None:
    assert getattr(read_brief(brief), field) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Users log in with a password.", ["log in", "password"]),
        ("No login, but payments go through a till.", ["payments"]),
        ("A user cannot see orders without login.", ["login"]),
        ("Do not store passwords in plain text.", ["passwords"]),
        ("Passwords are never logged.", ["passwords"]),
        ("If the login fails, an error is shown.", ["login"]),
        ("- No network\n- Login by form", ["login"]),
        ("使用JWT鑑權", ["jwt", "鑑權"]),
        ("未登录用户不能下单", ["登录"]),
        ("The tool does not store personal data.", []),
        ("There is no login, authentication, API key or payment.", []),
        ("It does not read, keep or send any\ncredentials.", []),
        ("Authentication is not required.", []),
        ("**Authentication:** none", []),
        ("| Personal data | No |", []),
        ("Security: no secrets, credentials, or PII are handled.", []),
        ("The lexer emits a token for each customer order.", []),
        ("It prints the monthly payment, with a minus sign in front.", []),
        ("无需登录，不涉及个人信息、支付或密码。", []),
        ("鉴权：无", []),
    ],
)
def test_mechanisms(text: str, expected: list[str]) -> None:
    assert security_mechanisms(text) == expected


@seeded
@given(st.text() | st.text("no login,.\n无需登录 /"))
def test_any_text_is_read(text: str) -> None:
    reading = read_brief(text)
    assert reading.template in {"fullstack", "api", "data", "ml", "lightweight"}
    assert "\n" not in reading.template_reason
    assert set(security_mechanisms(text)) <= set(reading.security)


@seeded
@given(st.text(), st.sampled_from(["Users log in.", "需要OAuth授权", "It takes PAYMENTS", "儲存密碼"]))
def test_earlier_text_cannot_hide_a_mechanism(text: str, sentence: str) -> None:
    assert read_brief(f"{text}. {sentence}").security


@seeded
@given(st.text("qxz", min_size=1), st.sampled_from(["login", "token", "jwt"]))
def test_latin_words_match_whole(letters: str, word: str) -> None:
    assert not read_brief(f"{word}{letters} {letters}{word}").security
    assert word in read_brief(f"带{word}的").security


@pytest.mark.parametrize("unit", ["login ", "no login, ", "登录", "a", "app go ", " ", "a\n"])
def test_the_longest_brief_is_quick(unit: str) -> None:
    started = time.process_time()
    read_brief(unit * (65_536 // len(unit.encode())))
    assert time.process_time() - started < 3


@pytest.mark.parametrize("name", ["cues", "frames", "roles", "security", "stacks", "templates"])
def test_terms_are_listed_once_in_the_form_that_matches(name: str) -> None:
    def load(name: str) -> dict[str, str]:
        return dict(yaml.safe_load((DATA / "router" / f"{name}.yaml").read_bytes()))

    terms = [term.strip() for listed in load(name).values() for term in listed.split(",")]
    traditional = {pair[0] for pair in load("characters")["pairs"].split()}
    assert len(terms) == len(set(terms))
    assert not [term for term in terms if term != term.lower() or traditional & set(term)]
