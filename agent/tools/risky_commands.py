"""Which commands wait for a person. This catches accidents; it is no boundary, as any program can do anything."""

import os
import re
from collections import ChainMap
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from agent.tools import shell_syntax
from agent.tools.shell_syntax import SimpleCommand
from board.translatable import Text

_SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell", "cmd"}
_INTERPRETER = re.compile(r"python[\d.]*|perl|ruby|node|php|iex|invoke-expression")
_FETCHERS = {"curl", "wget", "iwr", "irm", "invoke-webrequest", "invoke-restmethod"}
_WRAPPERS = {"env", "command", "builtin", "exec", "nohup", "setsid", "nice", "ionice", "time", "timeout", "stdbuf"}
_WRAPPERS |= {"xargs", "busybox", "if", "then", "elif", "else", "while", "until", "do", "!", "{"}
_HARMLESS = re.compile(r"/dev/(null|stdout|stderr|tty|fd/\d+)|\$null|nul|-", re.IGNORECASE)
_DEEPEST = 8

_DELETE_FOLDER, _DELETE_FILES = Text("delete a whole folder"), Text("delete many files")
_DISCARD, _PERMISSIONS = Text("discard work in git"), Text("change permissions widely")
_SOFTWARE, _SERVICE, _DATA = Text("change software"), Text("change a service"), Text("delete data")
_WEB_SCRIPT = Text("run a script from the web")
_END_A_PROCESS, _END_PROCESSES = Text("end a process"), Text("end other processes")
IN_ITS_SANDBOX = (_END_A_PROCESS, _END_PROCESSES)
IN_ITS_FOLDER = (_DELETE_FOLDER, _DELETE_FILES, _DISCARD, _PERMISSIONS)
# A program's name, a pattern to look for in its arguments, and what the person is told that it asks to do.
_RULES = [
    (r"sudo|doas|su|pkexec|runas", "", Text("run as another user")),
    (r"rm|remove-item|ri|del|erase|rd|rmdir", r" (-[a-z]*r[a-z]*|--recursive|/s) ", _DELETE_FOLDER),
    (r"rm|remove-item|ri|del|erase", r"[*?]", _DELETE_FILES),
    (r"find", r" -delete ", _DELETE_FILES),
    (r"rsync", r" --(delete|remove-source)", _DELETE_FILES),
    (r"shred|mkfs.*|mkswap|wipefs|fdisk|sfdisk|parted|diskutil|diskpart|format|format-volume", "", Text("erase data")),
    (r"chmod|chown|chgrp", r"(?-i: -[a-z]*R| --recursive| 0?777 )", _PERMISSIONS),
    (r"shutdown|reboot|halt|poweroff|stop-computer|restart-computer", "", Text("turn this machine off")),
    (r"systemctl|service|launchctl", r" (start|stop|restart|enable|disable|mask|kill|(un)?load) ", _SERVICE),
    (r"crontab", r"^(?! -l $)", Text("change scheduled jobs")),
    (r"kill", r"^(?!( -\w+)*( \$!| %\d*)+ $)", _END_A_PROCESS),
    (r"killall|pkill|taskkill|stop-process", "", _END_PROCESSES),
    (r"git", r"^ push ", Text("push to a remote repository")),
    (r"git", r"^ (reset .*--hard|clean .*-\w*f|stash (drop|clear)|filter-branch|filter-repo)", _DISCARD),
    (r"git", r"^ (restore (?!--staged )|checkout (.* )?(--|\.|-f|--force) |branch (.* )?(?-i:-D) )", _DISCARD),
    (r"git", r"^ config (?!.*--(get|list)).*--(global|system) \S+ \S", Text("change your git settings")),
    (r"apt|apt-get|dnf|yum|brew|snap|winget|choco", r" (install|remove|purge|uninstall|upgrade) ", _SOFTWARE),
    (r"npm|pnpm|yarn", r"(?=.* (-g|--global) ) (install|i|add|uninstall|remove) ", _SOFTWARE),
    (r"npm|pnpm|yarn|cargo|twine|uv|poetry|gem|docker|podman", r"^ (publish|upload|push) ", Text("publish a package")),
    (r"docker|podman", r"^ (\w+ )?(rm|rmi|prune|kill) ", Text("remove containers or their data")),
    (r"kubectl|helm|terraform|tofu|pulumi", r" (delete|apply|destroy|uninstall|up) ", Text("change infrastructure")),
    (r"gh", r"^ \w+ (create|merge|delete|close) ", Text("change something on GitHub")),
    (r"psql|mysql|mariadb|sqlite3", r"\b(drop\s+(table|database|schema)|truncate|delete\s+from)\b", _DATA),
    (r"ssh|scp|sftp", "", Text("reach another machine")),
    (r"hermes-desktop", r"\b(approve|reject|move|config|model)\b", Text("act on the board in your name")),
]
_WRITES_ALL = {"rm", "rmdir", "unlink", "mv", "mkdir", "touch", "tee", "truncate", "remove-item", "move-item", "del"}
_WRITES_ALL |= {"gzip", "gunzip", "bzip2", "xz"}
_WRITES_FIRST = {"set-content", "add-content", "out-file", "new-item", "zip"}
_WRITES_LAST = {"cp", "ln", "install", "rsync", "copy-item"}
_WRITES_AFTER_FIRST = {"chmod", "chown", "chgrp"}
_OUTPUT_OPTIONS = {"curl": "-o --output", "wget": "-O -P", "tar": "-C --directory"}
_OUTPUT_OPTIONS |= {"unzip": "-d", "cp": "-t", "sort": "-o"}


