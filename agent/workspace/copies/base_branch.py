"""The branch that a card starts from, and returns to."""

from agent.workspace.copies import eligibility
from agent.workspace.copies.git import Git
from board.cards import CardSummary, boards
from board.db.store import Store
from board.errors import BadInput


def of_board(store: Store, card: CardSummary) -> str | None:
    board = boards.settings(store, card.board_id)
    return board.base if board.covers(card.folder) else None


def for_now(store: Store, card: CardSummary) -> str | None:
    """Its board's, else the one that is checked out. None outside a repository."""
    if not (top := card.folder and eligibility.repository_of(store, card.folder)):
        return None
    return of_board(store, card) or _head(top)


def checked_out(store: Store, folder: str) -> str | None:
    return _head(top) if (top := eligibility.repository_of(store, folder)) else None


def require(store: Store, folder: str | None, branch: str) -> None:
    if not (top := folder and eligibility.repository_of(store, folder)):
        raise BadInput("A base branch needs a folder in a git repository", "give one, or leave the branch out")
    if branch not in (known := Git(top)("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").splitlines()):
        values = {"folder": top, "branch": branch, "names": ", ".join(known[:20])}
        raise BadInput("{folder} has no branch “{branch}”", "choose a base from {names}", **values)


def _head(top: str) -> str | None:
    return (Git(top).maybe("symbolic-ref", "--quiet", "HEAD") or "").removeprefix("refs/heads/") or None
