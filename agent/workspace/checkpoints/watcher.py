"""Having the system say which paths in a folder have changed, so that a step need not list it."""

import os
import select
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from board.repair import disk_usage

_EVENTS = ("CREATE", "DELETE", "MODIFY", "ATTRIB", "CLOSE_WRITE", "MOVED_FROM", "MOVED_TO", "ONLYDIR", "DONT_FOLLOW")


class Watcher:
    """It needs Linux's inotify. Where that is missing or has run out, it never knows what has changed."""

    def __init__(self, root: str, is_wanted: bool = True) -> None:
        self._root, self._folders = root, dict[int, str]()
        self._inotify: Any = None
        self._mask = self._overflow = 0
        if sys.platform == "linux" and is_wanted and not disk_usage.is_remote(Path(root)):
            import inotify_simple

            self._mask = sum(inotify_simple.flags[name] for name in _EVENTS)
            self._overflow = inotify_simple.flags.Q_OVERFLOW
            with suppress(OSError):
                self._inotify = inotify_simple.INotify()

    def watch(self, folder: str) -> None:
        """Call it before the folder is listed. `folder` is empty, or ends in a slash."""
        if self._inotify is None:
            return
        try:
            self._folders[self._inotify.add_watch(os.path.join(self._root, folder), self._mask)] = folder
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            pass  # Listing it fails too, and its parent tells when that changes.
        except OSError:
            self.close()

    @property
    def is_quiet(self) -> bool:
        """Whether it knows that nothing has changed since `changed` was called."""
        inotify = self._inotify
        if sys.platform == "linux" and inotify is not None:
            (waiting := select.poll()).register(inotify, select.POLLIN)
            return not waiting.poll(0)
        return False

    def changed(self) -> set[str] | None:
        """Since the last call; None if that is not known. All that is below a folder may have changed with it."""
        if self._inotify is None:
            return None
        events = self._inotify.read(timeout=0)
        if any(event.mask & self._overflow for event in events):
            return None
        return {self._folders[event.wd] + event.name for event in events if event.name and event.wd in self._folders}

    def close(self) -> None:
        if inotify := self._inotify:
            self._inotify = None
            threading.Thread(target=inotify.close, daemon=True).start()  # The kernel takes some 20 ms over it.
