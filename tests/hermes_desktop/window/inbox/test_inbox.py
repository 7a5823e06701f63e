"""The morning after, with the real keyboard."""

import random
import string

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QListView

from board import cards
from board.cards import Verdict, Wait, comments, inbox
from board.cards.messages import Call
from board.runs import jobs
from board.statuses import Status
from hermes_desktop.window.card import side_panel
from hermes_desktop.window.pages import INBOX, PAGES
from tests.support import lessons, long_run
from tests.support.repository import Repository
from tests.support.scripted import by_title, call

BOARDS = ("Home", "Shop", "Billing", "Docs")


def finished(act, title, **fields):
    with long_run.running(act.store, (card := act.add(title, ready=True, **fields)).id) as run:
        run.say("It is done.")
        run.journal.submit("It is done.", Verdict())
    return card


def waiting(act, title, wait, **fields):
    with long_run.running(act.store, (card := act.add(title, ready=True, **fields)).id) as run:
        run.say("", asked := Call("ref", "clarify" if wait.kind == "question" else "terminal", "{}"))
        run.journal.wait(asked, title, title, wait)
    return card


@pytest.fixture
def repo(folder):
    return Repository(folder)


@pytest.fixture
def coded(act, model, repo, cli):
    def run(*names, **fields):
        model.script = by_title({name: [call("terminal", command=f"touch {name}"), "Done."] for name in names})
        made = [act.add(name, ready=True, folder=str(repo.folder), **fields) for name in names]
        cli("run")
        return made

    return run


def test_25_cards_on_four_boards_are_each_dealt_with_by_one_chord(ui, keys, act, store, coded, repo):
    todo = {card.id: (["ctrl+Return"], Status.DONE) for card in coded("one", "two", board="Shop")}
    question, approval = Wait("question", choices=["Yes", "No"]), Wait("approval", detail="rm -rf old")
    for number, board in enumerate(BOARDS):
        todo |= {
            waiting(act, "Choose", question, board=board).id: (["ctrl+2"], Status.READY),
            waiting(act, "Allow", approval, board=board).id: (["ctrl+r" if number else "ctrl+Return"], Status.READY),
            finished(act, "Good", board=board).id: (["ctrl+Return"], Status.DONE),
            finished(act, "Bad", board=board, priority="high").id: (["ctrl+r"], Status.ARCHIVED),
            finished(act, "Nearly", board=board).id: (["'add tests", "ctrl+Return"], Status.READY),
        }
    todo[waiting(act, "Say", Wait("question")).id] = ["'DE123", "ctrl+Return"], Status.READY
    todo[lessons.remember(act, "They use tabs").id] = ["ctrl+Return"], Status.DONE
    todo[lessons.remember(act, "They like noise").id] = ["ctrl+r"], Status.ARCHIVED
    order = [item.card for item in inbox.items(store)]
    assert len(order) == 25 and [cards.get(store, card).title for card in order[8:13]] == ["Say", *["Bad"] * 4]

    keys("ctrl+i")
    for number, card in enumerate(order):
        ui.wait(lambda card=card: (shown := ui.window.shown_card()) and shown.id == card)
        assert ui.window.shown_panel().position.text() == f"1 of {25 - number}"
        keys(*todo[card][0])
    ui.wait(lambda: all(cards.get(store, card).status is status for card, (_, status) in todo.items()), 60)
    assert sorted(repo.subjects()) == ["First", "one", "two"] and not inbox.items(store) and not ui.window.shown_card()
    assert "DE123" in store.column("SELECT result FROM calls")
    assert [each.text for each in comments.undelivered(store, order[-3])] == ["add tests"]


def test_random_typing_on_every_page_and_card_moves_nothing_and_is_kept(ui, keys, act, store, qtbot):
    opened = [
        finished(act, "Result"),
        waiting(act, "Ask", Wait("question", choices=["Yes", "No"])),
        waiting(act, "Allow", Wait("approval", detail="rm -rf old")),
        lessons.remember(act, "They use tabs"),
        act.move(finished(act, "Accepted").id, Status.DONE),
        act.add("Later"),
        act.add("Next", ready=True),
    ]
    chance, window = random.Random(1), ui.window
    window.controller.feed.read()

    def state():
        return [tuple(row) for row in store.rows("SELECT id, status, position, title, wait FROM cards")]

    def type_words(*others):
        letters = string.ascii_letters + string.digits + "?/.,[]-"
        text = " ".join("".join(chance.choices(letters, k=chance.randint(1, 8))) for _ in range(5))
        for key in [*text, *others]:
            qtbot.keyClick(QApplication.focusWidget() or window, key)
        return text

    before, kept = state(), {}
    for page in (None, *PAGES):
        window.show_page(page)
        ui.settle()
        if page is None:
            window.columns.go_to(opened[0].id)
        type_words(Qt.Key.Key_Delete)
        for dialog in filter(None, [QApplication.activeModalWidget(), QApplication.activePopupWidget()]):
            dialog.close()
        window.finder.hide()
        window.activateWindow()
        ui.wait(window.isActiveWindow)
        assert state() == before, page
    for card in opened:
        for show in (window.show_card, window.show_in_the_inbox):
            show(card.id)
            panel = window.shown_panel()
            for tab in filter(panel.tabs.isTabVisible, range(panel.tabs.count())):
                panel.tabs.setCurrentIndex(tab)
                window.setFocus()
                kept[card.id] = panel.composer.toPlainText() + type_words()
                assert panel.composer.toPlainText() == kept[card.id]
    window.open_card(opened[1].id)
    keys("Return")
    assert state() == before and len(kept) == len(opened)
    for card, text in kept.items():
        window.open_card(card)
        assert window.shown_panel().composer.toPlainText().strip() == text


