"""Cards and events as JSON, which is a contract, and as text, which is not."""

from datetime import datetime
from typing import Any

from board import limits
from board.cards import Card, CardSummary, Wait, transcripts
from board.cards.card import Timing
from board.db import events
from board.db.events import Actor, Event
from board.db.store import Store
from board.statuses import Status
from hermes_desktop.wording import card_wording

_PLAN_MARKS = {"completed": "x", "in_progress": ">", "cancelled": "-"}
_LINES_OF_A_FAILURE = 4


def card_json(card: Card) -> dict[str, Any]:
    wait = card.wait
    return {
        "id": card.id,
        "kind": card.kind,
        "title": card.title,
        "body": card.body,
        "status": card.status,
        "board": card.board,
        "labels": card.labels,
        "priority": card.priority,
        "due": card.due,
        "parent": card.parent,
        "after": card.after,
        "alternatives": card.alternatives,
        "outcome": card.outcome,
        "check": card.check_to_run,
        "profile": card.settings.profile,
        "agent": card.settings.agent,
        "model": card.settings.model_name,
        "reasoning_effort": card.settings.reasoning_effort,
        "backend": card.settings.backend,
        "run_of": card.run_of,
        "schedule": card.timing and _timing_json(card.timing),
        "skills": card.settings.skills,
        "verdict": card.verdict and vars(card.verdict),
        "warning": card.warning,
        "result": card.result,
        "reason": f"{card.reason}: {wait.detail}" if wait and wait.detail else card.reason,
        "needs": wait and {"kind": wait.kind, "detail": wait.detail, "choices": wait.choices} | _raise_json(wait),
        "waits_until": card.waits_until and iso(card.waits_until),
        "workspace": card.workspace,
        "branch": card.branch,
        "base": card.base,
        "delivery": card.delivery,
        "commit": card.commit,
        "refusal": card.refusal,
        "conflicts": card.conflicts,
        "plan": [vars(item) for item in card.plan],
        "step": card.step,
        "usage": vars(card.usage),
        "created_at": iso(card.created_at),
        "moved_at": iso(card.moved_at),
    }


def _raise_json(wait: Wait) -> dict[str, Any]:
    return {"raise_to": wait.raise_to, "unit": "tokens" if wait.in_tokens else "dollars"} if wait.raise_to else {}


def _timing_json(timing: Timing) -> dict[str, Any]:
    from zoneinfo import ZoneInfo  # Few lists need it.

    due = None if timing.next_at is None else datetime.fromtimestamp(timing.next_at, ZoneInfo(timing.zone))
    return {"text": timing.typed, "tz": timing.zone, "state": timing.state, "next": due and due.isoformat()}


def event_json(event: Event) -> dict[str, Any]:
    names = ("id", "card", "kind", "actor", "at", "data")
    return {name: iso(event.at) if name == "at" else getattr(event, name) for name in names}


def card_line(card: CardSummary) -> str:
    labels = "".join(f" [{label}]" for label in card.labels)
    labels += (f" !{card.priority}" if card.priority else "") + (f" due {card.due}" if card.due else "")
    labels += f" (alternative to {card_wording.numbers(card.alternatives)})" if card.alternatives else ""
    reason = f"  ({' '.join(card.reason.split())})" if card.reason else ""
    kind = f"{card.kind.capitalize()}: " if card.kind != "task" else ""
    return f"{f'#{card.id}':>5}  {card.status:<8}  {kind}{card.title}{labels}{reason}"


