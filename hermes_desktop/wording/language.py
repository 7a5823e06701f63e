"""Words for people, in their language. It needs no Qt: the window installs its translator, or else it is English."""

from collections.abc import Callable

_translate: Callable[[str], str] = str
_recognize: Callable[[str], str] = str


def install(translate: Callable[[str], str], recognize: Callable[[str], str] | None = None) -> None:
    """`translate` looks up a literal, and `recognize` a stored sentence. `str` is English."""
    global _translate, _recognize
    _translate, _recognize = translate, recognize or translate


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
    """One that the board or the engine wrote in English, such as a reason, a note or an error."""
    return _recognize(stored)
