"""Files that ship with the app: fonts, icons, the style sheet and prompts."""

from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent


@cache
def text(name: str) -> str:
    """The text of a shipped file, named relative to this folder."""
    return (ROOT / name).read_text(encoding="utf-8")
