"""At the top of a card: what its check said, or how it fares in the merge queue."""

import time
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from board.cards import CardSummary, copies, run_state, transcripts
from board.db.store import Store
from board.statuses import Status
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr


class _News(NamedTuple):
    tone: str  # A role: good, bad or active.
    verdict: str
    about: str = ""
    output: str = ""


class CheckBanner(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._shown: tuple[int, _News | None] = 0, None
        self.verdict, self.about = TextView(tallest=60), common.Line(role="small")
        self.output = TextView(role="code", tallest=150, follows=True)
        self.opener = common.button(tr("Output"), lambda: self.output.setVisible(self.output.isHidden()), "link")
        self.again = common.button(tr("Run again"), self._run_again, "link")
        head = common.row(common.stack(self.verdict, self.about, gap=1), self.opener, self.again, gap=12, grow=0)
        self.setLayout(common.stack(head, self.output, margins=(12, 7, 12, 7)))
        common.styled(self, role="banner")

    def show_for(self, card: CardSummary) -> None:
        news = _news(self._controller.store, card)
        self.setVisible(news is not None)
        self.again.setVisible(bool(card.awaits_review and card.has_copy and card.check_to_run))
        if news and (card.id, news) != self._shown:
            common.styled(self, tone=news.tone)
            common.styled(self.verdict, role=news.tone).set_text(news.verdict)
            common.show_text(self.about, news.about)
            self.output.set_text(news.output)
            self.output.setVisible(bool(news.output) and news.tone == "bad")
            self.opener.setVisible(bool(news.output))
        self._shown = card.id, news

    def _run_again(self) -> None:
        self._controller.run(lambda actions: actions.accepting.check_again(self._shown[0]))


def _news(store: Store, card: CardSummary) -> _News | None:
    if card.is_delivering:
        return _News("active", sentence(card.reason or ""))
    if (card.refusal or card.conflicts) and card.warning and (copy := copies.find(store, card.id)):
        return _News("bad", sentence(card.warning), output=copy.refusal_output)
    has_failed = card.wait is not None and card.wait.kind == "check"
    if not (has_failed or card.status is Status.REVIEW):
        return None
    if not has_failed and (again := run_state.get(store, card.id, "checked_again")):
        when, base = card_wording.ago(time.time() - again["at"]), card.base or tr("your folder")
        where = tr("On this card combined with {base}, {when}", base=base, when=when)
        return _passed(again["check"], where, again["output"])
    call = transcripts.last_check(store, card.id)
    if has_failed:
        return _News("bad", f"✗ {tr('Check failed')}", _short(card.check_to_run), call.result if call else "")
    if not (card.verdict and card.verdict.check):
        return None
    where = tr("In the card's copy") if card.has_copy else tr("In the card's folder")
    return _passed(card.verdict.check, where, call.result if call else "")


def _passed(check: str, where: str, output: str) -> _News:
    return _News("good", f"✓ {tr('Check passed')}", f"{where} · {_short(check)}", output)


def _short(check: str | None) -> str:
    words = " ".join((check or "").split())
    return words if len(words) <= 70 else f"{words[:69]}…"
