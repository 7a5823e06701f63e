"""How each platform stands, for people."""

from filelock import FileLock

from agent.config import config_file
from agent.config.config_file import Config
from agent.config.options.messaging import PLATFORMS
from agent.system import locks
from agent.tools import requirements
from board.db import key_values
from board.db.store import Store
from board.home import Home
from hermes_desktop.wording.language import sentence, tr

CONNECTED = "Connected as "


def missing_requirement(home: Home, name: str) -> str | None:
    platform = PLATFORMS[name]
    lacks = [
        requirements.extra(name, platform.library),
        *(requirements.key(home, key, platform.title) for key in platform.keys),
    ]
    return next(filter(None, lacks), None)


def of(store: Store, name: str, configured: Config | None = None) -> tuple[str, bool]:
    """A sentence, and whether it is connected."""
    if not (configured or config_file.load(store.home))[f"{name}.enabled"]:
        return tr("Off"), False
    if lack := missing_requirement(store.home, name):
        return tr("{toolset} needs {what}", toolset=PLATFORMS[name].title, what=sentence(lack)), False
    if not is_hosted(store):
        return tr("Waits for the window or `hermes-desktop serve`"), False
    said = key_values.get(store, f"gateway.{name}") or tr("Connecting…")
    if said.startswith(CONNECTED):
        return tr("Connected as {bot}", bot=said.removeprefix(CONNECTED)), True
    return sentence(said), False


def is_hosted(store: Store) -> bool:
    if is_free := locks.take(lock := host_lock(store)):
        lock.release()
    return not is_free


def host_lock(store: Store) -> FileLock:
    return FileLock(store.home.folder("run") / "gateways.lock", thread_local=False)
