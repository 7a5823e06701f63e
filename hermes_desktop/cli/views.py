"""Cards and events as JSON, which is a contract, and as text, which is not."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from board.cards import Card, Timing
from board.db.events import Event
from hermes_desktop.wording import card_wording

_PLAN_MARKS = {"completed": "x", "in_progress": ">", "cancelled": "-"}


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
        "outcome": card.outcome,
        "check": card.check,
        "profile": card.settings.get("profile"),
        "model": card.settings.get("model_name"),
        "reasoning_effort": card.settings.get("reasoning_effort"),
        "backend": card.settings.get("backend"),
        "run_of": card.run_of,
        "schedule": card.timing and _timing_json(card.timing),
        "skills": card.settings.get("skills", []),
        "verdict": card.verdict and vars(card.verdict),
        "warning": card.warning,
        "result": card.result,
        "reason": f"{card.reason}: {wait.detail}" if wait and wait.detail else card.reason,
        "needs": wait and {"kind": wait.kind, "detail": wait.detail, "choices": wait.choices},
        "waits_until": card.waits_until and iso(card.waits_until),
        "workspace": card.workspace,
        "branch": card.branch,
        "delivery": card.delivery,
        "conflicts": card.conflicts,
        "plan": [vars(item) for item in card.plan],
        "step": card.step,
        "usage": vars(card.usage),
        "created_at": iso(card.created_at),
        "moved_at": iso(card.moved_at),
    }


def _timing_json(timing: Timing) -> dict[str, Any]:
    due = None if timing.next_at is None else datetime.fromtimestamp(timing.next_at, ZoneInfo(timing.zone))
    return {"text": timing.typed, "tz": timing.zone, "state": timing.state, "next": due and due.isoformat()}


def event_json(event: Event) -> dict[str, Any]:
    return vars(event) | {"at": iso(event.at)}


def card_line(card: Card) -> str:
    labels = "".join(f" [{label}]" for label in card.labels)
    labels += f" !{card.priority}" * bool(card.priority) + f" due {card.due}" * bool(card.due)
    reason = f"  ({' '.join(card.reason.split())})" if card.reason else ""
    kind = f"{card.kind.capitalize()}: " if card.kind != "task" else ""
    return f"{f'#{card.id}':>5}  {card.status:<8}  {kind}{card.title}{labels}{reason}"


def needs(card: Card) -> str:
    """What a card in Needs you asks for, and the command that gives it."""
    if card.waits_until:
        return f"To retry now: `hermes-desktop move {card.id} ready`, with `--model NAME` for another model."
    if card.wait is None:
        return ""
    if card.wait.kind == "approval":
        return f"  {card.wait.detail}\nAllow with `hermes-desktop approve {card.id}`, or deny with `reject {card.id}`."
    if card.wait.kind == "question":
        choices = "".join(f"  - {choice}\n" for choice in card.wait.choices)
        return f"{choices}Answer with `hermes-desktop comment {card.id} TEXT`."
    if card.wait.kind in card_wording.LIFTS:
        return f"{card_wording.LIFTS[card.wait.kind]} with `hermes-desktop approve {card.id}`."
    return f"Retry with `hermes-desktop move {card.id} ready`."


def event_text(event: Event) -> str:
    """Empty for an event that a person has no use for."""
    data = event.data
    match event.kind:
        case "created":
            return f"Added: {data['title']}"
        case "edited":
            return f"{card_wording.SPEAKERS[event.actor]} edited the {', '.join(data['was'])}"
        case "moved" if (event.actor, data["from"], data["to"]) != ("rule", "backlog", "ready"):  # A new subagent.
            return card_wording.move(event)
        case "comment":
            return f"{card_wording.SPEAKERS[event.actor]}: {data['text']}"
        case "session":
            return card_wording.session(event)
        case "note" | "schedule":
            return str(data["text"])
        case "offer":
            remedy = f"`hermes-desktop tools enable {data['toolset']} --card {event.card}`"
            return f"{data['tool']} is off; {remedy} turns it on"
        case "used":
            return f"Uses the skill {data['skill']}, version {data['version']}"
        case "proposed" if data["how"] != "folded":
            return f"Proposed a lesson; `hermes-desktop show {data['proposal']}` shows it"
        case "revised":
            return f"{card_wording.SPEAKERS[event.actor]} revised it"
        case "attached":
            return f"Attached {data['name']}"
        case "linked":
            return f"Comes after {card_wording.numbers(data['after']) or 'nothing'}"
        case "hold":
            return str(data["reason"] or "The queue goes on")
        case "message":
            return str(data["text"]).strip()
        case "call" if data["state"] in ("started", "finished"):
            return f"{'>' if data['state'] == 'started' else '✗' if data['failed'] else '✓'} {data['title']}"
        case "plan":
            return "\n".join(f"[{_PLAN_MARKS.get(item['status'], ' ')}] {item['content']}" for item in data["items"])
    return ""


def iso(moment: float) -> str:
    return datetime.fromtimestamp(moment).astimezone().isoformat(timespec="milliseconds")
