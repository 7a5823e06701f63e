"""Words for people, in their language. It needs no Qt: the window installs its translator, or else it is English."""

from collections.abc import Callable

from board import remedies
from board.translatable import Text

_translate: Callable[[str], str] = str
_translate_template: Callable[[str], str] = str
_is_in_window = False


def install(translate: Callable[[str], str], translate_template: Callable[[str], str] = str) -> None:
    """One looks up a literal of `tr`, the other the template of a `Text`. `str` is English."""
    global _translate, _translate_template
    _translate, _translate_template = translate, translate_template


def set_in_window(is_in_window: bool) -> None:
    """In the window, a sentence names no command of ours."""
    global _is_in_window
    _is_in_window = is_in_window


def is_english() -> bool:
    return _translate is str


def tr(text: str, /, **values: object) -> str:
    """`text` is a literal, or was marked with `later`. Its names in braces are filled in, and never translated."""
    return _translate(text).format_map(values) if values else _translate(text)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Either text may hold {count}."""
    return tr(one if count == 1 else many, count=f"{count:,}", **values)


def later(text: str) -> str:
    """Marks a literal that stands in a table, and goes through `tr` when it is shown."""
    return text


def sentence(stored: str) -> str:
    """A reason, a note or an error from a lower layer. Stored text with no values is its own template."""
    if _is_in_window and remedies.find(stored):
        return Text(stored).translated(_without_commands)
    return stored if is_english() else Text(stored).translated(_translate_template)


def _without_commands(template: str) -> str:
    instead = remedies.IN_WINDOW.get(template)
    return _translate_template(instead.words if instead else template)
