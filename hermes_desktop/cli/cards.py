"""The commands that read and change cards."""

import re
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from board import cards, limits, text
from board.cards import Card, attachments, boards, copies, network, secret_files, templates
from board.cards.merge_queue import Options
from board.db import events
from board.db.store import Store
from board.errors import BadInput, Problem
from board.runs import changed_files, heartbeats
from board.statuses import Status
from hermes_desktop.cli import console, skills_notice, views
from hermes_desktop.cli.common import MODEL_FIELDS, actions, given
from hermes_desktop.wording import card_wording

if TYPE_CHECKING:
    from agent.actions.cards import Actions

EVENTS_SHOWN = 2_000


def create(store: Store, arguments: Namespace, ready: bool, schedule: dict[str, Any] | None = None) -> Card:
    same_name = ("title", "board", "key", "attach", "check", "after", "profile", "in_place", "priority", "due", "base")
    fields: dict[str, Any] = {name: getattr(arguments, name) for name in (*same_name, *MODEL_FIELDS)}
    fields["body"] = arguments.body if arguments.body_file is None else _read(arguments.body_file)
    fields.update(labels=arguments.label, folder=arguments.dir, toolsets=chosen_toolsets(store, arguments.toolsets))
    fields.update(accepts_steps=arguments.accept_steps, max_cost=_budget(arguments.budget), skills=arguments.skill)
    template = {} if arguments.template is None else templates.get(store, arguments.template)
    fields |= {name: value for name, value in template.items() if fields[name] in (None, "", [])}
    card = actions(store).add(**fields, ready=ready, schedule=schedule)
    skills_notice.mention(store, arguments, card.folder)
    return card


def add(store: Store, arguments: Namespace) -> None:
    from hermes_desktop.cli import schedule

    changes = schedule.options(arguments)
    if arguments.every is None and (changes or arguments.tz):
        raise BadInput("Those flags describe a schedule", "give one with --every, or leave them out")
    wanted = None if arguments.every is None else {"typed": arguments.every, "zone": arguments.tz, **changes}
    console.answer(arguments, *schedule.describe(store, create(store, arguments, arguments.ready, wanted)))


def list_(store: Store, arguments: Namespace) -> None:
    status = Status.parse(arguments.status) if arguments.status else None
    board = boards.named(store, arguments.board).id if arguments.board else None
    with console.held_back() as write, store.snapshot():
        listed = cards.stream(store, status, arguments.kind, board)
        found = (heartbeats.explained(store, card) for card in listed if arguments.label in (None, *card.labels))
        if arguments.json:
            write(console.json_list(map(views.card_json, found)))
        else:
            write(console.lines(map(views.card_line, found), "No cards."))


