"""Who is paired, how each bot stands, and the destinations."""

import time
from functools import partial

from PySide6.QtWidgets import QLayout, QLineEdit

from agent.actions import destinations
from agent.config.config_file import Config
from agent.config.options.messaging import PLATFORMS
from board.db import key_values
from board.messaging import outbox, pairing
from hermes_desktop.gateways import status
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.layout import ListPart, Part, described, item_button
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import sentence, tr, trn


class BotState(Part):
    def __init__(self, controller: BoardController, platform: str) -> None:
        super().__init__()
        self._controller, self._platform = controller, platform
        self.label = common.paragraph()
        self.setLayout(common.stack(self.label))

    def show_config(self, configured: Config) -> None:
        state, is_up = status.of(self._controller.store, self._platform, configured)
        role = "good" if is_up else "warning" if configured[f"{self._platform}.enabled"] else "muted"
        common.styled(self.label, role=role).setText(state)


class PairedPeople(ListPart):
    def __init__(self, controller: BoardController) -> None:
        about = tr("Whoever is paired can chat, add cards and approve, as you can. Set up a bot below first.")
        super().__init__(controller, about, tr("Pair a phone"))
        self.code, self._lapses = TextView(role="heading"), 0.0
        hint = tr("Send this to the bot in a direct message, within {count} minutes.", count=pairing.CODE_MINUTES)
        self._offer = common.frame("notice", common.stack(self.code, common.paragraph(hint), margins=(12,) * 4))
        head = described(about, common.button(tr("Pair a phone"), self._pair))
        self.setLayout(common.stack(head, self._offer, self._list))

    def show_config(self, configured: Config) -> None:
        store = self._controller.store
        self._offer.setVisible(time.time() < self._lapses and key_values.get(store, "pairing") is not None)
        waiting = outbox.waiting(store)
        people = [(person.address, person.name, person.platform) for person in pairing.every(store)]
        self._show_list([(*person, waiting.get(person[0], 0)) for person in people], self._line)

    def _line(self, address: str, name: str, platform: str, waiting: int) -> QLayout:
        unpair = partial(self._change, lambda actions: pairing.remove(actions.store, actions.actor, address))
        title = common.Line(f"{name} · {PLATFORMS[platform].title}")
        return common.row(title, _behind(waiting), item_button(tr("Unpair"), name, unpair), grow=0)

    def _pair(self) -> None:
        if self._controller.run(lambda actions: pairing.new_code(actions.store, actions.actor), self.code.set_text):
            self._lapses = time.time() + pairing.CODE_MINUTES * 60
        self.changed.emit()


class Destinations(ListPart):
    def __init__(self, controller: BoardController) -> None:
        about = tr(
            "For schedules and send_message: e-mail, ntfy or a webhook, as an Apprise address. It is kept as a key."
        )
        super().__init__(controller, about)
        self.name = QLineEdit(placeholderText=tr("One word"))
        self.url = QLineEdit(placeholderText="ntfys://ntfy.sh/topic")
        self.url.returnPressed.connect(self._add)
        self.error, adder = common.Message(), common.button(tr("Add"), self._add)
        form = common.row(common.titled(tr("Name"), self.name), common.titled(tr("Address"), self.url, adder), grow=1)
        self.setLayout(common.stack(form, common.paragraph(about, "small"), self.error, self._list))

    def show_config(self, configured: Config) -> None:
        waiting = outbox.waiting(self._controller.store)
        self._show_list([(name, waiting.get(name, 0)) for name in destinations.stored(self._home)], self._line)

    def _line(self, name: str, waiting: int) -> QLayout:
        remove = partial(self._change, lambda _: destinations.remove(self._home, name), background=True)
        buttons = item_button(tr("Test"), name, partial(self._test, name)), item_button(tr("Remove"), name, remove)
        return common.row(common.Line(name), _behind(waiting), *buttons, grow=0)

    def _test(self, name: str) -> None:
        run, toast = self._controller.run, self._controller.toast
        run(lambda actions: sentence(destinations.test(actions.store, name)), toast, background=True)

    def _add(self) -> None:
        name, url = self.name.text().strip(), self.url.text()

        def added(_: object) -> None:
            self.error.say("")
            self.name.clear()
            self.url.setText("")
            self.changed.emit()

        self._controller.run(lambda _: destinations.add(self._home, name, url), added, self.error.say, background=True)


def _behind(count: int) -> common.Part:
    return common.label(trn("{count} message waits", "{count} messages wait", count), "warning") if count else 0
