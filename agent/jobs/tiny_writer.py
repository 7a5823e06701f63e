"""A lesson that a tiny model writes. It cannot judge what is worth keeping, so it only restates a correction.

The skill has the person's own words, and one command for them that the model writes for the card.
"""

import json

import resources
from agent.jobs.model_request import Asker
from agent.providers import schemas
from agent.providers.base import Request
from board import limits
from board.cards import Card, comments
from board.cards.messages import Call, Message
from board.db.store import Store
from skills.library import document, skill_index, track_record

LONGEST = 500  # Characters of a card, and of its corrections.
_SCHEMA = schemas.exactly(
    {
        "result": {"type": "string", "maxLength": 200},  # Having said what must come of it, it errs less.
        "command": {"type": "string", "maxLength": 300},
        "name": {"type": "string", "pattern": "^[a-z]{2,14}(-[a-z]{2,14}){1,2}$"},
        "words": {"type": "array", "items": {"type": "string", "maxLength": 20}, "minItems": 5, "maxItems": 8},
    }
)


async def calls(asker: Asker, shown: list[Card]) -> list[Call]:
    store = asker.store
    said = {card.id: comments.around_the_start(store, card.id)[1] for card in shown}
    if (card := next((card for card in shown if said[card.id]), None)) is None:
        return []
    task = limits.shortened(" ".join(f"{card.title} {card.body}".split()), LONGEST)
    correction = limits.shortened(" ".join(" ".join(said[card.id]).split()), LONGEST)
    examples = json.loads(resources.text("prompts/tiny_lessons.json"))
    turns = [
        turn
        for asked, answer in examples
        for turn in (Message("user", asked), Message("assistant", json.dumps(answer)))
    ]
    question = Message("user", f"Task: {task}\nCorrection: {correction}")
    system = resources.text("prompts/reflect_tiny.md").strip()
    reply = await asker.ask(Request(system, [], [*turns, question], schema=_SCHEMA, temperature=0, max_output=300))
    try:
        written = json.loads(reply.message.text, strict=False)
        asked = " ".join(word for word in card.title.lower().split()[:8] if word.isalpha())  # Less its file names.
        name, command = written["name"], written["command"]
        words = ", ".join(dict.fromkeys(filter(None, [asked, *written["words"]])))
    except (ValueError, KeyError, TypeError):
        return []
    rule = f"{correction}\nFor example, for “{task}”, run: {command}"
    arguments = _addition(store, card, name, rule) or {
        "action": "create",
        "name": name,
        "content": document.conformed(rule, name, skill_index.AUTHOR, f"Use for tasks about: {words}."),
    }
    return [Call("", "skill_manage", json.dumps(arguments | {"reason": "You corrected its result."}))]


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
