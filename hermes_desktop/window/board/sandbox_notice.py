"""On a first run, why there is no sandbox here, and what to do about that."""

from PySide6.QtWidgets import QApplication, QFrame

from agent.actions.cards import Actions
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import sentence, tr


class SandboxNotice(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._is_wanted = False
        self.text = TextView(role="warning", tallest=110)
        self._command = ""
        self.copier = common.button(tr("Copy the command"), lambda: QApplication.clipboard().setText(self._command))
        self.again = common.button(tr("Check again"), self._look)
        self.agreer = common.button(tr("Run without a sandbox"), self._agree)
        risk = common.paragraph(
            tr("Without it, commands run with your full permissions. None runs until you agree."), "muted"
        )
        self.setLayout(
            common.stack(
                self.text, common.row(risk, self.copier, self.again, self.agreer, grow=0), margins=(14, 12, 14, 12)
            )
        )
        common.styled(self, role="notice")
        self.hide()

    def show_if(self, is_wanted: bool) -> None:
        """It shows only once the sandbox has been tried, in the background."""
        was_wanted, self._is_wanted = self._is_wanted, is_wanted
        if not is_wanted:
            self.hide()
        elif not was_wanted:
            self._look()

    def _look(self) -> None:
        self._controller.run(_obstacle, self._show, background=True)

    def _show(self, obstacle: tuple[str, str, str] | None) -> None:
        if obstacle:
            cause, remedy, self._command = sentence(obstacle[0]), sentence(obstacle[1]), obstacle[2]
            self.copier.setVisible(bool(self._command))
            self.text.set_text(tr("There is no sandbox, as {cause}; {remedy}.", cause=cause, remedy=remedy))
        self.setVisible(self._is_wanted and obstacle is not None)

    def _agree(self) -> None:
        self._controller.run(lambda actions: actions.access.agree_to_no_sandbox(), lambda _: self.show_if(False))


def _obstacle(actions: Actions) -> tuple[str, str, str] | None:
    from agent.backends.sandbox import platforms  # Not at the window's start.

    return (cause, platforms.remedy(), platforms.jail.remedy_command() or "") if (cause := platforms.probe()) else None
