"""Providers' rules and faults, each against a local endpoint that enforces the rule or commits the fault."""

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
from crew.wire import ContextFull, Refused, client, hosts, transport
from domain.conversation import Reply, Say, ToolCall, ToolResult, Usage
from domain.errors import Fault, Interrupted, Outage
from domain.settings import Endpoint, Price
from tests.support import model as scripted
from tests.support import tally
from tests.support.provider import KEY, OPENING, Provider, chat, delta, error, event, piece, responses

ARGUMENTS = '{"path": "a.py"}'
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "whole"}
REMARK = {
    "type": "message",
    "id": "msg_1",
    "role": "assistant",
    "phase": "commentary",
    "content": [{"type": "output_text", "text": "Reading."}],
}
READ = {"type": "function_call", "id": "fc_1", "call_id": "c1", "name": "read", "arguments": ARGUMENTS}
FOREIGN = Reply(calls=[ToolCall(id="c1", name="read", arguments=ARGUMENTS)])


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setattr(client, "_learned", {})  # Ports are reused.
    transport._client.cache_clear()
    with closing(Provider()) as provider:
        yield provider


def after(reply):
    """The conversation with this reply, stored and read again as a transcript does."""
    results = [ToolResult(call=call.id, text="x = 1") for call in reply.calls] or [Say(text="Go on.")]
    return [*OPENING, Reply.model_validate_json(reply.model_dump_json()), *results]


def failure(provider, *arguments, **settings):
    """The cause, and whether the call was free."""
    with pytest.raises((Refused, Fault, Outage, ContextFull)) as caught:
        provider.ask(*arguments, **settings)
    free = isinstance(caught.value, Refused)
    cause = caught.value.cause if free else caught.value
    assert "\n" not in str(cause) and str(cause).endswith(".")
    return cause, free


def sort(cause):
    return getattr(cause, "kind", type(cause))


# Requests


@pytest.mark.parametrize(("api", "pieces"), [("chat", chat()), ("responses", responses(REMARK))])
def test_a_connection_is_kept_for_the_next_call(provider, api, pieces):
    headers = {"Connection": "keep-alive", "Content-Length": len("".join(pieces))}
    provider.server.RequestHandlerClass.protocol_version = "HTTP/1.1"
    provider.server.RequestHandlerClass.disable_nagle_algorithm = True
    provider.answers((200, headers, pieces))
    assert all(provider.ask(api=api).text for _ in range(5))
    assert len({request.port for request in provider.requests}) < 5


def test_a_kept_connection_that_the_server_has_closed_is_not_used(provider):
    closed, close = threading.Event(), provider.server.shutdown_request
    provider.server.shutdown_request = lambda connection: (close(connection), closed.set())
    handler = provider.server.RequestHandlerClass
    handler.protocol_version, handler.handle = "HTTP/1.1", handler.handle_one_request
    provider.answers((200, {"Content-Length": len("".join(chat()))}, chat()))
    assert provider.ask().text and closed.wait(30) and provider.ask().text


@pytest.mark.parametrize(
    ("url", "own"),
    [
        ("https://api.openai.com/v1", True),
        ("https://eu.api.openai.com/v1", True),
        ("https://api.openai.com.example/v1", False),
        ("https://gateway.example/api.openai.com", False),
    ],
)
def test_only_openai_gets_responses_and_its_cap_field_unasked(url, own):
    assert hosts.speaks_responses(Endpoint(base_url=url)) == own
    assert not hosts.speaks_responses(Endpoint(base_url=url, api="chat"))
    assert client.first_guess(url).cap_field == ("max_completion_tokens" if own else "max_tokens")


