"""The note that a command gives when its folder's repository has skills to review."""

import shlex
from argparse import Namespace

from board.db.store import Store
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions


def mention(store: Store, arguments: Namespace, *folders: str | None) -> None:
    """Once for each version of a skill, and only to a person."""
    if arguments.json or not any(folders) or not actions(store).actor.is_owner:
        return
    from hermes_desktop.wording import repository_wording  # Most commands have no use for the skills package.
    from skills.library import repository_notices, repository_skills

    news = repository_notices.news(store, "terminal", repository_skills.in_folders(store, filter(None, folders)))
    for base in dict.fromkeys(skill.found.base for skill in news):
        notice = repository_wording.notice([skill for skill in news if skill.found.base == base])
        console.note(f"{notice} To review: hermes-desktop skills repo show --dir {shlex.quote(str(base))}")
    repository_notices.note_shown(store, "terminal", news)
