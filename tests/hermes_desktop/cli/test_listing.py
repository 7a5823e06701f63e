import csv
import io
import json
import tempfile
from argparse import Namespace
from contextlib import closing
from subprocess import PIPE

import pytest

from board import cards
from board.cards import reading
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.statuses import Status
from hermes_desktop.cli import cards as commands
from hermes_desktop.cli import console, views
from hermes_desktop.transfer.writers import spreadsheet

EVERY_CARD = Namespace(status=None, board=None, kind=None, label=None, json=True)


@pytest.fixture
def listed(act, monkeypatch):
    """In the board's order, which is not that of their numbers. They take several reads, and outgrow memory."""
    monkeypatch.setattr(reading, "_BATCH", 2)
    monkeypatch.setattr(console, "_HELD_IN_MEMORY", 100)
    done, first, second, third, top, archived = [act.add(f"카드 {number}", body="a\r\nb").id for number in range(6)]
    act.move(done, Status.DONE)
    act.move(archived, Status.ARCHIVED)
    act.move(top, Status.BACKLOG, "top")
    return [top, first, second, third, done]


def once_a_card_is_read(monkeypatch, module, name, then):
    original, left = getattr(module, name), [then]

    def spy(card):
        if left:
            left.pop()()
        return original(card)

    monkeypatch.setattr(module, name, spy)


def test_a_list_is_printed_as_if_it_were_made_whole(store, listed, capsys):
    whole = [cards.get(store, card) for card in listed]
    for flags, expected in (
        ({}, json.dumps(list(map(views.card_json, whole)), ensure_ascii=False)),
        ({"json": False}, "\n".join(map(views.card_line, whole))),
        ({"label": "none"}, "[]"),
        ({"label": "none", "json": False}, "No cards."),
    ):
        commands.list_(store, Namespace(**vars(EVERY_CARD) | flags))
        assert capsys.readouterr().out == f"{expected}\n"


def test_a_list_and_a_csv_file_show_one_moment(store, listed, home, monkeypatch, capsys):
    def rename(title):
        with closing(Store(home)) as other:
            cards.edit(other, Actor.PERSON, cards.get(other, listed[-1]), title=title)

    once_a_card_is_read(monkeypatch, views, "card_json", lambda: rename("Second"))
    commands.list_(store, EVERY_CARD)
    assert json.loads(capsys.readouterr().out)[-1]["title"] == "카드 0"
    once_a_card_is_read(monkeypatch, spreadsheet, "_listed", lambda: rename("Third"))
    spreadsheet.write(store, 1, out := io.BytesIO())
    titles = [row["Title"] for row in csv.DictReader(io.StringIO(out.getvalue().decode("utf-8-sig")))]
    assert titles[-2:] == ["Second", "카드 5"] and cards.get(store, listed[-1]).title == "Third"


def test_a_list_that_fails_prints_nothing(store, listed, tmp_path, monkeypatch, capsys):
    with monkeypatch.context() as patched, pytest.raises(Problem, match="gone cannot be written"):
        patched.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
        commands.list_(store, EVERY_CARD)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("command", [("list", "--json"), ("export", "--board", "Home")])
def test_a_closed_pipe_ends_it_quietly(command, act, spawn):
    for _ in range(3):
        act.add("Long", body="word " * 100_000)
    process = spawn(*command, stdout=PIPE, stderr=PIPE)
    assert process.stdout.read(10)
    process.stdout.close()
    assert (process.wait(30), process.stderr.read()) == (0, "")
    process.stdout = None
