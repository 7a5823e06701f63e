"""What a proposed skill or memory shows on the board."""

from board.cards import CardSummary
from board.statuses import Status
from hermes_desktop.window import card_choices
from hermes_desktop.window.board.tile_layout import TileLayout
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import theme
from hermes_desktop.wording import lesson_wording, trial_wording
from hermes_desktop.wording.language import sentence, tr, trn
from skills.proposals import proposals, trials


def draw(tile: TileLayout, card: CardSummary, controller: BoardController, reason: str) -> None:
    proposal = proposals.get(controller.store, card.id)
    tile.text(sentence(proposal.caption).upper(), theme.font(11, 600), "purple")
    is_whole = tile.text(card.title, theme.font(13, 500), "text", lines=6)
    if card.kind == "memory":
        tile.note(lesson_wording.scope(controller.store, proposal.change.name), "purple", lines=2)
    others = len(proposal.seconded) + len(proposal.further_sources)
    source = tr("Learned from #{id}", id=card.source) if card.source else tr("From the curator")
    if card.source and others:
        source = tr("Learned from #{id} and {count} more", id=card.source, count=others)
    tile.note(reason or source, "accent" if card.status is Status.READY else "muted", lines=3)
    if card.status is not Status.REVIEW:
        return
    warnings = proposals.warnings(controller.store, proposal)
    tile.note(sentence(card.warning or ""), "red", lines=2)
    tile.note(trn("{count} warning", "{count} warnings", len(warnings)) if warnings else "", "amber")
    if trial := trials.find(controller.store, card.id):
        verdict, speaks_for = trial_wording.verdict(controller.store, trial)
        colour = "accent" if trial.is_open else {True: "green", False: "red", None: "muted"}[speaks_for]
        tile.note(verdict, colour, lines=3)
    # Nobody should keep what they have seen only a part of.
    if proposal.action == "add" and is_whole and card.title == proposal.change.added[0] and not warnings:
        tile.buttons(card_choices.keep_or_reject(controller, card))
