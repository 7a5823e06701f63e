"""What a card shows on the board."""

import time
from datetime import date
from functools import partial

from PySide6.QtCore import QRectF

from board.cards import CardSummary
from board.runs import heartbeats
from board.runs.spending import money
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window import card_choices, operations
from hermes_desktop.window.board.tile_layout import TileLayout
from hermes_desktop.window.card import badges, subagents
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import theme
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.plain_text import plain
from hermes_desktop.wording import card_wording, schedule_wording
from hermes_desktop.wording.language import sentence, tr, trn

SUBAGENTS_SHOWN = 5


def passing(card: CardSummary, controller: BoardController) -> tuple[str | None, str, bool, date]:
    """What changes without an event: the model's status, the clock, an engine's silence, the day."""
    seconds = max(0, int(time.time() - card.moved_at))
    clock = card_wording.ago(seconds) if card.status in (Status.REVIEW, Status.DONE) else ""
    clock = card_wording.duration(seconds) if card.status is Status.RUNNING else clock
    return (
        controller.feed.statuses.get(card.id),
        clock,
        heartbeats.is_unresponsive(controller.store, card),
        date.today(),
    )


def draw(card: CardSummary, width: int, controller: BoardController) -> TileLayout:
    tile = TileLayout(QRectF(11, 10, width - 22, 0))
    status, clock, silent, today = passing(card, controller)
    if card.parent:
        tile.text(tr("Subagent of #{id}", id=card.parent), theme.font(11, 600), "purple")
    if card.is_proposal:
        from hermes_desktop.window.board import proposal_tile  # It brings most of `skills`.

        proposal_tile.draw(tile, card, controller, _reason(card))
    else:
        _task(tile, card, controller, status, silent)
    if card.status not in (Status.REVIEW, Status.DONE, Status.ARCHIVED):
        _subagents(tile, card, controller)
    if card.alternatives:
        others = tr("Alternative to {cards}", cards=card_wording.numbers(card.alternatives))
        tile.note(card_wording.model_of(card), "purple")
        tile.entry("≈", "purple", Choice(others, partial(controller.comparison_requested.emit, card.id)))
    tile.facts(badges.of(card, today))
    cost = money(card.usage.cost) if card.usage.cost else ""
    number = f"↻ #{card.id}" if card.run_of else f"#{card.id}"
    agent = "" if card.alternatives else card_wording.other_agent(card)
    tile.chips(card.labels, list(filter(None, [number, agent, clock, cost])))
    return tile


def _task(tile: TileLayout, card: CardSummary, controller: BoardController, status: str | None, silent: bool) -> None:
    if card.timing and card.status is Status.REVIEW:
        tile.text(tr("New schedule").upper(), theme.font(11, 600), "purple")
    tile.text(card.title, theme.font(13, 500), "text", lines=3)
    match card.status:
        case _ if card.is_delivering and card.status is not Status.REVIEW:
            tile.note(_reason(card), "accent", lines=2)
        case Status.DONE if card.is_held:
            tile.note(tr("Step finished; not in your folder yet"), lines=2)
        case Status.DONE | Status.BACKLOG if card.warning and card.has_copy:
            tile.note(sentence(card.warning), "red", lines=4)
        case Status.DONE if card.commit:
            tile.note(f"{card.base or ''} {card.commit[:8]}".strip())
        case Status.DONE if card.delivery and card.accepted:
            tile.note(sentence(card.delivery), lines=2)
        case _ if card.timing:
            _schedule(tile, schedules.get(controller.store, card.id))
        case Status.RUNNING if silent:
            tile.note(sentence(heartbeats.NOT_RESPONDING), "amber", lines=3)
            tile.buttons([Choice(tr("Take over"), partial(operations.take_over, controller, card), primary=True)])
        case Status.RUNNING:
            _progress(tile, card, status)
        case Status.BLOCKED:
            _needs(tile, card, controller)
        case Status.READY if card.waits_until:
            tile.note(_reason(card), "amber", lines=4)
        case Status.READY:
            tile.note(_reason(card) or tr("Queued"), lines=4)
        case Status.REVIEW:
            _result(tile, card)
        case Status.BACKLOG:
            stopped = trn("Stopped after {count} step", "Stopped after {count} steps", card.usage.steps)
            tile.note(_reason(card) or (stopped if card.usage.steps else ""), lines=2)
            if card.waits_for:
                tile.note(tr("After {cards}", cards=card_wording.numbers(card.waits_for)), lines=2)


