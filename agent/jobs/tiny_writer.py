"""A lesson that a tiny model writes. It cannot judge what is worth keeping, so it only restates a correction.

The skill has the person's own words, and one command for them that the model writes for the card.
"""

import json
import re

import resources
from agent.jobs.model_request import Asker
from agent.providers.base import Reply, Request
from board import limits
from board.cards import Card, comments
from board.cards.messages import Call, Message
from board.db.store import Store
from skills.library import document, skill_index, track_record

LONGEST = 500  # Characters of a card, and of its corrections.
LONGEST_COMMAND = 300
# Lines, and not JSON: it does not escape a command's double quotes, and a grammar would end the command at the first.
# The result is not used, but having said what must come of a command, it errs less.
_LABEL = re.compile(r"^(Result|Command|Name):", re.MULTILINE)


async def calls(asker: Asker, shown: list[Card]) -> list[Call]:
    store = asker.store
    said = {card.id: comments.around_the_start(store, card.id)[1] for card in shown}
    if (card := next((card for card in shown if said[card.id]), None)) is None:
        return []
    task = limits.shortened(" ".join(f"{card.title} {card.body}".split()), LONGEST)
    correction = limits.shortened(" ".join(" ".join(said[card.id]).split()), LONGEST)
    written = _parts(await _ask(asker, "rule", f"Task: {task}\nCorrection: {correction}", 300))
    asked = " ".join(word for word in card.title.lower().split()[:8] if word.isalpha())  # Less its file names.
    name = "-".join(re.findall(r"\b[a-z]{1,14}\b", written.get("Name", asked).lower())[:4]) or f"card-{card.id}"
    command, rule = written.get("Command", ""), correction
    if 0 < len(command) <= LONGEST_COMMAND:
        rule += f"\nFor example, for “{task}”, run: {command}"
    arguments = _addition(store, card, name, rule) or {
        "action": "create",
        "name": name,
        "content": document.conformed(rule, name, skill_index.AUTHOR, await _description(asker, task, asked)),
    }
    return [Call("", "skill_manage", json.dumps(arguments | {"reason": "You corrected its result."}))]


async def _description(asker: Asker, task: str, asked: str) -> str:
    """It is not shown the correction, or it lists that one's verbs in place of those that a card uses."""
    listed = (await _ask(asker, "words", f"Task: {task}", 40)).message.text.strip().partition("\n")[0]
    words = dict.fromkeys(filter(None, [asked, *(word.strip(" .")[:20] for word in listed.split(",")[:8])]))
    return f"Use for tasks about: {', '.join(words) or task}."


async def _ask(asker: Asker, kind: str, question: str, most_tokens: int) -> Reply:
    prompt = json.loads(resources.text("prompts/tiny_lessons.json"))[kind]
    turns = [
        turn for asked, answer in prompt["examples"] for turn in (Message("user", asked), Message("assistant", answer))
    ]
    messages = [*turns, Message("user", question)]
    return await asker.ask(Request(prompt["system"], [], messages, temperature=0, max_output=most_tokens))


def _parts(reply: Reply) -> dict[str, str]:
    """By their labels, less one that was cut off."""
    _, *found = _LABEL.split(reply.message.text)
    pairs = list(zip(found[::2], map(str.strip, found[1::2]), strict=True))
    return dict(pairs[:-1] if reply.cut else pairs)


def _addition(store: Store, card: Card, name: str, rule: str) -> dict[str, str] | None:
    """To the skill that the card was given, or that has this name."""
    for known in (*(used for used, _ in track_record.used_by(store, card.id)), name):
        if (skill := skill_index.find(store, known)) and not skill.unusable_reason:
            return {
                "action": "edit",
                "name": skill.name,
                "content": f"{skill_index.text(store, skill).rstrip()}\n\n{rule}\n",
            }
    return None
