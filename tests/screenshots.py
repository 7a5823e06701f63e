"""Pictures of every page and panel state: `python -m tests.screenshots FOLDER [PATTERN]`.

Each is named STATE-LANGUAGE-LOOK-WIDTH.png, and PATTERN, a regular expression, picks among those names. The manual's
are in FOLDER/docs/pictures.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from functools import partial
from itertools import product
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from agent.actions.cards import Actions
from agent.config import config_file
from board import cards
from board.cards import boards
from board.cards.filters import Filter
from board.db.events import Actor
from board.db.store import Store
from board.home import Home
from board.statuses import Status
from hermes_desktop.window import event_loop, garbage_collection, translator
from hermes_desktop.window.card import panel
from hermes_desktop.window.data import data_dialogs
from hermes_desktop.window.engine_process import EngineProcess
from hermes_desktop.window.pages import PAGES
from hermes_desktop.window.settings.data_section import Checks
from hermes_desktop.window.settings.messaging_section import PairedPeople
from hermes_desktop.window.settings.sections import SECTIONS
from hermes_desktop.window.window_factory import create_window
from skills.proposals import trials
from skills.proposals.replays import Run
from tests.support import guide, screen
from tests.support.repository import Repository
from tests.support.scripted import ScriptedServer
from tests.support.stage import stage, wait

SIZES = ((1024, 640), (1920, 1080))
FOR_THE_MANUAL = {"inbox-result": "inbox", "running": "window", "proposal": "proposal"}


def states(window, made):
    store, run = window.controller.store, window.run
    skill, memory = (cards.select(store, kind=kind)[0].id for kind in ("skill", "memory"))

    def card(words, tab=panel.ACTIVITY):
        window.show_card(next(each for title, each in made.items() if words in title))
        window.panel.tabs.setCurrentIndex(tab)

    def proposal(card_id, tab=0):
        window.show_card(card_id)
        window.proposal.tabs.setCurrentIndex(tab)

    def typed(field, text):
        field().setText(text)
        settle(0.5)

    def select():
        window.columns.go_to(made["backlog"])
        run("pick-all")

    return {
        "board": lambda: None,
        "titles": partial(window.show_board, boards.named(store, "Uploads")),
        "empty-board": partial(window.show_board, boards.named(store, "Home")),
        "filter": lambda: (
            window.board.show_filter(Filter(priority="high")),
            window.columns.by_status[Status.DONE].fold(True),
        ),
        "selection": lambda: (select(), window.toast.tell("Moved 3 cards to Ready.")),
        "archive": partial(run, "archive-view"),
        "palette": partial(run, "palette"),
        "palette-search": lambda: (run("palette"), typed(lambda: window.finder.field, "migration")),
        "menu": lambda: (window.columns.go_to(made["backlog"]), run("card-menu")),
        "running": partial(card, "Move invoices"),
        "subagents": partial(card, "Move invoices", panel.SUBAGENTS),
        "streaming": partial(card, "Sort the"),
        "approval": partial(card, "Clean up"),
        "question": partial(card, "Draft the"),
        "failure": partial(card, "Rotate"),
        "review": partial(card, "Fix the flaky"),
        "inbox-result": lambda: window.show_in_the_inbox(made["Fix the flaky upload test"]),
        "changes": partial(card, "Fix the flaky", panel.CHANGES),
        "activity": partial(card, "Fix the flaky", panel.ACTIVITY),
        "conflict": partial(card, "clone"),
        "clone-changes": partial(card, "clone", panel.CHANGES),
        "checklist": partial(card, "backlog"),
        "details": partial(card, "backlog", panel.DETAILS),
        "recurring": partial(card, "digest"),
        "runs": partial(card, "digest", panel.RUNS),
        "lessons": partial(card, "audit"),
        **{name: partial(proposal, skill, tab) for tab, name in enumerate(("proposal", "preview", "edit", "history"))},
        "memory-proposal": partial(proposal, memory),
        **{name.lower(): partial(window.show_page, name) for name in PAGES if name != "Settings"},
        "search-hits": lambda: (window.show_page("Search"), typed(lambda: window.pages["Search"].field, "worker")),
        **{f"settings-{name}": partial(window.show_settings, name) for name in SECTIONS},
        **{name: partial(run, name) for name in ("new", "new-recurring", "board-settings", "sheet", "model")},
        "chat-asking": partial(window.show_chat, made["chat"]),
        "pairing": lambda: (window.show_settings("messaging"), window.findChild(PairedPeople)._pair()),
        "remove": lambda: data_dialogs.remove(
            window.controller, window, cards.get(store, made["Fix the flaky upload test"])
        ),
        "checks": lambda: (window.show_settings("data"), window.findChild(Checks).button.click(), settle(2)),
        "mcp-paste": lambda: (window.show_settings("mcp"), window.pages["Settings"].servers._paste()),
        "mcp-server": lambda: (window.show_settings("mcp"), window.pages["Settings"].servers._edit(None)),
        "schedule": partial(window.controller.schedule_requested.emit, made["digest"]),
    }


def settle(seconds):
    for _ in range(int(seconds / 0.02)):
        QTest.qWait(10)
        time.sleep(0.01)  # Qt's wait starves other threads.


def picture(window, show):
    """Of the window in that state, with any dialog or menu on top. It is then put back to the bare board."""
    window.show_board(boards.named(window.controller.store, "Billing"))
    show()
    settle(0.24)
    taken = window.grab()
    if over := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        at = window.rect().center() - over.rect().center() if over.isModal() else window.mapFromGlobal(over.pos())
        with QPainter(taken) as painter:
            painter.drawPixmap(at, over.grab())
            painter.drawRect(over.rect().translated(at - QPoint(1, 1)).adjusted(0, 0, 1, 1))
        over.close()
    window.new_card.repeats.setChecked(False)
    window.board.filter_bar.clear()
    for each in (window.finder, window.toast):
        each.hide()
    window.open_card(None)
    window.run("unfold")
    window.columns.selection.focus(None)
    return taken


def make_up_a_trial(store):
    act, proposal = Actions(store), cards.select(store, kind="skill")[0]
    titles = ("Add an index on invoices", "Drop the legacy column", "Split the address table", "Fix a typo")
    past = [act.move(act.add(title, board="Billing").id, Status.ARCHIVED).id for title in titles]
    with store.write():
        trials.begin(store, proposal, dict.fromkeys(past, "related") | {past[-1]: "unrelated"}, 1, False)
        for replay in (trial := trials.find(store, proposal.id)).replays:
            passed = replay.has_change or replay.card == past[-1]
            run = Run(passed, None, 4 if passed else 9, 9000, 0.1, False, 0, "Done.", "check", skills=["it"])
            trials.add_run(store, trial, replay, "", run, {"it"})
        trials.end(store, proposal.id, Actor.AGENT)


def manual_window(store, width, height):
    translator.apply("en")
    window = create_window(store)
    window.choose_theme("light")
    window.setGeometry(0, 0, width, height)
    window.show()
    return window


def shoot(out, wanted, folder):
    home, server, made = Home(folder / "home"), ScriptedServer(), None
    store, engine = Store(home), EngineProcess(home, QApplication.instance())
    config_file.change(
        home, {"model.base_url": server.url, "model.default": "scripted", "budget.daily": 5, "engine.max_running": 9}
    )
    config_file.change(home, {"learning.trials": False})
    engine.start()
    (folder / "uploads").mkdir()
    made = stage(store, server, folder / "uploads")
    make_up_a_trial(store)
    for language in ("en", "ko"):
        translator.apply(language)
        window = create_window(store)
        window.show()
        for look, size in product(("light", "dark"), SIZES):
            window.choose_theme(look)
            window.setGeometry(0, 0, *size)
            for state, show in states(window, made).items():
                if re.search(wanted, name := f"{state}-{language}-{look}-{size[0]}"):
                    picture(window, show).save(str(out / f"{name}.png"))
        window.close()
    for failed in (made["Rotate the keys"], made["chat"]):  # Their errors are there to test the layout.
        Actions(store).move(failed, Status.ARCHIVED)
    window = manual_window(store, 1600, 760)
    for state, name in FOR_THE_MANUAL.items():
        if re.search(wanted, path := f"docs/pictures/{name}.png"):
            picture(window, states(window, made)[state]).save(str(out / path))
    window.close()
    engine.stop()
    server.close()


def shoot_the_guide(out, wanted, folder):
    """A new home, and then the card of the guide's second chapter."""

    def save(name):
        settle(1)
        if re.search(wanted, path := f"docs/pictures/{name}.png"):
            window.grab().save(str(out / path))

    home, server = Home(folder / "new-home"), ScriptedServer()
    store, engine = Store(home), EngineProcess(home, QApplication.instance())
    act, server.script = Actions(store), guide.script
    window = manual_window(store, 1280, 640)
    engine.start()
    save("first-run")

    config_file.change(home, {"model.base_url": server.url, "model.default": "scripted"})
    (greeter := folder / "greeter").mkdir()
    files = {"greet.sh": 'echo "Helo, world"\n', "test.sh": 'test "$(sh greet.sh)" = "Hello, world"\n'}
    Repository(greeter).commit("Add the greeter", **files)
    with store.write():
        act.boards.set_up_board(boards.ensure(store, "Greeter", Actor.PERSON), folder=str(greeter), check="sh test.sh")
    act.add("Write the word hello to greeting.txt")
    card = act.add(guide.FIX, board="Greeter", ready=True)
    wait(lambda: cards.get(store, card.id).status is Status.REVIEW)
    window.show_in_the_inbox(card.id)
    settle(0.5)
    window.panel.tabs.setCurrentIndex(panel.CHANGES)
    save("review")
    window.close()
    engine.stop()
    server.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, screen.xvfb() as display:
        os.environ.update(DISPLAY=display, QT_QPA_PLATFORM="xcb", HERMES_DESKTOP_LOCAL_SERVERS="")
        app = QApplication([])
        garbage_collection.take_over(app)
        asyncio._set_running_loop(event_loop.attach(app, already_running=True))
        Path(sys.argv[1], "docs/pictures").mkdir(parents=True, exist_ok=True)
        shoot(Path(sys.argv[1]), "".join(sys.argv[2:]), Path(scratch))
        shoot_the_guide(Path(sys.argv[1]), "".join(sys.argv[2:]), Path(scratch))
        app.shutdown()
