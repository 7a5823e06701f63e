"""A repository's own skills in words, for the window and the command line alike."""

from hermes_desktop.wording.language import later, sentence, tr, trn
from skills.library.repository_skills import RepositorySkill, State

NAMED = 4
_STATES: dict[State, str] = {
    "new": later("to review"),
    "changed": later("changed"),
    "allowed": later("allowed"),
    "declined": later("declined"),
    "unusable": later("unusable"),
}


def state(skill: RepositorySkill) -> str:
    return tr(_STATES[skill.state])


def notice(news: list[RepositorySkill]) -> str:
    names = ", ".join(skill.name for skill in news[:NAMED]) + (tr(" and more") if news[NAMED:] else "")
    return trn(
        "{folder} has {count} new or changed skill for its cards: {names}.",
        "{folder} has {count} new or changed skills for its cards: {names}.",
        len(news),
        folder=", ".join(dict.fromkeys(skill.found.base.name for skill in news)),
        names=names,
    )


def remarks(skill: RepositorySkill) -> list[str]:
    """What is wrong with it, and what cards have meanwhile."""
    kept = tr("Until you decide, cards keep the version that you allowed.") if skill.state == "changed" else ""
    return list(filter(None, [sentence(skill.found.problem or ""), kept]))


def none_found() -> str:
    return tr("No folder of a board or a card has skills in .agents/skills or .claude/skills.")