def test_it_is_the_first_page_counts_the_night_and_marks_what_is_read(ui, act, store):
    first, second = finished(act, "First", board="Shop"), finished(act, "Second")
    ui.window.hide()
    ui.window.reveal()
    ui.wait(lambda: ui.panel.card)
    assert ui.window.page == INBOX and ui.window.inbox.figures[0][0].text() == "2"
    assert [(item.card, item.is_unread) for item in inbox.items(store)] == [(first.id, False), (second.id, True)]


def test_a_card_that_leaves_by_itself_is_not_replaced_under_the_persons_hands(ui, keys, act, store):
    first, second = finished(act, "First"), finished(act, "Second")
    keys("ctrl+i")
    act.move(first.id, Status.DONE)
    ui.wait(lambda: ui.window.inbox.ids == [second.id])
    keys("ctrl+Return")
    assert cards.get(store, second.id).status is Status.REVIEW
    keys("Down")
    assert ui.panel.card.id == second.id


def test_a_second_press_does_not_decide_the_item_that_follows(ui, keys, act, store, monkeypatch):
    first, second = finished(act, "First"), finished(act, "Second")
    keys("ctrl+i")
    ui.panel.say_yes()
    monkeypatch.setattr(side_panel, "SECONDS_TO_SEE", 60)
    ui.wait(lambda: ui.panel.card.id == second.id)
    keys("ctrl+Return", "ctrl+r", "alt+Right")
    assert [cards.get(store, card.id).status for card in (first, second)] == [Status.DONE, Status.REVIEW]
    keys("ctrl+z")
    assert (ui.panel.card.id, ui.panel.card.status) == (first.id, Status.REVIEW)


def test_what_was_typed_is_never_taken_for_a_yes_and_an_answer_stops_undo(ui, keys, act, store):
    request = waiting(act, "Allow", Wait("approval", detail="rm -rf old"))
    question = waiting(act, "Ask", Wait("question", choices=["Yes", "No"]))
    result = finished(act, "Result")
    keys("ctrl+i", "'no, use trash", "ctrl+Return", "'staging only", "ctrl+1", "ctrl+z")
    assert "already has your answer" in ui.window.toast.text.text()
    keys("'add tests", "Return", "ctrl+Return")
    told = [[each.text for each in comments.undelivered(store, card.id)] for card in (request, question, result)]
    assert told == [["no, use trash"], ["staging only"], ["add tests"]]
    assert store.column("SELECT outcome FROM calls ORDER BY id")[0] == "denied"
    assert cards.get(store, result.id).status is Status.READY


def test_the_check_runs_again_on_newer_work_and_the_copy_opens_in_an_editor(ui, coded, repo, tmp_path, monkeypatch):
    [card] = coded("one", check="echo looking; test ! -e two")
    ui.window.show_in_the_inbox(card.id)
    assert ui.panel.banner.verdict.toPlainText().startswith("✓") and "looking" in ui.panel.banner.output.toPlainText()
    (editor := tmp_path / "editor").write_text(f'#!/bin/sh\nls "$1" > {tmp_path}/seen\n')
    editor.chmod(0o755)
    monkeypatch.setenv("VISUAL", f"{editor} --wait")
    ui.window.fill_with_the_card(True)
    ui.press("Open in editor")
    ui.wait(lambda: (tmp_path / "seen").exists() and "one" in (tmp_path / "seen").read_text())
    monkeypatch.setenv("TERMINAL", f"sh -c 'ls > {tmp_path}/there'")
    next(each for each in ui.panel.buttons._choices if each.text == "Open a terminal").do()
    ui.wait(lambda: (tmp_path / "there").exists() and "one" in (tmp_path / "there").read_text())
    repo.commit("Mine", two="")
    ui.press("Run again")
    ui.wait(lambda: "check fails" in ui.panel.banner.verdict.toPlainText(), 60)
    assert ui.panel.card.status is Status.REVIEW and not (repo / "one").exists()


def test_a_question_is_listed_without_its_markdown_and_a_command_as_it_is(ui, act, store):
    waiting(act, "Keep **both** of `a.txt`?", Wait("question"))
    waiting(act, "Allow", Wait("approval", detail="rm **/*.tmp `pwd`"))
    ui.window.show_page(INBOX)
    listed = ui.window.inbox.findChild(QListView).model()
    assert {listed.card_at(row)[1][1].text for row in (0, 1)} == {"Keep both of a.txt?", "rm **/*.tmp `pwd`"}


def test_the_command_line_gives_the_same_list(act, store, cli):
    result, question = finished(act, "Result", board="Shop"), waiting(act, "Ask", Wait("question"))
    listed = cli.json("inbox")
    assert [(item["id"], item["group"]) for item in listed] == [(question.id, "blocking"), (result.id, "results")]
    text = cli("inbox").stdout
    assert text.index("Ask") < text.index("Result") and "Shop" in text


def test_the_status_line_says_that_a_lesson_is_being_looked_for_until_that_ends(ui, act, store):
    card = finished(act, "Corrected")
    with store.write():
        jobs.add(store, "reflect", card.id)
    ui.wait(lambda: ui.window.footer.state.text() == "Looking for lessons")
    store.execute("DELETE FROM jobs")
    ui.wait(lambda: ui.window.footer.state.text() == "Idle")
