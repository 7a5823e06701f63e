"""Turning due times into cards or noted skips, and what a run's end means for its schedule.

Each function runs in the caller's transaction, which is all that keeps two engines from firing twice.
"""

from dataclasses import replace

from board import cards, dates, limits
from board.cards import CardSummary, comments, copies, urgency, workflow
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.schedules import schedules
from board.schedules.schedules import Outcome, Schedule, State
from board.statuses import Status
from board.translatable import Text

GRACE = 300  # Seconds late that still count as on time.
MOST_COUNTED = 5_000  # Missed times in one transaction.
FAILURES = 3
SILENT = "[SILENT]"
RESULT_CHARACTERS = 4_000
SKIPS: dict[Outcome, str] = {
    "missed": Text("the app was not running, or the machine was asleep"),
    "busy": Text("the run before had not finished"),
    "blocked": Text("the run before needs you"),
    "behind_failure": Text("the run before has failed"),
}


def set_state(store: Store, card_id: int, state: State, now: float) -> None:
    """Times that pass while a schedule is not active were never due."""
    schedule = schedules.get(store, card_id)
    due = schedule.after(now) if state == "active" and not schedule.is_spent else None
    latest = store.value("SELECT max(id) FROM firings") or 0
    state = "ended" if state == "active" and due is None else state
    store.update("schedules", card_id, state=state, next_at=due, forgiven=latest)


def fire(store: Store, card_id: int, now: float) -> None:
    """Account for the due times up to now. After a very long gap, some are left for the next call."""
    schedule = schedules.find(store, card_id)
    if schedule is None or schedule.next_at is None or schedule.next_at > now:
        return
    passed = [schedule.next_at]
    while (following := schedule.after(passed[-1])) is not None and following <= now and len(passed) < MOST_COUNTED:
        passed.append(following)
    store.update("schedules", card_id, next_at=following)
    is_latest = following is None or following > now
    makes_up = schedule.policy.missed == "once" and now <= (schedule.policy.until or now)
    if is_latest and (now - passed[-1] <= GRACE or makes_up):
        _skip(store, schedule, passed[:-1], "missed")
        _run_or_skip(store, schedule, passed[-1], now)
    else:
        _skip(store, schedule, passed, "missed")
    schedule = schedules.get(store, card_id)
    if following is None or schedule.is_spent:
        _end(store, schedule, now)


def unfinished(store: Store, card_id: int) -> list[CardSummary]:
    sql = "SELECT id FROM cards WHERE run_of = ? AND status IN ('ready', 'running', 'blocked') ORDER BY id DESC"
    return [cards.summary(store, run) for run in store.column(sql, card_id)]


def make_run(store: Store, schedule: Schedule, due: float, now: float, by_hand: bool = False) -> int:
    template, policy = cards.get(store, schedule.id), schedule.policy
    briefing, first = _briefing(store, schedule, due, now), policy.first
    settings = replace(
        template.settings, scheduled=True, max_seconds=policy.seconds, first=first, asks_first=bool(first)
    )
    inherited = {name: getattr(template, name) for name in ("body", "labels", "folder", "check")}
    run = cards.create(store, Actor.RULE, template.title, board=template.board_id, settings=settings, **inherited)
    store.update("cards", run, priority=urgency.PRIORITIES.index(template.priority))
    adopt(store, schedule.id, run, due, by_hand)
    comments.notify(store, run, briefing)
    comments.copy(store, template.id, run)
    text = Text("Started #{run} by hand" if by_hand else "Started #{run} for {when}", run=run, when=when(schedule, due))
    if now - due > GRACE:
        text = Text("{started}, late: {why}", started=text, why=SKIPS["missed"])
    schedules.add_note(store, schedule.id, Actor.RULE, text, open=run)
    workflow.move(store, cards.summary(store, run), Status.READY, Actor.RULE, place="top" if by_hand else None)
    return run


def adopt(store: Store, card_id: int, run: int, due: float, by_hand: bool, outcome: Outcome | None = None) -> None:
    store.update("cards", run, run_of=card_id)
    store.insert(
        "firings", schedule_id=card_id, due_at=due, last_due_at=due, card_id=run, by_hand=by_hand, outcome=outcome
    )


