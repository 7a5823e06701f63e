"""The commands that show a card's changes, and undo them."""

import os
from argparse import Namespace

from agent.workspace.checkpoints import diffs, recording, restore
from agent.workspace.copies import updating
from board import cards
from board.cards import Card
from board.db.store import Store
from board.errors import BadInput, Problem
from board.runs import edits
from hermes_desktop.cli import console, views
from hermes_desktop.cli.common import actions
from hermes_desktop.wording import card_wording


def show(store: Store, arguments: Namespace) -> None:
    console.answer(arguments, *diff_of(store, cards.get(store, arguments.id), arguments.step))


def diff_of(store: Store, card: Card, only_step: int | None = None) -> tuple[list[dict[str, object]], str]:
    """As JSON, and as text."""
    value, blocks = [], []
    parts = {step.id: diffs.of(store, step, only_its_own=True) for step in diffs.parts(store, card)}
    if only_step is not None and only_step not in parts:
        raise BadInput("The diff of card {id} has no part by #{step}", "leave --step out", id=card.id, step=only_step)
    spans = diffs.of(store, card) if only_step is None else parts[only_step]
    owner = card if only_step is None else cards.get(store, only_step)

    def entry(path: str, diff: str | None, **renaming: str) -> dict[str, object]:
        steps = {"steps": [step for step, own in parts.items() if path in own]} if parts else {}
        return {"path": path, "change": restore.change(spans[path]), "diff": diff, **renaming, **steps}

    for file in diffs.files(store, owner, spans):
        lines, remark = diffs.lines(store.home, file.span), diffs.remark(file.span, file.renamed_from)
        diff = None if lines is None else "\n".join(line.sign + line.text for line in lines)
        if old := file.renamed_from:
            value += [entry(old, "", renamed_to=file.path), entry(file.path, diff, renamed_from=old)]
        else:
            value.append(entry(file.path, diff))
        if steps := [step for step, own in parts.items() if file.path in own]:
            remark += f" · by {card_wording.numbers(steps)}"
        blocks.append(f"{file.path} · {remark}\n{'(binary or huge)' if diff is None else diff}".strip())
    blocks = [*(blocks or ["No changes."]), diffs.footnote(store, card)]
    return value, "\n\n".join(filter(None, blocks))


def undo(store: Store, arguments: Namespace) -> None:
    card, first = cards.get(store, arguments.id), None
    if arguments.redo and (first := edits.last_undo(store, card.root)) is None:
        raise BadInput("Nothing of card {id} has been undone since its last edit", id=card.id)
    if arguments.call is not None and (first := edits.first_of(store, card.root, arguments.call)) is None:
        remedy = "`show {id} --json` lists its calls"
        raise BadInput("Call {call} of card {id} edited no file", remedy, call=arguments.call, id=card.id)
    restored, left = undo_edits(store, arguments, first or 0)
    console.answer(arguments, {"restored": restored, "left": left}, card_wording.undone(restored, left))


def revert(store: Store, arguments: Namespace) -> None:
    card = actions(store).accepting.revert(arguments.id)
    console.answer(arguments, views.card_json(card), f"{views.card_line(card).strip()}\n{card.delivery}")


def update(store: Store, arguments: Namespace) -> None:
    copy = updating.by_the_person(store, actions(store).actor, arguments.id)
    lines = [f"Card {copy.card} now builds on your folder as it stands."]
    lines += [f"Resolve the conflict marked in {os.path.join(copy.root, name)}" for name in copy.marked]
    console.answer(arguments, {"conflicts": copy.marked}, "\n".join(lines))


def undo_edits(store: Store, arguments: Namespace, first: int = 0) -> tuple[list[str], list[str]]:
    if limits := recording.limits(store, cards.get(store, arguments.id)):
        console.note(limits)
    try:
        return restore.undo(store, actions(store).actor, arguments.id, first, arguments.contested or "ask")
    except restore.Contested as contested:
        raise Problem(contested.cause, "add --contested keep, or --contested overwrite") from contested
