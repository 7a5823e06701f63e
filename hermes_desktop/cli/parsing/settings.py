"""Commands for the model, other agents and `config.yaml`."""

from typing import Any

from agent.config.options.tool_proxy import VENDORS
from hermes_desktop.cli.parsing.shared import declare, with_actions


def add_to(commands: Any) -> None:
    model = with_actions(commands, "model", "models.choose", "show or choose the model")
    use = declare(model, "use", "models.use", "use a service by name, or a server by its address")
    use.add_argument("server", metavar="SERVICE_OR_URL")
    use.add_argument("name", metavar="NAME", nargs="?")
    builtin = declare(model, "builtin", "models.builtin", "download a built-in model and use it")
    builtin.add_argument("name", metavar="NAME", nargs="?")
    declare(model, "gguf", "models.builtin", "run your own GGUF file").add_argument("name", metavar="PATH")
    declare(model, "list", "models.list_", "list the chosen server's models")
    declare(model, "key", "models.key", "store the chosen server's API key, read from standard input")
    login = declare(model, "login", "models.login", "sign in with ChatGPT, and use your plan")
    login.add_argument("name", metavar="NAME", nargs="?", help="one of the plan's models")
    login.add_argument("--new-account", action="store_true", help="with another account than last time")
    declare(model, "logout", "models.logout", "sign out of ChatGPT")
    gateway = declare(model, "gateway", "models.gateway", "use a tool gateway; its token is read from standard input")
    gateway.add_argument("url", metavar="URL", help="its address, in which {vendor} may stand")
    gateway.add_argument("--for", dest="toolsets", choices=VENDORS, action="append", help="by default, all four")
    declare(model, "test", "models.test", "check that the model really makes tool calls")

    declare(commands, "agents", "agents.list_", "list the agents that can work a card, and how to install them")

    actions = with_actions(commands, "config", "settings.get", "read or change config.yaml", name=None)
    declare(actions, "get", "settings.get", "print one setting, or all").add_argument("name", metavar="KEY", nargs="?")
    change = declare(actions, "set", "settings.set_", "change a setting; an empty value removes it")
    change.add_argument("name", metavar="KEY")
    change.add_argument("value", metavar="VALUE")
