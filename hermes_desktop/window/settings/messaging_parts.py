"""Who is paired, how each bot stands, and the destinations."""

import time
from functools import partial

from PySide6.QtWidgets import QLayout, QLineEdit

from agent.actions import destinations
from agent.config.config_file import Config
from agent.config.options.messaging import PLATFORMS
from board.db import key_values
from board.errors import Problem
from board.messaging import outbox, pairing
from hermes_desktop.gateways import status
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.parts import ErrorLine, Part
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import sentence, tr, trn


class BotState(Part):
    def __init__(self, controller: BoardController, platform: str) -> None:
        super().__init__()
        self._controller, self._platform = controller, platform
        self.label = common.label(wrap=True)
        self.setLayout(common.stack(self.label))

    def show_config(self, configured: Config) -> None:
        said, is_up = status.of(self._controller.store, self._platform, configured)
        role = "good" if is_up else "warning" if configured[f"{self._platform}.enabled"] else "muted"
        common.styled(self.label, role=role).setText(said)


class PairedPeople(Part):
    def __init__(self, controller: BoardController) -> None:
        about = tr("Whoever is paired can chat, add cards and approve, as you can. Set up a bot below first.")
        super().__init__(about, tr("Pair a phone"))
        self._controller, self._lapses = controller, 0.0
        self._shown: object = None
        self.code, self._list = TextView(role="heading"), common.stack(gap=4)
        hint = tr("Send this to the bot in a direct message, within {count} minutes.", count=pairing.CODE_MINUTES)
        self._offer = common.frame("notice", common.stack(self.code, common.label(hint, wrap=True), margins=(12,) * 4))
        head = common.row(common.label(about, "small", wrap=True), common.button(tr("Pair a phone"), self._pair))
        head.setStretch(0, 1)
        self.setLayout(common.stack(head, self._offer, self._list))

    def show_config(self, configured: Config) -> None:
        store = self._controller.store
        self._offer.setVisible(time.time() < self._lapses and key_values.get(store, "pairing") is not None)
        waiting = outbox.waiting(store)
        found = [
            (each.address, each.name, each.platform, waiting.get(each.address, 0)) for each in pairing.every(store)
        ]
        if found != self._shown:
            self._shown = found
            common.clear(self._list)
            for address, name, platform, count in found:
                unpair = common.button(tr("Unpair"), partial(self._unpair, address), "quiet")
                unpair.setAccessibleName(f"{tr('Unpair')} {name}")
                line = common.row(common.Line(f"{name} · {PLATFORMS[platform].title}"), _behind(count), unpair)
                line.setStretch(0, 1)
                self._list.addLayout(line)

    def _pair(self) -> None:
        if self._controller.act(lambda actions: self.code.set_text(pairing.new_code(actions.store, actions.actor))):
            self._lapses = time.time() + pairing.CODE_MINUTES * 60
        self.changed.emit()

    def _unpair(self, address: str) -> None:
        self._controller.act(lambda actions: pairing.remove(actions.store, actions.actor, address))
        self.changed.emit()


class Destinations(Part):
    def __init__(self, controller: BoardController) -> None:
        about = tr(
            "For schedules and send_message: e-mail, ntfy or a webhook, as an Apprise address. It is kept as a key."
        )
        super().__init__(about)
        self._controller = controller
        self._shown: object = None
        self.name, self.url = (
            QLineEdit(placeholderText=tr("One word")),
            QLineEdit(placeholderText="ntfys://ntfy.sh/topic"),
        )
        self.url.returnPressed.connect(self._add)
        self.error, self._list = ErrorLine(), common.stack(gap=4)
        adder = common.button(tr("Add"), self._add)
        form = common.row(common.titled(tr("Name"), self.name), common.titled(tr("Address"), self.url, adder))
        form.setStretch(1, 1)
        self.setLayout(common.stack(form, common.label(about, "small", wrap=True), self.error, self._list))

    def show_config(self, configured: Config) -> None:
        waiting = outbox.waiting(self._controller.store)
        found = {name: waiting.get(name, 0) for name in destinations.stored(self._controller.store.home)}
        if found != self._shown:
            self._shown = found
            common.clear(self._list)
            for name, count in found.items():
                self._list.addLayout(self._line(name, count))

    def _line(self, name: str, count: int) -> QLayout:
        controller = self._controller
        test = partial(controller.aside, partial(destinations.test, controller.store, name), self._tell)
        remove = partial(controller.aside, partial(destinations.remove, controller.store.home, name), self._tell)
        line = common.row(common.Line(name), _behind(count))
        line.setStretch(0, 1)
        for text, action in ((tr("Test"), test), (tr("Remove"), remove)):
            line.addWidget(button := common.button(text, action, "quiet"))
            button.setAccessibleName(f"{text} {name}")
        return line

    def _tell(self, said: str | None) -> None:
        if said:
            self._controller.told.emit(sentence(said), None)
        self.changed.emit()

    def _add(self) -> None:
        name, url = self.name.text().strip(), self.url.text()

        def refusal() -> str:
            try:
                destinations.add(self._controller.store.home, name, url)
            except Problem as problem:
                return str(problem)
            return ""

        def done(cause: str | None) -> None:
            self.error.say(sentence(cause or ""))
            if cause == "":
                self.name.clear()
                self.url.setText("")
                self.changed.emit()

        self._controller.aside(refusal, done)


def _behind(count: int) -> common.Part:
    return common.label(trn("{count} message waits", "{count} messages wait", count), "warning") if count else 0
