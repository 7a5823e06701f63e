"""Deciding what a card's sandbox may read and write."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from agent.backends.base import BackendError, BackendSpec
from agent.backends.sandbox import copy_mounts, git
from agent.backends.sandbox.state_dirs import StateDirs
from agent.backends.sandbox.toolchains import is_too_wide
from agent.backends.sandbox.view import Access, Route, View, has_content, holds_sockets, is_under, route

# The user's home is hidden whole. These stay hidden even where a toolchain, a grant or the workspace surrounds them.
CREDENTIALS = """.ssh .aws .azure .gnupg .netrc .git-credentials .npmrc .pypirc .pgpass .kube .docker .hermes .pki
    .password-store .mozilla .thunderbird .Xauthority .cargo/credentials .cargo/credentials.toml .gem/credentials
    .config/gh .config/gcloud .config/git/credentials .config/google-chrome .config/chromium .config/BraveSoftware
    .config/microsoft-edge .config/mozilla .local/share/keyrings .local/share/kwalletd Library/Keychains
    /etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/ssl/private /Library/Keychains/System.keychain
    /etc/ssh/ssh_host_rsa_key /etc/ssh/ssh_host_ecdsa_key /etc/ssh/ssh_host_ed25519_key"""
APP_FOLDERS = ("skills", "memories", "outputs", "sandbox", "sandboxes", "run", "backups")


class Policy:
    def __init__(self, spec: BackendSpec, user: str, dirs: StateDirs, tools: list[Route], ours: list[Route]) -> None:
        self._spec, self._user, self._dirs, self._tools, self._ours = spec, user, dirs, tools, ours
        self._home = os.path.realpath(spec.home)
        self._credentials = [os.path.join(user, name) for name in CREDENTIALS.split()]
        self._with_tools: tuple[object, View] = (None, View())

    def view(self, scratch: Path | None = None, read: Iterable[str] = ()) -> View:
        """As the files are now, with these of the engine's choosing added."""
        view, dirs = View(home=self._user), self._dirs
        opened = self._open(view)
        view.rules[self._home] = "hide"
        for found in filter(None, map(route, read)):
            if found.real != self._home and not holds_sockets(found.real):
                self._reveal(view, found)
        secret = self._hide(view)
        self._show(view, route(str(scratch)) if scratch else None, "read")
        self._reveal_tools(view, secret)
        for found in filter(None, map(route, self._spec.agent.program if self._spec.agent else ())):
            if not (is_under(found.real, *secret) or is_too_wide(found.real, self._user)):
                self._reveal(view, found)
        for path in (
            os.path.join(self._home, "skills"),
            str(dirs.git_settings),
            str(dirs.git_ignore),
            *dirs.attached(),
        ):
            self._show(view, route(path), "read")
        for cache in (dirs.cache, dirs.downloads):
            self._show(view, route(str(cache)), "write")
        self._guard_git(view, opened)
        for path, stand_in in self._spec.stand_ins().items():
            if view.access(path) != "hide" and os.path.realpath(path) == path and os.path.isfile(path):
                view.rules[path], view.stand_ins[path] = "hide", stand_in
        if way_home := route(os.path.expanduser("~")):
            view.links |= way_home.links
        if (copy := self._spec.copy) and copy.is_at_original_path:
            copy_mounts.add(view, copy, dirs.git_alternates)
        return view

    def _guard_git(self, view: View, opened: list[str]) -> None:
        """Make read-only what tells the person's own git to run a program."""
        spec, checkout = self._spec, self._spec.checkout
        unguarded = spec.copy.root if spec.copy and not spec.guards_git else None
        guarded = [path for folder in opened if folder != unguarded for path in git.guarded(folder)]
        guarded += git.guarded_in(checkout.common_folder) if checkout else ()
        for found in filter(None, map(route, guarded)):
            if view.access(found.real) == "write" and found.real not in opened:
                view.rules[found.real] = "read"
        if checkout and checkout.git_folder != checkout.common_folder:
            self._show(view, route(checkout.git_folder), "write")
            for path in git.guarded_in(checkout.git_folder):
                self._show(view, route(path), "read")

    def _reveal_tools(self, view: View, secret: list[str]) -> None:
        """This looks at no file, so from the same view it always makes the same one."""
        if (given := (dict(view.rules), dict(view.links), secret)) != self._with_tools[0]:
            for found in (*(tool for tool in self._tools if not is_under(tool.real, *secret)), *self._ours):
                self._reveal(view, found)
            self._with_tools = given, View(dict(view.rules), dict(view.links))
        view.rules, view.links = dict(self._with_tools[1].rules), dict(self._with_tools[1].links)

    def _open(self, view: View) -> list[str]:
        """Add the workspace and the grants, and return the folders that can be written."""
        spec = self._spec
        if not (workspace := route(spec.workspace)):
            raise BackendError("The folder {folder} does not exist", "restore it, then retry", folder=spec.workspace)
        folders, files = (
            [found for path in paths if (found := route(self._granted(workspace.real, path)))]
            for paths in (spec.grants.folders, spec.grants.files)
        )
        # A link that commands could have made does not lead a grant anywhere.
        changeable = [found.real for found in (workspace, *folders)]
        folders, files = (
            [found for found in granted if not any(is_under(link, *changeable) for link in found.links)]
            for granted in (folders, files)
        )
        for found in (workspace, *folders, *files):
            self._refuse_if_unsafe(found.real)
        for found in files:
            self._show(view, found, "read")
        if checkout := spec.checkout:  # Git would take whatever it cannot see for deleted.
            self._show(view, route(checkout.top), "read")
            self._show(view, route(checkout.common_folder), "write")
            view.rules |= dict.fromkeys(_real(checkout.secrets), "hide")
        for found in (workspace, *folders):
            self._show(view, found, "write")
        return [found.real for found in (workspace, *folders)]

    def _granted(self, workspace: str, grant: str) -> str:
        """One that is relative means the person's, if the copy does not have it."""
        path = os.path.join(workspace, os.path.expanduser(grant))
        return path if os.path.isabs(grant) or has_content(path) else self._spec.as_seen(path)

    def _refuse_if_unsafe(self, path: str) -> None:
        if path == self._home or is_under(path, *(os.path.join(self._home, name) for name in APP_FOLDERS)):
            raise BackendError(
                "{path} holds the app's own files, which the sandbox protects", "choose another folder", path=path
            )
        if holds_sockets(path):
            raise BackendError(
                "{path} holds other programs' sockets, which the sandbox hides", "choose a folder in it", path=path
            )

    def _hide(self, view: View) -> list[str]:
        """Hide what is private, unless it was itself asked for. Return where no toolchain may be taken from."""
        user, asked = self._user, [path for path, access in view.rules.items() if access != "hide"]
        secret = _real([*self._credentials, self._home])
        secret += _real(entry.path for entry in _entries(self._home) if entry.is_symlink() and entry.name != "skills")
        private = [user]
        if view.access(user) != "hide":
            private = _real(entry.path for entry in _entries(user) if _is_private(entry.name))
            private = [path for path in private if is_under(path, *asked) and not is_under(user, path)]
        for path in (*secret, *private):
            view.rules.setdefault(path, "hide")
        return secret

    def _reveal(self, view: View, found: Route) -> None:
        """Make it readable if it is hidden, unless the way to it is through a link that commands could have made."""
        if not any(view.access(link) == "write" for link in found.links):
            view.links |= found.links
            if view.access(found.real) == "hide":
                view.rules[found.real] = "read"

    def _show(self, view: View, found: Route | None, access: Access) -> None:
        if found:
            view.rules[found.real] = access
            view.links |= found.links


def _is_private(name: str) -> bool:
    return name.startswith(".") or name in ("Library", "snap")


def _real(paths: Iterable[str]) -> list[str]:
    return [found.real for path in paths if os.access(path, os.F_OK) and (found := route(path))]


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with suppress(OSError):
        return list(os.scandir(folder))
    return []
