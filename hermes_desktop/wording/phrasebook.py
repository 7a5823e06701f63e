"""Recognizing what the lower layers wrote in English, by the templates that they wrote it from.

A numbered blank may hold another phrase of ours. A named blank, or one in quotation marks, is never translated.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from xml.etree import ElementTree

from hermes_desktop.wording import calendar_phrases

LONGEST = 2000
DEPTH = 4
BLANK = re.compile(r"\{(\w+)\}")
_WORD = re.compile(r"[A-Za-z]+")
_BREAK = re.compile(r"(?<=[a-z0-9)”`][.?]) (?=[A-Z#“`/])")


class Template:
    def __init__(self, source: str) -> None:
        self.source = source
        parts = BLANK.split(source)
        self.pieces, self.blanks = parts[::2], parts[1::2]
        self.weight = sum(map(len, self.pieces))

    def match(self, text: str) -> list[str] | None:
        """What fills its blanks. One pass from the left, with no going back."""
        first, *middle, last = self.pieces
        if text == first.rstrip() and not last:  # A step's title, with nothing in its blanks.
            return [""] * len(self.blanks)
        if len(middle) == 1 and middle[0] == " " and not last and " " not in text[len(first) :]:
            text += " "
        if len(text) < self.weight or not (text.startswith(first) and text.endswith(last)):
            return None
        found, at, end = [], len(first), len(text) - len(last)
        for piece in middle:
            if (place := text.find(piece, at, end)) < 0:
                return None
            found.append(text[at:place])
            at = place + len(piece)
        return [*found, text[at:end]]


class Phrasebook:
    def __init__(self, catalogue: Path, translate: Callable[[str], str]) -> None:
        """The catalogue is read for its templates, which a compiled translation cannot list."""
        self._catalogue, self._translate = catalogue, translate
        self.say = lru_cache(4096)(self._say)

    def _say(self, text: str, depth: int = DEPTH) -> str:
        if not (text and depth) or len(text) > LONGEST or not text.isprintable():
            return "\n".join(map(self._say, text.split("\n"))) if "\n" in text and len(text) <= LONGEST else text
        if (bare := text.strip()) != text:
            return text.replace(bare, self._say(bare, depth), 1)
        if not BLANK.search(text) and (said := self._translate(text)) != text:
            return said
        if " " in text and (dated := calendar_phrases.said(text)):
            return dated
        found = self._best(text)
        if (found is None or any(map(_BREAK.search, found[1]))) and (said := self._in_turn(text, depth, bool(found))):
            return said
        return self._filled(*found, depth) if found else text

    def _in_turn(self, text: str, depth: int, wholly: bool) -> str:
        """Sentence by sentence. With `wholly`, nothing unless each is known."""
        sentences = _BREAK.split(text)
        if len(sentences) == 1:
            return ""
        said = [self._say(each, depth - 1) for each in sentences]
        return "" if wholly and set(said) & set(sentences) else " ".join(said)

    def _best(self, text: str) -> tuple[Template, list[str]] | None:
        candidates = [each for word in set(_WORD.findall(text)) for each in self._index.get(word, [])]
        for template in sorted(candidates, key=lambda each: (-each.weight, each.source)):
            if (parts := template.match(text)) is not None:
                return template, parts
        return None

    def _filled(self, template: Template, parts: list[str], depth: int) -> str:
        values = {
            name: self._say(part, depth - 1) if name.isdigit() and not before.endswith(("“", "`")) else part
            for name, part, before in zip(template.blanks, parts, template.pieces, strict=False)
        }
        return BLANK.sub(lambda blank: values.get(blank[1], ""), self._translate(template.source)).strip()

    @cached_property
    def _index(self) -> dict[str, list[Template]]:
        """Each template, under the rarest of its words that touch no blank."""
        messages = ElementTree.parse(self._catalogue).iterfind("context[name='stored']/message")
        sources = [each.findtext("source", "") for each in messages if _is_translated(each)]
        words = {each: re.findall(r"(?<![A-Za-z{}])[A-Za-z]+(?![A-Za-z{}])", BLANK.sub("{}", each)) for each in sources}
        counts = Counter(word for each in words.values() for word in each)
        index = defaultdict(list)
        for source, own in words.items():
            if own and BLANK.search(source):
                index[min(own, key=counts.__getitem__)].append(Template(source))
        return index


def _is_translated(message: ElementTree.Element) -> bool:
    """What is meant only for the model is given as its own translation."""
    return message.findtext("translation", "") not in ("", message.findtext("source"))
