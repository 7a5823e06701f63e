"""The names of days and months, and moments in words."""

from datetime import datetime

from board.translatable import Text, texts

WEEKDAYS = texts("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
EACH_WEEKDAY = texts("Sundays", "Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays")
SHORT_WEEKDAYS = texts("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat")
MONTHS = texts("January", "February", "March", "April", "May", "June")
MONTHS += texts("July", "August", "September", "October", "November", "December")
SHORT_MONTHS = texts("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def parts(moment: datetime) -> dict[str, object]:
    """Values for a template: weekday, day, month, year and clock."""
    weekday, month = SHORT_WEEKDAYS[moment.isoweekday() % 7], SHORT_MONTHS[moment.month - 1]
    return {"weekday": weekday, "day": moment.day, "month": month, "year": moment.year, "clock": f"{moment:%H:%M}"}


def today_or_later(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    is_today = moment.date() == datetime.now().date()
    return f"{moment:%H:%M}" if is_today else Text("{clock} on {day} {month}", **parts(moment))
