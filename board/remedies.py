"""The remedies that name a command or a flag of ours, each with what the window says and offers instead.

They are known by their templates, which the state file keeps, so a stored reason is treated like a fresh error.
"""

from typing import NamedTuple

from board.translatable import Text

MODEL_DIALOG, ACCEPT_DIALOG, SCHEDULES_PAGE = "model dialog", "accept dialog", "schedules page"


class InWindow(NamedTuple):
    words: Text
    place: str  # Where its button leads: one of the three above, or a section of Settings. Empty if it has none.


IN_WINDOW: dict[str, InWindow] = {}


def find(text: object) -> InWindow | None:
    """For the remedy that a sentence holds, however deep."""
    if not isinstance(text, str):
        return None
    if not isinstance(text, Text):
        return IN_WINDOW.get(text)
    return IN_WINDOW.get(text.template) or next(filter(None, map(find, text.values.values())), None)


def _remedy(with_command: Text, in_window: Text, place: str = "") -> Text:
    IN_WINDOW[with_command.template] = InWindow(in_window, place)
    return with_command


CHOOSE_MODEL = _remedy(
    Text("choose one in the window or with `hermes-desktop model`"),
    Text("choose one under Settings › Model"),
    MODEL_DIALOG,
)
ENTER_KEY = _remedy(
    Text("enter a valid key under Settings › Model, or with `hermes-desktop model key`"),
    Text("enter a valid key under Settings › Model"),
    MODEL_DIALOG,
)
SIGN_IN = _remedy(
    Text("sign in under Settings › Model, or with `hermes-desktop model login`"),
    Text("sign in under Settings › Model"),
    MODEL_DIALOG,
)
SIGN_OUT = _remedy(
    Text("sign out first under Settings › Model, or with `hermes-desktop model logout`"),
    Text("sign out first under Settings › Model"),
    MODEL_DIALOG,
)
DOWNLOAD_MODEL = _remedy(
    Text("download it under Settings › Model, or with `hermes-desktop model builtin`"),
    Text("download it under Settings › Model"),
    MODEL_DIALOG,
)
SET_GATEWAY = _remedy(
    Text("the gateway's address; set it under Settings › Model, or with `hermes-desktop model gateway URL`"),
    Text("the gateway's address; set it under Settings › Model"),
    "model",
)
TURN_ON_TOOLSET = _remedy(
    Text("turn it on under Settings › Tools, or with `tools enable`"),
    Text("turn it on under Settings › Tools"),
    "tools",
)
SEE_SERVERS = _remedy(
    Text("see Settings › MCP servers, or `hermes-desktop mcp list`"), Text("see Settings › MCP servers"), "mcp"
)
ENTER_NAMED_KEY = _remedy(
    Text("enter it under Settings › Keys, or put it in the home's .env"), Text("enter it under Settings › Keys"), "keys"
)
SIGN_IN_TO_SERVER = _remedy(
    Text("sign in under Settings › MCP servers, or with `hermes-desktop mcp login`"),
    Text("sign in under Settings › MCP servers"),
    "mcp",
)
SEE_MESSAGING = _remedy(
    Text("see Settings › Messaging, or `hermes-desktop gateway`"), Text("see Settings › Messaging"), "messaging"
)
CHOOSE_BACKUP = _remedy(
    Text("choose a backup from Settings › Data, or `hermes-desktop backup --list`"),
    Text("choose a backup from Settings › Data"),
    "data",
)
CHECK_EVERYTHING = _remedy(
    Text("use Check everything under Settings › Data, or `hermes-desktop doctor --repair`"),
    Text("use Check everything under Settings › Data"),
    "data",
)
SEE_SCHEDULES = _remedy(
    Text("see the Schedules page, or `hermes-desktop schedule list`"), Text("see the Schedules page"), SCHEDULES_PAGE
)
SEND_BACK_OR_OVERRIDE = _remedy(
    Text("send it back, or choose Accept anyway (`approve --force`)"),
    Text("send it back, or accept it anyway"),
    ACCEPT_DIALOG,
)
FIX_OR_OVERRIDE = _remedy(
    Text("fix that, or choose Accept anyway (`approve --force`)"), Text("fix that, or accept it anyway"), ACCEPT_DIALOG
)
REPAIR = _remedy(
    Text("the window repairs it automatically, as does `hermes-desktop doctor --repair`"),
    Text("the window repairs it automatically"),
)
SEE_SETTINGS = _remedy(Text("`hermes-desktop config get` lists them"), Text("the Settings page lists them"))
SEE_TEMPLATES = _remedy(
    Text("see Template in New card, or `hermes-desktop template list`"), Text("see Template in New card")
)
SEE_CHATS = _remedy(Text("`hermes-desktop list --kind chat` shows those"), Text("the Chat page shows those"))
SEE_PROPOSALS = _remedy(Text("`list --kind skill` shows those"), Text("the Inbox shows those"))
SEE_DIFF = _remedy(Text("`diff {id}` lists its files"), Text("comment on a file that it changed"))
COMMENT_ON_CARD = _remedy(Text("leave --line out"), Text("comment on the card instead"))
CHOOSE_DATE_ORDER = _remedy(
    Text("choose day first or month first (--dates dmy or --dates mdy)"), Text("choose day first or month first")
)
CHOOSE_TITLES = _remedy(
    Text('choose the column that holds them (--column "HEADING=title")'), Text("choose the column that holds them")
)
CHOOSE_ENCODING = _remedy(
    Text("If that is wrong, choose another encoding (--encoding NAME)."),
    Text("If that is wrong, choose another encoding."),
)
START_BOTS = _remedy(Text("Waits for the window or `hermes-desktop serve`"), Text("Waits for the engine to start"))
