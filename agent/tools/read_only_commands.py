"""Whether a command plainly only reads. Anything that is not known to, might change something."""

import re

from agent.tools import shell_syntax

_ANY_ARGUMENTS = """
basename cat cd cmp column cut df diff dig dirname du echo egrep false file free getent grep head host id jq ls lsblk
lsof md5sum netstat nl nproc nslookup pgrep ping printf ps pwd readlink realpath sha256sum sleep stat tail test tr true
type uname uptime vmstat w wc which who whoami [
"""
# For each of these, the arguments with which it only reads.
_SOME_ARGUMENTS = {
    "find": r"(?!.* -(delete|exec|ok|fprint|fls))",
    "rg": r"(?!.* --pre)",
    "sort": r"(?!.* (-\w*o|--o|--co))",
    "uniq": r"( -\S+)*$",
    "sed": r" -n [\d,$]+p( [^-\s]\S*)*$",
    "date": r"( -u| \+.*)*$",
    "git": r"( -C \S+)?( --no-pager)? (status|log|diff|show|blame|rev-parse|ls-files|shortlog|describe)\b"
    r"(?!.* --ou)",
    "systemctl": r"( --user)? (status|show|cat|is-\w+|list-[\w-]+)\b",
    "journalctl": r"(?!.* --(vacuum|rotate|flush|sync|setup|update|relinquish))",
    "docker": r" (ps|logs|inspect|images|stats|top|info|version)\b",
    "podman": r" (ps|logs|inspect|images|stats|top|info|version)\b",
    "kubectl": r" (get|describe|logs|top)\b",
    "curl": r"( -[sSfLIiv]+| (-m|--max-time) \d+| https?://\S+)+$",
}


def is_read_only(command: str) -> bool:
    for simple in shell_syntax.split(command):
        name, arguments = next(iter(simple.words), ""), "".join(f" {word}" for word in simple.words[1:])
        if set(simple.writes) - {"/dev/null"}:
            return False
        if name not in _ANY_ARGUMENTS.split() and not re.match(_SOME_ARGUMENTS.get(name, "(?!)"), arguments, re.DOTALL):
            return False
    return True
