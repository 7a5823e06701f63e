"""The editor of a card's schedule: when it runs, and how its runs behave."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from agent.actions import destinations
from agent.actions.schedules import count_of_runs
from board.cards import CardSummary
from board.errors import Problem
from board.schedules import schedules
from board.schedules.parse import schedule_parser
from board.schedules.schedules import Policy
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.schedules.when_field import WhenField
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import later, sentence, tr

_SWITCHES = {
    "missed": later("After missed times, run once"),
    "waits": later("Skip a time while the last run is unfinished"),
    "silent": later("Stay silent when there is nothing to report"),
    "accept": later("Accept its results without my review"),
}


class ScheduleDialog(QDialog):
    def __init__(self, controller: BoardController, card: CardSummary, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._card = controller, card
        schedule = schedules.find(controller.store, card.id)
        policy = schedule.policy if schedule else Policy()
        self.when = WhenField()
        self.when.fill(schedule)
        states = {
            "missed": policy.missed == "once",
            "waits": not policy.overlap,
            "silent": policy.silent,
            "accept": policy.accept,
        }
        self.switches = {name: _box(tr(text), states[name]) for name, text in _SWITCHES.items()}
        self._until = (
            f"{schedule.timetable.local(policy.until):%Y-%m-%d %H:%M}".removesuffix(" 23:59")
            if schedule and policy.until
            else ""
        )
        self.until, self.times = (
            QLineEdit(self._until, placeholderText=tr("Never")),
            QLineEdit(str(policy.times or ""), placeholderText=tr("No limit")),
        )
        self.limit = QLineEdit(_typed(policy.seconds), placeholderText=tr("None; or as 30m"))
        self.first = QLineEdit(
            policy.first or "", placeholderText=tr("The model is called only if it fails or prints something")
        )
        named = dict.fromkeys([*destinations.every(controller.store), *policy.deliver])
        self.deliveries = {each: _box(common.literal(each), each in policy.deliver) for each in named}
        nowhere = [] if named else [common.label(tr("Set up a destination under Settings › Messaging."), "muted")]
        asked = dict.fromkeys([*policy.allowed, *schedules.asked_for(controller.store, card.id)])
        self.permissions = {each: _box("", each in policy.allowed) for each in asked}
        rows = [common.row(box, TextView(each, "code", tallest=70), gap=2) for each, box in self.permissions.items()]
        for row, (each, box) in zip(rows, self.permissions.items(), strict=True):
            row.setStretch(1, 1)
            box.setAccessibleName(each)
        hint = (
            tr("Tick what its runs may do unasked.")
            if rows
            else tr("Run it once and watch; what you allow is then offered here.")
        )
        form = common.stack(
            self.when,
            common.row(
                common.titled(tr("Last day"), self.until),
                common.titled(tr("Number of runs"), self.times),
                common.titled(tr("Time limit for a run"), self.limit),
            ),
            common.titled(tr("Run this command first"), self.first),
            common.stack(*self.switches.values(), gap=7),
            common.stack(
                common.label(tr("Send each result, with its files, to"), "caption"),
                *self.deliveries.values(),
                *nowhere,
                gap=5,
            ),
            common.stack(
                common.label(tr("Standing permissions"), "caption"),
                common.label(hint, "muted", wrap=True),
                *rows,
                gap=5,
            ),
            None,
            gap=14,
            margins=(0, 0, 8, 0),
        )
        self.error = common.label("", "bad", wrap=True)
        self.saver = common.button(tr("Save"), self._save, "primary")
        self.saver.setDefault(True)
        remover = [common.button(tr("Remove the schedule"), self._remove)] if schedule else []
        buttons = common.row(common.button(tr("Cancel"), self.reject), *remover, None, self.saver, margins=(0, 0, 8, 0))
        title = common.Line(tr("Schedule: {title}", title=card.title), "heading")
        self.setLayout(common.stack(title, 4, common.Scroller(form), self.error, buttons, margins=(22, 22, 14, 22)))
        self.setWindowTitle(tr("Schedule"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(580, min(640, parent.height() - 40))
        self.when.text.setFocus()

    def _options(self) -> dict[str, Any]:
        ticked = {name: box.isChecked() for name, box in self.switches.items()}
        return {
            "missed": "once" if ticked["missed"] else "skip",
            "overlap": not ticked["waits"],
            "silent": ticked["silent"],
            "accept": ticked["accept"],
            "seconds": schedule_parser.duration(self.limit.text()) if self.limit.text().strip() else None,
            "times": count_of_runs(self.times.text()),
            "first": self.first.text(),
            "deliver": [each for each, box in self.deliveries.items() if box.isChecked()],
            "allowed": [each for each, box in self.permissions.items() if box.isChecked()],
        } | ({} if self.until.text() == self._until else {"until": self.until.text()})

    def _save(self) -> None:
        try:
            card = self._controller.actions.schedules.set(
                self._card.id, self.when.typed, self.when.zone.text(), **self._options()
            )
        except Problem as problem:
            self.error.setText(sentence(str(problem)))
            return
        self.accept()
        self._controller.feed.read()
        if card.id != self._card.id:
            self._controller.open_requested.emit(card.id)

    def _remove(self) -> None:
        if self._controller.act(lambda actions: actions.schedules.remove(self._card.id)):
            self.accept()


def _box(text: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(ticked)
    return box


def _typed(seconds: int | None) -> str:
    if not seconds:
        return ""
    return next(
        f"{seconds // length}{unit}" for length, unit in ((3600, "h"), (60, "m"), (1, "s")) if seconds % length == 0
    )
