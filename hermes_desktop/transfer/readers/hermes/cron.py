"""Cron jobs, with schedules spelled so that they mean here what they meant there."""

import re
import time
from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from board import text
from board.errors import BadInput
from board.schedules import cron, timetable
from board.schedules.parse import schedule_parser
from board.statuses import Status
from hermes_desktop.transfer.readers.hermes import servers, toolsets
from hermes_desktop.transfer.readers.hermes.source import Source, mapping, moment, number, string
from hermes_desktop.transfer.records import Entry, Recurrence

_FILE = "cron/jobs.json"
_LIMIT = 50_000_000
_UNMATCHED = {
    "script": "scripts are not imported; give the schedule a command to run first",
    "no_agent": "every run here is a card that the agent works",
    "context_from": "a run is not given the results of other schedules",
}


def read(source: Source) -> None:
    jobs: list[Any] = []
    with source.part(_FILE):
        document = text.load_json(source.text(_FILE, _LIMIT) or "[]", _FILE)
        listed = document.get("jobs") if isinstance(document, dict) else document
        if not isinstance(listed, list):
            raise BadInput("it holds no list of jobs")
        jobs = listed
    source.make_room(len(jobs))
    zone, seen = _zone(source) if jobs else None, set()
    for place, job in enumerate(jobs, 1):
        if not (isinstance(job, dict) and (job.get("prompt") or job.get("name") or job.get("schedule"))):
            source.leave(f"Job {place} of {_FILE}", "it is not a job")
            continue
        name = string(job.get("id") or f"{job.get('created_at')}:{string(job.get('name'))[:100]}")
        name += f":{place}" if name in seen else ""
        seen.add(name)
        source.add(_entry(source, f"hermes:job:{string(source.name)}:{name}", job, zone))
    if source.children("cron/output"):
        source.leave("cron/output", "past runs are imported only as their conversations")


def respelled(written: str) -> str:
    """Hermes Agent's cron has seconds and ranges that wrap, and its `*/2` in a day field means "or", not "and"."""
    parts = written.lower().split()
    if len(parts) in (6, 7) and parts[5].isdigit() and parts[6:] in ([], ["*"]):
        del parts[5:]
    if len(parts) != 5:
        return written
    is_either = "*" not in parts[2].split(",") and "*" not in parts[4].split(",")
    for place, (field, least, most) in enumerate(cron.FIELDS):
        most = 6 if field == "weekday" else most
        terms = parts[place].split(",")
        if is_either and field in ("day", "weekday"):
            terms = [term.replace("*", f"{least}-{most}") for term in terms]
        parts[place] = "*" if "*" in terms else ",".join(_term(term, least, most) for term in terms)
    return " ".join(parts)


def _term(term: str, least: int, most: int) -> str:
    if found := re.fullmatch(r"(\d{1,2})/(\d+)", term):
        return f"{found[1]}-{most}/{found[2]}" if int(found[1]) < most else term
    if (found := re.fullmatch(r"(\d{1,2})-(\d{1,2})", term)) and int(found[1]) > int(found[2]):
        return ",".join(map(str, [*range(int(found[1]), most + 1), *range(least, int(found[2]) + 1)]))
    return term


def _has_a_range_of_one(written: str) -> bool:
    """Such as 5-5, or 12/3 in the month."""
    for part, (field, _, most) in zip(written.split(), cron.FIELDS, strict=False):
        last = "[67]" if field == "weekday" else most
        if re.search(rf"\b(\d+)-\1\b|(^|,){last}/", part):
            return True
    return False


