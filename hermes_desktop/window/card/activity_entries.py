"""What an event looks like in a card's activity, unless it is a call or the model's words."""

from functools import partial

from PySide6.QtWidgets import QWidget

from agent.actions.cards import ANSWERED
from board.db import events
from board.db.events import Actor, Event
from board.statuses import Status
from hermes_desktop.window.card.activity_media import MediaRow
from hermes_desktop.window.card.lesson_row import LessonRow
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr


def entry(controller: BoardController, card_id: int, event: Event) -> QWidget | None:
    if isinstance(event, events.Commented):
        return comment(event)
    if isinstance(event, events.ToolOffered):
        turn_on = partial(controller.run, lambda actions: actions.profiles.turn_on(card_id, event.toolset))
        warning = common.paragraph(tr("The agent tried {tool}, which is turned off.", tool=event.tool), "warning")
        button = common.button(tr("Turn on for this card"), turn_on)
        return common.frame("notice", common.row(warning, None, button, margins=(12, 8, 10, 8)))
    if isinstance(event, events.Note) and event.media:
        return MediaRow(event.media, event.type)
    if isinstance(event, events.Proposed):
        return LessonRow(controller, event.proposal)
    is_warning = isinstance(event, events.ScheduleNote) and event.notify
    return common.paragraph(text, "warning" if is_warning else "small") if (text := _remark(event)) else None


def comment(event: events.Commented) -> QWidget:
    speaker = common.label(tr(card_wording.SPEAKERS[event.actor]), "caption")
    return common.frame("bubble", common.stack(speaker, TextView(event.text), gap=3, margins=(12, 9, 12, 10)))


def _remark(event: Event) -> str | None:
    if isinstance(event, events.Note) and event.text:
        return sentence(event.text)
    if isinstance(event, events.SkillUsed):
        return tr("Uses the skill {skill}, version {version}", skill=event.skill, version=event.version)
    if isinstance(event, events.Attached):
        return tr("Attached {name}", name=event.name)
    if isinstance(event, events.SessionOpened) and event.parent:
        return card_wording.session(event)
    return card_wording.move(event) if isinstance(event, events.Moved) and _is_worth_telling(event) else None


def _is_worth_telling(event: events.Moved) -> bool:
    source, target = event.source, event.target
    if event.actor is Actor.PERSON and source in (Status.RUNNING, Status.REVIEW):
        return target is not Status.DONE
    return target in (Status.READY, Status.BACKLOG) and event.reason not in (None, ANSWERED)
