"""What a card shows on the board."""

import time
from datetime import date
from functools import partial

from PySide6.QtCore import QRectF

from board.cards import CardSummary
from board.runs import leases
from board.runs.spending import money
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window.board.tile_layout import TileLayout
from hermes_desktop.window.card import badges, card_actions, subagents
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import theme
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording, schedule_wording, trial_wording
from hermes_desktop.wording.language import sentence, tr, trn
from skills.proposals import proposals, trials

SUBAGENTS_SHOWN = 5


def passing(card: CardSummary, controller: BoardController) -> tuple[str | None, str, bool, date]:
    """What changes without an event: the model's status, the clock, an engine's silence, the day."""
    seconds = max(0, int(time.time() - card.moved_at))
    clock = card_wording.ago(seconds) if card.status in (Status.REVIEW, Status.DONE) else ""
    clock = card_wording.duration(seconds) if card.status is Status.RUNNING else clock
    return controller.feed.statuses.get(card.id), clock, leases.is_unresponsive(controller.store, card), date.today()


def draw(card: CardSummary, width: int, controller: BoardController) -> TileLayout:
    sketch, small = TileLayout(QRectF(11, 10, width - 22, 0)), theme.font(12)
    status, clock, silent, today = passing(card, controller)
    if card.parent:
        sketch.text(tr("Subagent of #{id}", id=card.parent), theme.font(11, 600), "purple")
    proposal = proposals.get(controller.store, card.id) if card.is_proposal else None
    if proposal:
        sketch.text(sentence(proposal.caption).upper(), theme.font(11, 600), "purple")
    if card.timing and card.status is Status.REVIEW:
        sketch.text(tr("New schedule").upper(), theme.font(11, 600), "purple")
    is_whole = sketch.text(card.title, theme.font(13, 500), "text", lines=6 if proposal else 3)
    match card.status:
        case _ if proposal:
            _proposal(sketch, card, proposal, controller, is_whole)
        case _ if card.timing:
            _schedule(sketch, schedules.get(controller.store, card.id))
        case Status.RUNNING if silent:
            sketch.text(sentence(leases.NOT_RESPONDING), small, "amber", lines=3)
            sketch.buttons([Choice(tr("Take over"), partial(controller.take_over, card), primary=True)])
        case Status.RUNNING:
            _progress(sketch, card, status)
        case Status.BLOCKED:
            _needs(sketch, card, controller)
        case Status.READY if card.waits_until:
            sketch.text(_reason(card), small, "amber", lines=4)
        case Status.READY:
            sketch.text(_reason(card) or tr("Waits for its turn"), small, "muted", lines=4)
        case Status.REVIEW:
            _result(sketch, card)
        case Status.BACKLOG:
            stopped = trn("Stopped after {count} step", "Stopped after {count} steps", card.usage.steps)
            sketch.text(_reason(card) or (stopped if card.usage.steps else ""), small, "muted", lines=2)
            if card.waits_for:
                sketch.text(tr("After {cards}", cards=card_wording.numbers(card.waits_for)), small, "muted", lines=2)
    if card.status not in (Status.REVIEW, Status.DONE, Status.ARCHIVED):
        _subagents(sketch, card, controller)
    sketch.facts(badges.of(card, today))
    cost = money(card.usage.cost) if card.usage.cost else ""
    sketch.chips(card.labels, [each for each in (f"{'↻ ' * bool(card.run_of)}#{card.id}", clock, cost) if each])
    return sketch


def _reason(card: CardSummary) -> str:
    return (
        sentence(card.reason or "") if card.status is not Status.ARCHIVED else card.reason or ""
    )  # May be a person's.


def _progress(sketch: TileLayout, card: CardSummary, status: str | None) -> None:
    done, total = card_wording.plan_progress(card)
    planned = next((item.content for item in card.plan if item.status == "in_progress"), None)
    if total:
        sketch.bar(done / total)
        share = tr("{done} of {total}", done=done, total=total)
        sketch.text(" · ".join(filter(None, [share, planned])), theme.font(12), "muted", lines=2)
    is_retrying = card.reason is not None and card.engine is not None
    now = sentence(card.step or status or card.reason or "") or tr("Starting")
    sketch.text(now, theme.font(12), "amber" if is_retrying else "accent", lines=4 if is_retrying else 2)
    sketch.text(sentence(card.warning or ""), theme.font(12), "amber", lines=3)


