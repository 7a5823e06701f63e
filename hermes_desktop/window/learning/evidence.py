"""The case for a proposal: why, on what evidence, what to beware of, and what has been said about it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QPushButton, QSizePolicy, QWidget

from agent.actions import skills as skill_actions
from agent.config import config_file
from board import cards, limits
from board.cards import Card, CardSummary, comments
from board.db import events
from board.errors import Problem
from board.statuses import Status
from hermes_desktop.window.card.activity_entries import comment
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import lesson_wording
from hermes_desktop.wording.language import sentence, tr, trn
from skills import memory
from skills.library import skill_index, track_record
from skills.proposals import cautions, decisions, proposals
from skills.proposals.changes import Change
from skills.proposals.proposals import Proposal

SECONDERS_SHOWN = 4


def notice(warning: str) -> QFrame:
    return common.frame("notice", common.stack(TextView(cautions.revealed(warning), "warning"), margins=(12, 9, 12, 9)))


def case(controller: BoardController, card: Card, proposal: Proposal) -> list[QWidget]:
    store, parts = controller.store, list[QWidget]()
    if card.body or card.source:
        parts.append(common.label(tr("Why it was proposed"), "caption"))
    parts += [TextView(cautions.revealed(card.body))] if card.body else []
    parts += [common.label(tr("You asked for this to be remembered."), "good")] if proposal.evidence.asked else []
    if card.source:
        parts.append(_evidence(controller, card.source, proposal))
    for source in proposal.further_sources:
        parts.append(link(f"#{source} {cards.summary(store, source).title}", controller.opener(source)))
    if count := len(proposal.seconded):
        caption = trn("{count} other card proposed the same", "{count} other cards proposed the same", count)
        links = [
            link(f"#{source} {lesson or cards.summary(store, source).title}", controller.opener(source))
            for source, lesson in proposal.seconded[-SECONDERS_SHOWN:]
        ]
        parts += [common.label(caption, "caption"), common.frame("", common.stack(*links, gap=0))]
    for other in proposals.waiting_behind(store, card.id):
        parts.append(link(tr("#{card} is similar, and comes next", card=other), controller.opener(other)))
    skill = skill_index.find(store, proposal.change.name) if card.kind == "skill" else None
    if skill and skill.state != "removed":
        track = lesson_wording.track(track_record.of(store, skill).get(skill.version))
        parts.append(common.paragraph(tr("Version {number}. {record}.", number=skill.version, record=track), "small"))
    return parts + [comment(event) for event in events.after(store, 0, card.id) if isinstance(event, events.Commented)]


def _evidence(controller: BoardController, source: int, proposal: Proposal) -> QFrame:
    """The card that it was learned from, and the steps that show it."""
    fate, speaks_for = lesson_wording.fate(controller.store, source)
    title = link(f"#{source} {cards.summary(controller.store, source).title}", controller.opener(source))
    parts: list[QWidget] = [title, common.paragraph(fate, common.ROLES_BY_VERDICT[speaks_for])]
    corrections = comments.around_the_start(controller.store, source)[1][-2:]
    for text in corrections:
        parts.append(TextView(cautions.revealed(tr("You said: “{words}”", words=limits.shortened(text.strip(), 400)))))
    for step in proposal.evidence.steps:
        template = tr("Step {number}, failed: {title}" if step.failed else "Step {number}: {title}")
        text = template.format(number=step.number, title=sentence(step.title))
        parts.append(link(text, partial(controller.step_requested.emit, source, step.call)))
    if not (proposal.evidence.steps or proposal.evidence.asked or corrections):
        parts.append(common.label(tr("No step of the card clearly supports this."), "muted"))
    return common.frame("box", common.stack(*parts, gap=2, margins=(12, 7, 12, 8)))


def link(text: str, follow: Callable[[], None], role: str = "active") -> QPushButton:
    made = common.button("", follow, "link", text)
    made.setLayout(common.row(common.Line(" ".join(cautions.revealed(text).split()), role)))
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


class MemoryUsage(QFrame):
    """When a memory file is full: the choice of what to give up, or a larger cap."""

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._change = Change("memory", memory.GENERAL)
        self._over = 0
        self.boxes: dict[str, QCheckBox] = {}
        self._advice = common.paragraph("", "warning")
        self._list = common.stack(gap=6)
        larger = common.row(common.button(tr("Raise the limit"), self._raise), None)
        self.setLayout(common.stack(self._advice, self._list, larger, margins=(12, 10, 12, 10)))
        common.styled(self, role="notice")

    @property
    def given_up(self) -> list[str]:
        return [entry for entry, box in self.boxes.items() if box.isChecked()]

    def show_for(self, card: CardSummary, change: Change) -> None:
        store, ticked = self._controller.store, self.given_up if change == self._change else []
        self._change = change
        try:
            caps = skill_actions.memory_limits(config_file.load(store.home))
            self._over = decisions.overflow(store, change, caps) if card.status is Status.REVIEW else 0
        except Problem:
            self._over = 0
        self.setVisible(bool(self._over))
        common.clear(self._list)
        held = memory.entries(store.home, change.name) if self._over else []
        self.boxes = {
            entry: common.check_box("", entry in ticked, entry) for entry in held if entry not in change.dropped
        }
        for entry, box in self.boxes.items():
            box.toggled.connect(self._count)
            self._list.addLayout(common.row(box, TextView(cautions.revealed(entry), tallest=70), gap=2, grow=1))
        self._count()

    def _count(self) -> None:
        left = self._over - sum(len(entry) + len(memory.BETWEEN) for entry in self.given_up)
        full = tr(
            "This memory is full. Tick entries to free {count} characters, shorten the new one, or raise the limit."
        )
        enough = tr("That makes room. Removed entries can be restored on the Memory page.")
        self._advice.setText(full.format(count=f"{left:,}") if left > 0 else enough)

    def _raise(self) -> None:
        if self._controller.run(lambda actions: actions.skills.raise_cap(self._change)):
            self.boxes = {}
            self.hide()
