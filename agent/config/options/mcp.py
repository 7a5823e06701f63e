"""What an MCP server's entry can set."""

from agent.config.options import Option, later
from agent.config.options.parsers import arguments, count, folder, names, one_of, pairs, switch, text

NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}"
OF_A_SERVER = {
    "command": Option(later("Command"), "npx", text),
    "args": Option(later("Arguments"), "-y some-server", arguments, []),
    "env": Option(later("Variables"), "GITHUB_TOKEN=${GITHUB_TOKEN}", pairs, {}),
    "cwd": Option(later("Folder"), later("Your home folder"), folder),
    "url": Option(later("Address"), "https://example.com/mcp", text),
    "headers": Option(later("Headers"), "Authorization=Bearer ${MY_TOKEN}", pairs, {}),
    "transport": Option(later("Transport"), "", one_of("stdio", "http", "streamable-http", "sse")),
    "auth": Option(later("Sign-in"), "", text),
    "enabled": Option(later("On"), "", switch, True),
    "trusted": Option(later("Its tools may act without asking"), "", switch, False),
    "timeout": Option(later("Seconds for a call"), "300", count, 300),
    "connect_timeout": Option(later("Seconds to start"), "60", count, 60),
    "tools.include": Option(later("Only these tools"), later("Separate with commas"), names, []),
    "tools.exclude": Option(later("Not these tools"), later("Separate with commas"), names, []),
}
# What Claude, Cursor, VS Code, Cline and their like write. These are read, and never offered.
OF_OTHER_TOOLS = {
    name: Option("", "", read)
    for read, listed in (
        (switch, ["disabled"]),
        (names, ["disabled_tools"]),
        (text, ["type", "transport_type", "server_url", "http_url", "env_file"]),
    )
    for name in listed
}
