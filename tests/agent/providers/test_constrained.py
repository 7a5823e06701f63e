import asyncio
import json
import re
from dataclasses import dataclass, field

import pytest

from agent.actions.cards import DENIED
from agent.providers import constrained
from agent.providers.base import FAILED_CHECK, Limits, ModelError, Reply, Request, Unreachable
from agent.providers.constrained import edits, situation
from agent.tools import files, patch_matching, registry
from board import text
from board.cards.messages import Call, Message, Usage

TOOLS = [tool.spec(required_only=True) for tool in registry.every().values() if tool.tiny]
DONE = '{"plan": "Stop.", "answer": "Done."}'


@dataclass
class Script:
    """A chat model that gives these texts, a character at a time; and the progress that it reports to."""

    texts: list
    tiny: bool = True
    asked: list = field(default_factory=list)
    pieces: list = field(default_factory=list)
    lines: list = field(default_factory=list)

    async def limits(self, progress):
        return Limits(8192, tiny=self.tiny)

    async def complete(self, request, progress):
        self.asked.append(request)
        if isinstance(said := self.texts.pop(0), Exception):
            raise said
        for character in said:
            progress.text(character)
        return Reply(Message("assistant", said), Usage(100, 90, 5))

    def text(self, piece):
        self.pieces.append(piece)

    def status(self, line):
        self.lines.append(line)

    def step(self, *later, tools=TOOLS, opening="Tidy up"):
        request = Request("Work.", tools, [Message("user", opening), *later])
        return asyncio.run(constrained.ConstrainedIfTiny(self).complete(request, self))


def allowed(*later, **more):
    """What the schema lets the model do next, by name."""
    script = Script([DONE])
    script.step(*later, **more)
    branches = [branch["properties"] for branch in script.asked[0].schema["anyOf"]]
    return {branch.get("tool", {"const": "answer"})["const"]: branch for branch in branches}


def step(tool, **arguments):
    return json.dumps({"plan": "Do it.", "tool": tool} | arguments)


def check_failed(output="", overwrote=()):
    return Message("user", f"The check failed.\n{output}", extra={FAILED_CHECK: list(overwrote)})


def did(tool, result="out", outcome="ok", **arguments):
    return Message("assistant", "", [Call("r", tool, json.dumps(arguments), result, outcome)])


def ran(command, code=0):
    return did("terminal", f"out\n[exit {code}]" if code else "out", "failed" if code else "ok", command=command)


def test_a_model_with_native_calls_or_with_no_tools_is_asked_as_it_is():
    for script, tools in [(Script(["Hello."], tiny=False), TOOLS), (Script(["Hello."]), [])]:
        assert script.step(tools=tools).message.text == "Hello."
        assert script.asked == [Request("Work.", tools, [Message("user", "Tidy up")])]


def test_a_call_becomes_an_ordinary_call_and_its_json_is_never_shown():
    script = Script([step("terminal", command='echo {"answer": "함정"}')])
    message = script.step().message
    [call] = message.calls
    assert (call.name, call.arguments) == ("terminal", '{"command": "echo {\\"answer\\": \\"함정\\"}"}')
    assert (message.text, script.pieces, script.lines) == ("", [], ["Preparing terminal"])


@pytest.mark.parametrize("escaped", [True, False])
def test_an_answer_streams_as_plain_text_even_when_split_inside_an_escape(escaped):
    said = 'Said "hi"\nin C:\\users, é 😀'
    script = Script([json.dumps({"plan": 'Say "answer": "it".', "answer": said}, ensure_ascii=escaped, indent=1)])
    assert script.step().message.text == said
    assert script.pieces == list(said)


def test_half_a_surrogate_pair_cannot_reach_the_state_file():
    assert Script(['{"plan": "", "answer": "a\\ud83d"}']).step().message.text == "a?"
    assert Script([step("terminal", command="\ud83d")]).step().message.calls[0].arguments == '{"command": "?"}'


def test_a_cut_answer_says_so_and_keeps_its_beginning():
    reply = Script(['{"plan": "", "answer": "So f\\']).step()
    assert (reply.cut, reply.message.text, reply.message.calls) == (True, "So f", [])


def test_half_a_call_is_neither_made_nor_asked_for_again():
    with pytest.raises(ModelError, match="too long for it to finish"):
        Script([step("terminal", command="rm -r build/cache")[:-8]]).step()


@pytest.mark.parametrize("said", ["Sure, it is done.", "[1]", '{"done": true}'])
def test_a_server_that_ignores_the_schema_gives_no_result(said):
    with pytest.raises(ModelError, match="JSON schema"):
        Script([said]).step()


def test_each_request_begins_with_the_last_one_and_the_models_own_words():
    script = Script([listed := step("terminal", command="ls"), DONE, DONE])
    first = script.step().message
    first.calls[0].result = "a.c"
    second = script.step(first).message
    script.step(first, second, Message("user", "Once more"))
    one, two, three = script.asked
    assert two.messages == [*one.messages, Message("assistant", listed), Message("user", "Result:\na.c")]
    assert three.messages[: len(two.messages)] == two.messages
    assert one.system == two.system == three.system
    assert one.tools == []


