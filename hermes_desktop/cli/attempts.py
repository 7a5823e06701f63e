"""The commands that try a card again on another agent or model, and compare the attempts."""

from argparse import Namespace

from agent.actions import attempts
from board.cards import Card, alternatives
from board.db import events
from board.db.store import Store
from board.errors import BadInput, Problem
from board.statuses import Status
from hermes_desktop.cli import changes, console, views
from hermes_desktop.cli.common import actions
from hermes_desktop.wording import attempt_wording, card_wording


def try_(store: Store, arguments: Namespace) -> None:
    card = attempts.start(actions(store), arguments.id, arguments.agent, arguments.model_name)
    next_step = f"With no engine running, `hermes-desktop run` works it; `compare {card.id}` shows the attempts."
    console.answer(arguments, views.card_json(card), f"{views.card_line(card).strip()}\n{next_step}")


def compare(store: Store, arguments: Namespace) -> None:
    if len(compared := alternatives.attempts(store, arguments.id)) == 1:
        remedy = "`try {id} --agent NAME` or `--model NAME` starts one"
        raise BadInput("Card {id} has no alternative", remedy, id=arguments.id)
    value, blocks = [], [compared[0].title, _table(store, compared)]
    for card in compared:
        try:
            diff, diff_text = changes.diff_of(store, card)
        except Problem as problem:  # The others can still be compared.
            diff, diff_text = None, f"Its changes cannot be read. {problem}"
        figures = {
            "worker": attempt_wording.worker(card),
            "check_result": attempt_wording.check_result(store, card),
            "seconds": round(events.seconds_in(store, card.id, Status.RUNNING), 3),
        }
        value.append(views.card_json(card) | figures | {"diff": diff})
        heading = f"=== #{card.id} · {attempt_wording.worker(card)} · {attempt_wording.state(card)}"
        blocks += [heading, (card.result or "").strip(), card.warning or "", diff_text]
    if not any(card.accepted for card in compared):
        blocks.append("`hermes-desktop approve ID` accepts one, and archives the rest.")
    console.answer(arguments, value, "\n\n".join(filter(None, blocks)))


def _table(store: Store, compared: list[Card]) -> str:
    columns = [
        {"": card_wording.numbers([card.id]), "Worked by": attempt_wording.worker(card), "State": card.status.column}
        | attempt_wording.figures(store, card)
        for card in compared
    ]
    cells = [list(columns[0]), *(list(column.values()) for column in columns)]
    padded = ([cell.ljust(max(map(len, column))) for cell in column] for column in cells)
    return "\n".join("   ".join(row).rstrip() for row in zip(*padded, strict=True))
