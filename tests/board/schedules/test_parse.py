import json
from datetime import datetime

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from board.errors import BadInput
from board.schedules import schedules
from board.schedules.parse.schedule_parser import duration, end_of, parse
from tests.support.paths import TESTS

CASES = json.loads((TESTS / "data" / "schedules.json").read_text())
ZONE = "Europe/Berlin"
NOW = datetime.fromisoformat("2027-01-01T12:00+01:00").timestamp()  # A Friday.

MEANINGS = {
    "0 9 * * MON-FRI": "Weekdays at 09:00",
    "0 9 * * mon-sun": "Every day at 09:00",
    "0 9 * * fri-sun": "Fridays, Saturdays and Sundays at 09:00",
    "0 9 * * 5-7": "Fridays, Saturdays and Sundays at 09:00",
    "0 9 13 * fri": "At 09:00 on the 13th day of month or on Friday",
    "0 9 1-31 * 1": "Every day at 09:00",
    "0 9 */2 * 1": "At 09:00 on every second day of month if it's on Monday",
    "0 0 31 * *": "Monthly on the 31st (if the month has one) at 00:00",
    "*/7 * 1 * 0-7": "Every seventh minute of every hour",
    "*/5 * * * *": "Every 5 minutes",
    "*/7 * * * *": "Every seventh minute of every hour",
    "@hourly": "Every hour, on the hour",
    "@Daily": "Every day at 00:00",
    "@annually": "Every year on 1 January at 00:00",
    " ＥＶＥＲＹ\u3000３０ｍ. ": "Every 30 minutes",
    "hourly": "Every hour",
    "every 1h30m": "Every 1 hour 30 minutes",
    "every 90 minutes": "Every 1 hour 30 minutes",
    "every half hour": "Every 30 minutes",
    "hourly at :15": "Every hour at :15",
    "every two days": "Every 2 days at 09:00",
    "every 2 weeks on monday at 9am": "Every 2 weeks on Monday at 09:00",
    "daily": "Every day at 09:00",
    "every Monday": "Mondays at 09:00",
    "every day at 9:30pm and 6am": "Every day at 06:00 and 21:30",
    "at 12 a.m. every day": "Every day at 00:00",
    "every evening at 6": "Every day at 18:00",
    "every weekday at 9": "Weekdays at 09:00",
    "weekends 10:00": "Weekends at 10:00",
    "mon–fri 8:15": "Weekdays at 08:15",
    "mondays and thursdays at noon": "Mondays and Thursdays at 12:00",
    "every 15 minutes on weekdays from 9 to 17": "Weekdays, every 15 minutes from 09:00 to 17:00",
    "every day every 45m from 9am to 1pm": "Every 45 minutes from 09:00 to 12:45",
    "every hour from 22:00 to 6:00": "Every hour from 22:00 to 06:00",
    "monthly on the 1st at 9am": "Monthly on the 1st at 09:00",
    "1st and 15th of every month": "Monthly on the 1st and 15th at 09:00",
    "last day of the month at 18:00": "Monthly on the last day at 18:00",
    "first monday of the month at 9am": "Monthly on the first Monday at 09:00",
    "last friday of every month": "Monthly on the last Friday at 09:00",
    "every first Monday": "Monthly on the first Monday at 09:00",
    "every last friday at 5pm": "Monthly on the last Friday at 17:00",
    "every 2nd and 4th tuesday": "Monthly on the second Tuesday and fourth Tuesday at 09:00",
    "end of month": "Monthly on the last day at 09:00",
    "at the end of every month at 6pm": "Monthly on the last day at 18:00",
    "every month-end": "Monthly on the last day at 09:00",
    "last day of month": "Monthly on the last day at 09:00",
    "beginning of the month": "Monthly on the 1st at 09:00",
    "end of each quarter": "On the last day of March, June, September and December at 09:00",
    "nightly at 2am": "Every day at 02:00",
    "nightly at 11": "Every day at 23:00",
    "every weekday at 9 and 17": "Weekdays at 09:00 and 17:00",
    "every weekday at 17:00 and 9:00": "Weekdays at 09:00 and 17:00",
    "every weekday at 9 and 5pm": "Weekdays at 09:00 and 17:00",
    "daily at 9 and 11": "Every day at 09:00 and 11:00",
    "daily at 09:00 and 05:00": "Every day at 05:00 and 09:00",
    "every evening at 9 and 5": "Every day at 17:00 and 21:00",
    "quarterly": "On the 1st of January, April, July and October at 09:00",
    "every year on 1 march at 9am": "Every year on 1 March at 09:00",
    "in 3 days": "Once, on Mon 4 Jan 2027 at 12:00",
    "today at 17:00": "Once, on Fri 1 Jan 2027 at 17:00",
    "tonight at 9": "Once, on Fri 1 Jan 2027 at 21:00",
    "tonight at midnight": "Once, on Sat 2 Jan 2027 at 00:00",
    "once at 9am": "Once, on Sat 2 Jan 2027 at 09:00",
    "next friday 5pm": "Once, on Fri 8 Jan 2027 at 17:00",
    "2027-03-01 09:00": "Once, on Mon 1 Mar 2027 at 09:00",
    "2027-03-01T09:00:00+09:00": "Once, on Mon 1 Mar 2027 at 01:00",
    "1 March 9am": "Once, on Mon 1 Mar 2027 at 09:00",
    "March 1 2027 at 9am": "Once, on Mon 1 Mar 2027 at 09:00",
    "29 feb": "Once, on Tue 29 Feb 2028 at 09:00",
}
REFUSALS = {
    "No time": ["", " . "],
    "cannot be read": ["daily at 9 please", "every monday at 9 and friday at 10", "every 1h30", "every -5m"],
    "never": ["0 0 31 4,6 *", "30 february", "every year on 30 feb", "29 feb 2027", "monthly on the 32nd"],
    "five fields": ["0 0 9 * * *", "0 9 * *"],
    "cron": ["0 24 * * *", "*/0 * * * *", "0 9 * * fri-mon", "0 9 ? * 1", "@often"],
    "names no time": ["@reboot"],
    "once a minute": ["every 59s", "every second", "every 0 minutes"],
    "in the past": ["today at 9", "yesterday", "2020-01-01 09:00", "0001-01-01T00:00+09:00", "in 0m"],
    "once or again": ["30m", "9am", "monday 9am", "on the 1st"],
    "month first": ["03/04", "03/04/2027 9am"],
    "two things": ["biweekly"],
    "does not say when": ["twice a day", "3 times a week"],
    "unclear": ["every second monday", "every 2nd day", "tomorrow 8", "every hour on mondays from 22:00 to 6:00"],
    "two ways": [
        "every hour from 9 to 5",
        "every hour from 1 to 5pm",
        "every weekday at 9 and 5",
        "daily at 9am and 5:30",
        "daily at 8, 12 and 4",
        "daily at 1 and 5pm",
    ],
    "not one time": ["nightly"],
    "unclear alone": ["last friday", "first monday"],
    "skips": ["2027-03-28 02:30"],
    "twice": ["31 October 2:30"],
    "two clocks": ["13pm", "daily at 0am"],
    "no time": ["daily at 25", "daily at 9:60"],
    "205 characters": ["daily" + " " * 200],
    "years": ["every 99999999999 days", "in 9999999 weeks", "9999-12-31"],
    "is a Monday": ["tuesday 1 march"],
    "one schedule": ["daily tomorrow", "every 3 days on monday", "every year on 1 march 2028"],
    "one moment": ["tomorrow 1 march", "in 2 hours tomorrow"],
    "clashes": ["daily weekly", "daily every 2 days", "tomorrow 8am 9am"],
    "evenly": ["every 7 minutes on weekdays", "every 5 months"],
    "time zone": ["daily at 9am EST"],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_the_shared_cases(case):
    moment = datetime.fromisoformat(case["from"]).timestamp()
    if case.get("refused"):
        with pytest.raises(BadInput):
            parse(case["schedule"], case["tz"], moment)
        return
    table = parse(case["schedule"], case["tz"], moment)
    for expected in case["next"]:
        moment = table.after(moment)
        assert table.local(moment).isoformat() == expected
    assert (table.after(moment) is None) == table.is_once == (case["why"] == "once")


@pytest.mark.parametrize(("text", "meaning"), MEANINGS.items())
def test_what_a_schedule_means(text, meaning):
    assert parse(text, ZONE, NOW).meaning == meaning


@pytest.mark.parametrize(("text", "cause"), [(text, cause) for cause, texts in REFUSALS.items() for text in texts])
def test_a_refusal_names_the_cause_and_a_remedy(text, cause):
    with pytest.raises(BadInput, match=f"{cause}.*; "):
        parse(text, ZONE, NOW)


@pytest.mark.parametrize(
    ("text", "monthly", "interval"),
    [
        ("every third Friday", "Monthly on the third Friday", "Every 3 weeks on Friday"),
        ("every 2nd mon", "Monthly on the second Monday", "Every 2 weeks on Monday"),
        ("every 3rd day", "Monthly on the 3rd", "Every 3 days"),
        ("every 21st day", "Monthly on the 21st", "Every 21 days"),
    ],
)
def test_the_advice_for_an_unclear_number_keeps_that_number(text, monthly, interval):
    with pytest.raises(BadInput) as refusal:
        parse(text, ZONE, NOW)
    *_, added, written = str(refusal.value).split('"')[1::2]
    meanings = [parse(advised, ZONE, NOW).meaning for advised in (f"{text} {added}", written)]
    assert meanings == [f"{monthly} at 09:00", f"{interval} at 09:00"]


def test_a_stored_schedule_keeps_its_times_although_its_words_are_refused(store, act):
    card = act.schedules.set(act.add("Report").id, "every weekday at 5am and 9am", ZONE)
    with store.write():
        store.execute("UPDATE schedules SET typed = 'every weekday at 9 and 5'")
    act.schedules.set(card.id, silent=True)
    act.schedules.set(card.id, "every weekday at 9 and 5", ZONE)
    assert schedules.get(store, card.id).timetable.meaning == "Weekdays at 05:00 and 09:00"


def test_durations():
    texts = ("30m", "1h30m", "2 Hours", "1.5h", "an hour and 5 minutes", "45s")
    assert [duration(text) for text in texts] == [1800, 5400, 7200, 5400, 3900, 45]
    for text in ("30", "", "0m", "-5m", "1h30", "5m 5m", "2 months", "9" * 50 + "h"):
        with pytest.raises(BadInput):
            duration(text)


@pytest.mark.parametrize(
    ("text", "zone", "end"),
    [
        ("2027-06-30", ZONE, "2027-06-30T23:59:59+02:00"),
        ("30 June", ZONE, "2027-06-30T23:59:59+02:00"),
        ("30 June 18:00", ZONE, "2027-06-30T18:00+02:00"),
        ("1 January", ZONE, "2027-01-01T23:59:59+01:00"),
        ("2027-04-03", "America/Santiago", "2027-04-03T23:59:59-04:00"),
        ("2027-09-04", "America/Santiago", "2027-09-04T23:59:59-04:00"),
    ],
)
def test_an_end_date_includes_its_whole_day(text, zone, end):
    assert end_of(text, zone, NOW) == datetime.fromisoformat(end).timestamp()


@pytest.mark.parametrize("text", ["2026-12-31", "today at 9", "31 June", "daily", "9am", "5", "03/04", ""])
def test_other_ends_are_refused(text):
    with pytest.raises(BadInput):
        end_of(text, ZONE, NOW)


TEXTS = [*MEANINGS, *(text for texts in REFUSALS.values() for text in texts)]
WORDS = st.sampled_from(sorted({word for text in TEXTS for word in text.split()}))
FIELD = st.sampled_from(["*", "*", "1", "1", "2-5", "*/3", "1,5", "5/2", "1-1", "*,1", "31", "L", "LW", "5L", "1#5"])
MIXED = st.builds(
    lambda text, place, word, kept: " ".join([*text.split()[:place], word, *text.split()[place + kept :]]),
    *(st.sampled_from(TEXTS), st.integers(0, 6), WORDS, st.integers(0, 1)),
)


@seed(5)
@settings(max_examples=600, deadline=None, database=None)
@given(st.text() | MIXED | st.lists(WORDS, max_size=5).map(" ".join) | st.tuples(*[FIELD] * 5).map(" ".join))
def test_any_text_is_read_or_refused(text):
    for read in (duration, lambda text: end_of(text, ZONE, NOW) - NOW):
        try:
            assert read(text) > 0
        except BadInput as error:
            assert "; " in str(error)
    try:
        table = parse(text, ZONE, NOW)
    except BadInput as error:
        assert "; " in str(error)
    else:
        assert table.meaning
        assert table.after(NOW) > NOW


@pytest.mark.parametrize(
    ("typed", "crons"),
    [
        ("every 9am", ["0 9 * * *"]),
        ("Every midnight", ["0 0 * * *"]),
        ("each noon on weekdays", ["0 12 * * 1-5"]),
        ("every 9:30 and 17:30", ["30 9,17 * * *"]),
        ("last Sunday of March", ["0 9 * 3 7L"]),
        ("every year on the 2nd tuesday in march and oct at 2am", ["0 2 * 3,10 2#2"]),
    ],
)
def test_a_time_alone_repeats_daily_and_a_weekday_of_a_named_month_yearly(typed, crons):
    assert parse(typed, "UTC", 0).crons == crons
