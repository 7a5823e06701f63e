"""Errors that are shown to a person or a model."""

from board.translatable import Text


class Problem(Exception):
    """Something went wrong that the person can understand and fix.

    The cause and the remedy are templates, as `Text` takes them, with no full stop:
    `Problem("There is no board “{name}”", "choose another", name=name)`. `str(problem)` is the whole sentence.
    """

    def __init__(self, cause: str = "", remedy: str = "", /, **values: object) -> None:
        self.cause, self.remedy = Text(cause, **values), Text(remedy, **values)
        sentence = Text("{cause}; {remedy}", cause=self.cause, remedy=self.remedy) if remedy else self.cause
        super().__init__(sentence if sentence.endswith((".", "?", "!")) else sentence + ".")


class BadInput(Problem):
    """The request itself is wrong; nothing was changed."""


class ToolError(Problem):
    """What a tool answers the model, word for word. It is never translated."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.args = (message,)


class LeaseLost(Exception):
    """The run was stopped or taken over, so its former engine may write no more."""


def cause_of(error: BaseException) -> str:
    """For the middle of another sentence."""
    if isinstance(error, Problem) and not error.cause.endswith("."):
        return error.cause
    return getattr(error, "strerror", None) or str(error).rstrip(".")


def unreadable(path: object, error: OSError, remedy: str = Text("check the path and its permissions")) -> BadInput:
    return BadInput("{path} cannot be read ({why})", remedy, path=path, why=error.strerror)


def unwritable(path: object, error: OSError, remedy: str = Text("check its permissions")) -> Problem:
    return Problem("{path} cannot be written ({why})", remedy, path=path, why=error.strerror)