@dataclass
class Verdict:
    danger: str | None = None  # Completes "Asks to …".
    writes: list[str] = field(default_factory=list)  # Paths that it would write, to be held against the workspace.


def assess(command: str, directory: str, earlier: str = "", harmless: Collection[str] = ()) -> Verdict:
    """`earlier` is the script that restores the shell's variables. Dangers that are `harmless` here do not count."""
    reader = _Reader(directory, harmless)
    reader.learn(shell_syntax.split(earlier))
    reader.read(command, 0)
    return reader.verdict


def reads_commands(command: str) -> bool:
    """Whether it is a shell, which runs whatever it is sent."""
    programs = (word for simple in shell_syntax.split(command) for word in _unwrapped(simple.words)[:1])
    return any(_name(program) in _SHELLS for program in programs)


class _Reader:
    def __init__(self, directory: str, harmless: Collection[str]) -> None:
        self.verdict, self._harmless = Verdict(), harmless
        self._directory = directory
        self._variables = ChainMap({"HOME": "~", "OLDPWD": directory}, os.environ, {"TMPDIR": "/tmp"})
        self._outer: list[str] = []  # Where each open subshell began.
        self._fetched = False

    def learn(self, commands: list[SimpleCommand]) -> None:
        for word in (word for simple in commands for word in simple.words):
            if assigned := re.fullmatch(r"(\w+)=(.+)", word):
                self._variables[assigned[1]] = self._expanded(assigned[2])

    def read(self, command: str, depth: int) -> None:
        if depth > _DEEPEST or re.search(r":\s*\(\)\s*\{\s*:\s*\|\s*:", command):
            self._warn(Text("run a command that cannot be followed"))
            return
        if re.search(r"\b(sh|bash|zsh|eval|source)\b[^\n;|&]*[<$]\(\s*(curl|wget)\b", command):
            self._warn(_WEB_SCRIPT)
        for simple in shell_syntax.split(command):
            self._outer += [self._directory] * (simple.depth - len(self._outer))
            while len(self._outer) > simple.depth:
                self._directory = self._outer.pop()
            self.learn([simple])
            self._write(simple.writes)
            self._run(simple, _unwrapped(simple.words), depth)

    def _run(self, simple: SimpleCommand, words: list[str], depth: int) -> None:
        if not words:
            return
        name, arguments = _name(self._expanded(words[0])), words[1:]
        line = f" {' '.join(_git_command(arguments) if name == 'git' else arguments)} {simple.document}"
        for programs, pattern, danger in _RULES:
            if re.fullmatch(programs, name) and re.search(pattern, line, re.IGNORECASE):
                self._warn(danger)
        takes_input = simple.piped and all(word.startswith("-") and word != "-m" for word in arguments[:1])
        if takes_input and name in _SHELLS and "-c" not in arguments:
            self._warn(_WEB_SCRIPT if self._fetched else Text("run commands that it does not show"))
        elif takes_input and self._fetched and _INTERPRETER.fullmatch(name) and not {"-c", "-e"} & set(arguments):
            self._warn(_WEB_SCRIPT)
        self._fetched = name in _FETCHERS or (self._fetched and simple.piped)
        if name in ("cd", "pushd", "set-location"):
            named = next(iter(_operands(arguments)), "~")
            target = self._variables["OLDPWD"] if "-" in arguments else self._path(named)
            self._variables["OLDPWD"], self._directory = self._directory, target
        elif name in _SHELLS or name == "eval":
            self.read(" ".join(arguments if name == "eval" else _script(arguments)) + "\n" + simple.document, depth + 1)
        elif name == "find":
            for at in (at for at, word in enumerate(arguments) if word in ("-exec", "-execdir")):
                self._run(SimpleCommand(), ["*" if word == "{}" else word for word in arguments[at + 1 :]], depth + 1)
        elif name == "rm" and "xargs" in simple.words:
            self._warn(_DELETE_FILES)
        self._write(_targets(name, arguments))

    def _warn(self, danger: str) -> None:
        if danger not in self._harmless:
            self.verdict.danger = self.verdict.danger or danger

    def _write(self, targets: list[str]) -> None:
        self.verdict.writes += [self._path(target) for target in targets if not _HARMLESS.fullmatch(target)]

    def _path(self, word: str) -> str:
        path = self._expanded(word)
        return path if path.startswith("~") else os.path.join(self._directory, path)

    def _expanded(self, word: str) -> str:
        known = self._variables | {"PWD": self._directory}
        return re.sub(r"\$\{?(\w+)\}?", lambda found: known.get(found[1], found[0]), word)