def show(store: Store, arguments: Namespace) -> None:
    from agent.actions import skills as skill_actions
    from hermes_desktop.cli import schedule
    from hermes_desktop.wording import proposal_view
    from skills.library import track_record

    if cards.is_proposal(store, arguments.id):
        skill_actions.refresh(store)
    with store.snapshot():
        card = heartbeats.explained(store, cards.get(store, arguments.id))
        attached = attachments.of(store, card.id)
        history, changes = events.after(store, 0, card.id), changed_files.of(store, card.id)
        used = track_record.used_by(store, card.id)
        proposal, proposed = proposal_view.of(store, card) if card.is_proposal else (None, "")
        value, timing = schedule.describe(store, card)
        hosts, servers = network.reached(store, card.id), network.servers(store, card.id)
        secrets, are_granted = secret_files.of(store, card), secret_files.are_granted(store, card)
        refused = copy.refusal_output if (copy := copies.find(store, card.id)) else ""
    addresses = {port: card_wording.server_address(here) for port, here in servers.items()}
    value |= {
        "proposal": proposal,
        "skills_used": [{"name": name, "version": number} for name, number in used],
        "files": [{"path": path, "change": change} for path, change in changes.items()],
        "attachments": [{"name": file.name, "size": file.size} for file in attached],
        "refusal_output": refused or None,
        "hosts": hosts,
        "servers": [{"port": port, "url": address} for port, address in addresses.items()],
        "secret_files": [{"path": path, "shown": "real" if are_granted else how} for path, how in secrets.items()],
        "events": [views.event_json(event) for event in history],
    }
    facts: list[str | None] = [f"#{card.id}", card.status.column, card.board, *card.labels]
    facts += [
        card_wording.model_of(card),
        card_wording.usage(card.usage),
        card_wording.isolation(card),
        card_wording.base(card),
        card.workspace,
    ]
    recent, earlier = history[-EVENTS_SHOWN:], len(history) - EVENTS_SHOWN
    log = ((time.strftime("%m-%d %H:%M", time.localtime(event.at)), views.event_text(store, event)) for event in recent)
    messages = (event.text.strip() for event in recent if isinstance(event, events.MessageAdded))
    parts = [
        f"{card.title}\n{' · '.join(filter(None, facts))}",
        card.body,
        timing.partition("\n")[2] if card.timing else "",
        f"({earlier:,} earlier events are in --json)" if earlier > 0 else "",
        "\n".join(f"{when}  " + line.replace("\n", "\n" + " " * 13) for when, line in log if line),
        f"Result: {card.result}" if card.result and not (proposed or card.result.strip() in messages) else "",
        "\n".join(f"{change:<8} {path}" for path, change in changes.items()),
        "\n".join(f"attached {file.name}" for file in attached),
        "\n".join(f"subagent #{sub.id} ({card_wording.subagent(sub)}) {sub.title}" for sub in card.subagents),
        f"Alternative to {card_wording.numbers(card.alternatives)}; `hermes-desktop compare {card.id}` compares them."
        if card.alternatives
        else "",
        "\n".join(f"Its port {port} is at {address}" for port, address in addresses.items()),
        card_wording.agent_warning(card),
        f"Reached: {', '.join(hosts)}" if hosts else "",
        "\n".join(card_wording.secret_files(secrets, are_granted)),
        f"`hermes-desktop edit {card.id} --real-secrets` gives them."
        if "placeholders" in secrets.values() and not are_granted
        else "",
        "\n".join(line for line, _ in card_wording.findings(card)),
        refused,
        card.reason if card.waits_until or card.is_delivering else "",
        views.needs(card),
        proposed,
    ]
    console.answer(arguments, value, "\n\n".join(filter(None, parts)))


def move(store: Store, arguments: Namespace) -> None:
    target = Status.parse(arguments.status)
    if not arguments.plan:
        with _following_the_queue(store, arguments.id) as acting:
            card = acting.move(arguments.id, target, model=arguments.model)
        _print(arguments, card)
    elif target is Status.READY and not arguments.model:
        _print(arguments, actions(store).start_plan(arguments.id))
    else:
        raise BadInput("--plan only starts cards", "use it with ready, and without --model")


def edit(store: Store, arguments: Namespace) -> None:
    fields = given(
        arguments, "title", "body", "board", "priority", "due", "check", "base", "profile", "folder", *MODEL_FIELDS
    )
    fields |= {"folder": None} if arguments.folder == "" else {}
    fields |= {} if arguments.label is None else {"labels": list(filter(None, arguments.label))}
    fields |= {} if arguments.budget is None else {"max_cost": _budget(arguments.budget)}
    with store.write():
        if arguments.real_secrets is not None:
            actions(store).access.give_secrets(arguments.id, arguments.real_secrets)
        card = actions(store).edit(arguments.id, **fields)
    _print(arguments, card)


def duplicate(store: Store, arguments: Namespace) -> None:
    _print(arguments, actions(store).duplicate(arguments.id))


def link(store: Store, arguments: Namespace) -> None:
    with store.write():
        wanted = cards.get(store, arguments.id).after + arguments.after
        after = [card_id for card_id in wanted if card_id not in arguments.not_after]
        card = actions(store).link(arguments.id, after, arguments.accept_steps)
    _print(arguments, card)


def attach(store: Store, arguments: Namespace) -> None:
    _print(arguments, actions(store).edit(arguments.id, attach=arguments.files))


def break_down(store: Store, arguments: Namespace) -> None:
    _print(arguments, actions(store).break_down(arguments.id))


def pause(store: Store, arguments: Namespace) -> None:
    actions(store).pause()
    console.answer(arguments, {"paused": True}, "Paused; `hermes-desktop resume` goes on.")


