"""A card's priority, due date and checklist, each in words and with a colour."""

from datetime import date

from PySide6.QtCore import QDate, QLocale

from board.cards import CardSummary
from board.statuses import Status
from hermes_desktop.wording.language import later, tr, trn

PRIORITIES = {"urgent": later("Urgent"), "high": later("High"), "medium": later("Medium"), "low": later("Low")}
_SIGNS = {"low": ("↓", "muted"), "medium": ("=", "muted"), "high": ("↑", "amber"), "urgent": ("!", "red")}


def of(card: CardSummary, today: date) -> list[tuple[str, str, str]]:
    """For each: what is shown, its colour, and what a screen reader says."""
    is_open, facts = card.status not in (Status.DONE, Status.ARCHIVED), []
    if card.priority:
        (sign, colour), level = _SIGNS[card.priority], tr(PRIORITIES[card.priority])
        facts.append((f"{sign} {level}", colour if is_open else "muted", tr("Priority: {level}", level=level)))
    if card.due:
        text, colour = _due(date.fromisoformat(card.due), today, is_open)
        facts.append((text, colour, text))
    ticked, boxes = card.checklist
    if boxes:
        text = tr("{ticked} of {boxes} ticked", ticked=ticked, boxes=boxes)
        facts.append((f"✓ {ticked}/{boxes}", "green" if ticked == boxes else "muted", text))
    return facts


def _due(day: date, today: date, is_open: bool) -> tuple[str, str]:
    left = (day - today).days
    if is_open and left < 0:
        return trn("{count} day overdue", "{count} days overdue", -left), "red"
    if is_open and left < 2:
        return (tr("Due tomorrow"), "muted") if left else (tr("Due today"), "amber")
    near = QLocale().toString(QDate(day.year, day.month, day.day), tr("MMM d"))
    return tr("Due {day}", day=near if day.year == today.year else day.isoformat()), "muted"