def test_long_output_is_cut_to_its_two_ends_but_a_file_is_shown_whole():
    long = "first" + "." * 5000 + "last"
    script = Script([DONE])
    script.step(did("read_file", long, path="a"), did("terminal", long), check_failed(long))
    read, _, printed, check = (message.text for message in script.asked[0].messages[-4:])
    assert long in read
    assert all("first" in cut and cut.endswith("last") and len(cut) < 1000 for cut in (printed, check))


def test_a_tool_that_is_off_is_neither_allowed_nor_shown():
    script, tools = Script([DONE]), [tool for tool in TOOLS if tool["name"] != "terminal"]
    script.step(tools=tools)
    assert "terminal" not in repr(script.asked)


def test_a_skill_can_be_loaded():
    script = Script([step("skill_view", name="tidy-folder")])
    assert script.step().message.calls[0].arguments == '{"name": "tidy-folder"}'
    assert "skill_view(name)" in script.asked[0].system and "skill_view" in allowed()


def test_the_first_file_that_it_reads_is_one_that_the_card_names():
    opening = f"Fix src/a.py.\n{situation.listing(['a.py', 'src/a.py', 'test_a.py'])}"
    assert allowed(opening=opening)["read_file"]["path"] == {"enum": ["src/a.py"]}
    assert allowed(did("read_file", path="src/a.py"), opening=opening)["read_file"]["path"] == {"type": "string"}


def test_only_a_line_that_it_has_seen_can_be_patched():
    read = did("read_file", "def f():\n\n    return 1", path="./a.py")
    assert "patch" not in allowed(did("read_file", "Error: no such file", "failed", path="a.py"))
    patch = allowed(read)["patch"]
    assert (patch["path"], patch["old_line"]) == ({"const": "a.py"}, {"enum": ["def f():", "return 1"]})
    edit = Script([step("patch", path="a.py", old_line="return 1", new_line="return 2")]).step(read).message
    wanted = {"path": "a.py", "old_string": "    return 1", "new_string": "    return 2"}
    assert json.loads(edit.calls[0].arguments) == wanted
    assert allowed(read, edit)["patch"]["old_line"] == {"enum": ["def f():", "return 2"]}


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("rice\neggs\ntea", "eggs", "", "rice\ntea"),
        ("rice\neggs", "eggs", "", "rice"),
        ("rice\neggs", "rice", "", "eggs"),
        ("rice cake\nrice\nrice milk", "rice", "oats", "rice cake\noats\nrice milk"),
        ("if a:\n\tb()", "b()", "    c()", "if a:\n\tc()"),
        ("if a:\n    b()", "b()", "b()\nc()", "if a:\n    b()\n    c()"),
        ("if a:\n    b()", "b()", "b()\n    c()", "if a:\n    b()\n    c()"),
        ("if a:\n    b()", "b()", "if c:\n    b()", "if a:\n    if c:\n        b()"),
        ("if a:\n    b()", "b()", "if c:\n        b()", "if a:\n    if c:\n        b()"),
    ],
)
def test_a_line_is_replaced_in_its_place_and_with_its_indentation(before, old, new, after):
    patch = edits.replace_line(before, old, new)
    edited, *_ = patch_matching.replace(f"{before}\n", patch["old_string"], patch["new_string"], False, text.Form())
    assert edited == f"{after}\n"


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ("def f():\n    a\n\n    b\n\n\nc", "def f():\n    z\n", "def f():\n    z\n\n\nc"),
        ("class A:\n    def f():\n        a\n    b", "def f():\n    z", "class A:\n    def f():\n        z\n    b"),
        ("function f() {\n  a\n}\nb", "function f() {\n  z\n}", "function f() {\n  z\n}\nb"),
    ],
)
def test_a_function_is_replaced_whole_and_nothing_around_it(before, new, after):
    read = did("read_file", before, path="a")
    [first_line] = edits.functions_of(before)
    [call] = Script([step("patch", path="a", old_function=first_line, new_function=new)]).step(read).message.calls
    patch = json.loads(call.arguments)
    assert patch_matching.replace(before, patch["old_string"], patch["new_string"], False, text.Form()) == (
        after,
        1,
        True,
    )


def test_a_function_that_is_too_long_or_there_twice_is_not_offered_whole():
    assert edits.functions_of("def f():\n" + "    a\n" * 50 + "def g():\n    a\ndef g():\n    b") == []


def test_a_part_of_a_file_does_not_allow_overwriting_all_of_it():
    read = did("read_file", "a\n[Lines 1-1 of 900. Go on with offset=2.]", path="big")
    assert allowed(read)["patch"]["old_line"] == {"enum": ["a"]}
    assert (
        Script([step("write_file", path="big", content="b")]).step(read).message.calls[0].result == constrained.UNREAD
    )