def resume(store: Store, arguments: Namespace) -> None:
    actions(store).resume()
    console.answer(arguments, {"paused": False}, "Resumed.")


def comment(store: Store, arguments: Namespace) -> None:
    said = _read("-") if arguments.text == "-" else arguments.text
    if arguments.line is None:
        _print(arguments, card := actions(store).comment(arguments.id, said))
        if card.status is Status.REVIEW and card.kind == "task" and not (arguments.json or said.startswith("/refine")):
            console.note(f"To send it back with that: `hermes-desktop move {card.id} ready`.")
        return
    if not (place := re.fullmatch(r"(?:\./)?(.+):([0-9]{1,9})", arguments.line)):
        raise BadInput("--line takes a path and a line number", "write it as src/app.py:12")
    actions(store).review.comment_on_line(arguments.id, place[1], int(place[2]), said)
    console.note(f"Kept as a draft. `move {arguments.id} ready` sends the card back with its drafts.")
    _print(arguments, cards.get(store, arguments.id))


def approve(store: Store, arguments: Namespace) -> None:
    acting = actions(store)
    if arguments.edited or arguments.replace or arguments.raise_cap:
        from skills.proposals import proposals

        if not cards.get(store, arguments.id).is_proposal:
            raise BadInput("Card {id} is no proposal", "approve it without those flags", id=arguments.id)
        edited = _read(arguments.edited) if arguments.edited else None
        with acting.skills.changing():
            if edited is not None:
                current = proposals.current(store, proposals.get(store, arguments.id))
                acting.skills.rewrite(arguments.id, current, edited)
            if arguments.raise_cap:
                acting.skills.raise_cap(proposals.get(store, arguments.id).change)
            acting.approve(arguments.id, arguments.replace)
    options = Options(arguments.accepting, arguments.force, arguments.message, arguments.without)
    with _following_the_queue(store, arguments.id) as acting:
        if options != Options():
            card = acting.accepting.accept(arguments.id, options)
        elif arguments.budget is not None:
            card = acting.raise_budget(arguments.id, arguments.budget)
        else:
            card = acting.always_allow(arguments.id) if arguments.always else acting.approve(arguments.id)
    _print(arguments, card)


@contextmanager
def _following_the_queue(store: Store, card_id: int) -> Iterator["Actions"]:
    """Shows what the merge queue is doing, and the output of a check or hook that refuses the card."""
    line = console.StatusLine()
    try:
        yield replace(actions(store), on_step=lambda card, step: line.show(f"#{card}: {step}"))
    except Problem as problem:
        line.clear()
        if not isinstance(problem, BadInput) and (copy := copies.find(store, card_id)) and copy.refusal_output:
            console.note(copy.refusal_output)
        raise
    finally:
        line.clear()


def refine(store: Store, arguments: Namespace) -> None:
    actions(store).skills.refine(arguments.id, arguments.focus)
    message = f"An engine will reflect on card {arguments.id}; with none running, `hermes-desktop run` does."
    console.answer(arguments, views.card_json(cards.get(store, arguments.id)), message)


def reject(store: Store, arguments: Namespace) -> None:
    if actions(store).undoes_on_rejection(cards.get(store, arguments.id)):
        from hermes_desktop.cli import changes

        console.note(card_wording.undone(*changes.undo_edits(store, arguments)))
    _print(arguments, actions(store).reject(arguments.id, arguments.why))


def _print(arguments: Namespace, card: Card) -> None:
    delivery = f"\n{card_wording.delivery(card)}" if card.delivery and card.status is Status.DONE else ""
    console.answer(arguments, views.card_json(card), views.card_line(card).strip() + delivery)


def _read(path: str) -> str:
    if path == "-":
        return text.parse(sys.stdin.buffer.read(5 * limits.TEXT_BYTES), "Standard input", limits.TEXT_BYTES)[0]
    return text.read(text.user_path(path), limits.TEXT_BYTES)[0]


def _budget(typed: str | None) -> float | None:
    from agent.config import option_index  # `list` and `show` have no use for the settings.

    return option_index.amount(typed)


def chosen_toolsets(store: Store, named: str | None) -> tuple[str, ...] | None:
    if named is None:
        return None
    from agent.config import config_file
    from agent.tools import toolsets

    return toolsets.chosen(config_file.load(store.home), named)
