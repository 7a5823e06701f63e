"""The state of each platform's connection: stored by the process that holds it, and shown by any."""

from filelock import FileLock

from agent.config import config_file
from agent.config.config_file import Config
from agent.config.options.messaging import PLATFORMS
from agent.system import locks
from agent.tools import requirements
from board import remedies
from board.db import key_values
from board.db.store import Store
from board.home import Home
from hermes_desktop.wording.language import sentence, tr


def missing_requirement(home: Home, name: str) -> str | None:
    platform = PLATFORMS[name]
    missing_keys = filter(None, (requirements.key(home, key, platform.title) for key in platform.keys))
    return requirements.extra(name, platform.library) or next(missing_keys, None)


def record(store: Store, name: str, state: str, is_connected: bool = False) -> None:
    """`state` is a sentence. With none, the platform counts as connecting."""
    with store.write(durable=False):
        key_values.put(store, f"gateway.{name}", state)
        key_values.put(store, f"gateway.{name}.connected", str(int(is_connected)))


def of(store: Store, name: str, configured: Config | None = None) -> tuple[str, bool]:
    """A sentence, and whether it is connected."""
    if not (configured or config_file.load(store.home))[f"{name}.enabled"]:
        return tr("Off"), False
    if missing := missing_requirement(store.home, name):
        return tr("{toolset} needs {what}", toolset=PLATFORMS[name].title, what=sentence(missing)), False
    if not is_hosted(store):
        return sentence(remedies.START_BOTS), False
    with store.snapshot():
        state, connected = key_values.get(store, f"gateway.{name}"), key_values.get(store, f"gateway.{name}.connected")
    return sentence(state) if state else tr("Connecting…"), connected == "1"


def is_hosted(store: Store) -> bool:
    if is_free := locks.take(lock := host_lock(store)):
        lock.release()
    return not is_free


def host_lock(store: Store) -> FileLock:
    return FileLock(store.home.folder("run") / "gateways.lock", thread_local=False)