def _subagents(sketch: TileLayout, card: CardSummary, controller: BoardController) -> None:
    """Where there are many, those that are still at work."""
    shown = card.subagents
    if len(shown) > SUBAGENTS_SHOWN:
        shown = sorted(shown, key=lambda child: child.outcome is not None)[: SUBAGENTS_SHOWN - 1]
    for child in shown:
        sketch.entry(*subagents.mark(child), Choice(child.title, partial(controller.open_requested.emit, child.id)))
    if more := len(card.subagents) - len(shown):
        sketch.text(tr("and {count} more", count=more), theme.font(12), "muted")


def _result(sketch: TileLayout, card: CardSummary) -> None:
    small, verdict = theme.font(12), card.verdict
    sketch.text(card.excerpt.replace("**", "").replace("`", "").lstrip("# "), small, "muted", lines=2)
    if card.is_delivering:
        sketch.text(_reason(card), small, "accent", lines=2)
    elif card.warning and card.branch:
        sketch.text(
            tr("Conflict in {files}", files=", ".join(card.conflicts)) if card.conflicts else sentence(card.warning),
            small,
            "red",
            lines=3,
        )
    if verdict and verdict.check:
        sketch.text(f"✓ {tr('Check passed')}", small, "green")
    sketch.text(
        trn("{count} file", "{count} files", card.files) if card.files else tr("Changed no files"),
        small,
        "text" if card.files else "muted" if card.run_of else "amber",
    )
    if verdict and verdict.missing:
        sketch.text(tr("Does not exist: {files}", files=", ".join(verdict.missing)), small, "red", lines=3)


def _schedule(sketch: TileLayout, schedule: schedules.Schedule) -> None:
    small = theme.font(12)
    sketch.text(f"↻ {sentence(schedule.timetable.meaning)}", small, "muted", lines=3)
    if schedule.next_at is not None:
        sketch.text(
            tr("Next: {when}", when=schedule_wording.soon(schedule, schedule.next_at, time.time())),
            small,
            "muted",
            lines=2,
        )
    else:
        sketch.text(
            tr(schedule_wording.STATES[schedule.state]),
            small,
            "red" if schedule.state == "failing" else "amber",
            lines=4,
        )


def _proposal(
    sketch: TileLayout, card: CardSummary, proposal: proposals.Proposal, controller: BoardController, is_whole: bool
) -> None:
    small, others = theme.font(12), len(proposal.seconded)
    source = tr("Learned from #{id}", id=card.source) if card.source else tr("From the curator")
    if card.source and others:
        source = tr("Learned from #{id} and {count} more", id=card.source, count=others)
    sketch.text(
        _reason(card) or source,
        small,
        "accent" if card.status is Status.READY else "muted",
        lines=3,
    )
    if card.status is not Status.REVIEW:
        return
    warnings = proposals.warnings(controller.store, proposal)
    sketch.text(sentence(card.warning or ""), small, "red", lines=2)
    sketch.text(trn("{count} warning", "{count} warnings", len(warnings)) if warnings else "", small, "amber")
    if trial := trials.find(controller.store, card.id):
        verdict, speaks_for = trial_wording.verdict(trial)
        colour = "accent" if trial.is_open else {True: "green", False: "red", None: "muted"}[speaks_for]
        sketch.text(verdict, small, colour, lines=3)
    # Nobody should keep what they have seen only a part of.
    if proposal.action == "add" and is_whole and card.title == proposal.change.added[0] and not warnings:
        keep, reject = (partial(controller.move, card, target) for target in (Status.DONE, Status.ARCHIVED))
        sketch.buttons([Choice(tr("Keep"), keep, primary=True), Choice(tr("Reject"), reject)])


def _needs(sketch: TileLayout, card: CardSummary, controller: BoardController) -> None:
    assert card.wait is not None
    sketch.text(_reason(card), theme.font(12), "amber", lines=5)
    choices = card_actions.remedies(controller, card)
    whole = sketch.text(card.wait.detail, theme.font(11, mono=True), "text", lines=4, keep_breaks=True)
    if card.wait.kind == "approval" and not whole:  # Nobody should allow what they have seen only a part of.
        choices = []
    opener = Choice(
        tr("Answer…") if card.wait.kind == "question" else tr("Read it…"),
        partial(controller.open_requested.emit, card.id),
    )
    sketch.buttons(choices or [opener])
