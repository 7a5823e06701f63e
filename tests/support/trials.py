"""Cards that were hard for want of a skill's step, and a model that does what the skill says."""

import re

from board import cards
from tests.support.lessons import is_reflection, propose, put_skill
from tests.support.scripted import call, results, title_of

STEP = "Build the image."
HELPFUL, HARMFUL = "rm old.lock && touch built", "rm notes.txt"


def obedient(request):
    """It runs the command that the skill names. With none named, it finds its way in four tries."""
    if is_reflection(request):
        return "Nothing to learn."
    if "Deploy" not in title_of(request):
        return [call("write_file", path="built", content=""), "Written."]
    told = re.search(r"Run `(.*)`", "".join(results(request)[:1]))
    commands = [told[1]] if told else ["ls", "cat notes.txt", "test -e old.lock", HELPFUL]
    return [call("skill_view", name="deploy"), *(call("terminal", command=each) for each in commands), "Deployed."]


def source_card(act, folder, title="Deploy the billing service", **fields):
    put_skill(act.store.home)
    folder.mkdir(exist_ok=True)
    (folder / "notes.txt").write_bytes(b"Remove the lock first.\r\n")
    (folder / "old.lock").touch(0o600)
    fields = {"check": "test -e built -a -e notes.txt -a ! -e old.lock"} | fields
    return act.add(title, folder=str(folder), ready=True, **fields)


def other_cards(act, parent, count, **fields):
    return [
        source_card(act, parent / f"site-{number}", f"Deploy to site {number}", **fields) for number in range(count)
    ]


def lesson(act, source, command):
    return propose(act, source=cards.get(act.store, source.id), old_string=STEP, new_string=f"Run `{command}`")
