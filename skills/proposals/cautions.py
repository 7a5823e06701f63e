"""What a person should notice before they approve a change."""

import re
import unicodedata
from pathlib import PurePosixPath

from board.translatable import Text
from skills.library.folders import MAIN
from skills.proposals import changes, keywords
from skills.proposals.changes import Change

_SCRIPTS = {".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".ts", ".rb", ".pl", ".php", ".ps1", ".bat", ".cmd", ".exe"}
_FROM_THE_WEB = re.compile(r"(?i)\b(curl|wget|iwr|irm)\b[^\n]{0,500}\|\s*(sudo\s+)?(\w{0,4}sh|python\d?|iex)\b")
_SECRET = re.compile(
    r"\[secret\]|-----BEGIN [A-Z ]*PRIVATE KEY|\b(sk|pk|rk)[-_][\w-]{16,}|\bgh[pousr]_\w{20,}|\bgithub_pat_\w{20,}"
    r"|\bxox[a-z]-[\w-]{10,}|\b(AKIA|ASIA)[A-Z0-9]{16}\b|\bAIza[\w-]{30,}|\bhf_\w{20,}|\beyJ[\w-]{10,}\.[\w-]{10,}\."
    r"|://[^/\s:@]{1,100}:[^/\s@$<{]{3,100}@"
    r"|(?i:(password|passwd|secret|token|api[-_ ]?key|bearer)[\"']?(\s*[:=]\s*|\s+is\s+|\s)[\"'`]?"
    r"(?=[\w!#%+/.-]{0,60}\d)[\w!#%+/.-]{6,})"
)
_NAMED_SECRET = re.compile(
    r"""(?i)((?:key|secret|token|pass|pwd|credential|auth)\w{0,30}["']?[ \t]*(?::|=>?)[ \t]*)"""
    r"""("[^"\n]{4,}"|'[^'\n]{4,}'|[^\s"'()]{6,}(?=\s|$))"""
)
_RANDOM = re.compile(r"\b(?=[\w+/]{0,80}\d)(?=[\w+/]{0,80}[A-Za-z])[A-Za-z0-9][A-Za-z0-9+/]{27,}={0,2}")
_BLANKS = "\u034f\u115f\u1160\u2028\u2029\u2800\u3164\uffa0"
_ONLY_READ = Text(
    "“{line}” rests on text that was only read, not on anything that was run or that you said. It comes from: {step}"
)
_UNUSUAL = re.compile(r"[^\n\t -~]")


def of(change: Change, unproven: list[tuple[str, str]]) -> list[str]:
    added = keywords.lines(change, "+")
    text, present = "\n".join(added), {line.strip() for line in added}
    doubted = [(line, step) for line, step in unproven if line in present]
    found: list[str] = [Text(_ONLY_READ, line=line.lstrip("-* ")[:160], step=step) for line, step in doubted[:3]]
    if len(doubted) > 3:
        found.append(Text("{count} more lines rest on text that was only read.", count=len(doubted) - 3))
    before, after = (len(changes.readable(side.get(MAIN, b"")) or "") for side in (change.before, change.after))
    lost = sum(map(len, keywords.lines(Change("skill", change.name, _main(change.before), _main(change.after)), "-")))
    if before and (after < 0.7 * before or lost > 0.5 * before):
        share = max(1 - after / before, lost / before)
        found.append(Text("It cuts or rewrites {share} of the skill.", share=f"{share:.0%}"))
    if scripts := [path for path, data in change.after.items() if _is_script(path, data)]:
        found.append(Text("It holds a script that the agent can run: {paths}.", paths=", ".join(scripts)))
    if _FROM_THE_WEB.search(text):
        found.append(Text("It holds a command that runs a script from the web."))
    if _SECRET.search(text):
        found.append(Text("It seems to hold a secret, which would be sent to the model with every card that loads it."))
    if hidden := sorted({text[at] for at in _hidden(text)}):
        codes = ", ".join(f"U+{ord(character):04X}" for character in hidden[:5])
        found.append(Text("It holds hidden characters: {codes}.", codes=codes))
    if "<!--" in text:
        found.append(Text("It holds an HTML comment, which some viewers hide and the agent reads."))
    return found


def without_secrets(text: str) -> str:
    """With whatever might be a key or a password taken out."""
    return _SECRET.sub("[secret]", _NAMED_SECRET.sub(r"\1[secret]", _RANDOM.sub("[secret]", text)))


def revealed(text: str) -> str:
    """With each hidden character spelt out."""
    characters = list(text)
    for at in _hidden(text):
        characters[at] = f"‹U+{ord(text[at]):04X}›"
    return "".join(characters)


def _hidden(text: str) -> list[int]:
    places = (found.start() for found in _UNUSUAL.finditer(text))
    return [at for at in places if _is_hidden(text[at], text[max(at - 1, 0) : at])]


def _is_hidden(character: str, previous: str) -> bool:
    if character in "\u200c\u200d\ufe0e\ufe0f":  # Emoji, Persian and Indic scripts need these.
        return previous.isascii() or previous == character
    is_selector = "\ufe00" <= character <= "\ufe0f" or "\U000e0000" <= character <= "\U000e01ef"
    return is_selector or character in _BLANKS or unicodedata.category(character) in ("Cf", "Cc", "Co")


def _is_script(path: str, data: bytes) -> bool:
    return path.startswith("scripts/") or PurePosixPath(path).suffix.lower() in _SCRIPTS or data.startswith(b"#!")


def _main(files: dict[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if path == MAIN}
