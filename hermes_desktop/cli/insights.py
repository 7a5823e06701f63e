"""The command that prints a period's figures."""

from argparse import Namespace
from dataclasses import asdict

from board.cards import boards
from board.db.store import Store
from board.search import insights
from hermes_desktop.cli import console
from hermes_desktop.wording import insight_wording


def show(store: Store, arguments: Namespace) -> None:
    board = None if arguments.board is None else boards.named(store, arguments.board).id
    report = insights.report(store, arguments.days, board)
    console.answer(arguments, asdict(report), _text(report))


def _text(report: insights.Report) -> str:
    if insight_wording.is_empty(report):
        return "Nothing was finished or spent in this period; work a card, or look further back with --days."
    lines = [f"{row.name:<21}{row.figure:<14}{row.note}" for row in insight_wording.headlines(report)]
    for series in insight_wording.charts(report):
        if bars := [bar for bar in series.bars if bar.size or bar.mark or not series.scale]:
            width = max(len(bar.name) for bar in bars)
            lines += ["", series.title, *(f"  {bar.name:<{width}}  {insight_wording.described(bar)}" for bar in bars)]
    return "\n".join(lines)
