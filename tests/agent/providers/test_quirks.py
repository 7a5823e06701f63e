import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.providers import arguments, schemas, thinking
from agent.providers.base import NoProgress, Reply, Request
from agent.providers.openai import chat_completions, chat_request
from agent.providers.openai.chat_completions import ChatCompletions
from agent.providers.openai.chat_reply import ReplyBuilder
from agent.providers.openai.chat_request import Dialect
from agent.run import replies
from board.cards.messages import Call, Message
from tests.support.scripted import Raw, Say, chunk

TOOLS = [{"name": name, "description": "", "parameters": {}} for name in ("read_file", "terminal", "archive_card")]
READ = '{"name": "read_file", "arguments": {"path": "a"}}'
XML = "<function=read_file>\n<parameter=path>\na\n</parameter>\n</function>"
OPENROUTER, GEMINI = "https://openrouter.ai/api/v1", "https://generativelanguage.googleapis.com/v1beta/openai"
HI = Message("user", "Hi")

TRICKY = st.text(st.sampled_from('a"\\{}[],: \n桂'), max_size=8) | st.just("</tool_call>")
VALUES = st.recursive(
    st.none() | st.integers() | TRICKY, lambda inner: st.lists(inner) | st.dictionaries(TRICKY, inner), max_leaves=5
)
OBJECTS = st.dictionaries(TRICKY, VALUES, max_size=3)


@pytest.fixture(autouse=True)
def _forgetful(monkeypatch):
    monkeypatch.setattr(chat_completions, "_learned", {})


def tidy(text="", *calls, tools=TOOLS):
    return replies.normalize(Reply(Message("assistant", text, [Call("", *each) for each in calls])), [], tools)


def made(message):
    return [(call.name, json.loads(call.arguments)) for call in message.calls if not call.failed]


def drafted(*deltas, url="http://127.0.0.1/v1", model="m", progress=None):
    draft = ReplyBuilder(progress or NoProgress())
    for delta in deltas:
        draft.add(chunk(delta))
    return replies.normalize(draft.reply(Dialect.of(url, model), False), [], TOOLS)


def part(name=None, piece="", ref=None, **more):
    return {"tool_calls": [{"index": 0, "id": ref, "function": {"name": name, "arguments": piece}, **more}]}


def wire(url, model, *messages):
    return chat_request.body(Request("Work.", TOOLS, list(messages)), Dialect.of(url, model), {})["messages"]


def complete(server, *messages, model="m", **options):
    provider = ChatCompletions(server.url, model, options=options)
    return asyncio.run(provider.complete(Request("Work.", [], [HI, *messages]), NoProgress()))


class TestStreamedCalls:
    @given(st.lists(OBJECTS, min_size=1, max_size=3), st.integers(1, 30), st.booleans(), st.booleans(), st.booleans())
    def test_index_0_with_or_without_ids_and_repeated_names(self, objects, size, ids, repeats, header):
        objects = [{"n": number} | each for number, each in enumerate(objects)]
        deltas = []
        for number, each in enumerate(objects):
            text, ref = json.dumps(each), f"id{number}" if ids else None
            pieces = [""] * header + [text[at : at + size] for at in range(0, len(text), size)] + [""]
            deltas += [part("read_file", pieces[0], ref)]
            deltas += [part("read_file", piece, ref) if repeats else part(None, piece) for piece in pieces[1:]]
        assert made(drafted(*deltas)) == [("read_file", each) for each in objects]

    def test_another_name_is_another_call(self):
        assert made(drafted(part("terminal"), part("read_file", "{}"))) == [("terminal", {}), ("read_file", {})]

    def test_interleaved_ids(self):
        first = [part("read_file", '{"n":', ref) for ref in "ab"]
        message = drafted(*first, part(None, "1}", "a"), part(None, "2}", "b"))
        assert made(message) == [("read_file", {"n": 1}), ("read_file", {"n": 2})]

    def test_a_placeholder_is_not_a_call(self):
        assert made(drafted(part("read_file", "{}", "a"), part(None, '{"n": 1}'))) == [("read_file", {"n": 1})]


