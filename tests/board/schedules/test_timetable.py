import json
import random
from dataclasses import asdict
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import tzlocal
from cronsim import CronSim

from board.errors import BadInput
from board.schedules.parse.schedule_parser import parse
from board.schedules.timetable import Timetable, zone_named, zones

ZONES = [
    *("America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "Africa/Cairo"),
    *("America/Havana", "America/Nuuk", "Antarctica/Troll", "Pacific/Chatham"),
]


def at(text):
    return datetime.fromisoformat(text).timestamp()


def dues(table, moment, count):
    found = []
    while len(found) < count and (moment := table.after(moment)) is not None:
        found.append(table.local(moment).isoformat(timespec="minutes"))
    return found


def clock_changes(zone):
    days = range(int(at("2027-01-01T00:00Z")), int(at("2028-01-01T00:00Z")), 86_400)
    local = Timetable(zone).local
    return [day for day in days if local(day).utcoffset() != local(day + 86_400).utcoffset()]


def walk(cron, clock):
    """What Debian cron does as it wakes each minute; `clock` holds the moments with their times on the wall."""
    rule = CronSim(cron, datetime(2027, 1, 1))
    is_fixed = not any(part.startswith("*") for part in cron.split()[:2])
    latest = clock[0][1]
    for moment, wall in clock[1:]:
        fresh = [latest + timedelta(minutes=n + 1) for n in range((wall - latest) // timedelta(minutes=1))]
        latest = max(latest, wall)
        times = fresh if is_fixed else [wall]
        if any(t.minute in rule.minutes and t.hour in rule.hours and rule.match_day(t.date()) for t in times):
            yield moment


@pytest.mark.parametrize("zone", ZONES)
def test_due_times_match_a_walk_across_both_clock_changes(zone):
    chance = random.Random(zone)
    changes = clock_changes(zone)
    assert len(changes) == 2
    for change in changes:
        moments = range(change - 43_200, change + 129_600, 60)
        clock = [(moment, datetime.fromtimestamp(moment, ZoneInfo(zone)).replace(tzinfo=None)) for moment in moments]
        for _ in range(12):
            minutes = chance.choice(["0", "30", "15,45", "0-59/10", "59", "*/20", "*"])
            hours = chance.choice(["0", "1", "2", "23", "0-3", "0,23", "0-23", "*", "*/2"])
            cron = f"{minutes} {hours} {chance.choice(['* * *', '* * *', '* * 0', '* * 5,6', '1-15 * 0'])}"
            table, expected = Timetable(zone, [cron]), list(walk(cron, clock))
            for earlier, later in zip([moments[0], *expected], expected, strict=False):
                for moment in (earlier, chance.uniform(earlier, later - 1), later - 0.5):
                    assert table.after(moment) == later, (cron, table.local(moment))
            assert table.after(max(expected, default=moments[0])) > moments[-1], cron


def test_times_in_the_spring_gap_come_as_one():
    table = Timetable("America/New_York", ["0,30 2 * * *", "0 3 * * *"])
    assert dues(table, at("2027-03-14T00:00-05:00"), 2) == ["2027-03-14T03:00-04:00", "2027-03-15T02:00-04:00"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("every 3 days at 9am", ["03-25T09:00+01:00", "03-28T09:00+02:00", "03-31T09:00+02:00"]),
        ("every 3 days at 2:30", ["03-25T02:30+01:00", "03-28T03:00+02:00", "03-31T02:30+02:00"]),
        ("every 2 days at 9 and 18", ["03-24T18:00+01:00", "03-26T09:00+01:00", "03-26T18:00+01:00"]),
        ("every other friday 17:00", ["03-26T17:00+01:00", "04-09T17:00+02:00", "04-23T17:00+02:00"]),
        ("every 2 weeks on mon and thu", ["03-25T09:00+01:00", "04-05T09:00+02:00", "04-08T09:00+02:00"]),
        ("every 48h", ["03-26T12:00+01:00", "03-28T13:00+02:00", "03-30T13:00+02:00"]),
        ("in 5 days", ["03-29T12:00+02:00"]),
    ],
)
def test_a_stored_timetable_gives_the_same_times_from_any_moment(text, expected):
    now = at("2027-03-24T12:00+01:00") + 0.7
    table = Timetable(**json.loads(json.dumps(asdict(parse(text, "Europe/Berlin", now)))))
    expected = [f"2027-{time}" for time in expected]
    assert table.is_once == (len(expected) == 1)
    assert dues(table, now, 3) == dues(table, now - 10**7, 3) == expected
    assert [table.after(at(time) - 0.1) for time in expected] == [at(time) for time in expected]


def test_rare_days_are_found_and_the_end_of_time_is_not():
    table = Timetable("UTC", ["0 0 29 2 */7"])
    assert dues(table, at("2089-01-01T00:00Z"), 1) == ["2128-02-29T00:00+00:00"]
    assert table.after(float("inf")) is None


@pytest.mark.parametrize(
    ("name", "zone"),
    [
        ("europe/BERLIN", "Europe/Berlin"),
        (" berlin ", "Europe/Berlin"),
        ("New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("buenos aires", "America/Argentina/Buenos_Aires"),
        ("istanbul", "Europe/Istanbul"),
        ("US/Eastern", "US/Eastern"),
        ("utc", "UTC"),
        ("gmt", "GMT"),
    ],
)
def test_zones_are_found_by_name_or_city(name, zone):
    assert zone_named(name) == zone


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Asia/Seuol", "nearest name is Asia/Seoul"),
        ("berln", "nearest name is Europe/Berlin"),
        *((name, "ambiguous") for name in ("CST", "IST", "EST", "cet", "EST5EDT")),
        *((name, "offset") for name in ("+02:00", "UTC+2", "gmt -5")),
        ("Europe", "several"),
        *((name, "no time zone") for name in ("../x", "a\0b", "x" * 5000, "localtime", "\ud800")),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_other_zone_names_are_refused(name, words):
    with pytest.raises(BadInput, match=words):
        zone_named(name)


@pytest.mark.parametrize(("told", "zone"), [("Asia/Seoul", "Asia/Seoul"), (None, "UTC"), ("Mars/Base", "UTC")])
def test_no_name_is_the_zone_of_this_machine(monkeypatch, told, zone):
    monkeypatch.setattr(tzlocal, "get_localzone_name", lambda: told)
    assert zone_named(None) == zone_named(" ") == zone


def test_every_zone_to_pick_from_is_taken():
    assert {"UTC", "Europe/Berlin"} < set(zones())
    assert [zone_named(zone) for zone in zones()] == zones()
