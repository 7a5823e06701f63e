import pytest
from PySide6.QtCore import QPoint, Qt

from hermes_desktop.window.insights.insights_page import InsightsPage
from hermes_desktop.window.widgets import common
from tests.support import history


@pytest.fixture
def page(ui, qtbot):
    made = InsightsPage(ui.window.controller)
    qtbot.addWidget(made)
    made.resize(820, 600)
    made.show()
    ui.wait(lambda: made.report)
    return made


def test_from_empty_to_figures_that_can_be_read_without_sight_or_a_pointer(ui, page, store, qtbot):
    assert page.empty.isVisible()
    history.a_week(store)
    ui.window.controller.feed.read()
    page.period.setCurrentIndex(0)
    ui.wait(lambda: len(page.report.days) == 7)
    assert not page.empty.isVisible()
    assert page.tiles[1].accessibleName() == "Accepted first time: 1 of 3. 3 cards reviewed"
    cost = page.charts[4]
    assert "$0.75 · 22.0k tokens" in cost.accessibleDescription()
    qtbot.keyClick(cost, Qt.Key.Key_End)
    qtbot.keyClick(cost, Qt.Key.Key_Left)
    assert cost.readout.endswith(": $0.05 · 4.4k tokens")
    scroller = page.findChild(common.Scroller)

    def is_at_rest_in_view():  # The layout takes several turns of the event loop to place new charts.
        scroller.ensureWidgetVisible(cost)
        was = cost.geometry()
        ui.settle()
        return cost.geometry() == was and cost.visibleRegion().boundingRect() == cost.rect()

    ui.wait(is_at_rest_in_view)
    qtbot.mouseMove(page.windowHandle(), cost.mapTo(page, QPoint(cost.width() - 20, 100)))
    ui.wait(lambda: cost.readout.endswith(": $0.20 · 6.6k tokens"), 3)

    page.board.setCurrentIndex(page.board.findText("Work"))
    page.period.setCurrentIndex(2)  # While the last choice is still being counted.
    ui.wait(lambda: len(page.report.days) == 90)
    assert page.tiles[0].figure.text() == "1"