class TestArguments:
    @given(OBJECTS)
    def test_no_beginning_of_them_ever_runs(self, value):
        text = json.dumps(value)
        for end in range(1, len(text)):
            [call] = tidy("", ("read_file", text[:end])).calls
            assert (call.state, call.result, call.arguments) == ("finished", replies.CUT_OFF, "{}")

    @given(OBJECTS)
    def test_repairs_change_nothing_inside_strings(self, value):
        text = json.dumps(value)
        for damaged in (text, text + "}]", text[:-1] + ",}", json.dumps(text)):
            assert arguments.read(damaged) == value

    @pytest.mark.parametrize(
        ("written", "meant"),
        [("", {}), ("None", {}), ('{"a": "x\n\ty"}', {"a": "x\n\ty"}), ('{"a": [1, ]], }', {"a": [1]})],
    )
    def test_harmless_damage(self, written, meant):
        assert made(tidy("", ("read_file", written))) == [("read_file", meant)]

    @pytest.mark.parametrize(
        "written",
        ['{"a": [1}', '{"a": 1}, "b": 2}', "[1]", '{"a": NaN}', '{"a":' * 5000 + "1" + "}" * 5000, "{a: 1}"],
        ids=range(6),
    )
    def test_what_would_need_a_guess_fails(self, written):
        assert tidy("", ("read_file", written)).calls[0].failed

    def test_duplicates_go_and_sound_text_is_kept_as_written(self):
        message = tidy("", ("read_file", '{"a":1,"b":2}'), ("ReadFile", '{"b": 2, "a": 1}'), ("read_file", "{}"))
        assert [call.arguments for call in message.calls] == ['{"a":1,"b":2}', "{}"]
        assert len({call.ref for call in message.calls}) == 2


@pytest.mark.parametrize(
    "name", ["Read-File", "functions.read_file:0", "read_file_tool", "read_files", "read_file" * 2]
)
def test_a_misspelt_name_is_repaired(name):
    assert tidy("", (name, "{}")).calls[0].name == "read_file"


@pytest.mark.parametrize("name", ["write_file", "edit_file", "unarchive_card"])
def test_another_tool_is_not_taken_for_a_misspelling(name):
    assert tidy("", (name, "{}")).calls[0].name == name


class TestCallsAsText:
    @pytest.mark.parametrize(
        "text",
        [
            f"<tool_call>\n{READ}\n</tool_call>",
            f"<think>Hm</think>Reading.\n<tool_call>{READ}",
            f"Reading.<tool_call>\n{XML}\n</tool_call>",
            XML,
            '<function=read_file>{"path": "a"}</function>',
            READ.replace("arguments", "parameters"),
            f"```json\n[{READ}]\n```",
        ],
    )
    def test_are_run(self, text):
        message = tidy(text)
        assert made(message) == [("read_file", {"path": "a"})] and message.text in ("", "Reading.")
        assert not tidy(text, tools=[]).calls

    @pytest.mark.parametrize(
        "text",
        [
            f"Write <tool_call>{READ}</tool_call>",
            f"Like this:\n```\n<tool_call>{READ}</tool_call>\n```",
            f"Like this:\n<tool_call>{READ}</tool_call>\nThat is the format.",
            f"You could send:\n```json\n{READ}\n```",
            f"{READ} is a call.",
            f"> {XML}",
            '{"name": "Ada", "arguments": {}}',
            '{"name": "terminal", "version": 2}',
            TOOLS[0]["name"],
        ],
    )
    def test_but_not_when_quoted(self, text):
        assert tidy(text) == Message("assistant", text)

    @given(st.lists(OBJECTS, min_size=1, max_size=3))
    def test_any_arguments_survive(self, objects):
        calls = [("terminal", {"n": number} | each) for number, each in enumerate(objects)]
        text = "\n".join(f"<tool_call>{json.dumps({'name': n, 'arguments': a})}</tool_call>" for n, a in calls)
        assert made(tidy(text)) == calls

    @pytest.mark.parametrize("text", [f"<tool_call>{READ}", XML, READ])
    def test_and_never_when_cut(self, text):
        assert not any(made(tidy(text[:end])) for end in range(len(text)))
        assert tidy(text[:-3]).calls[0].result == replies.CUT_OFF

    def test_a_tag_inside_a_file_is_not_thinking(self):
        content = "<thinking>\nx\n</think>\ny"
        assert made(tidy(XML.replace("\na\n", f"\n{content}\n"))) == [("read_file", {"path": content})]

    def test_a_leaked_copy_is_only_removed(self):
        message = tidy(f"<tool_call>{READ}</tool_call>", ("terminal", "{}"))
        assert (message.text, made(message)) == ("", [("terminal", {})])


