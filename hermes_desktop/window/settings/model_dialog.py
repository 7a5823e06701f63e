"""Choosing the model: on a first run, and whenever the person asks."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QButtonGroup, QProgressBar, QWidget

from agent.config import config_file, keys
from agent.config.services import CHATGPT
from agent.providers import discovery
from agent.providers.builtin import catalog, install
from agent.run import model_check
from board.errors import Problem
from board.home import Home
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.settings.model_options import BuiltInOption, ChatGptOption, GgufOption, Option, ServerOption
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr, trn


class ModelDialog(dialogs.Dialog):
    def __init__(self, home: Home, parent: QWidget) -> None:
        super().__init__(parent, tr("Model"))
        self._home = home
        self._task: asyncio.Future[None] | None = None
        self._group = QButtonGroup(self)
        self._list = common.stack(None, margins=(0, 0, 8, 0))
        self.options: list[Option] = []
        self.built_in, self.server, self.gguf = BuiltInOption(home), ServerOption(), GgufOption(home)
        self.chatgpt = ChatGptOption(home)
        self.chatgpt.sign_in_requested.connect(lambda new_account: self._start(partial(self._sign_in, new_account)))
        self.chatgpt.sign_out_requested.connect(lambda: self._start(self._sign_out))
        self.message, self.notice = common.Message(), common.Message()
        self.bar = common.named(QProgressBar(textVisible=False), tr("Download"))
        self.tester = common.button(tr("Test model"), lambda: self._start(self._test))
        self.user = common.button("", lambda: self._start(self._use), "primary")
        self.closer = common.button(tr("Not now"), self._cancel)
        self.user.setDefault(True)

        self._scroller = common.Scroller(self._list)
        about = common.paragraph(tr("It does the work on your cards. You can change it at any time."), "muted")
        buttons = common.row(self.closer, None, self.tester, self.user)
        foot = common.stack(self.notice, self.message, self.bar, 2, buttons, margins=(0, 0, 8, 0))
        self.heading.setText(tr("Choose a model"))
        self.lay_out(self.heading, about, 6, self._scroller, foot, gap=6, scrolls=True)
        self.resize(540, 560)
        self.bar.hide()
        for at, option in enumerate((self.built_in, self.chatgpt, self.server, self.gguf)):
            self._add(option, at)
        self.finished.connect(self._stop)
        self._is_first = not self._show_current()
        self._start(self._discover)

    @property
    def chosen(self) -> Option:
        return next((option for option in self.options if option.radio.isChecked()), self.built_in)

    @property
    def is_busy(self) -> bool:
        return self._task is not None

    def text(self, piece: str) -> None:
        """With `status`, this makes the dialog the `Progress` of a test."""

    def status(self, line: str) -> None:
        self._say(f"{sentence(line)}…")

    def _add(self, option: Option, at: int) -> None:
        self.options.insert(at, option)
        self._group.addButton(option.radio)
        self._list.insertWidget(at, option)
        option.changed.connect(self._show_buttons)
        if isinstance(option, ServerOption | ChatGptOption):
            option.list_requested.connect(lambda: self._start(self._list_models))

    def _show_current(self) -> bool:
        self.built_in.radio.setChecked(True)
        try:
            model = config_file.load(self._home).model()
        except Problem as problem:
            self._say("" if isinstance(problem, config_file.NoModel) else message_of(problem), "bad")
            return False
        if model.api_mode == CHATGPT.api_mode:
            self.chatgpt.names.setCurrentText(model.name)
            self.chatgpt.radio.setChecked(True)
        elif not model.built_in:
            self.server.show_current(model)
            self.server.radio.setChecked(True)
        elif any(model.name == known.name for known in catalog.MODELS):
            self.built_in.select(model.name)
        else:
            self.gguf.path.setText(model.name)
            self.gguf.radio.setChecked(True)
        return True

    def _show_buttons(self) -> None:
        if needed := self.chosen.download():
            self.user.setText(tr("Download {size} and use it", size=card_wording.size(needed.size)))
        else:
            self.user.setText(tr("Use this model"))
        self.user.setEnabled(not self.is_busy)
        self.tester.setEnabled(not self.is_busy and needed is None)
        self._scroller.setEnabled(not self.is_busy)
        self.closer.setText(tr("Stop") if self.is_busy else tr("Not now"))

    def _say(self, text: str, role: str = "muted") -> None:
        self.message.say(text, role)

    def _start(self, job: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await job()
            except Problem as problem:
                self._say(message_of(problem), "bad")
            except Exception as error:  # noqa: BLE001  It goes to the error handler.
                sys.excepthook(type(error), error, error.__traceback__)
            self._idle()

        self._task = asyncio.ensure_future(run())
        self._show_buttons()

    def _idle(self) -> None:
        self._task = None
        self.bar.hide()
        self.chatgpt.show_account()
        self._show_buttons()

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _cancel(self) -> None:
        if not self.is_busy:
            self.reject()
            return
        self._stop()
        self._say(tr("Stopped. The download will resume next time.") if self.bar.isVisible() else "")
        self._idle()

    async def _discover(self) -> None:
        with suppress(Problem):
            offers = [offer for offer in await discovery.offers(self._home) if offer.service != CHATGPT]
            for at, offer in enumerate(offers):
                self._add(ServerOption(offer), at)
        if self._is_first:
            self.options[0].radio.setChecked(True)
        self.setFocus()

    async def _list_models(self) -> None:
        option = self.chosen
        assert isinstance(option, ServerOption | ChatGptOption)
        url, key = CHATGPT.base_url, ""
        if isinstance(option, ServerOption):
            url, key = option.address(), option.key.text().strip()
        self._say(tr("Asking the server…"))
        option.show_names(names := await discovery.available(self._home, url, key=key))
        self._say(trn("It has {count} model.", "It has {count} models.", len(names)))

    async def _sign_in(self, new_account: bool) -> None:
        from agent.providers.chatgpt import sign_in  # It brings the OAuth libraries.

        await sign_in.sign_in(self._home, self._open_sign_in, new_account)
        self.chatgpt.show_account()
        await self._list_models()

    def _open_sign_in(self, address: str) -> None:
        if QDesktopServices.openUrl(QUrl(address)):
            self._say(tr("Finish signing in in your browser…"))
        else:
            QGuiApplication.clipboard().setText(address)
            self._say(tr("No browser could be opened. The sign-in address is copied; paste it into one."), "warning")

    async def _sign_out(self) -> None:
        from agent.providers.chatgpt import sign_in

        self._say(tr("Signing out…"))
        if await asyncio.to_thread(sign_in.sign_out, self._home):
            self._say(tr("Signed out of ChatGPT."))
        else:
            warning = tr("Signed out here, but OpenAI did not confirm it. Disconnect the app in ChatGPT's settings.")
            self._say(warning, "warning")

    async def _test(self) -> None:
        pick = self.chosen.pick()
        self._say(tr("Asking the model for a tool call…"))
        model = config_file.load(self._home).model_on(pick.provider, pick.model.base_url, pick.model.name)
        self._say(sentence(await model_check.check(self._home, model, self, pick.key)), "good")

    async def _use(self) -> None:
        if needed := self.chosen.download():
            got = await install.install(self._home, needed, self._show_step)
            self.built_in.select(got.name)
            if got != needed:  # The person should read why before they go on.
                self._say(tr("{model} is ready.", model=got.title), "good")
                return
        pick = self.chosen.pick()
        if pick.key:
            await asyncio.to_thread(keys.save, self._home, pick.model.base_url, pick.key)
        config_file.choose_model(self._home, pick.provider, pick.model.name, pick.model.base_url)
        self._task = None
        self.accept()

    def _show_step(self, step: install.Step) -> None:
        if step.notice:
            self.notice.say(sentence(step.notice), "warning")
        if step.total:
            done, total = card_wording.size(step.done), card_wording.size(step.total)
            self._say(tr("{step}: {done} of {total}", step=sentence(step.label), done=done, total=total))
        else:
            self.status(step.label)
        self.bar.setRange(0, 1000 if step.total else 0)
        self.bar.setValue(1000 * step.done // step.total if step.total else 0)
        self.bar.show()
