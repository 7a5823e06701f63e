"""The Insights page: a period's headline figures and charts, for all boards or one."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QSizePolicy

from board.cards import boards
from board.db import events
from board.db.events import Event
from board.search import insights
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.pages import Page
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.window.widgets.charts import Chart
from hermes_desktop.wording import insight_wording
from hermes_desktop.wording.insight_wording import Headline
from hermes_desktop.wording.language import tr

PERIODS = (7, 30, 90)
REST_MS = 3000  # Between two counts, while cards are at work.


class Tile(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._name, self._note = common.paragraph("", "caption"), common.paragraph("", "small")
        self.figure = common.Line()
        self.figure.setFont(theme.font(19, 600))
        self.setLayout(common.stack(self._name, self.figure, self._note, None, gap=3, margins=(14, 12, 8, 12)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        common.styled(self, role="box")

    def show_headline(self, headline: Headline) -> None:
        for label, text in zip((self._name, self.figure, self._note), headline, strict=True):
            label.setText(text)
        self.setAccessibleName(f"{headline.name}: {headline.figure}. {headline.note}")


class InsightsPage(Page):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller)
        self._is_counting = False
        self.report: insights.Report | None = None
        self.tiles: list[Tile] = []
        self.charts: list[Chart] = []
        self.board, self.period = common.named(QComboBox(), tr("Board")), common.named(QComboBox(), tr("Period"))
        self.board.setFixedWidth(180)
        common.offer(self.period, ((days, tr("Last {count} days", count=days)) for days in PERIODS), PERIODS[1])
        self._list_boards()
        for box in (self.board, self.period):
            box.currentIndexChanged.connect(self.refresh)

        nothing = tr("Nothing was finished or spent in this period. Start a card, or choose a longer period.")
        advice = common.paragraph(nothing, "muted", centred=True)
        adder = common.button(tr("New card"), partial(controller.new_card_requested.emit, False), "primary")
        empty = common.stack(advice, common.row(None, adder, None), gap=14, margins=(0, 48, 0, 0))
        self.empty = common.frame("", empty)
        self._tiles, self._grid = common.row(gap=10), QGridLayout()
        self._grid.setSpacing(10)
        self._figures = common.frame("", common.stack(self._tiles, self._grid, gap=10))
        self.empty.hide()
        heading = common.label(tr("Insights"), "heading")
        head = common.row(heading, None, self.board, self.period, margins=(18, 14, 16, 4))
        body = common.stack(self.empty, self._figures, None, margins=(18, 6, 16, 16))
        self.setLayout(common.stack(head, common.Scroller(body), gap=0))
        self._soon = common.timer(self, REST_MS, self.refresh, once=True)

    def refresh(self) -> None:
        asked = self._asked()

        def counted(report: insights.Report) -> None:
            if asked == self._asked() and report != self.report:
                self._show(report)

        def finished() -> None:
            self._is_counting = False
            if asked != self._asked():
                self.refresh()

        if self.isVisible() and not self._is_counting:
            self._is_counting = True
            self._controller.run(
                lambda _: insights.report(self._store, *asked), counted, None, finished, background=True
            )

    def showEvent(self, event: QShowEvent) -> None:
        self._list_boards()
        self.refresh()

    def _asked(self) -> tuple[int, int | None]:
        return self.period.currentData(), self.board.currentData()

    def _list_boards(self) -> None:
        known = [(board.id, board.name) for board in boards.every(self._store)]
        with QSignalBlocker(self.board):
            common.offer(self.board, [(None, tr("All boards")), *known], self.board.currentData())

    def _happened(self, news: list[Event]) -> None:
        if self.isVisible() and has_any(news, events.BoardChanged):
            self._list_boards()
        if self.isVisible() and not self._soon.isActive():
            self._soon.start()

    def _show(self, report: insights.Report) -> None:
        self.report = report
        self.empty.setVisible(insight_wording.is_empty(report))
        self._figures.setVisible(self.empty.isHidden())
        for at, headline in enumerate(insight_wording.headlines(report)):
            if at == len(self.tiles):
                self.tiles.append(Tile())
                self._tiles.addWidget(self.tiles[at], 1)
            self.tiles[at].show_headline(headline)
        for at, series in enumerate(insight_wording.charts(report)):
            if at == len(self.charts):
                self.charts.append(Chart())
                self._grid.addWidget(self.charts[at], *(divmod(at + 1, 2) if at else (0, 0)), 1, 1 if at else 2)
            self.charts[at].show_series(series)
