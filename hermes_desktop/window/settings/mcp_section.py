"""The list of MCP servers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from agent.actions.cards import Actions
from agent.config import config_file, mcp_servers
from agent.config.config_file import Config
from agent.config.mcp_servers import Server
from agent.tools import toolsets
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.layout import ListPart, described, item_button
from hermes_desktop.window.settings.mcp_dialog import ServerDialog
from hermes_desktop.window.settings.mcp_paste_dialog import PasteDialog
from hermes_desktop.window.settings.mcp_sign_in import SignInAttempt
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence, tr, trn


class _Step(NamedTuple):
    """A button for a server's sign-in."""

    text: str
    do: Callable[["ServerList", Server], None]
    role: str = "quiet"


class _Line(NamedTuple):
    server: Server
    written_name: str
    is_on: bool
    can_start: bool
    state: str
    role: str
    steps: tuple[_Step, ...]


class ServerList(ListPart):
    def __init__(self, controller: BoardController) -> None:
        about = tr("A server gives cards more tools. It runs with your permissions, outside the sandbox.")
        super().__init__(controller, about, "MCP mcp_servers", gap=12)
        self._trials: dict[str, str | None] = {}  # By fingerprint: why it failed, or None while it is being tried.
        self._attempts: dict[str, SignInAttempt] = {}  # By name.
        adder = common.button(tr("Add a server"), partial(self._edit, None))
        paster = common.button(tr("Paste…"), self._paste)
        self.setLayout(common.stack(described(about, paster, adder), self._list, gap=12))

    def show_config(self, configured: Config) -> None:
        on, servers = toolsets.enabled(configured), mcp_servers.every(configured).values()
        lines = [
            _Line(
                server,
                configured.server_names.get(server.name, server.name),
                server.toolset in on,
                not mcp_servers.missing_setting(self._home, server),
                *self._state(server, on),
                self._steps(server),
            )
            for server in servers
        ]
        self._show_list([(line,) for line in lines], self._line)

    def _state(self, server: Server, on: set[str]) -> tuple[str, str]:
        """A line about it, and that line's role."""
        failure, sign_in = self._trials.get(server.fingerprint, ""), mcp_servers.sign_in(self._home, server)
        warning = "warning" if server.toolset in on else "small"
        if attempt := self._attempts.get(server.name):
            return attempt.progress, "small"
        if missing := mcp_servers.missing_setting(self._home, server):
            return tr("Needs {what}", what=sentence(missing)), warning
        if failure is None:
            return tr("Starting…"), "small"
        if failure:
            return failure, "bad"
        if sign_in.needed == "for_a_call":
            return tr("It refused a call. Sign in to give it the access that it asks for."), warning
        if sign_in.needed:
            ended = tr("The sign-in has ended. Cards go on without this server until you sign in again.")
            return ended if sign_in.has_tokens else tr("Sign in to let cards use this server."), warning
        facts = [] if server.toolset in on else [tr("Off")]
        facts += [tr("Signed in")] if sign_in.has_tokens else []
        if (tools := mcp_servers.tools(self._home, server)) is None:
            return " · ".join(facts) or tr("Not started yet"), "small"
        own = [tool for tool in tools if "resources" not in tool]
        facts += [trn("{count} tool", "{count} tools", len(own))] if own or not tools else []
        return " · ".join([*facts, tr("Resources")] if own != tools else facts), "small"

    def _steps(self, server: Server) -> tuple[_Step, ...]:
        """What can be done about its sign-in now."""
        if attempt := self._attempts.get(server.name):
            cancel = _Step(tr("Cancel"), ServerList._cancel)
            return (_Step(tr("Copy link"), ServerList._copy_link), cancel) if attempt.address else (cancel,)
        sign_in = mcp_servers.sign_in(self._home, server)
        can_try = not mcp_servers.missing_setting(self._home, server)
        has_failed = sign_in.has_tokens and self._trials.get(server.fingerprint)
        steps = [_Step(tr("Sign in"), ServerList._sign_in, "")] if can_try and (sign_in.needed or has_failed) else []
        return (*steps, _Step(tr("Sign out"), ServerList._sign_out)) if sign_in.has_tokens else tuple(steps)

    def _line(self, line: _Line) -> QLayout:
        server = line.server
        box = common.check_box("", line.is_on, tr("Use {name}", name=server.name))
        box.clicked.connect(lambda on: self._change(lambda actions: toolsets.switch(actions, server.toolset, on)))
        is_renamed = line.written_name.replace(" ", "-") != server.name
        details = " · ".join(filter(None, [line.written_name if is_renamed else "", server.shown_target]))
        title = common.row(common.label(server.name, "strong"), common.Line(details, "muted"), grow=1)
        choices = {tr("Test"): self._test} if line.can_start else {}
        choices |= {tr("Edit…"): self._edit, tr("Remove"): self._remove}
        buttons = (item_button(text, server.name, partial(do, server)) for text, do in choices.items())
        steps = (
            common.button(step.text, partial(step.do, self, server), step.role, f"{step.text} {server.name}")
            for step in line.steps
        )
        about = common.stack(title, common.paragraph(line.state, line.role), gap=2)
        return common.row(box, about, *steps, *buttons, grow=1)

    def _note(self, server: Server, failure: str | None) -> None:
        self._trials[server.fingerprint] = failure
        self.changed.emit()

    def _test(self, server: Server) -> None:
        def check(_: Actions) -> None:
            from agent.tools.integrations import mcp_client, mcp_oauth

            with suppress(mcp_oauth.SignInNeeded):  # That is noted, and the line then offers it.
                mcp_client.check(self._home, server)

        note = partial(self._note, server)
        note(None)
        self._controller.run(check, None, note, lambda: note(self._trials[server.fingerprint] or ""), background=True)

    def _sign_in(self, server: Server) -> None:
        def signed_in(afterwards: Server | None) -> None:
            if afterwards:
                self._controller.toast(tr("Signed in to {name}.", name=server.name))
                self._test(afterwards)

        def finished() -> None:
            del self._attempts[server.name]
            self.changed.emit()

        if server.name not in self._attempts:
            attempt = self._attempts[server.name] = SignInAttempt(self._home, server)
            attempt.changed.connect(self.changed)
            self._note(server, "")
            self._controller.run(lambda _: attempt.run(), signed_in, partial(self._note, server), finished, True)

    def _cancel(self, server: Server) -> None:
        if attempt := self._attempts.get(server.name):
            attempt.cancel()

    def _copy_link(self, server: Server) -> None:
        if attempt := self._attempts.get(server.name):
            attempt.copy_address()
            self._controller.toast(tr("Copied. Paste it into a browser on this computer."))

    def _sign_out(self, server: Server) -> None:
        def sign_out(_: Actions) -> bool:
            from agent.tools.integrations import mcp_oauth

            return asyncio.run(mcp_oauth.sign_out(self._home, server))

        def signed_out(is_revoked: bool) -> None:
            unconfirmed = tr(
                "Signed out here, but {name} did not confirm it. Disconnect the app in its own settings.",
                name=server.name,
            )
            self._controller.toast(tr("Signed out of {name}.", name=server.name) if is_revoked else unconfirmed)

        self._controller.run(sign_out, signed_out, finished=partial(self._note, server, ""), background=True)

    def _edit(self, server: Server | None) -> None:
        dialog = ServerDialog(self._controller, server, self.window())
        if server:
            dialog.accepted.connect(partial(self._cancel, server))
        dialog.accepted.connect(lambda: self._test(dialog.saved) if dialog.saved else None)
        dialog.open()

    def _paste(self) -> None:
        def added(server: Server) -> None:
            self.changed.emit()
            if server.enabled and not mcp_servers.missing_setting(self._home, server):
                self._test(server)

        dialog = PasteDialog(self._controller, self.window())
        dialog.added.connect(added)
        dialog.open()

    def _remove(self, server: Server) -> None:
        def remove(actions: Actions) -> tuple[bytes, bytes]:
            before = config_file.snapshot(self._home)
            toolsets.remove_server(actions, server.name)
            return before, config_file.snapshot(self._home)

        def restore(before: bytes, after: bytes, actions: Actions) -> None:
            """Where it can, with what the app does not read of a pasted entry."""
            if not config_file.revert(self._home, before, after):
                toolsets.put_server(actions, server.name, server.settings, is_new=False)

        def removed(versions: tuple[bytes, bytes]) -> None:
            self._controller.toast(said, Choice(tr("Undo"), partial(self._change, partial(restore, *versions))))

        self._cancel(server)
        said = tr("Removed {name}.", name=server.name)
        if mcp_servers.sign_in(self._home, server).has_tokens:
            said = tr("Removed {name} and its sign-in.", name=server.name)
        self._controller.run(remove, removed, finished=self.changed.emit)
