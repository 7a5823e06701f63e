"""What the entry of another agent can set."""

from agent.config.options import Option, later
from agent.config.options.parsers import arguments, count, names, pairs, text

NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}"
OF_AN_AGENT = {
    "command": Option(later("Command"), "my-agent", text),
    "args": Option(later("Arguments"), "--acp", arguments, []),
    "env": Option(later("Variables"), "OPENAI_API_KEY=${OPENAI_API_KEY}", pairs, {}),
    "settings": Option(later("Its settings, which it may read"), "~/.config/my-agent", names, []),
    "login": Option(later("Its login files, which it may change"), "~/.my-agent/auth.json", names, []),
    "mode": Option(later("Permission mode"), later("Default"), text),
    "timeout": Option(later("Seconds for which it may be silent"), "600", count, 600),
}