def needs(card: CardSummary) -> str:
    """What a card in Needs you asks for, and the command that gives it."""
    if card.waits_until:
        return f"To retry now: `hermes-desktop move {card.id} ready`, with `--model NAME` for another model."
    anyway = f"accept it anyway with `approve {card.id} --force`"
    if card.refusal and not card.is_delivering:
        other = "" if card.refusal == "hook" else f", or {anyway}"
        return f"Send it back with `hermes-desktop move {card.id} ready`{other}."
    if card.wait is None:
        return ""
    retry = f"Retry with `hermes-desktop move {card.id} ready`"
    advised = f"{retry}, after `comment {card.id} TEXT` if you have advice; or drop it with `reject {card.id}`"
    if card.wait.kind in ("check", "gave_up"):
        return f"{advised}, or {anyway}."
    if card.wait.address:
        ways = f"Allow it once with `hermes-desktop approve {card.id}`, or for its board with `--always`"
        return f"  {card.wait.detail}\n{ways}; deny with `reject {card.id}`."
    if card.wait.kind == "approval":
        return f"  {card.wait.detail}\nAllow with `hermes-desktop approve {card.id}`, or deny with `reject {card.id}`."
    if card.wait.kind == "question":
        choices = "".join(f"  - {choice}\n" for choice in card.wait.choices)
        return f"{choices}Answer with `hermes-desktop comment {card.id} TEXT`."
    if card.wait.kind == "isolation":
        agree = f"to run every card's commands without a sandbox, `approve {card.id}`"
        return f"{retry}; or, {agree}."
    if card.wait.kind in ("slow_copy", "no_copy"):
        again = "copy it anyway" if card.wait.kind == "slow_copy" else "retry"
        return (
            f"Choose a smaller folder with `hermes-desktop edit {card.id} --dir FOLDER`, work in place with"
            f" `approve {card.id}`, or {again} with `move {card.id} ready`."
        )
    if lift := card_wording.lift(card.wait):
        other = ", or to another amount with `--budget AMOUNT`" if card.wait.raise_to else ""
        return f"{lift} with `hermes-desktop approve {card.id}`{other}."
    return f"{advised if card.usage.steps else retry}."


def event_text(store: Store, event: Event) -> str:
    """Empty for an event that a person has no use for."""
    match event:
        case events.Created():
            return f"Added: {event.title}"
        case events.Edited():
            return f"{card_wording.SPEAKERS[event.actor]} edited the {', '.join(event.was)}"
        case events.Moved(actor=Actor.RULE, source=Status.BACKLOG, target=Status.READY):  # A new subagent.
            return ""
        case events.Commented():
            return f"{card_wording.SPEAKERS[event.actor]}: {event.text}"
        case events.ToolOffered():
            remedy = f"`hermes-desktop tools enable {event.toolset} --card {event.card}`"
            return f"{event.tool} is off; {remedy} turns it on"
        case events.Proposed() if event.how != "folded":
            return f"Proposed a lesson; `hermes-desktop show {event.proposal}` shows it"
        case events.Revised():
            return f"{card_wording.SPEAKERS[event.actor]} revised it"
        case events.Linked():
            return f"Comes after {card_wording.numbers(event.after) or 'nothing'}"
        case events.HoldChanged():
            return event.reason or "The queue goes on"
        case events.MessageAdded():
            return event.text.strip()
        case events.CallUpdated(state="finished", failed=True):
            return "\n    ".join([f"✗ {event.title}", *_why_it_failed(store, event.call)])
        case events.CallUpdated() if event.state in ("started", "finished"):
            return f"{'>' if event.state == 'started' else '✓'} {event.title}"
        case events.PlanUpdated():
            return "\n".join(f"[{_PLAN_MARKS.get(item['status'], ' ')}] {item['content']}" for item in event.items)
    return card_wording.activity_line(event)


def _why_it_failed(store: Store, call_id: int) -> list[str]:
    """A tool's error is at its start, and a command's at the end of its output."""
    lines = list(filter(str.strip, transcripts.result_of(store, call_id).splitlines()))
    told = lines[:1] if "".join(lines[:1]).startswith("Error") else lines[-_LINES_OF_A_FAILURE:]
    return [limits.shortened(line.rstrip(), 200) for line in told]


def iso(moment: float) -> str:
    return datetime.fromtimestamp(moment).astimezone().isoformat(timespec="milliseconds")