def _entry(source: Source, key: str, job: dict[str, Any], zone: str | None) -> Entry:
    prompt = string(job.get("prompt"))
    title = source.line(string(job.get("name")).strip() or prompt[:80], "title") or "Untitled job"
    named = f"the job “{title[:60]}”"
    settings = {
        "profile": source.profile,
        "skills": source.pinned(job.get("skills") or job.get("skill"), title),
        "model_name": servers.typed(source, job, f"The model of {named}"),
    }
    if job.get("enabled_toolsets"):
        settings["toolsets"] = toolsets.of_a_job(source, job["enabled_toolsets"], f"the toolsets of {named}")
    for name in (field for field in _UNMATCHED if job.get(field)):
        source.leave(f"The {name} of {named}", _UNMATCHED[name])
    if job.get("deliver") not in (None, "", "local"):
        source.leave(f"Where {named} delivers", "choose a destination in its schedule, once one is set up here")
    entry = Entry(
        key,
        title,
        source.fitted(prompt, f"the text of {named}"),
        created_at=moment(job.get("created_at")),
        folder=string(job.get("workdir")) or None,
        settings={name: value for name, value in settings.items() if value or (name, value) == ("toolsets", [])},
    )
    repeat = mapping(job.get("repeat"))
    times = int(number(repeat.get("times")))
    left = times - int(number(repeat.get("completed"))) if times > 0 else None
    if job.get("state") == "completed" or (left is not None and left <= 0):
        entry.status, entry.moved_at = Status.DONE, moment(job.get("last_run_at"))
        source.leave(f"The schedule of {named}", "it has had all its runs, so the card is Done")
        return entry
    try:
        entry.recurrence = _recurrence(job, zone or _zone_of_the_time(source, job), left)
    except BadInput as error:
        source.leave(f"The schedule of {named}, whose card is imported without one", str(error))
    written = string(mapping(job.get("schedule")).get("expr")).lower()
    if entry.recurrence and (typed := entry.recurrence.typed) != written and written:
        source.note(f"The cron “{written}” of {named} is spelled “{typed}” here.")
    if entry.recurrence and _has_a_range_of_one(written):
        source.note(f"Check the schedule of {named}: Hermes Agent takes a range of one value for all values.")
    return entry


def _recurrence(job: dict[str, Any], zone: str, left: int | None) -> Recurrence:
    schedule = mapping(job.get("schedule"))
    options: dict[str, Any] = {"silent": True} if "[SILENT]" in string(job.get("prompt")) else {}
    if schedule.get("kind") == "once":
        try:
            when = datetime.fromisoformat(string(schedule.get("run_at")))
            when = when.astimezone(ZoneInfo(zone)) if when.tzinfo else when.replace(tzinfo=ZoneInfo(zone))
            typed, now = when.isoformat(timespec="seconds"), min(time.time(), when.timestamp() - 60)
        except (ValueError, OverflowError) as error:
            raise BadInput("its time cannot be read") from error
        schedule_parser.parse(typed, zone, now)  # Hermes Agent still owes a run whose time has passed.
        return Recurrence(typed, zone, options)
    if schedule.get("kind") == "interval" and (minutes := int(number(schedule.get("minutes")))) > 0:
        count, unit = (minutes, "minute") if minutes % 60 else (minutes // 60, "hour")
        typed = f"every {count} {unit}{'s' if count > 1 else ''}"
    elif schedule.get("kind") == "cron" and schedule.get("expr"):
        typed = respelled(string(schedule["expr"]))
    else:
        raise BadInput("it is not a time, an interval or a cron expression")
    schedule_parser.parse(typed, zone, time.time())
    return Recurrence(typed, zone, options | ({"times": left} if left else {}))


def _zone(source: Source) -> str | None:
    if name := string(source.env.get("HERMES_TIMEZONE") or source.config.get("timezone")).strip():
        with source.part("The time zone"):
            return timetable.zone_named(name)
    return None


def _zone_of_the_time(source: Source, job: dict[str, Any]) -> str:
    """With no zone set, Hermes Agent follows its machine's. The times that it wrote tell if that was this one's."""
    here = timetable.zone_named(None)
    with suppress(ValueError, OverflowError):
        when = datetime.fromisoformat(string(job.get("next_run_at") or job.get("created_at")))
        if (offset := when.utcoffset()) is None or when.astimezone(ZoneInfo(here)).utcoffset() == offset:
            return here
        hours, rest = divmod(int(offset.total_seconds()), 3600)
        fixed = [] if rest or not -12 <= hours <= 14 else [f"Etc/GMT{-hours:+}" if hours else "UTC"]
        for zone in fixed or timetable.zones():
            if when.astimezone(ZoneInfo(zone)).utcoffset() == offset:
                source.note(f"Jobs that ran at UTC{when:%z} in no named time zone are given {zone}; check it.")
                return zone
    return here
