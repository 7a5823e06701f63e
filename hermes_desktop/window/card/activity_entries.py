"""What an event looks like in a card's activity, unless it is a call or the model's words."""

from functools import partial

from PySide6.QtWidgets import QWidget

from board.cards.statuses import Status
from board.db.events import Actor, Event
from hermes_desktop.window.card.activity_media import MediaRow
from hermes_desktop.window.card.lesson_row import LessonRow
from hermes_desktop.window.controller import Desk
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr


def entry(desk: Desk, card_id: int, event: Event) -> QWidget | None:
    data = event.data
    if event.kind == "comment":
        speaker = common.label(tr(card_wording.SPEAKERS[event.actor]), "caption")
        return common.frame("bubble", common.stack(speaker, TextView(data["text"]), gap=3, margins=(12, 9, 12, 10)))
    if event.kind == "offer":
        turn_on = partial(desk.act, lambda actions: actions.profiles.turn_on(card_id, data["toolset"]))
        said = common.label(tr("It tried {tool}, which is off.", tool=data["tool"]), "warning", wrap=True)
        button = common.button(tr("Turn on for this card"), turn_on)
        return common.frame("notice", common.row(said, None, button, margins=(12, 8, 10, 8)))
    if event.kind == "note" and "media" in data:
        return MediaRow(data["media"], data["type"])
    if event.kind == "proposed":
        return LessonRow(desk, data["proposal"])
    is_warning = event.kind == "schedule" and data.get("notify")
    return common.label(text, "warning" if is_warning else "small", wrap=True) if (text := _remark(event)) else None


def _remark(event: Event) -> str | None:
    data = event.data
    if event.kind in ("schedule", "note") and data["text"]:
        return sentence(data["text"])
    if event.kind == "used":
        return tr("Uses the skill {skill}, version {version}", skill=data["skill"], version=data["version"])
    if event.kind == "attached":
        return sentence(data["text"]) if data.get("text") else tr("Attached {name}", name=data["name"])
    if event.kind == "session" and data["parent"]:
        return card_wording.session(event)
    return card_wording.move(event) if event.kind == "moved" and _is_worth_telling(event) else None


def _is_worth_telling(event: Event) -> bool:
    source, target = event.data["from"], event.data["to"]
    if event.actor is Actor.PERSON and source in (Status.RUNNING, Status.REVIEW):
        return bool(target != Status.DONE)
    return target in (Status.READY, Status.BACKLOG) and event.data["reason"] not in (None, "Answered")
