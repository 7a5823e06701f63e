"""The kinds of model that can be chosen, each a box in the model dialog."""

from dataclasses import dataclass, field

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QMouseEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QRadioButton

from agent.config import option_index, services
from agent.config.services import CHATGPT, SERVICES, Service
from agent.providers.builtin import catalog, download
from agent.providers.chatgpt import stored_account
from agent.providers.discovery import Offer
from board.cards.run_settings import BUILT_IN, ModelChoice
from board.errors import BadInput, Problem
from board.home import Home
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr


@dataclass(frozen=True)
class Pick:
    provider: str
    model: ModelChoice
    key: str = field(default="", repr=False)  # One that was just typed.


class Option(QFrame):
    changed = Signal()

    def __init__(self, title: str, note: str, *fields: common.Part) -> None:
        super().__init__()
        self.radio = QRadioButton(common.literal(title))
        self.note = common.paragraph(note, "small")
        self._fields = common.frame("", common.stack(*fields, gap=6, margins=(0, 4, 0, 0)))
        below = common.stack(self.note, self._fields, gap=4, margins=(24, 0, 0, 0))
        self.setLayout(common.stack(self.radio, below, gap=3, margins=(12, 10, 12, 11)))
        self.radio.toggled.connect(self._toggled)
        self._fields.hide()
        common.styled(self, role="option")

    def pick(self) -> Pick:
        raise NotImplementedError

    def download(self) -> catalog.BuiltInModel | None:
        """What has to be downloaded first."""
        return None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.radio.setChecked(True)

    def _toggled(self, chosen: bool) -> None:
        common.styled(self, chosen=chosen)
        self._fields.setVisible(chosen)
        self.changed.emit()


class ServerOption(Option):
    """A server that was found, or with no `offer`, any service or address."""

    list_requested = Signal()

    def __init__(self, offer: Offer | None = None) -> None:
        known = [service for service in SERVICES.values() if service != CHATGPT]
        offered = [offer.service] if offer else [Service("custom", tr("Any OpenAI-compatible server"), ""), *known]
        self.service = common.offer(QComboBox(), ((service, service.title) for service in offered))
        self.url = QLineEdit(self.service.currentData().base_url, placeholderText="http://127.0.0.1:8080/v1")
        self.key = QLineEdit(placeholderText=tr("API key, unless one is saved"), echoMode=QLineEdit.EchoMode.Password)
        self.names = _models_box(offer.models if offer else [])
        for name, widget in {tr("Service"): self.service, tr("Address"): self.url, tr("API key"): self.key}.items():
            widget.setAccessibleName(name)
        lister = common.button(tr("List models"), lambda: self.list_requested.emit())
        naming = common.row(self.names, lister, gap=6, grow=0)
        if offer:
            super().__init__(offer.service.title, tr("Found: {why}.", why=sentence(offer.why)), naming)
        else:
            fields = (self.service, self.url, self.key, naming)
            super().__init__(tr("A service or a server"), tr("With your own key."), *fields)
        self.service.activated.connect(self._service_picked)

    def show_current(self, model: ModelChoice) -> None:
        known = services.at(model.base_url)
        self.service.setCurrentIndex(max(0, self.service.findText(known.title)) if known else 0)
        self.url.setText(model.base_url)
        self.names.setCurrentText(model.name)

    def show_names(self, names: list[str]) -> None:
        typed = self.names.currentText()
        self.names.clear()
        self.names.addItems(names)
        self.names.setCurrentText(typed or (names[0] if len(names) == 1 else ""))

    def address(self) -> str:
        try:
            return option_index.web_address(self.url.text())
        except ValueError as error:
            raise BadInput("The server needs {expected}", expected=sentence(str(error))) from error

    def pick(self) -> Pick:
        url, name, service = self.address(), _chosen_name(self.names), self.service.currentData()
        model = ModelChoice(name, url, services.protocol(service.name, url))
        return Pick(service.name, model, self.key.text().strip())

    def _service_picked(self) -> None:
        self.url.setText(self.service.currentData().base_url)
        self.names.clear()
        self.key.clear()