def finished(store: Store, run: CardSummary, now: float) -> None:
    """A run has just reached Review. Of one schedule, only the newest stays there."""
    assert run.run_of is not None and run.verdict is not None
    is_silent = run.excerpt.strip(" \n*`.").upper() == SILENT and run.verdict.changed_nothing
    is_silent = is_silent and not events.count_moves(store, run.id, Status.REVIEW, Status.READY)
    store.execute("UPDATE firings SET outcome = ? WHERE card_id = ?", "silent" if is_silent else "finished", run.id)
    if (schedule := schedules.find(store, run.run_of)) is None:
        return
    if schedule.state == "failing":
        set_state(store, schedule.id, "active", now)
        schedules.add_note(store, schedule.id, Actor.RULE, Text("Resumed, as #{id} has finished", id=run.id))
    if is_silent:
        store.update("card_texts", run.id, result=Text("Nothing to report."))
        _archive(store, run.id, Text("Nothing to report"))
    elif schedule.policy.accept and run.verdict.is_finished:
        workflow.move(store, run, Status.DONE, Actor.RULE)
    else:
        # One that a person has written, commented on or sent back, or that another card waits for, is still wanted.
        unread = store.column(
            "SELECT id FROM cards WHERE run_of = ?1 AND status = 'review' AND id < ?2"
            " AND id NOT IN (SELECT id FROM deliveries) AND NOT EXISTS (SELECT 1 FROM links WHERE after_id = cards.id)"
            " AND NOT EXISTS (SELECT 1 FROM events WHERE card_id = cards.id AND actor = 'person'"
            " AND (kind IN ('created', 'comment') OR json_extract(data, '$.from') = 'review'))",
            *(schedule.id, run.id),
        )
        copy = copies.find(store, run.id)
        for older in (cards.summary(store, older) for older in unread):
            has_changes = older.has_copy and not (older.verdict and older.verdict.changed_nothing)
            if not has_changes or (
                copy and older.id in copy.continues
            ):  # Else, as after an overlap, they would be lost.
                _archive(store, older.id, Text("#{id} is newer", id=run.id))


def undecided_before(store: Store, run: CardSummary) -> int | None:
    """The latest earlier run that had a result, unless the person has accepted or rejected it."""
    sql = "SELECT max(card_id) FROM firings WHERE schedule_id = ? AND card_id < ? AND outcome = 'finished'"
    earlier = store.value(sql, run.run_of, run.id)
    return earlier if earlier and cards.summary(store, earlier).status not in (Status.DONE, Status.ARCHIVED) else None


def failed(store: Store, run: CardSummary) -> None:
    store.execute("UPDATE firings SET outcome = 'failed' WHERE card_id = ?", run.id)
    if run.run_of and (schedule := schedules.find(store, run.run_of)):
        _pause_if_failing(store, schedule, run)


def when(schedule: Schedule, moment: float) -> str:
    return Text("{weekday} {day} {month} {year}, {clock}", **dates.parts(schedule.timetable.local(moment)))


def _archive(store: Store, card_id: int, reason: str) -> None:
    workflow.move(store, cards.summary(store, card_id), Status.ARCHIVED, Actor.RULE, reason=reason)


def _run_or_skip(store: Store, schedule: Schedule, due: float, now: float) -> None:
    earlier, success = [], schedules.last_with(store, schedule.id, "finished", "silent")
    for run in unfinished(store, schedule.id):
        is_past = schedules.firing_of(store, run.id).id <= max(schedule.forgiven, success.id if success else 0)
        # A time limit is there so that one run cannot hold up the rest; nor may a failure that is over and done with.
        if run.wait and not run.wait.call and (run.wait.kind == "timeout" or is_past):
            _archive(store, run.id, Text("It did not finish, and the next run was due"))
        elif not (schedule.policy.overlap and run.status is Status.RUNNING):
            earlier.append(run)
    if not earlier:
        make_run(store, schedule, due, now)
        store.update("schedules", schedule.id, fired=schedule.fired + 1)
        return
    run = earlier[0]
    asking = store.value("SELECT id FROM cards WHERE root = ? AND status = 'blocked' AND outcome IS NULL", run.id)
    if run.wait and not run.wait.call:
        _skip(store, schedule, [due], "behind_failure")
        _pause_if_failing(store, schedule, run)
    elif run.wait or asking:
        _skip(store, schedule, [due], "blocked", asking or run.id)
    else:
        _skip(store, schedule, [due], "busy")