def test_the_cap_holds_where_the_newer_field_is_ignored(provider):
    provider.rule = lambda request: chat({"content": "x" * request.body.get("max_tokens", 9999)}, finish="length")
    reply = provider.ask(cap=300)

    assert (len(reply.text), reply.cut) == (300, True)
    assert "temperature" not in provider.requests[0].body


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("max_tokens", "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
        ("stream_options", "Unrecognized request argument supplied: stream_options"),
    ],
)
def test_a_refused_field_is_sent_only_once(provider, field, words):
    provider.rule = lambda request: error(400, words) if field in request.body else chat()
    provider.ask()
    provider.ask()

    assert len(provider.requests) == 3
    assert 32_000 in provider.requests[-1].body.values()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("max_tokens is too large: {cap}. This model supports at most 8192 completion tokens.", 8192),
        ("Invalid max_tokens value, the valid range of max_tokens is [1, 8192]", 8192),
        ("max_tokens: {cap} > 8192, which is the maximum allowed for claude-3-5-haiku-20241022", 8192),
        ("`max_tokens` must be less than or equal to `8,192`", 8192),
        ("max_tokens is too large for gpt-4o-2024-08-06", 8000),
    ],
)
def test_a_cap_above_the_models_is_lowered_and_remembered(provider, words, expected):
    provider.rule = lambda r: error(400, words.format(cap=cap)) if (cap := r.body["max_tokens"]) > 8192 else chat()
    provider.ask()
    provider.requests.clear()
    provider.ask()
    provider.ask(model="other")

    assert [request.body["max_tokens"] for request in provider.requests[:2]] == [expected, 32_000]


@pytest.mark.parametrize(
    "words",
    [
        "This model's maximum context length is 16384 tokens. However, you requested {total} tokens "
        "({sent} in the messages, {cap} in the completion).",
        "'max_tokens' is too large: {cap}. This model's maximum context length is 16384 tokens and your request has "
        "{sent} input tokens ({cap} > 16384 - {sent}).",
        "This endpoint's maximum context length is 16384 tokens. However, you requested about {total} tokens.",
        "input length and `max_tokens` exceed context limit: {sent} + {cap} > 16384",
        "This model's maximum context length is 16384 tokens. However, you requested {cap} output tokens and your "
        "prompt contains at least 1 input tokens.",
    ],
)
def test_a_cap_that_shares_the_context_gives_way_until_the_context_is_full(provider, words):
    def rule(request):
        sent, cap = len(request.body["messages"][0]["content"]) // 4, request.body["max_tokens"]
        fits = sent + cap <= 16_384
        return chat(usage=None) if fits else error(400, words.format(sent=sent, cap=cap, total=sent + cap))

    provider.rule = rule
    provider.ask([Say(text="word" * 14_000)])
    cause, free = failure(provider, [Say(text="word" * 16_000)])
    provider.requests.clear()
    provider.ask([Say(text="word" * 100)])

    assert (sort(cause), free) == (ContextFull, True)
    assert [request.body["max_tokens"] > 16_000 for request in provider.requests] == [True]


# Turns


@pytest.mark.parametrize(
    ("deltas", "expected"),
    [
        ([{"reasoning_content": "Let me "}, {"reasoning_content": "look."}], {"reasoning_content": "Let me look."}),
        ([{"reasoning_content": ""}, {"reasoning_content": None}], {"reasoning_content": ""}),
        ([{"reasoning": "Hm"}, {"reasoning": "m."}], {"reasoning": "Hmm."}),
        (
            [
                {"reasoning_details": [{"type": "reasoning.text", "index": 0, "text": "Hm"}]},
                {"reasoning_details": [{"type": "reasoning.text", "index": 0, "text": "m.", "signature": "s"}]},
                {"reasoning_details": [{"type": "reasoning.encrypted", "index": 0, "data": "d"}]},
            ],
            {
                "reasoning_details": [
                    {"type": "reasoning.text", "index": 0, "text": "Hmm.", "signature": "s"},
                    {"type": "reasoning.encrypted", "index": 0, "data": "d"},
                ]
            },
        ),
    ],
)
def test_reasoning_goes_back_as_received(provider, deltas, expected):
    def rule(request):
        whole = all(turn.get(name) == value for turn in request.turns for name, value in expected.items())
        return chat(*deltas, piece(index=0, id="c1")) if whole else error(400, "The reasoning must be passed back.")

    provider.rule = rule
    conversation = after(provider.ask())
    provider.ask(conversation)
    provider.answers(chat()).ask(conversation, model="other")

    assert set(provider.requests[-1].turns[0]) == {"role", "content", "tool_calls"}


