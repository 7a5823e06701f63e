"""Commands for MCP in both directions, chat platforms and destinations, Spotify, and training."""

from typing import Any

from agent.config.options.messaging import PLATFORMS
from hermes_desktop.cli.parsing.shared import declare, with_actions


def add_to(commands: Any) -> None:
    mcp = with_actions(commands, "mcp", "mcp_board.serve", "serve the board to other agents; or manage MCP servers")
    declare(mcp, "list", "mcp.list_", "list the MCP servers that cards can use")
    add = declare(mcp, "add NAME", "mcp.add", "add a server, as `add NAME URL` or `add NAME -- COMMAND ARGUMENT...`")
    add.add_argument("target", metavar="TARGET", nargs="+")
    add.add_argument("--env", metavar="NAME=VALUE", action="append", default=[], help="${KEY} stands for a stored key")
    add.add_argument("--header", metavar="NAME=VALUE", action="append", default=[], help="for an address, likewise")
    add.add_argument("--trusted", action="store_true", help="its tools may act without asking")
    add.add_argument("--client-id", metavar="ID", help="for a sign-in where apps cannot register themselves")
    add.add_argument("--client-secret", action="store_true", help="ask for that client's secret, and store it as a key")
    add.add_argument("--scope", metavar="SCOPES", help="what a sign-in asks for; by default, what the server suggests")
    summary = "add the servers in JSON from a README, Claude, Cursor, VS Code or Cline; - is standard input"
    declare(mcp, "import PATH", "mcp.import_", summary)
    declare(mcp, "login NAME", "mcp.login", "sign in to a server, in your browser")
    declare(mcp, "logout NAME", "mcp.logout", "sign out of a server")
    declare(mcp, "test NAME", "mcp.test", "start a server and list its tools")
    declare(mcp, "remove NAME", "mcp.remove", "remove a server")

    gateway = with_actions(commands, "gateway", "gateway.show", "show the bots, who is paired, and the destinations")
    setup = declare(gateway, "setup", "gateway.set_up", "ask for a bot's tokens, and turn it on")
    setup.add_argument("platform", choices=PLATFORMS)
    declare(gateway, "pair", "gateway.pair", "print a one-time code to send to a bot")
    unpair = declare(gateway, "unpair", "gateway.unpair", "stop hearing someone")
    unpair.add_argument("address", metavar="PLATFORM:USER")
    summary = "ask for an Apprise address (e-mail, ntfy, webhook), and keep it as a destination"
    declare(gateway, "add NAME", "gateway.add", summary)
    declare(gateway, "remove NAME", "gateway.remove", "remove a destination")
    declare(gateway, "test NAME", "gateway.test", "send a test message to a destination")

    spotify = with_actions(commands, "spotify", "spotify.login", "sign in to Spotify")
    declare(spotify, "login", "spotify.login", "sign in, in your browser")

    rl = with_actions(commands, "rl", "rl.list_", "list and stop training runs")
    declare(rl, "list", "rl.list_", "list training runs")
    declare(rl, "stop", "rl.stop", "stop a training run").add_argument("run", type=int, metavar="RUN")
    export = declare(rl, "export PATH", "rl.export", "write accepted and rejected cards as trajectories")
    export.add_argument("--board", help="by default, all")
