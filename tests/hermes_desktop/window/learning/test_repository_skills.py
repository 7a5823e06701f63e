import pytest
from PySide6.QtCore import QEvent, Qt

from hermes_desktop.window.learning.repository_dialog import RepositoryDialog
from skills.library import repository_skills
from tests.support.decoys import put
from tests.support.lessons import DEPLOY


@pytest.fixture
def notice(ui, act, folder):
    for name in ("audit", "deploy", "lint"):
        put(folder / f".claude/skills/{name}/SKILL.md", DEPLOY.replace("deploy", name))
    put(folder / ".claude/skills/audit/scripts/go.sh", "echo '<b>go</b>'")
    act.add("Ship", folder=str(folder))
    ui.wait(ui.window.board.skills_notice.isVisible)
    return ui.window.board.skills_notice


def reviewing(ui, button):
    button.click()
    [dialog] = [dialog for dialog in ui.window.findChildren(RepositoryDialog) if dialog.isVisible()]
    ui.wait(lambda: dialog.skills)
    return dialog


def test_skills_are_read_and_decided_on_and_a_change_is_shown_as_a_diff(ui, notice, store, folder, qapp, qtbot):
    assert "audit, deploy, lint" in notice.text.text()
    dialog = reviewing(ui, notice.reviewer)
    qtbot.keyClick(dialog.list, Qt.Key.Key_Return)
    assert [skill.state for skill in dialog.skills] == ["new"] * 3
    dialog.files.setCurrentIndex(1)
    assert dialog.text.toPlainText() == "echo '<b>go</b>'" and "script" in dialog.notes.text
    dialog.decliner.click()
    assert [row.marks for row in dialog.list.rows] == ["declined", "to review", "to review"]
    dialog.all_allower.click()
    assert [skill.name for skill in repository_skills.offered(store, str(folder))] == ["deploy", "lint"]
    dialog.reject()
    ui.wait(notice.isHidden)

    put(folder / ".claude/skills/deploy/SKILL.md", DEPLOY.replace("30", "60"))
    qapp.sendEvent(ui.window, QEvent(QEvent.Type.WindowActivate))
    ui.wait(notice.isVisible)
    assert "+3. Wait 60" in reviewing(ui, notice.reviewer).diff.text


def test_dismissed_skills_are_not_allowed_and_wait_on_the_skills_page(ui, notice, store, folder):
    notice.dismisser.click()
    assert notice.isHidden() and repository_skills.offered(store, str(folder)) == []
    ui.window.show_page("Skills")
    assert [skill.state for skill in reviewing(ui, ui.window.pages["Skills"].reviewer).skills] == ["new"] * 3
