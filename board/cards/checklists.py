"""The boxes of a Markdown checklist."""

import re

_BOX = re.compile(
    r"(?ms)^[ \t]*(?P<fence>```|~~~).*?(?:^[ \t]*(?P=fence)|\Z)"
    r"|^[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]+\[(?P<tick>[ xX])\](?=[ \t]+\S)"
)


def boxes(body: str) -> list[int]:
    """Where each one's mark stands in the text."""
    return [box.start("tick") for box in _BOX.finditer(body) if box["tick"]]


def progress(body: str) -> dict[str, int]:
    found = boxes(body)
    return {"boxes": len(found), "ticked": sum(body[at] != " " for at in found)}


def toggled(body: str, number: int) -> str:
    at = boxes(body)[number]
    return f"{body[:at]}{'x' if body[at] == ' ' else ' '}{body[at + 1 :]}"