def _reason(card: CardSummary) -> str:
    reason = card.reason or ""
    return reason if card.status is Status.ARCHIVED else sentence(reason)  # There it may be a person's own words.


def _progress(tile: TileLayout, card: CardSummary, status: str | None) -> None:
    done, total = card_wording.plan_progress(card)
    planned = next((item.content for item in card.plan if item.status == "in_progress"), None)
    if total:
        tile.bar(done / total)
        share = tr("{done} of {total}", done=done, total=total)
        tile.note(" · ".join(filter(None, [share, plain(planned or "")])), lines=2)
    now, colour = _current_step(card, status)
    tile.note(now, colour, lines=4 if colour == "amber" else 2)
    tile.note(sentence(card.warning or ""), "amber", lines=3)


def _current_step(card: CardSummary, status: str | None) -> tuple[str, str]:
    """With its colour."""
    unfinished = [child for child in card.subagents if child.outcome is None]
    if unfinished and card.engine is None:
        if any(child.status is Status.BLOCKED for child in unfinished):
            return tr("A subagent needs you"), "amber"
        return trn("Waiting for {count} subagent", "Waiting for {count} subagents", len(unfinished)), "accent"
    now = sentence(card.step or status or card.reason or "") or (tr("Working") if card.usage.steps else tr("Starting"))
    is_retrying = card.reason is not None and card.engine is not None
    return now, "amber" if is_retrying else "accent"


def _subagents(tile: TileLayout, card: CardSummary, controller: BoardController) -> None:
    """Where there are many, those that are still at work."""
    shown = card.subagents
    if len(shown) > SUBAGENTS_SHOWN:
        shown = sorted(shown, key=lambda child: child.outcome is not None)[: SUBAGENTS_SHOWN - 1]
    for child in shown:
        tile.entry(*subagents.mark(child), Choice(child.title, controller.opener(child.id)))
    if more := len(card.subagents) - len(shown):
        tile.note(tr("and {count} more", count=more))


def _result(tile: TileLayout, card: CardSummary) -> None:
    verdict = card.verdict
    tile.note(plain(card.excerpt), lines=2)
    if card.is_delivering:
        tile.note(_reason(card), "accent", lines=2)
    elif card.warning and card.has_copy:
        conflict = tr("Conflict in {files}", files=", ".join(card.conflicts)) if card.conflicts else ""
        cause = tr(card_wording.REFUSALS[card.refusal]) if card.refusal else sentence(card.warning)
        tile.note(conflict or cause, "red", lines=3)
    if verdict and verdict.check and not card.refusal:
        tile.note(f"✓ {tr('Check passed')}", "green")
    if card.files:
        tile.note(trn("{count} file", "{count} files", card.files), "text")
    else:
        tile.note(tr("Changed no files"))
    if verdict and verdict.missing:
        tile.note(tr("Does not exist: {files}", files=", ".join(verdict.missing)), "red", lines=3)


def _schedule(tile: TileLayout, schedule: schedules.Schedule) -> None:
    tile.note(f"↻ {sentence(schedule.timetable.meaning)}", lines=3)
    if schedule.next_at is not None:
        tile.note(tr("Next: {when}", when=schedule_wording.soon(schedule, schedule.next_at, time.time())), lines=2)
    else:
        colour = "red" if schedule.state == "failing" else "amber"
        tile.note(tr(schedule_wording.STATES[schedule.state]), colour, lines=4)


def _needs(tile: TileLayout, card: CardSummary, controller: BoardController) -> None:
    assert card.wait is not None
    is_markdown = card.wait.kind in ("question", "gave_up")  # The model wrote it.
    tile.note(plain(_reason(card)) if is_markdown else _reason(card), "amber", lines=5)
    choices = card_choices.remedies(controller, card)
    whole = tile.text(card.wait.detail, theme.font(11, mono=True), "text", lines=4, keep_breaks=True)
    # Nobody should allow what they have seen only a part of.
    if card.wait.kind in ("isolation", "slow_copy", "no_copy", "no_undo") or (
        card.wait.kind == "approval" and not whole
    ):
        choices = []
    invitation = tr("Answer…") if card.wait.kind == "question" else tr("Details…")
    tile.buttons(choices or [Choice(invitation, controller.opener(card.id))])
