"""What an MCP server's entry can set."""

from agent.config.options import Option, later, parsers

NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}"
OF_A_SERVER = {
    "command": Option(later("Command"), "npx", parsers.text),
    "args": Option(later("Arguments"), "-y some-server", parsers.arguments, []),
    "env": Option(later("Variables"), "GITHUB_TOKEN=${GITHUB_TOKEN}", parsers.pairs, {}),
    "cwd": Option(later("Folder"), later("Your home folder"), parsers.folder),
    "url": Option(later("Address"), "https://example.com/mcp", parsers.text),
    "headers": Option(later("Headers"), "Authorization=Bearer ${MY_TOKEN}", parsers.pairs, {}),
    "transport": Option(later("Transport"), "", parsers.one_of("stdio", "http", "streamable-http", "sse")),
    "auth": Option(later("Sign-in"), "", parsers.text),
    "enabled": Option(later("On"), "", parsers.switch, True),
    "trusted": Option(later("Its tools may act without asking"), "", parsers.switch, False),
    "timeout": Option(later("Seconds for a call"), "300", parsers.count, 300),
    "connect_timeout": Option(later("Seconds to start"), "60", parsers.count, 60),
    "tools.include": Option(later("Only these tools"), later("Split by commas"), parsers.names, []),
    "tools.exclude": Option(later("Not these tools"), later("Split by commas"), parsers.names, []),
}
