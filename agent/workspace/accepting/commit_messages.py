"""Commit messages in the style of the repository's own."""

import re
from collections import Counter
from collections.abc import Callable

from agent.workspace.copies.bare_repository import BareRepository
from board.cards import Card
from board.cards.copies import Copy
from board.db.store import Store

EXAMPLES = 30
LONGEST = 200
_PROPOSED = re.compile(r"(?mi)^[*_`]*Commit[*_]*:[*_ ]*(\S.*)$")
_NO_SUBJECT = re.compile(r"(?i)(none|n/a|nothing|no commit|not committed|(?=\w*\d)[0-9a-f]{7,64})\b|\W*$")
_CONVENTIONAL = re.compile(r"(build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(\([^)]*\))?!?: ")
_AREA = re.compile(r"[\w./-]+: ")
_TYPES = {  # By how a subject begins, or else by a word in it.
    "feat": r"^(add|allow|create|implement|support)\b",
    "refactor": r"^(clean|move|refactor|rename|simplify|split|tidy)\b",
    "chore": r"^(bump|upgrade)\b",
    "docs": r"^document\b|\b(readme|docs)\b",
    "fix": r"\b(fix\w*|mend|bug|crash\w*|broken|wrong|fails?|error)\b",
}


def default(store: Store, card: Card, copy: Copy, own: str = "") -> str:
    """The subject that the agent's report proposes; else that of a commit of its `own`; else the card's title."""
    bare = BareRepository(store.home, copy)
    proposed = [found.strip('`*" \r') for found in _PROPOSED.findall(card.result or "")]
    proposed = [subject for subject in proposed if not _NO_SUBJECT.match(subject)]
    subject, _, body = (proposed[-1] if proposed else own or card.title).strip().partition("\n")
    steps = store.pairs("SELECT id, title FROM cards WHERE id IN (SELECT value FROM json_each(?))", copy.step_ids)
    subject = in_style(subject[:LONGEST], bare.recent_subjects(copy.head, EXAMPLES), lambda: _area(bare, copy))
    return "\n\n".join(filter(None, [subject, body.strip(), "\n".join(f"- {title}" for title in steps.values())]))


def reverting(bare: BareRepository, parent: str, commit: str) -> str:
    subject = bare.theirs("log", "-1", "--no-show-signature", "--format=%s", commit)
    is_conventional = _mostly(bare.recent_subjects(commit, EXAMPLES), _CONVENTIONAL.match)
    commits = bare.theirs("rev-list", "--first-parent", f"{parent}..{commit}").split()
    lines = "\n".join(f"This reverts commit {each}." for each in commits)
    return f"revert: {subject}\n\n{lines}" if is_conventional else f'Revert "{subject}"\n\n{lines}'


def in_style(subject: str, recent: list[str], area: Callable[[], str]) -> str:
    """With the prefix, first letter and full stop that most of the recent subjects have."""
    prefix, rest = _split(subject)
    if not prefix and _mostly(recent, _CONVENTIONAL.match):
        prefix = next((f"{kind}: " for kind, words in _TYPES.items() if re.search(words, rest, re.I)), "feat: ")
    elif not prefix and _mostly(recent, _AREA.match) and (name := area()):
        prefix = f"{name}: "
    others = [_split(other)[1] for other in recent]
    if re.match(r"[^\W\d_][a-z]*(\s|$)", rest):  # A name, such as README or parse_args, stays as it is.
        if _mostly(others, lambda other: other[:1].islower()):
            rest = rest[0].lower() + rest[1:]
        elif _mostly(others, lambda other: other[:1].isupper()):
            rest = rest[0].upper() + rest[1:]
    return prefix + rest.removesuffix(".") + ("." if _mostly(others, lambda other: other.endswith(".")) else "")


def _split(subject: str) -> tuple[str, str]:
    found = _CONVENTIONAL.match(subject) or _AREA.match(subject)
    return (found[0], subject[found.end() :]) if found else ("", subject)


def _mostly(subjects: list[str], has_it: Callable[[str], object]) -> bool:
    """One commit is no style."""
    return sum(bool(has_it(subject)) for subject in subjects) > max(len(subjects) / 2, 1)


def _area(bare: BareRepository, copy: Copy) -> str:
    """The folder, or the file, in which most has changed."""
    paths = (change.path for change in bare.git.changes(copy.base, bare.result()))
    places = Counter(path.rpartition("/")[0].rpartition("/")[2] or path.partition(".")[0] for path in paths)
    return next((place for place, _ in places.most_common(1)), "")
