"""What the open card reaches and serves: its servers, its secrets, its dependencies, and the hosts it contacted."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLayout, QWidget

from agent.workspace import dev_server
from board.cards import CardSummary, boards, copies, network, secret_files
from board.cards.secret_files import Shown
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import tr

MOST_SERVERS = 4


class Access(QWidget):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self._rows, self.hosts = common.stack(gap=0), TextView(role="small", tallest=48)
        self.setLayout(common.stack(self._rows, self.hosts, gap=2, margins=(0, 0, 8, 0)))

    def show_for(self, card: CardSummary) -> None:
        store = self._controller.store
        servers, hosts = network.servers(store, card.id), network.reached(store, card.id)
        secrets, are_granted = secret_files.of(store, card), secret_files.are_granted(store, card)
        copy = None if boards.settings(store, card.board_id).set_up or card.accepted else copies.find(store, card.id)
        set_up = copy and copy.suggested_set_up
        warning = card_wording.agent_warning(card)
        self.setVisible(bool(servers or hosts or secrets or set_up or warning))
        if (shown := (card.id, servers, hosts, secrets, are_granted, set_up, warning)) == self._shown:
            return
        self._shown = shown
        rows = [self._server(card, port, here) for port, here in list(servers.items())[:MOST_SERVERS]]
        rows += [self._set_up(card, set_up)] if set_up else []
        rows += [common.stack(common.paragraph(warning, "small"))] if warning else []
        common.fill(self._rows, [*rows, *self._secrets(card.id, secrets, are_granted)])
        self.hosts.show_text(tr("Connected to: {hosts}", hosts=", ".join(hosts)) if hosts else "")

    def _server(self, card: CardSummary, port: int, here: int) -> QLayout:
        address = card_wording.server_address(here)
        parts = [
            common.Line(tr("Port {port} is available at {address}", port=str(port), address=address), "small"),
            common.button(tr("Open in browser"), partial(QDesktopServices.openUrl, QUrl(address)), "link"),
        ]
        if card.awaits_review:
            parts.append(common.button(tr("Stop"), partial(self._stop_the_server, card.id), "link"))
        return common.row(*parts, grow=0)

    def _stop_the_server(self, card_id: int) -> None:
        self._controller.run(lambda actions: dev_server.stop(actions.store, card_id), background=True)

    def _set_up(self, card: CardSummary, command: str) -> QLayout:
        use = partial(self._controller.run, lambda actions: actions.access.use_suggested_set_up(card))
        line = common.paragraph(tr("To install missing dependencies: {command}", command=command), "small")
        return common.row(line, common.button(tr("Use as set-up command"), use, "link"), grow=0)

    def _secrets(self, card_id: int, shown: dict[str, Shown], are_granted: bool) -> list[QLayout]:
        lines = common.stack(
            *(common.paragraph(line, "small") for line in card_wording.secret_files(shown, are_granted)), gap=2
        )
        if not (shown and (are_granted or "placeholders" in shown.values())):
            return [lines]
        change = partial(self._controller.run, lambda actions: actions.access.give_secrets(card_id, not are_granted))
        return [
            common.row(
                lines,
                common.button(tr("Hide secrets") if are_granted else tr("Use real values"), change, "link"),
                grow=0,
            )
        ]
