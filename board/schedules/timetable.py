"""When a schedule is due, and the time zones that it can be kept in."""

import difflib
import math
import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from importlib import resources
from zoneinfo import ZoneInfo, available_timezones

from board.errors import BadInput
from board.schedules import cron as cron_syntax
from board.schedules import timetable_wording
from board.translatable import Text

LAST_MOMENT = 250_000_000_000  # Within the years that datetime can hold.
YEARS_AHEAD = 50  # 29 February can take forty years to fall on the same weekday again.


@dataclass(frozen=True)
class Timetable:
    """One of four kinds, told by the fields that are set. They are stored, so their sense must never change.

    start                 once, at that moment
    start, seconds        at `start` and every so many seconds after it
    crons                 whenever any of them is due
    crons, start, days    the same from `start` on, but only every so many days; if the crons name weekdays,
                          each period is a week from Monday to Sunday
    """

    zone: str
    crons: list[str] = field(default_factory=list)
    start: float | None = None
    seconds: int | None = None
    days: int | None = None

    @property
    def is_once(self) -> bool:
        return not self.crons and not self.seconds

    @property
    def meaning(self) -> str:
        if self.crons:
            return timetable_wording.of_crons(self.crons, self.days)
        if self.seconds:
            return Text("Every {period}", period=timetable_wording.period(self.seconds))
        return Text("Once, on {moment}", moment=timetable_wording.moment(self.local(self.start or 0)))

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone))

    def iso(self, moment: float) -> str:
        return self.local(moment).isoformat(timespec="seconds")

    def after(self, moment: float) -> float | None:
        """The first due time strictly after `moment`, in whole seconds."""
        if moment >= LAST_MOMENT:
            return None
        past, start = math.floor(max(moment, 0)), math.floor(self.start or 0)
        if self.crons:
            dues = (self._next_of(cron, max(past, start - 1)) for cron in self.crons)
            return min((float(due) for due in dues if due is not None), default=None)
        if past < start:
            return float(start)
        return float(past + self.seconds - (past - start) % self.seconds) if self.seconds else None

    def count(self, start: float, end: float) -> int:
        """How many due times there are after `start`, up to `end`."""
        if not self.crons:
            first = self.after(start)
            return 0 if first is None or first > end else 1 + int((end - first) // (self.seconds or math.inf))
        today = self.local(start := max(start, (self.start or 0) - 1)).date()
        days = [today + timedelta(number) for number in range(int(end - start) // 86_400 + 2)]
        due_days = ((day, cron) for day in days for cron in self.crons if self._is_due_on(cron, day))
        return len({due for day, cron in due_days for due in _dues_on(day, cron, self.zone) if start < due <= end})

    def _is_due_on(self, cron: str, day: date) -> bool:
        rule = cron_syntax.rule(cron)
        return day.month in rule.months and not self._days_until_due(cron, day) and bool(rule.match_day(day))

    def _next_of(self, cron: str, past: int) -> int | None:
        rule = cron_syntax.rule(cron)
        day = self.local(past).date()
        last_year = day.year + YEARS_AHEAD
        while day.year <= last_year:
            if day.month not in rule.months:
                day = (day.replace(day=28) + timedelta(4)).replace(day=1)
            elif wait := self._days_until_due(cron, day):
                day += timedelta(wait)
            else:
                if rule.match_day(day) and (dues := _dues_on(day, cron, self.zone)) and dues[-1] > past:
                    return dues[bisect_right(dues, past)]
                day += timedelta(1)
        return None

    def _days_until_due(self, cron: str, day: date) -> int:
        if not self.days:
            return 0
        first, length = self.local(self.start or 0).date(), 1
        if not cron.endswith(" *"):
            first, length = first - timedelta(first.weekday()), 7
        place = (day - first).days % self.days
        return 0 if place < length else self.days - place


def moments_of(wall: datetime, zone: str) -> list[int]:
    """When the clock shows this time: never if it skips it, twice if it repeats it."""
    early, late = (int(wall.replace(tzinfo=ZoneInfo(zone), fold=fold).timestamp()) for fold in (0, 1))
    return [] if early > late else sorted({early, late})


def first_moment_from(wall: datetime, zone: str) -> int:
    """When the clock first shows this time, or jumps over it."""
    while not (moments := moments_of(wall, zone)):
        wall = wall.replace(second=0) + timedelta(minutes=1)
    return moments[0]


@lru_cache(maxsize=256)
def _dues_on(day: date, cron: str, zone: str) -> tuple[int, ...]:
    """As in Debian cron, a fixed time comes once a day whatever the clock does, and a starred one follows the clock.

    cronsim's own stepping is not used, as near a clock change its answer depends on the moment that it starts from.
    """
    midnight, minutes = datetime(day.year, day.month, day.day), cron_syntax.minutes_of_day(cron)
    begins = moments_of(midnight, zone)
    if len(begins) == 1 and moments_of(midnight + timedelta(seconds=86_399), zone) == [begins[0] + 86_399]:
        return tuple(begins[0] + 60 * minute for minute in minutes)
    walls = [midnight + timedelta(minutes=minute) for minute in minutes]
    if any(part.startswith("*") for part in cron.split()[:2]):
        return tuple(sorted(moment for wall in walls for moment in moments_of(wall, zone)))
    return tuple(first_moment_from(wall, zone) for wall in walls)


def zones() -> list[str]:
    """The names to pick from, without the old aliases that `zone_named` also takes."""
    table = resources.files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8")
    return sorted(["UTC", *(line.split("\t")[2] for line in table.splitlines() if "\t" in line and line[0] != "#")])


def zone_named(name: str | None) -> str:
    """The IANA name for a zone or a city in any letter case; with no name, this machine's."""
    if name is None or not name.strip():
        return _machine_zone()
    key, known = _key(name[:100]), _known()
    if key in known:
        return known[key]
    shown = "".join(filter(str.isprintable, name.strip()[:60]))
    remedy = Text("name a city, such as Europe/Berlin or New York")
    if re.fullmatch(r"(utc|gmt)?_?[-+\u2212]?_?[\d:.]+", key):
        raise BadInput('The offset "{name}" does not say when the clocks change', remedy, name=shown)
    if re.fullmatch(r"[a-z]{1,3}t|msk|[a-z]{3}\d[a-z]{3}", key):
        raise BadInput('The abbreviation "{name}" is ambiguous as a time zone', remedy, name=shown)
    if any(other.startswith(f"{key}/") for other in known):
        raise BadInput('"{name}" has several time zones', remedy, name=shown)
    if nearest := difflib.get_close_matches(key, known, n=1, cutoff=0.7):
        remedy = Text("the nearest name is {name}", name=known[nearest[0]])
    raise BadInput('There is no time zone "{name}"', remedy, name=shown)


def _key(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return "_".join(letters.casefold().split())


@cache
def _known() -> dict[str, str]:
    names = sorted(n for n in available_timezones() if "/" in n or (n.istitle() and n != "Factory"))
    regions = ("Africa/", "America/", "Asia/", "Atlantic/", "Europe/", "Indian/", "Pacific/")
    cities = [name for name in names if name.startswith(regions)] + zones()
    return {_key(n): n for n in [*names, "GMT"]} | {_key(n.rpartition("/")[2]): n for n in cities}


def _machine_zone() -> str:
    import tzlocal

    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"