def _skip(store: Store, schedule: Schedule, times: list[float], why: Outcome, waiting: int | None = None) -> None:
    """Skips in a row for one reason are one record, with one note."""
    if not times:
        return
    for last in schedules.firings(store, schedule.id, 1):
        if last.outcome == why and last.id > schedule.forgiven:
            store.update("firings", last.id, last_due_at=times[-1], times=last.times + len(times))
            schedules.add_note(store, schedule.id, Actor.RULE, "")
            return
    first, count = times[0], len(times)
    store.insert("firings", schedule_id=schedule.id, due_at=first, last_due_at=times[-1], times=count, outcome=why)
    values = {"when": when(schedule, first), "why": SKIPS[why]}
    text = Text("Skipped {when} and on: {why}" if count > 1 else "Skipped {when}: {why}", **values)
    schedules.add_note(store, schedule.id, Actor.RULE, text, notify="needs_you" if waiting else None, open=waiting)


def _pause_if_failing(store: Store, schedule: Schedule, run: CardSummary) -> None:
    """A run that is skipped because the one before has failed could not finish either."""
    count = 0
    for firing in schedules.firings(store, schedule.id, 50):
        if firing.id <= schedule.forgiven or firing.outcome in ("finished", "silent"):
            break
        if firing.outcome in ("failed", "behind_failure"):
            count += firing.times
    if count >= FAILURES and schedule.state == "active":
        store.update("schedules", schedule.id, state="failing", next_at=None)
        text = Text(
            "Paused: {n} runs in a row could not finish; see #{id}, then retry it or resume", n=FAILURES, id=run.id
        )
        schedules.add_note(store, schedule.id, Actor.RULE, text, notify="failure", open=schedule.id)


def _end(store: Store, schedule: Schedule, now: float) -> None:
    set_state(store, schedule.id, "ended", now)
    if not schedule.fired:  # The work was never done, so the card stays in sight.
        text = Text("Ended without a run")
        schedules.add_note(store, schedule.id, Actor.RULE, text, notify="needs_you", open=schedule.id)
    else:
        schedules.add_note(store, schedule.id, Actor.RULE, Text("Ended"))
        _archive(store, schedule.id, Text("Its schedule has ended"))


def _briefing(store: Store, schedule: Schedule, due: float, now: float) -> str:
    timetable = schedule.timetable

    def began(earlier: schedules.Firing) -> str:
        """For one that was late, when it really ran."""
        started = store.value("SELECT min(at) FROM sessions WHERE card_id = ?", earlier.card) or 0
        return timetable.iso(int(started) if started - earlier.due_at > GRACE else earlier.due_at)

    lines = [f"This is a scheduled run ({timetable.meaning}, {timetable.zone}). It was due at {timetable.iso(due)}."]
    if now - due > GRACE:
        lines.append(f"It is late; the time is {timetable.iso(now)}.")
    last = schedules.last_with(store, schedule.id, "finished", "silent")
    reported = schedules.last_with(store, schedule.id, "finished")
    if last is None:
        lines.append("No earlier run has finished.")
    elif last != reported:
        lines.append(f"The last successful run, at {began(last)}, had nothing to report.")
    if reported and reported.card:
        which = "The last successful run" if last == reported else "The last one that had"
        lines.append(f"{which}, #{reported.card} at {began(reported)}, reported:")
        lines.append(limits.shortened(cards.get(store, reported.card).result or "", RESULT_CHARACTERS))
    if schedule.policy.silent:
        lines.append(f"If there is nothing to report, answer exactly {SILENT}")
    return "\n".join(lines)