def test_deepseek_takes_over_a_conversation_without_reasoning(provider):
    refusal = error(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
    provider.rule = lambda request: chat() if all("reasoning_content" in turn for turn in request.turns) else refusal

    assert provider.ask(after(FOREIGN)).text == "Done."


def test_mistral_gets_no_user_message_straight_after_a_tool_result(provider):
    def rule(request):
        roles = " ".join(message["role"] for message in request.body["messages"])
        return error(400, "Unexpected role 'user' after role 'tool'") if "tool user" in roles else chat()

    provider.rule = rule

    assert provider.ask([*after(FOREIGN), Say(text="Round 2")]).text == "Done."


def test_gemini_gets_its_signature_back_or_the_stand_in(provider):
    def signature(turn):
        return turn["tool_calls"][0].get("extra_content", {}).get("google", {}).get("thought_signature")

    def rule(request):
        if not all(map(signature, request.turns)):
            return 400, {}, [json.dumps([{"error": {"message": "Function call is missing a thought_signature."}}])]
        return chat(piece(id="", extra_content={"google": {"thought_signature": "signed"}}), piece(), finish="stop")

    provider.rule = rule
    reply = provider.ask()
    provider.ask(after(reply))
    provider.ask(after(FOREIGN))

    sent = provider.requests[1]
    assert [call["id"] for call in sent.turns[0]["tool_calls"]] == [
        m["tool_call_id"] for m in sent.body["messages"][3:]
    ]
    assert signature(sent.turns[0]) == "signed"
    assert signature(provider.requests[-1].turns[0]) == "skip_thought_signature_validator"


@pytest.mark.parametrize(
    "pieces",
    [
        [
            piece('{"pa', index=0, id="a"),
            piece("", index=1, id="b"),
            piece('th": "a.py"}', None, index=0),
            piece(name=None, index=1),
        ],
        [piece(id="a"), piece(id="b")],
        [piece(index=0, id="a"), piece(index=0, id="b")],
        [piece(index=0, id="same"), piece(index=1, id="same")],
        [piece(""), piece(name=None), piece('{"path"'), piece(': "a.py"}', None)],
        [piece('{"path"', index=0), piece(': "a.py"}', index=0), piece("", index=0), piece(index=1)],
        [piece({"path": "a.py"}), piece({"path": "a.py"})],
    ],
)
def test_two_tool_calls_are_told_apart(provider, pieces):
    calls = provider.answers(chat(*pieces)).ask().calls

    assert [(call.name, call.arguments) for call in calls] == [("read", ARGUMENTS)] * 2
    assert len({call.id for call in calls} - {""}) == 2


@pytest.mark.parametrize("api", ["chat", "responses"])
@pytest.mark.parametrize("arguments", ['{"path": "a.', "[1]", "", '{"path": NaN}', '{"path": "\\ud83d"}'])
def test_broken_arguments_reach_the_loop_but_never_the_server(provider, api, arguments):
    def rule(request):
        turns = request.body.get("input") or [c["function"] for turn in request.turns for c in turn["tool_calls"]]
        if any(turn.get("arguments", "{}") != "{}" for turn in turns):
            return error(400, "invalid tool call arguments")
        if api == "chat":
            return chat(piece(arguments, index=0, id="c1"), finish="length")
        return responses(READ | {"arguments": arguments}, status="incomplete")

    provider.rule = rule
    reply = provider.ask(api=api)

    assert (reply.calls[0].arguments, reply.cut) == (arguments, True)
    provider.ask(after(reply), api=api)


@pytest.mark.parametrize("api", ["chat", "responses"])
def test_an_empty_turn_goes_back_with_content(provider, api):
    def rule(request):
        turns = request.body.get("input") or request.turns
        if not all((turn.get("content") or "").strip() for turn in turns):
            return error(400, "content or tool_calls must be set")
        return chat({"content": "\n", "reasoning_content": "Hm"}) if api == "chat" else responses(THOUGHT)

    provider.rule = rule
    provider.ask(after(provider.ask(api=api)), api=api)
    provider.ask(after(Reply()), api=api)


def test_text_is_cleaned_however_the_stream_is_split(provider):
    halves = chat({"content": "\ud83d"}, {"content": "\ude00\0\ud83d", "reasoning": "\udc00"}, piece("\0{}"))
    stream = 'data: {"choices":\ndata: [{"delta": {"content": "汉\u2028"}}]}\n\n' + "".join(halves)
    data = f": waiting\n\n{stream}".replace("\n", "\r\n").encode()
    reply = provider.answers([data[n : n + 1] for n in range(len(data))]).ask([Say(text="\ud800")])

    assert (reply.text, reply.calls[0].arguments) == ("汉\u2028😀\ufffd", "{}")
    provider.ask(after(reply))


def test_a_server_that_ignores_stream_is_understood(provider):
    whole = {"choices": [{"message": {"content": "Hi", **piece(id="c1")}, "finish_reason": "tool_calls"}]}
    assert provider.answers([json.dumps(whole, indent=2)]).ask().calls == FOREIGN.calls
    whole = {"object": "response", "status": "completed", "error": None, "output": [READ]}
    assert provider.answers([json.dumps(whole)]).ask(api="responses").calls == FOREIGN.calls


def test_responses_are_stateless_and_their_items_go_back(provider):
    conversation = after(provider.answers(responses(THOUGHT, REMARK, READ)).ask(api="responses"))
    provider.ask(conversation, api="responses")
    provider.ask(conversation, api="responses", model="other")
    provider.answers(chat()).ask(conversation)

    _, same, other, over_chat = provider.requests
    result = {"type": "function_call_output", "call_id": "c1", "output": "x = 1"}
    assert same.path == "/v1/responses" and same.body["input"][2:] == [THOUGHT, REMARK, READ, result]
    assert (same.body["store"], same.body["tools"][0]["strict"], same.body["max_output_tokens"]) == (
        False,
        False,
        32_000,
    )
    assert [(item["type"], item.get("id")) for item in other.body["input"][2:4]] == [
        ("message", None),
        ("function_call", None),
    ]
    assert over_chat.turns[0]["content"] == "Reading."


@pytest.mark.parametrize("thought", [THOUGHT, THOUGHT | {"encrypted_content": None}])
def test_reasoning_that_the_server_cannot_use_is_left_out(provider, thought):
    def rule(request):
        for item in request.body["input"]:
            if item.get("encrypted_content"):
                return error(400, "It could not be verified.", code="invalid_encrypted_content")
            if "id" in item:
                return error(404, "Items are not persisted when `store` is set to false.")
        return responses(thought, READ)

    provider.rule = rule
    provider.ask(after(provider.ask(api="responses")), api="responses")


# Usage


def counts(sent=100, output=20, **more):
    return {"prompt_tokens": sent, "completion_tokens": output, **more}


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ({"usage": counts(total_tokens=120)}, (100, 20, None)),
        ({"usage": counts(prompt_tokens_details={"cached_tokens": 60})}, (100, 20, 60)),
        ({"usage": counts(prompt_cache_hit_tokens=0, prompt_tokens_details=None)}, (100, 20, 0)),
        ({"usage": counts(), "timings": {"cache_n": 60}}, (100, 20, 60)),
        ({"usage": {"input_tokens": 70, "output_tokens": 20, "cache_read_input_tokens": 30}}, (100, 20, 30)),
        (
            {"usage": {"input_tokens": 100, "output_tokens": 20, "input_tokens_details": {"cached_tokens": 9}}},
            (100, 20, 9),
        ),
        ({"usage": counts(total_tokens=120, completion_tokens_details={"reasoning_tokens": 15})}, (100, 20, None)),
        ({"usage": counts(completion_tokens_details={"reasoning_tokens": 300})}, (100, 320, None)),
        ({"usage": counts(total_tokens=420)}, (100, 320, None)),
        ({"usage": None}, None),
        ({"usage": counts(0, 0)}, None),
        ({"usage": counts(output=None)}, None),
    ],
)
def test_usage_in_each_shape(provider, last, expected):
    usage = provider.answers(chat(**last)).ask().usage

    assert (usage and (usage.input, usage.output, usage.cached)) == expected


ENGLISH = "The quick brown fox jumps over the lazy dog. " * 1000
CHINESE = "用户需要一个能够统计文本字数的命令行工具" * 1000


@pytest.mark.parametrize(
    ("text", "usage", "alarm"),
    [
        (ENGLISH, counts(4096), True),
        (CHINESE, counts(4096), True),
        (ENGLISH, counts(10_000), False),
        (CHINESE, counts(8000), False),
        (" " * 50_000 + "=" * 50_000, counts(900), False),
        (ENGLISH, counts(100, prompt_tokens_details={"cached_tokens": 9900}), False),
        (ENGLISH, counts(5000, prompt_tokens_details={"cached_tokens": 5000}), False),
        (ENGLISH, counts(8), False),
    ],
    ids=range(8),
)
def test_silent_truncation_is_noticed(provider, text, usage, alarm):
    conversation = [*OPENING, Say(text=text)]
    provider.answers(chat(usage=usage))
    if alarm:
        cause, free = failure(provider, conversation)
        assert (sort(cause), free) == ("endpoint", False) and "OLLAMA_CONTEXT_LENGTH" in str(cause)
    else:
        provider.ask(conversation)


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
