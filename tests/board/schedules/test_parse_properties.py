"""Due dates and schedules mean what was typed."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from board.cards import urgency
from board.errors import BadInput
from board.schedules.parse import schedule_parser

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
days = st.dates(date(2000, 1, 1), date(2100, 1, 1))
cases = st.sampled_from([str.lower, str.upper, str.title])


@given(days, days, st.sampled_from(["{0}-{1:02}-{2:02}", "{0}/{1}/{2}", " {0}. {1}. {2}. "]))
def test_a_date_with_its_year_first_is_that_date(day, today, form):
    assert urgency.due(form.format(day.year, day.month, day.day), today) == day.isoformat()


@given(days, st.sampled_from(WEEKDAYS), st.integers(3, 9), cases)
def test_a_weekday_is_the_next_such_day(today, name, letters, case):
    due = date.fromisoformat(urgency.due(case(name[:letters]), today))
    assert WEEKDAYS[due.weekday()] == name and 0 <= (due - today).days < 7


@given(st.text() | st.text("0123456789-./ dwin٣", max_size=12), st.dates())
def test_any_due_date_is_read_or_refused(typed, today):
    try:
        due = urgency.due(typed, today)
    except BadInput as error:
        assert "; write" in str(error)
    else:
        assert due is None or urgency.due(due, today) == due


@given(st.sampled_from(WEEKDAYS), st.integers(0, 23), st.integers(0, 59), cases, st.integers(17 * 10**8, 2 * 10**9))
def test_a_weekly_schedule_fires_on_its_day_at_its_time(name, hour, minute, case, now):
    moment = schedule_parser.parse(case(f"every {name} at {hour:02}:{minute:02}"), "Asia/Seoul", now).after(now)
    local = datetime.fromtimestamp(moment, ZoneInfo("Asia/Seoul"))
    assert (WEEKDAYS[local.weekday()], local.hour, local.minute) == (name, hour, minute)
    assert 0 < moment - now <= 7 * 86_400


@given(st.integers(0, 200), st.sampled_from(["s", " seconds", "m", " minutes"]))
def test_no_schedule_fires_more_often_than_once_a_minute(number, unit):
    seconds = number * (60 if "m" in unit else 1)
    try:
        table = schedule_parser.parse(f"every {number}{unit}", "UTC", 18 * 10**8)
    except BadInput:
        assert seconds < 60 or seconds % 60
    else:
        first = table.after(18 * 10**8)
        assert table.after(first) - first == seconds >= 60
