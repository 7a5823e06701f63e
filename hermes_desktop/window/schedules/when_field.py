"""A schedule, picked or typed, with its meaning and next three times always beneath it."""

import time
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

from board import dates
from board.errors import BadInput
from board.schedules import timetable, timetable_wording
from board.schedules.parse import schedule_parser
from board.schedules.schedules import Policy, Schedule
from board.translatable import Text, texts
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.widgets import common
from hermes_desktop.wording import schedule_wording
from hermes_desktop.wording.language import later, sentence, tr

AWAKE = later("Schedules run only while this machine is awake and Hermes Desktop is open or in the tray.")
_DATES = [timetable_wording.ordinal(day) for day in range(1, 29)]
_WEEKDAYS = [*dates.WEEKDAYS[1:], dates.WEEKDAYS[0]]
_INTERVALS = [timetable_wording.period(60 * minutes) for minutes in (60, 5, 15, 30, 120, 360, 720)]
_DAYS = [*texts("tomorrow", "today"), *(Text("next {day}", day=day) for day in _WEEKDAYS)]
# What each way of repeating is typed as, in English whatever the language, and the choices for its blank.
_PICKS: dict[str, tuple[str, Sequence[str]]] = {
    later("Weekdays"): ("weekdays at {time}", []),
    later("Every day"): ("every day at {time}", []),
    later("Every week"): ("every {choice} at {time}", _WEEKDAYS),
    later("Every month"): ("monthly on the {choice} at {time}", _DATES),
    later("At intervals"): ("every {choice}", _INTERVALS),
    later("Once"): ("{choice} at {time}", _DAYS),
}


class WhenField(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._stored: Schedule | None = None
        self.text = common.field(tr("weekdays at 9am, every 30m, tomorrow 8am, or cron"), tr("Schedule"))
        self.zone = common.field(tr("Time zone"))
        names = (tr("How often"), tr("Which"), tr("Time of day"))
        self.repeat, self.choice, self.time = (common.named(QComboBox(), name) for name in names)
        self.meaning, self.times = common.paragraph("", "strong"), common.paragraph("", "muted")
        common.offer(self.repeat, ((name, tr(name)) for name in _PICKS))
        self.repeat.setPlaceholderText(tr("Or pick one"))
        self.time.addItems([f"{minutes // 60:02}:{minutes % 60:02}" for minutes in range(0, 1440, 30)])
        self.time.setCurrentText("09:00")
        self.zone.setFixedWidth(170)
        preview = common.frame("bubble", common.stack(self.meaning, self.times, gap=3, margins=(12, 9, 12, 10)))
        typed = common.row(self.text, self.zone, gap=6)
        picks = common.row(self.repeat, self.choice, self.time, None, gap=6)
        self.setLayout(common.stack(typed, picks, preview, common.paragraph(tr(AWAKE), "small"), gap=6))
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
        common.offer(self.choice, ((choice, sentence(choice)) for choice in choices))
        self.choice.setVisible(bool(choices))
        self.time.setVisible("{time}" in pattern)
        self._compose()

    def _compose(self) -> None:
        pattern = _PICKS[self.repeat.currentData()][0]
        self.text.setText(pattern.format(choice=self.choice.currentData(), time=self.time.currentText()))

    def _preview(self) -> None:
        typed, zone, now, schedule = self.text.text().strip(), self.zone.text(), time.time(), self._stored
        meaning, role, times = tr("Type when it should run, or pick a time."), "muted", []
        try:
            if typed:
                if schedule is None or self.typed is not None or zone != schedule.timetable.zone:
                    parsed = schedule_parser.parse(typed, zone, now)
                    schedule = Schedule(0, typed, parsed, Policy(), "active", None, 0, 0)
                meaning, role = schedule_wording.meaning(schedule), "strong"
                times = schedule_wording.next_times(schedule, now)
        except BadInput as problem:
            meaning, role = message_of(problem), "bad"
        common.styled(self.meaning, role=role).setText(meaning)
        common.show_text(self.times, "\n".join(times))
