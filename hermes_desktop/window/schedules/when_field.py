"""A schedule, picked or typed, with its meaning and next three times always beneath it."""

import time
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QWidget

from board import dates
from board.errors import BadInput
from board.schedules import timetable, timetable_wording
from board.schedules.parse import schedule_parser
from board.schedules.schedules import Policy, Schedule
from board.translatable import Text, texts
from hermes_desktop.window.widgets import common
from hermes_desktop.wording import schedule_wording
from hermes_desktop.wording.language import later, sentence, tr

AWAKE = later("Schedules run only while this machine is awake and Hermes Desktop is open or in the tray.")
_DATES = [timetable_wording.ordinal(day) for day in range(1, 29)]
_WEEKDAYS = [*dates.WEEKDAYS[1:], dates.WEEKDAYS[0]]
# What each way of repeating is typed as, in English whatever the language, and the choices for its blank.
_PICKS: dict[str, tuple[str, Sequence[str]]] = {
    later("Weekdays"): ("weekdays at {time}", []),
    later("Every day"): ("every day at {time}", []),
    later("Every week"): ("every {choice} at {time}", _WEEKDAYS),
    later("Every month"): ("monthly on the {choice} at {time}", _DATES),
    later("At intervals"): (
        "every {choice}",
        [timetable_wording.period(60 * minutes) for minutes in (60, 5, 15, 30, 120, 360, 720)],
    ),
    later("Once"): (
        "{choice} at {time}",
        [*texts("tomorrow", "today"), *(Text("next {day}", day=day) for day in _WEEKDAYS)],
    ),
}


class WhenField(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._stored: Schedule | None = None
        self.text = QLineEdit(placeholderText=tr("weekdays at 9am, every 30m, tomorrow 8am, or cron"))
        self.zone = QLineEdit(placeholderText=tr("Time zone"))
        self.repeat, self.choice, self.time = QComboBox(), QComboBox(), QComboBox()
        self.meaning, self.times = common.label("", "strong", wrap=True), common.label("", "muted", wrap=True)
        for name in _PICKS:
            self.repeat.addItem(tr(name), name)
        self.repeat.setPlaceholderText(tr("Or pick one"))
        self.time.addItems([f"{minutes // 60:02}:{minutes % 60:02}" for minutes in range(0, 1440, 30)])
        self.time.setCurrentText("09:00")
        self.zone.setFixedWidth(170)
        names = {
            self.text: tr("Schedule"),
            self.zone: tr("Time zone"),
            self.repeat: tr("How often"),
            self.choice: tr("Which"),
            self.time: tr("Time of day"),
        }
        for field, name in names.items():
            field.setAccessibleName(name)
        told = common.frame("bubble", common.stack(self.meaning, self.times, gap=3, margins=(12, 9, 12, 10)))
        picks = common.row(self.repeat, self.choice, self.time, None, gap=6)
        self.setLayout(
            common.stack(
                common.row(self.text, self.zone, gap=6),
                picks,
                told,
                common.label(tr(AWAKE), "small", wrap=True),
                gap=6,
            )
        )
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.repeat.activated.connect(self._repeat_picked)
        self.choice.activated.connect(self._compose)
        self.time.activated.connect(self._compose)
        self.text.textEdited.connect(self._unpick)
        self.text.textChanged.connect(self._preview)
        self.zone.textChanged.connect(self._preview)

    def fill(self, schedule: Schedule | None) -> None:
        if self.zone.completer() is None:
            zones = QCompleter(timetable.zones(), self)
            zones.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            zones.setFilterMode(Qt.MatchFlag.MatchContains)
            self.zone.setCompleter(zones)
        self._stored = schedule
        self.text.setText(schedule.typed if schedule else "")
        self.zone.setText(schedule.timetable.zone if schedule else timetable.zone_named(None))
        self._unpick()
        self._preview()

    @property
    def typed(self) -> str | None:
        """None while it is the stored schedule, untouched: "in 2 hours" typed again means from now."""
        is_kept = self._stored and self._stored.typed == self.text.text() and not self.text.isModified()
        return None if is_kept else self.text.text()

    def _unpick(self) -> None:
        self.repeat.setCurrentIndex(-1)
        self.choice.hide()
        self.time.hide()

    def _repeat_picked(self) -> None:
        pattern, choices = _PICKS[self.repeat.currentData()]
        self.choice.clear()
        for choice in choices:
            self.choice.addItem(sentence(choice), choice)
        self.choice.setVisible(bool(choices))
        self.time.setVisible("{time}" in pattern)
        self._compose()

    def _compose(self) -> None:
        pattern = _PICKS[self.repeat.currentData()][0]
        self.text.setText(pattern.format(choice=self.choice.currentData(), time=self.time.currentText()))

    def _preview(self) -> None:
        typed, zone, now, schedule = self.text.text().strip(), self.zone.text(), time.time(), self._stored
        said, role, times = tr("Type when it should run, or pick a time."), "muted", []
        try:
            if typed:
                if schedule is None or self.typed is not None or zone != schedule.timetable.zone:
                    schedule = Schedule(
                        0, typed, schedule_parser.parse(typed, zone, now), Policy(), "active", None, 0, 0
                    )
                said, role, times = (
                    schedule_wording.meaning(schedule),
                    "strong",
                    schedule_wording.next_times(schedule, now),
                )
        except BadInput as problem:
            said, role = sentence(str(problem)), "bad"
        common.styled(self.meaning, role=role).setText(said)
        self.times.setText("\n".join(times))
        self.times.setVisible(bool(times))
