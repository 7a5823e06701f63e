import copy
import json

import pytest

from board import cards
from board.db import events
from board.db.events import Actor
from board.errors import BadInput, Problem, ToolError, cause_of
from board.translatable import Text, join, packed, restore, restored, with_templates

KOREAN = {"Waits for {what}": "{what} 대기", "the disk": "디스크", "{count:,} files": "파일 {count:,}개"}


def korean(text):
    return text.translated(lambda template: KOREAN.get(template, template))


def test_only_values_that_are_texts_are_translated():
    assert korean(Text("Waits for {what}", what=Text("the disk"))) == "디스크 대기"
    assert korean(Text("Waits for {what}", what="the disk")) == "the disk 대기"


def test_a_value_is_never_read_as_a_template():
    text = Text("Waits for {what}", what="{what} {0.__class__} ${HOME}")
    assert (text, korean(text)) == ("Waits for {what} {0.__class__} ${HOME}", "{what} {0.__class__} ${HOME} 대기")


def test_adding_joining_and_copying_keep_the_templates():
    files = Text("{count:,} files", count=1200)
    assert korean("(" + files + ")") == "(파일 1,200개)"
    assert korean(join(", ", [files, None, "", Text("the disk")])) == "파일 1,200개, 디스크"
    assert korean(copy.deepcopy(files)) == korean(str(ValueError(files))) == "파일 1,200개"


def test_a_template_comes_back_from_json():
    stored = json.dumps(with_templates({"steps": [{"title": Text("Waits for {what}", what=Text("the disk"))}]}))
    assert json.loads(stored)["steps"][0]["title"] == "Waits for the disk"
    [step] = json.loads(stored, object_hook=restored)["steps"]
    assert list(step) == ["title"] and korean(step["title"]) == "디스크 대기"


@pytest.mark.parametrize("parts", ['["Waits for {what}", {"what": "secret"}]', "[", "[1, 2]", '["a"]', "7", "[" * 9999])
def test_a_template_that_does_not_come_to_the_english_is_ignored(parts):
    assert packed(restore("Waits for you", parts)) is None and restore("Waits for you", parts) == "Waits for you"


def test_a_template_that_would_grow_without_end_is_ignored():
    parts = "x"
    for _ in range(30):
        parts = ["{a}" * 10, {"a": parts}]
    assert packed(restore("Waits for you", parts)) is None


def test_the_state_file_keeps_the_english_and_drops_an_old_template(store, act):
    card = act.add("Work")
    with store.write():
        cards.set_warning(store, card.id, Text("Waits for {what}", what="quokka"))
        events.append(store, card.id, Actor.RULE, events.Note(text=Text("Waits for {what}", what="you")))
    assert store.value("SELECT warning FROM cards") == "Waits for quokka"
    assert korean(cards.get(store, card.id).warning) == "quokka 대기"
    note = events.after(store, 0, card.id)[-1]
    assert (note.data, korean(note.text)) == ({"text": "Waits for you"}, "you 대기")
    with store.write():
        cards.set_warning(store, card.id, None)
    assert store.value("SELECT warning_template FROM cards") is None


def test_a_plugin_may_raise_another_error_as_a_problem():
    assert str(Problem(OSError("It is gone."))) == "It is gone."


def test_an_error_is_its_cause_and_its_remedy():
    error = BadInput("There is no board “{name}”", "did you mean {other}?", name="a; b", other="c")
    assert (cause_of(error), error.remedy) == ("There is no board “a; b”", "did you mean c?")
    assert str(error) == "There is no board “a; b”; did you mean c?"
    assert [str(Problem("It is empty")), str(Problem("{x} is empty.")), str(ToolError("no\n{x}"))] == [
        "It is empty.",
        "{x} is empty.",
        "no\n{x}",
    ]