@pytest.mark.parametrize("more", ["", "\n[Lines 1-1 of 900. Go on with offset=2.]"])
def test_the_note_about_a_guessed_encoding_is_not_a_line_of_the_file(more):
    note = files._guess_note(text.decode("Привет, это старый файл в другой кодировке.".encode("cp1251"))[1])
    now = situation.Situation.of([Message("user", "Tidy up"), did("read_file", f"a{more}{note}", path="old")])
    assert note and now.texts == {"old": "a"} and now.unread == ({"old"} if more else set())


def test_a_file_that_the_check_overwrote_must_be_read_again():
    failed = check_failed(overwrote=["a.py"])
    assert "patch" not in allowed(did("read_file", path="a.py"), failed)


def test_a_plan_begins_with_what_the_model_tends_to_overlook():
    read, failed = did("read_file", path="a"), check_failed()
    assert re.match(allowed(read)["answer"]["plan"]["pattern"], "No file is changed yet. Next I will answer.")
    assert re.match(allowed(read, failed)["patch"]["plan"]["pattern"], "The check fails because `n` is 0.")
    assert "pattern" not in allowed(read, ran("make"))["answer"]["plan"]


def test_a_model_that_copies_a_function_must_name_the_mistake_and_then_pick_a_line():
    code = "def f():\n    a"
    read, copied = (
        did("read_file", code, path="a"),
        did("patch", "Error: same", "failed", old_string=code, new_string=code),
    )
    again = did("patch", constrained.REPEATED, "repeated", old_string=code, new_string=code)
    for messages, offers_function in [((read, copied), True), ((read, copied, again), False)]:
        script = Script([DONE])
        script.step(*messages)
        schema = json.dumps(script.asked[0].schema)
        assert "The mistake in it is" in schema and "old_line" in schema and script.asked[0].temperature > 0
        assert ("old_function" in schema) is offers_function


def test_a_command_may_be_run_again_after_an_edit():
    edit = did("write_file", path="x.py", content="")
    assert not Script([step("terminal", command="python x.py")]).step(ran("python x.py"), edit).message.calls[0].failed


def test_a_server_that_was_down_is_asked_again_what_its_model_can_do():
    script = Script([Unreachable("Down."), DONE], tiny=False)
    provider, request = constrained.ConstrainedIfTiny(script), Request("Work.", TOOLS, [Message("user", "Tidy up")])
    with pytest.raises(Unreachable):
        asyncio.run(provider.complete(request, script))
    script.tiny = True
    assert asyncio.run(provider.complete(request, script)).message.text == "Done."


def test_a_line_that_is_there_twice_is_not_guessed_at():
    assert edits.replace_line("a\n  a", "a", "b") == {"old_string": "a", "new_string": "b"}


@pytest.mark.parametrize("is_read", [False, True])
def test_a_file_that_was_there_is_not_overwritten_unread(is_read):
    opening = f"Add Noor\n{situation.listing(['my list.txt', 'b'])}"
    earlier = [did("read_file", path="my list.txt")] if is_read else []
    script = Script([step("write_file", path="./my list.txt", content="Noor")])
    [call] = script.step(*earlier, opening=opening).message.calls
    assert (call.state, call.result) == (("pending", "") if is_read else ("finished", constrained.UNREAD))


def test_an_error_must_be_tried_again_but_not_for_ever():
    assert "answer" in allowed(ran("a", 1), ran("b"))
    assert "answer" not in allowed(ran("a", 1))
    assert "answer" in allowed(ran("a", 1), ran("b", 1), ran("c", 1))


def test_a_refusal_by_the_person_is_not_worked_around():
    assert "answer" in allowed(did("terminal", DENIED, "denied", command="rm -r /"))


def test_a_failed_check_must_be_met_with_a_change():
    failed = [ran("a"), Message("assistant", "Done."), check_failed("1 != 2")]
    assert "answer" not in allowed(*failed, did("read_file", path="a"))
    assert "answer" in allowed(*failed, did("write_file", path="a", content="b"))


@pytest.mark.parametrize("code", [0, 1])
def test_a_repeated_call_is_not_run_and_in_the_end_needs_the_person(code):
    script, messages = Script([step("terminal", command="date >> log")] * 4), [ran("date >> log", code)]
    for _ in range(constrained.MOST_REPEATS):
        messages.append(script.step(*messages).message)
        assert (messages[-1].calls[0].state, messages[-1].calls[0].result) == ("finished", constrained.REPEATED)
    with pytest.raises(ModelError, match="keeps making the same call"):
        script.step(*messages)
    assert [request.temperature > 0 for request in script.asked] == [False, True, True, True]


@pytest.mark.parametrize("between", [ran("mkdir out"), Message("user", "Try again")])
def test_a_failed_call_may_be_repeated_once_something_has_changed(between):
    assert Script([step("terminal", command="make")]).step(ran("make", 2), between).message.calls[0].state == "pending"


def test_a_model_that_wanders_runs_out_of_calls():
    assert list(allowed(*[ran(f"ls {number}") for number in range(situation.MOST_CALLS)])) == ["answer"]
