"""The editor of a card's schedule: when it runs, and how its runs behave."""

from itertools import starmap
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from agent.actions import destinations
from agent.actions.cards import Actions
from agent.actions.schedules import count_of_runs
from board.cards import CardSummary
from board.schedules import schedules
from board.schedules.parse import schedule_parser
from board.schedules.schedules import Policy
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.schedules.when_field import WhenField
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import tr


class ScheduleDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, card: CardSummary, parent: QWidget) -> None:
        super().__init__(parent, tr("Schedule"))
        self._controller, self._card = controller, card
        schedule = schedules.find(controller.store, card.id)
        policy = schedule.policy if schedule else Policy()
        self.when = WhenField()
        self.when.fill(schedule)
        self.switches = {
            "missed": common.check_box(tr("Run once to catch up on missed times"), policy.missed == "once"),
            "waits": common.check_box(tr("Skip a run while the previous one is unfinished"), not policy.overlap),
            "silent": common.check_box(tr("Stay silent when there is nothing to report"), policy.silent),
            "accept": common.check_box(tr("Accept its results without my review"), policy.accept),
        }
        until = f"{schedule.timetable.local(policy.until):%Y-%m-%d %H:%M}" if schedule and policy.until else ""
        self._until = until.removesuffix(" 23:59")
        self.until = QLineEdit(self._until, placeholderText=tr("Never"))
        self.times = QLineEdit(str(policy.times or ""), placeholderText=tr("No limit"))
        self.limit = QLineEdit(
            _typed(policy.seconds) if policy.seconds else "", placeholderText=tr("None, or such as 30m")
        )
        self.first = QLineEdit(policy.first or "")
        self.first.setPlaceholderText(tr("The model is called only if it fails or prints something"))
        limits = {tr("Last day"): self.until, tr("Number of runs"): self.times, tr("Time limit for a run"): self.limit}
        named = dict.fromkeys([*destinations.every(controller.store), *policy.deliver])
        self.deliveries = {name: common.check_box(common.literal(name), name in policy.deliver) for name in named}
        nowhere = [] if named else [common.label(tr("Set up a destination under Settings › Messaging."), "muted")]
        asked = dict.fromkeys([*policy.allowed, *schedules.asked_for(controller.store, card.id)])
        self.permissions = {detail: common.check_box("", detail in policy.allowed, detail) for detail in asked}
        rows = [
            common.row(box, TextView(detail, "code", tallest=70), gap=2, grow=1)
            for detail, box in self.permissions.items()
        ]
        unused = tr("Run it once and watch; what you allow is then offered here.")
        hint = common.paragraph(tr("Tick what its runs may do without asking.") if rows else unused, "muted")
        sending = common.label(tr("Send each result, with its files, to"), "caption")
        parts = (
            common.row(*starmap(common.titled, limits.items())),
            common.titled(tr("Run this command first"), self.first),
            common.stack(*self.switches.values(), gap=7),
            common.stack(sending, *self.deliveries.values(), *nowhere, gap=5),
            common.stack(common.label(tr("Always allowed"), "caption"), hint, *rows, gap=5),
        )
        form = common.stack(self.when, *parts, None, gap=14, margins=(0, 0, 8, 0))
        self.error = common.paragraph("", "bad")
        self.saver = common.button(
            tr("Save"), lambda: controller.run(self._save, self._saved, self.error.setText), "primary"
        )
        self.saver.setDefault(True)
        remover = [common.button(tr("Remove the schedule"), self._remove)] if schedule else []
        buttons = common.row(common.button(tr("Cancel"), self.reject), *remover, None, self.saver, margins=(0, 0, 8, 0))
        title = common.Line(tr("Schedule: {title}", title=card.title), "heading")
        self.lay_out(title, 4, common.Scroller(form), self.error, buttons, scrolls=True)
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
            "deliver": [name for name, box in self.deliveries.items() if box.isChecked()],
            "allowed": [detail for detail, box in self.permissions.items() if box.isChecked()],
        } | ({} if self.until.text() == self._until else {"until": self.until.text()})

    def _save(self, actions: Actions) -> CardSummary:
        return actions.schedules.set(self._card.id, self.when.typed, self.when.zone.text(), **self._options())

    def _saved(self, card: CardSummary) -> None:
        self.accept()
        if card.id != self._card.id:
            self._controller.open_requested.emit(card.id)

    def _remove(self) -> None:
        self._controller.run(lambda actions: actions.schedules.remove(self._card.id), lambda _: self.accept())


def _typed(seconds: int) -> str:
    units = ((3600, "h"), (60, "m"), (1, "s"))
    return next(f"{seconds // length}{unit}" for length, unit in units if seconds % length == 0)