class ChatGptOption(Option):
    sign_in_requested = Signal(bool)  # Whether with another account than last time.
    sign_out_requested = Signal()
    list_requested = Signal()

    def __init__(self, home: Home) -> None:
        self._home = home
        self.is_signed_in = False
        self.names = _models_box([])
        self.account = common.paragraph("", "small")
        self.sign_in = common.button(tr("Continue with ChatGPT"), lambda: self.sign_in_requested.emit(False))
        self.other = common.button(tr("Use another account"), lambda: self.sign_in_requested.emit(True), "quiet")
        self.sign_out = common.button(tr("Sign out"), lambda: self.sign_out_requested.emit(), "quiet")
        self.lister = common.button(tr("List models"), lambda: self.list_requested.emit())
        page = QUrl(stored_account.USAGE_PAGE)
        usage = common.button(tr("Manage usage"), lambda: QDesktopServices.openUrl(page), "quiet")
        naming = common.row(self.names, self.lister, gap=6, grow=0)
        status = common.row(self.account, usage, self.sign_out, grow=0)
        self._signed_in = common.frame("", common.stack(naming, status, gap=6))
        self._signed_out = common.frame("", common.row(self.sign_in, self.other, None, gap=6))
        about = tr("No key is needed. Cards count towards your plan's usage limits.")
        super().__init__(tr("Your ChatGPT plan"), about, self._signed_in, self._signed_out)
        self.show_account()

    def show_account(self) -> None:
        try:
            account, self.is_signed_in = stored_account.load(self._home), stored_account.is_signed_in(self._home)
        except Problem:  # Signing in says why.
            account, self.is_signed_in = stored_account.Account(), False
        self.account.setText(tr("Signed in as {email}", email=account.email) if account.email else tr("Signed in"))
        self.other.setVisible(bool(account.client_id))
        self._signed_in.setVisible(self.is_signed_in)
        self._signed_out.setVisible(not self.is_signed_in)

    def show_names(self, names: list[str]) -> None:
        typed = self.names.currentText()
        self.names.clear()
        self.names.addItems(names)
        if typed:
            self.names.setCurrentText(typed)

    def pick(self) -> Pick:
        if not self.is_signed_in:
            raise BadInput("No account is signed in", "press Continue with ChatGPT")
        return Pick(CHATGPT.name, ModelChoice(_chosen_name(self.names), CHATGPT.base_url, CHATGPT.api_mode))


class BuiltInOption(Option):
    def __init__(self, home: Home) -> None:
        self._home = home
        self.models, best = common.named(QComboBox(), tr("Built-in model")), catalog.recommended()
        suited = tr("{model} (suits this machine)", model=best.title)
        common.offer(self.models, ((model.name, suited if model == best else model.title) for model in catalog.MODELS))
        self.about, note = common.paragraph("", "small"), tr("Runs on this machine, with no account or key.")
        super().__init__(tr("The built-in model"), note, self.models, self.about)
        self.models.currentIndexChanged.connect(self._describe)
        self.select(best.name)

    def select(self, name: str) -> None:
        self.models.setCurrentIndex(self.models.findData(name))
        self._describe()

    def pick(self) -> Pick:
        return Pick(BUILT_IN, ModelChoice(self.models.currentData(), api_mode=BUILT_IN))

    def download(self) -> catalog.BuiltInModel | None:
        return None if catalog.installed(self._home, self._model) else self._model

    @property
    def _model(self) -> catalog.BuiltInModel:
        return catalog.resolve(self._home, self.models.currentData())

    def _describe(self) -> None:
        host = download.hub().partition("//")[2]
        fetch = tr("Downloads {size} from {host}, once.", size=card_wording.size(self._model.size), host=host)
        self.about.setText(" ".join([sentence(self._model.note), fetch if self.download() else tr("Downloaded.")]))
        self.changed.emit()


class GgufOption(Option):
    def __init__(self, home: Home) -> None:
        self._home = home
        self.path = common.field(tr("The path of a .gguf file"), tr("GGUF file"))
        chooser = common.row(self.path, common.button(tr("Choose…"), lambda: self._browse()), gap=6)
        super().__init__(tr("Your own GGUF file"), tr("Runs on this machine, like the built-in model."), chooser)

    def pick(self) -> Pick:
        if not (path := self.path.text().strip()):
            raise BadInput("No file is named", "choose a .gguf file")
        return Pick(BUILT_IN, ModelChoice(catalog.resolve(self._home, path).name, api_mode=BUILT_IN))

    def _browse(self) -> None:
        kinds = tr("Models") + " (*.gguf)"
        dialogs.file_dialog(self, tr("A model"), dialogs.FILE, self.path.setText, self.path.text(), kinds).open()


def _chosen_name(box: QComboBox) -> str:
    if not (name := box.currentText().strip()):
        raise BadInput("No model is named", "type its name, or press List models")
    return name


def _models_box(names: list[str]) -> QComboBox:
    box = QComboBox(editable=True, minimumContentsLength=10)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(tr("Model"))
    box.addItems(names)
    if editor := box.lineEdit():
        editor.setPlaceholderText(tr("The model's name"))
    return box