class TestThinking:
    @pytest.mark.parametrize(
        ("text", "kept"),
        [
            ("\n<think>a\nb</think>\n\nYes", "Yes"),
            ("Yes\n<Reasoning>never closed", "Yes\n"),
            ("The template opened it.\n</think>\n\nYes", "Yes"),
            ("Strip the <think> tag, and `</think>`.", None),
            ("```xml\n<thought>a</thought>\n```\n<thin", None),
        ],
    )
    def test_is_not_stored_but_a_mention_is(self, text, kept):
        assert drafted({"content": text}).text == (kept or text)

    @given(st.lists(st.sampled_from(["<think>", "</think>", "<th", "```", "`", "\n", " ", "a"])), st.integers(1, 9))
    def test_where_the_stream_is_split_does_not_matter(self, words, size):
        text, whole, split = "".join(words), thinking.Filter(), thinking.Filter()
        shown = "".join(split.feed(text[at : at + size]) for at in range(0, len(text), size))
        assert shown + split.rest() == whole.feed(text) + whole.rest()

    def test_is_not_shown(self):
        shown, progress = [], NoProgress()
        progress.text = shown.append
        text = f"<think>secret</think>Yes\n<tool_call>{READ}</tool_call>"
        drafted(*({"content": letter} for letter in text), progress=progress)
        assert "".join(shown) == "Yes\n"

    def test_content_in_parts(self):
        parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}, {"type": "text", "text": "Yes"}]
        assert drafted({"content": parts}).text == "Yes"


class TestReasoningSentBack:
    def test_only_to_those_that_need_it(self):
        url, model = "https://api.deepseek.com/v1", "deepseek-flash"
        message = drafted(
            {"reasoning_content": "H"}, {"reasoning_content": "m"}, part("terminal"), url=url, model=model
        )
        assert wire(url, model, HI, message)[2]["reasoning_content"] == "Hm"
        assert wire("https://api.moonshot.ai/v1", "k2", HI, message)[2]["reasoning_content"] == " "
        assert "reasoning" not in json.dumps(wire("https://api.groq.com/openai/v1", model, HI, message))

    def test_a_server_with_an_unknown_model_name_gets_it_once_it_asks(self, server):
        def script(request):
            if len(request["messages"]) == 2:
                return Say(calls=[("terminal", {})], delta={"reasoning_content": "Hm"})
            return "Yes" if "reasoning_content" in str(request) else Raw("Send reasoning_content back.", 400)

        server.script = script
        assert complete(server, complete(server).message).message.text == "Yes"
        assert [request["messages"][2].get("reasoning_content") for request in server.requests[1:]] == [None, "Hm"]

    def test_openrouters_pieces_go_back_whole(self):
        pieces = [{"text": "H"}, {"text": "m"}, {"signature": "s"}]
        deltas = [{"reasoning_details": [{"type": "reasoning.text", "index": 0, **each}]} for each in pieces]
        message = drafted(*deltas, part("terminal"), url=OPENROUTER)
        whole = {"type": "reasoning.text", "index": 0, "text": "Hm", "signature": "s"}
        assert wire(OPENROUTER, "m", HI, message)[2]["reasoning_details"] == [whole]
        assert "reasoning_details" not in wire(OPENROUTER, "other", HI, message)[2]

    def test_geminis_signature_stays_with_its_call(self):
        signed = {"google": {"thought_signature": "s"}}
        twice = [part("terminal", "{}", ref) for ref in "ab"]
        message = drafted(*twice, part("read_file", "{}", "c", extra_content=signed), url=GEMINI)
        assert [call.get("extra_content") for call in wire(GEMINI, "m", HI, message)[2]["tool_calls"]] == [None, signed]
        assert "skip_thought_signature_validator" in json.dumps(wire(GEMINI, "other", HI, message))
        assert "extra_content" not in json.dumps(wire("https://api.openai.com/v1", "m", HI, message))

    def test_a_rejected_signature_is_left_out_from_then_on(self, server):
        old = drafted({"reasoning_details": [{"type": "reasoning.encrypted", "data": "stale"}]}, part("terminal"))
        server.script = lambda request: Raw("Corrupted thought signature", 400) if "stale" in str(request) else "Yes"
        assert complete(server, old, complete(server, old).message, HI).message.text == "Yes"
        assert len(server.requests) == 3