def _name(word: str) -> str:
    return re.split(r"[/\\]", word)[-1].lower().removesuffix(".exe")


def _unwrapped(words: list[str]) -> list[str]:
    """Without the assignments, keywords and launchers (with their options) that stand before the real program."""
    if words[:2] == ["command", "-v"]:
        return []
    for at, word in enumerate(words):
        if not (_name(word) in _WRAPPERS or re.fullmatch(r"\w+=.*|-.*|[\d.]+[smhd]?|\{\}", word, re.DOTALL)):
            return words[at:]
    return []


def _git_command(arguments: list[str]) -> list[str]:
    while arguments and arguments[0].startswith("-"):
        arguments = arguments[2 if arguments[0] in ("-C", "-c") else 1 :]
    return arguments


def _script(arguments: list[str]) -> list[str]:
    """What follows a shell's -c."""
    flags = (at for at, word in enumerate(arguments) if re.fullmatch(r"-[a-z]*c|-command|/c", word, re.IGNORECASE))
    return arguments[next(flags, len(arguments)) + 1 :]


def _operands(arguments: list[str]) -> list[str]:
    return [word for word in arguments if not word.startswith("-")]


def _targets(name: str, arguments: list[str]) -> list[str]:
    operands = _operands(arguments)
    options = _OUTPUT_OPTIONS.get(name, "").split()
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--") else [word])]
    named = [value for option, value in pairwise(words) if re.sub(r"^-[a-zA-Z]*(?=[a-zA-Z]$)", "-", option) in options]
    if name == "tar" and arguments and re.fullmatch(r"-?[a-z]*c[a-z]*", arguments[0]):
        return [value for option, value in pairwise(words) if re.fullmatch(r"-?[a-z]*f|--file", option)][:1]
    if name == "git" and operands[:1] in (["clone"], ["init"]):
        return operands[2 if operands[0] == "clone" else 1 :][-1:]
    if name in _WRITES_ALL:
        return operands
    if name in _WRITES_FIRST:
        return operands[:1]
    if name in _WRITES_LAST:
        return named or operands[-1:]
    if name in ("sed", "perl") and any(re.match(r"-\w*i|--in-place", word) for word in arguments):
        return [word for word in operands if word][1:]
    if name in _WRITES_AFTER_FIRST:
        return operands[1:]
    if name == "dd":
        return [word.removeprefix("of=") for word in arguments if word.startswith("of=")]
    return named
