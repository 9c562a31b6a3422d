"""Providers' faults, keys and prices, each against a local endpoint that commits the fault."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from email.utils import formatdate
from itertools import product, repeat

import pytest

from crew import prices
from crew.wire import ContextFull
from domain.conversation import Usage
from domain.errors import Interrupted, Outage
from domain.settings import Endpoint, Price
from tests.support import model as scripted
from tests.support import tally
from tests.support.provider import (
    KEY,
    THOUGHT,
    Provider,
    chat,
    delta,
    error,
    event,
    failure,
    piece,
    responses,
    sort,
)

# Failures

PAGE = "<!DOCTYPE html>\n<html><body>Sign in</body></html>"
BUSY = {"error": {"code": 429, "message": "Slow down"}}
BEGUN = delta(content="I will")
FAILURES = {
    "bad key": (error(401, "Incorrect API key provided"), "key", True),
    "bad key at Gemini": (error(400, "API key not valid. Please pass a valid API key."), "key", True),
    "wrong region": (error(403, "Country, region, or territory not supported"), "endpoint", True),
    "no balance": (error(402, "Insufficient Balance"), "endpoint", True),
    "no quota": (error(429, "You exceeded your current quota", type="insufficient_quota"), "endpoint", True),
    "spend limit": (error(429, "Limit", code="project_spend_limit_exceeded"), "endpoint", True),
    "daily quota": (error(429, "Retry in 9s", details=[{"quotaId": "RequestsPerDayPerProject"}]), "endpoint", True),
    "minute quota": (error(429, "You exceeded your current quota", details=[{"quotaId": "PerMinute"}]), Outage, True),
    "a day's wait": (error(429, "Later", {"Retry-After": "86400"}), "endpoint", True),
    "budget in flight": (error(402, "Insufficient credits for now", {"Retry-After": "2"}), Outage, True),
    "never fits": (error(429, "Request too large for m (TPM): Limit 30000, Requested 41000."), "endpoint", True),
    "fits later": (error(429, "Rate limit reached (TPM): Limit 30000, Used 29000, Requested 4000."), Outage, True),
    "no such model": (error(404, "The model does not exist"), "endpoint", True),
    "no tool calling": (error(500, "tools param requires --jinja flag"), "endpoint", True),
    "cap never small enough": (error(400, "max_tokens is too large"), "endpoint", True),
    "overloaded": (error(529, "Overloaded"), Outage, True),
    "crash": (error(500, "Oops"), Outage, False),
    "gateway timeout": ((504, {}, [PAGE]), Outage, False),
    "endless error": ((503, {}, repeat("x" * 4096)), Outage, True),
    "web page": ([PAGE], "endpoint", True),
    "web page as 404": ((404, {}, [PAGE]), "endpoint", True),
    "overflow at OpenAI": (error(400, "Your input exceeds the context window of this model."), ContextFull, True),
    "overflow at Anthropic": (error(400, "prompt is too long: 213462 tokens > 200000 maximum"), ContextFull, True),
    "overflow at Gemini": (error(400, "The input token count (1196265) exceeds the maximum"), ContextFull, True),
    "overflow at llama.cpp": (error(400, "request exceeds the available context size"), ContextFull, True),
    "overflow upstream": (error(400, "Provider error", metadata={"raw": "prompt is too long"}), ContextFull, True),
    "another context": (error(500, "context deadline exceeded"), Outage, False),
    "error as a 200": (["\n\n", json.dumps(BUSY, indent=1)], Outage, True),
    "error event first": ([": waiting\n\n", delta(role="assistant", content=""), event(BUSY)], Outage, True),
    "error event later": ([BEGUN, event(BUSY)], Outage, False),
    "plain error later": ([BEGUN, json.dumps({"error": {"code": 402, "message": "Empty"}})], "endpoint", False),
    "overflow later": ([BEGUN, 'error: {"message": "Context size has been exceeded."}\n\n'], ContextFull, False),
    "out of resources": (chat(finish="insufficient_system_resource"), Outage, False),
    "cut stream": ([BEGUN], Outage, False),
    "cut event": ([BEGUN, BEGUN[:20]], Outage, False),
    "cut but done": ([BEGUN, "data: [DONE]\n\n"], Outage, False),
    "cut body": ((200, {"Content-Length": "9999"}, [BEGUN]), Outage, False),
    "no answer": (None, Outage, False),
    "garbled": ([BEGUN, "data: {oops\n\n", *chat()], Outage, False),
    "wrong shape": ([event({"choices": [7]})], Outage, False),
}


@pytest.mark.parametrize("name", FAILURES)
def test_failures_are_sorted_by_who_can_act_and_what_they_cost(provider, name):
    answer, *expected = FAILURES[name]
    cause, free = failure(provider.answers(answer))

    assert [sort(cause), free] == expected
    assert len(provider.requests) == 1 or "cap" in name, "retrying is left to Temporal"


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ({"type": "error", "code": "context_length_exceeded", "message": "Too long"}, ContextFull),
        ({"type": "response.failed", "response": {"error": {"code": "insufficient_quota"}}}, "endpoint"),
        ({"type": "response.failed", "response": {"error": {"code": "rate_limit_exceeded"}}}, Outage),
    ],
)
@pytest.mark.parametrize("items", [[], [THOUGHT]])
def test_failures_inside_a_response(provider, last, expected, items):
    cause, free = failure(provider.answers([*responses(*items)[:-1], event(last)]), api="responses")

    assert (sort(cause), free) == (expected, not items)


def test_the_wait_that_a_server_asks_for_is_passed_on(provider):
    def wait(headers):
        return failure(provider.answers(error(429, "Slow down", headers)))[0].retry_after

    assert wait({"retry-after-ms": "1500", "Retry-After": "2"}) == 1.5
    assert wait({"Retry-After": "200"}) == 200
    assert 20 < wait({"Retry-After": formatdate(time.time() + 30, usegmt=True)}) <= 30
    assert [wait({"Retry-After": value}) for value in ("soon", "nan", "-1")] == [None] * 3


def test_nobody_listening_costs_nothing(provider):
    provider.close()
    cause, free = failure(provider)

    assert (sort(cause), free) == (Outage, True)


@pytest.mark.parametrize(("beat", "limit"), [("", "stall_seconds"), (": waiting\n\n", "call_seconds")])
def test_a_call_that_goes_nowhere_ends(provider, beat, limit):
    cause, free = failure(provider.answers(provider.hang(BEGUN, beat=beat)), **{limit: 0.3})

    assert (sort(cause), free) == (Outage, False) and limit in str(cause)


def test_a_finished_reply_survives_the_loss_of_its_usage(provider):
    reply = provider.answers((200, {"Content-Length": "9999"}, [delta("stop", content="Done.")])).ask()

    assert (reply.text, reply.usage) == ("Done.", None)


@pytest.mark.parametrize("headers_sent", [False, True])
def test_stop_ends_a_blocked_read_and_hangs_up(provider, headers_sent):
    stop, stopped, returned = threading.Event(), [], threading.Event()

    def silence():
        stopped.append(time.monotonic())
        stop.set()
        returned.wait(5)
        yield from provider.hang(beat="\n")

    provider.rule = lambda request: silence() if headers_sent else provider.hang(next(silence()), beat="\n")
    with pytest.raises(Interrupted):
        provider.ask(stop=stop)

    assert time.monotonic() - stopped[0] < 1
    returned.set()
    assert provider.hung_up.wait(5), "or the model would go on writing"


def test_a_reply_has_a_ceiling(provider):
    cause, free = failure(provider.answers(repeat(b"x" * 2**16)), cap=256)

    assert (sort(cause), free) == ("endpoint", False) and "MiB" in str(cause)


@pytest.mark.parametrize("in_stream", [False, True])
def test_a_call_that_llama_cpp_cannot_parse_is_the_models_mistake(provider, in_stream):
    answer = error(500, "Failed to parse tool call arguments as JSON: last read: 'prompt is too long'", code=500)
    reply = provider.answers([delta(**piece("{")), f"data: {answer[2][0]}\n\n"] if in_stream else answer).ask()

    assert (reply.calls, reply.usage) == ([], None)


def test_calls_run_side_by_side(provider):
    together = threading.Barrier(20, timeout=20)
    provider.rule = lambda request: chat({"content": f"{together.wait() * 0}{request.body['model']}"})
    with ThreadPoolExecutor(20) as pool:
        texts = list(pool.map(lambda n: provider.ask(model=str(n)).text, range(20)))

    assert texts == [f"0{n}" for n in range(20)]


# Keys


@pytest.mark.parametrize("key", [KEY, ""])
def test_nothing_from_the_environment_reaches_another_host(provider, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nAuthorization: Bearer private")
    provider.ask(key=key)

    assert "private" not in str(provider.requests[0].headers)
    assert provider.requests[0].headers["Authorization"] == (f"Bearer {key}" if key else None)


def test_neither_a_redirect_nor_a_proxy_gets_the_key(provider, monkeypatch):
    with closing(Provider()) as other:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        cause, free = failure(provider.answers((307, {"Location": f"{other.url}/chat/completions"}, [])))

    assert (sort(cause), free, other.requests) == ("endpoint", True, []) and other.url in str(cause)


@pytest.mark.parametrize(
    "answer",
    [
        error(401, f"Bad: {KEY}"),
        error(400, f"{'x ' * 115}{KEY}"),
        error(500, f"Header was 'Bearer {KEY[:20]}...'"),
        (302, {"Location": f"/login?token={KEY.replace('/', '%2F')}"}, []),
        [BEGUN, event({"error": KEY})],
        [f"Hello {KEY}"],
    ],
)
def test_an_echoed_key_stays_out_of_the_message(provider, answer):
    assert KEY[:8] not in str(failure(provider.answers(answer))[0])


def test_a_key_that_no_header_can_hold_is_not_sent(provider):
    cause, free = failure(provider, key=f"{KEY}\n密")

    assert (sort(cause), free, provider.requests) == ("key", True, []) and KEY not in str(cause)


# Prices


@pytest.mark.parametrize(
    ("url", "model"),
    [
        ("https://api.deepseek.com", "deepseek-flash"),
        ("https://api.openai.com/v1", "gpt-6.2-sol"),
        ("https://api.anthropic.com/v1", "claude-sonnet-4-5"),
        ("https://gateway.example/v1", "gemini-2.5-pro"),
        ("https://gateway.example/v1", "own"),
    ],
)
def test_the_worst_cost_bounds_every_hour_tier_and_cache(url, model):
    endpoint = Endpoint(base_url=url, prices={"own": Price(input=1, output=2, cached=3)})
    for size in (1000, 272_000, 272_001):
        worst = prices.worst_cost(endpoint, model, size, 500)
        costs = [
            prices.cost(
                endpoint, model, Usage(input=size, output=500, cached=cached), datetime.now(UTC) + timedelta(hours=hour)
            )
            for cached, hour in product((None, size), range(24))
        ]
        assert max(costs) <= worst <= 1.3 * max(costs)


def test_cache_writes_are_charged_and_an_unknown_price_is_not_zero():
    assert prices.cost(Endpoint(), "gpt-6.2-sol", Usage(input=1000, output=0)) == pytest.approx(1000 * 2.5e-6)
    assert prices.cost(Endpoint(), "unheard-of", Usage(input=1, output=1)) is None
    assert prices.worst_cost(Endpoint(), "unheard-of", 1, 1) is None


# Through the line


def test_a_rate_limit_is_waited_out_and_the_same_call_is_sent_again(factory):
    times = []

    def limited(request):
        times.append(time.monotonic())
        if len(times) == 1:
            return 429, {"Retry-After": "2"}, {"error": {"message": "Slow down"}}
        return tally.requirements()

    factory.delivered(factory.start({"requirement/pm/1/1": limited}))

    first, second = factory.model.requests[:2]
    assert first.header == second.header and first.body == second.body
    assert times[1] - times[0] >= 2


def test_a_bad_key_waits_for_a_human_at_once(factory, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    waiting = factory.start({"*": (401, {}, {"error": {"message": f"Incorrect API key provided: {KEY}"}})})

    assert (waiting["state"], waiting["waiting"]["kind"]) == ("waiting", "key")
    assert [request.authorization for request in factory.model.requests] == [f"Bearer {KEY}"]
    assert KEY not in waiting.out + waiting.err


def test_a_delivery_over_responses(own_factory, provider):
    def rule(request):
        body, header = request.body, request.headers["X-Factory-Call"]
        kinds = [item.get("type") for item in body["input"]]
        if body["store"] or ("function_call" in kinds and THOUGHT not in body["input"]):
            return error(400, "Item 'fc_1' was provided without its required 'reasoning' item.")
        stage, _, *rest = header.split("/")
        _, _, stream = own_factory.model.answer(scripted.Request("/".join([stage, *rest]), header, body, None))
        calls = json.loads(stream.splitlines()[0].removeprefix(b"data: "))["choices"][0]["delta"]["tool_calls"]
        items = [{"type": "function_call", "call_id": call["id"], **call["function"]} for call in calls]
        return responses(THOUGHT, *items, usage={"input_tokens": len(json.dumps(body)) // 4, "output_tokens": 50})

    provider.rule, own_factory.model.url = rule, provider.url
    (own_factory.control.home.path / "settings.toml").write_text('[endpoint]\napi = "responses"\n')
    script = {"implement/be_dev/1/1": tally.code()[:-1], "implement/be_dev/1/2": [scripted.submit()]}
    own_factory.delivered(own_factory.start(script))

    assert own_factory.file(tally.SOURCE_PATH) == tally.SOURCE.strip()
    assert {request.path for request in provider.requests} == {"/v1/responses"}
    assert any(THOUGHT in request.body["input"] for request in provider.requests)