class TestRequests:
    def test_a_request_overrides_the_providers_options(self, server):
        provider = ChatCompletions(server.url, "m", options={"temperature": 1, "max_tokens": 9})
        request = Request("Work.", [], [HI], schema={"type": "object"}, temperature=0, max_output=50)
        asyncio.run(provider.complete(request, NoProgress()))
        [sent] = server.requests
        assert (sent["temperature"], sent["max_tokens"]) == (0, 50)
        assert sent["response_format"]["json_schema"]["schema"] == {"type": "object"}

    def test_a_call_is_required_unless_the_server_objects(self, server):
        server.script = lambda request: Raw("Unsupported tool_choice", 400) if "tool_choice" in request else "Yes"
        request = Request("Work.", TOOLS, [HI], must_call=True)
        for _ in range(2):
            asyncio.run(ChatCompletions(server.url, "m").complete(request, NoProgress()))
        assert [request.get("tool_choice") for request in server.requests] == ["required", None, None]

    @pytest.mark.parametrize(
        ("url", "field"), [(GEMINI, {"reasoning_effort": "low"}), (OPENROUTER, {"reasoning": {"effort": "low"}})]
    )
    def test_reasoning_effort_in_each_services_spelling(self, url, field):
        sent = chat_request.body(Request("Work.", [], [HI]), Dialect.of(url, "m"), {"reasoning_effort": "low"})
        assert {name: value for name, value in sent.items() if "reasoning" in name} == field

    @pytest.mark.parametrize("field", ["stream_options", "reasoning_content"])
    def test_a_rejected_field_is_dropped_and_stays_dropped(self, server, field):
        server.script = lambda request: Raw({"detail": f"Unknown: {field}"}, 422) if field in str(request) else "Yes"
        for _ in range(2):
            assert complete(server, Message("assistant", "Hm"), HI, model="kimi").message.text == "Yes"
        assert len(server.requests) == 3 and list(server.requests[-1])[-1] == "messages"
        assert "tools" not in server.requests[-1]

    @pytest.mark.parametrize(
        ("status", "said"),
        [
            (400, "max_tokens is too large: 9000. This model supports at most 4096 completion tokens"),
            (400, "maximum context length is 8192 tokens. You requested 13096 (4096 in the messages, 9000 in the"),
            (402, "You requested up to 9000 tokens, but can only afford 4096"),
        ],
    )
    def test_an_output_cap_is_lowered(self, server, status, said):
        server.script = lambda request: Raw(said, status) if request["max_tokens"] > 4096 else "Yes"
        complete(server, max_tokens=9000)
        assert [request["max_tokens"] for request in server.requests] == [9000, 4096]

    @given(st.lists(st.sampled_from([HI, Message("assistant", ""), tidy("", ("terminal", "{}"))]), max_size=8))
    def test_roles_alternate_and_the_prompt_only_grows(self, messages):
        for url, model in [(OPENROUTER, "anthropic/claude"), (OPENROUTER, "devstral"), (GEMINI, "m")]:
            before, after = wire(url, model, HI, *messages[:-1]), wire(url, model, HI, *messages)
            marks = json.dumps(after).count("cache_control")
            assert 2 <= marks <= 4 if "claude" in model else marks == 0
            roles = " ".join(each["role"] for each in after)
            assert "user user" not in roles and "assistant assistant" not in roles
            assert model != "devstral" or "tool user" not in roles
            if messages and messages[-1] is HI and [HI, *messages][-2].is_answer:
                before.pop()  # A request that ends in an answer is closed by a fixed message.
            mark = ', "cache_control": {"type": "ephemeral"}'
            assert json.dumps(after[: len(before)]).replace(mark, "") == json.dumps(before).replace(mark, "")

    def test_mistral_gets_ids_of_its_own_form(self):
        sent = wire("https://api.mistral.ai/v1", "m", HI, Message("assistant", "", [Call("toolu_01", "f", "{}")]))
        ref = sent[2]["tool_calls"][0]["id"]
        assert ref == sent[3]["tool_call_id"] and len(ref) == 9 and ref.isalnum()

    def test_a_generated_schema_is_made_plain(self):
        properties = {
            "pattern": {"anyOf": [{"type": "string", "pattern": "^a", "format": "uri"}, {"type": "null"}]},
            "count": {"type": ["integer", "null"], "description": "How many"},
            "owner": {"$ref": "#/$defs/Owner", "default": None},
            "kind": {"type": "string", "enum": ["text/plain"]},
        }
        schema = {"properties": properties, "oneOf": [{"properties": {"more": {"type": "object"}}}, {"required": []}]}
        untouched = json.dumps(schema)
        assert schemas.parameters(schema, slashes=False) == {
            "type": "object",
            "properties": {
                "pattern": {"type": "string"},
                "count": {"type": "integer", "description": "How many"},
                "owner": {"$ref": "#/$defs/Owner"},
                "kind": {"type": "string"},
                "more": {"type": "object", "additionalProperties": True},
            },
        }
        assert json.dumps(schema) == untouched


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"prompt_cache_hit_tokens": 80}, (80, 0, 5, None)),
        ({"prompt_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 30}, "cost": 0.25}, (60, 30, 5, 0.25)),
        ({"total_tokens": 150}, (0, 0, 50, None)),
    ],
)
def test_usage_in_each_services_words(server, fields, expected):
    server.script = [Say("Yes", usage={"prompt_tokens": 100, "completion_tokens": 5, **fields})]
    usage = complete(server).usage
    assert (usage.cached_tokens, usage.cache_write_tokens, usage.output_tokens, usage.cost) == expected
