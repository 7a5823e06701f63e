"""The commands that show a card's changes, and undo them."""

import os
from argparse import Namespace

from agent.workspace.checkpoints import diffs, recording, restore
from agent.workspace.copies import deliveries
from board import cards
from board.db.store import Store
from board.errors import BadInput, Problem
from board.runs import edits
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions
from hermes_desktop.wording import card_wording


def show(store: Store, arguments: Namespace) -> None:
    card, value, blocks = cards.get(store, arguments.id), [], []
    for path, span in diffs.of(store, card).items():
        lines, remark = diffs.lines(store.home, span), diffs.remark(span)
        diff = None if lines is None else "\n".join(line.sign + line.text for line in lines)
        value.append({"path": path, "change": restore.change(span), "diff": diff})
        blocks.append(f"{path} · {remark}\n{'(binary or huge)' if diff is None else diff}".strip())
    blocks = [*(blocks or ["No changes."]), diffs.footnote(store, card)]
    console.answer(arguments, value, "\n\n".join(filter(None, blocks)))


def undo(store: Store, arguments: Namespace) -> None:
    card, first = cards.get(store, arguments.id), None
    if arguments.redo and (first := edits.last_undo(store, card.root)) is None:
        raise BadInput("Nothing of card {id} has been undone since its last edit", id=card.id)
    if arguments.call is not None and (first := edits.first_of(store, card.root, arguments.call)) is None:
        remedy = "`show {id} --json` lists its calls"
        raise BadInput("Call {call} of card {id} edited no file", remedy, call=arguments.call, id=card.id)
    restored, left = revert(store, arguments, first or 0)
    console.answer(arguments, {"restored": restored, "left": left}, card_wording.undone(restored, left))


def update(store: Store, arguments: Namespace) -> None:
    copy = deliveries.update(store, actions(store).actor, arguments.id)
    lines = [f"Card {copy.card} now builds on your folder as it stands."]
    lines += [f"Resolve the conflict marked in {os.path.join(copy.root, name)}" for name in copy.marked]
    console.answer(arguments, {"conflicts": copy.marked}, "\n".join(lines))


def revert(store: Store, arguments: Namespace, first: int = 0) -> tuple[list[str], list[str]]:
    if limits := recording.limits(store, cards.get(store, arguments.id)):
        console.note(limits)
    try:
        return restore.undo(store, actions(store).actor, arguments.id, first, arguments.contested or "ask")
    except restore.Contested as contested:
        raise Problem(contested.cause, "add --contested keep, or --contested overwrite") from contested
