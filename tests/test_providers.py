"""Providers' rules for requests, turns and usage, each against a local endpoint that enforces the rule."""

import json
import threading

import pytest

from crew.wire import ContextFull, client, hosts
from domain.conversation import Reply, Say
from domain.settings import Endpoint
from tests.support.provider import (
    ARGUMENTS,
    FOREIGN,
    OPENING,
    READ,
    REMARK,
    THOUGHT,
    after,
    chat,
    error,
    failure,
    piece,
    responses,
    sort,
)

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
