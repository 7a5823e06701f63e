"""A skill to learn about, and ways to have lessons proposed."""

from agent.tools.lessons import Proposer
from board import cards
from board.statuses import Status
from tests.support.scripted import call

DEPLOY = """---
name: deploy
description: Use when deploying the billing service.
metadata:
  version: "1"
---
## When to Use
Before a release.

## Procedure
1. Run the tests.
2. Build the image.
3. Wait 30 seconds.
4. Switch the traffic.

## Pitfalls
- Never deploy on a Friday, because nobody is there to mend it.

## Verification
The health page answers.
"""
_BLANK = dict.fromkeys(("content", "old_string", "new_string", "file_path", "file_content", "reason"), "")


def put_skill(home, name="deploy", text=DEPLOY):
    path = home.root / "skills" / name / "SKILL.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.replace("name: deploy", f"name: {name}").encode())
    return path


def patch(old, new, name="deploy"):
    return call("skill_manage", action="patch", name=name, old_string=old, new_string=new, reason="It failed.")


def is_reflection(request):
    return "Nothing to learn" in str(request["messages"][-1]["content"])


def open_proposals(store):
    return [card for card in cards.select(store, Status.REVIEW) if card.is_proposal]


def propose(act, action="patch", name="deploy", source=None, **arguments):
    """As a new card's tool call would. Returns the newest card."""
    with act.skills.changing():
        Proposer(act.store, source or act.add("Source"), str).skill(action, name, **_BLANK | arguments)
    return cards.get(act.store, act.store.value("SELECT max(id) FROM cards"))


def remember(act, content, action="add", target="memory", old_text="", source=None):
    with act.skills.changing():
        Proposer(act.store, source or act.add("Source"), str).memory(target, action, content, old_text, "")
    return cards.get(act.store, act.store.value("SELECT max(id) FROM cards"))
