import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPushButton

from agent.config import config_file
from board import cards
from board.statuses import Status
from hermes_desktop.window.card.lesson_row import LessonRow
from hermes_desktop.window.learning import proposal_panel, skill_detail
from hermes_desktop.window.widgets.text_view import TextView
from skills import memory
from skills.library import skill_index
from tests.support.lessons import DEPLOY, is_reflection, open_proposals, patch, propose, put_skill, remember
from tests.support.scripted import call, results, title_of


@pytest.fixture
def deploy(store):
    return put_skill(store.home)


def words(widget):
    return " ".join(view.text for view in widget.findChildren(TextView) if view.isVisible())


def page(ui, name):
    [entry] = [
        each
        for each in ui.window.sidebar.findChildren(QPushButton)
        if each.accessibleName() == name and each.isVisible()
    ]
    entry.click()
    return ui.window.pages[name]


def opened(ui, card):
    ui.wait_for(card, Status.REVIEW)
    ui.window.open_card(card.id)
    return ui.window.proposal


def test_taught_dragged_to_done_loaded_by_the_next_card_and_reverted(
    deploy, ui, mouse, engine, model, act, store, qtbot
):
    config_file.change(store.home, {"learning.reflect": True})
    before = deploy.read_bytes()

    def script(request):
        if is_reflection(request):
            return patch("Build the image.", "Stop the zeppelin, then build the image.")
        if title_of(request) == "Teach":
            return [
                call("terminal", command="echo the zeppelin runs; false"),
                call("terminal", command="true"),
                "Done.",
            ]
        return [call("skill_view", name="deploy"), "Done."]

    def next_card_sees_it():
        ui.wait_for(card := act.add("Next", ready=True), Status.REVIEW)
        act.reject(card.id)
        assert "billing service" in results(model.requests[-1])[0]
        return "zeppelin" in json.dumps(model.requests[-1])

    model.script = script
    act.add("Teach", ready=True)
    ui.wait(lambda: open_proposals(store))
    [proposal] = open_proposals(store)
    assert not next_card_sees_it() and deploy.read_bytes() == before
    ui.wait(lambda: ui.titles(Status.REVIEW) == ["deploy", "Teach"])
    ui.wait_for(proposal, Status.REVIEW)
    assert "SKILL CHANGE deploy Learned from #1" in ui.tile(proposal)

    mouse.drag(ui.at(proposal), ui.bottom_of(Status.DONE))
    ui.wait_for(proposal, Status.DONE)
    assert next_card_sees_it()

    detail = page(ui, "Skills").detail
    detail.tabs.setCurrentIndex(skill_detail.HISTORY)
    [revert] = [each for each in detail.history.rows[0].findChildren(QPushButton) if each.text() == "Revert"]
    qtbot.wait(100)  # For the layout.
    mouse.click(revert.mapToGlobal(QPoint(12, 12)))
    ui.wait(lambda: deploy.read_bytes() == before)


def test_a_step_that_supports_it_opens_in_its_card(deploy, ui, engine, model, act, store):
    model.script = [
        call("terminal", command="echo drain queue"),
        patch("Build the image.", "Drain the queue."),
        "Done.",
    ]
    ui.wait_for(act.add("Teach", ready=True), Status.REVIEW)
    panel = opened(ui, open_proposals(store)[0])
    next(
        each
        for each in panel.findChildren(QPushButton)
        if each.accessibleName().startswith("Step 1") and each.isVisible()
    ).click()
    assert ui.panel.isVisible() and not panel.isVisible() and "$ echo drain queue" in words(ui.panel)


def test_an_unsaved_edit_is_what_gets_approved(deploy, ui, act):
    panel = opened(ui, propose(act, old_string="30", new_string="<b>60</b>"))
    assert "+ 3. Wait <b>60</b> seconds." in panel.diff.lines.toPlainText()
    panel.editor.setPlainText(panel.editor.text.replace("<b>60</b>", "45"))
    ui.press("Approve", panel)
    assert "Wait 45" in deploy.read_text()
    ui.press("Undo", panel)
    assert deploy.read_text() == DEPLOY


def test_a_conflict_shows_and_is_settled_in_the_editor(deploy, ui, mouse, act, store):
    proposal = propose(act, old_string="30", new_string="60")
    ui.wait_for(proposal, Status.REVIEW)
    deploy.write_text(DEPLOY.replace("30", "45"))
    mouse.drag(ui.at(proposal), ui.bottom_of(Status.DONE))
    panel = ui.window.proposal
    ui.wait(lambda: "Conflict" in words(panel) and "Conflict" in ui.tile(proposal))
    assert "<<<<<<< now" in panel.editor.text
    panel.editor.setPlainText(panel.editor.text + "x")
    ui.press("Approve", panel)
    assert panel.tabs.currentIndex() == proposal_panel.EDIT and "markers" in ui.window.toast.text.text()
    panel.editor.setPlainText(DEPLOY.replace("30", "50"))
    ui.press("Approve", panel)
    assert "Wait 50" in deploy.read_text()


def test_what_is_typed_goes_with_ask_for_changes_and_with_reject(deploy, ui, engine, model, act, store):
    panel = opened(ui, proposal := propose(act, old_string="30", new_string="60"))
    model.script = [DEPLOY.replace("30", "120")]
    panel.composer.setPlainText("Twice that")
    ui.press("Ask for changes", panel)
    ui.wait(lambda: "Wait 120" in panel.diff.lines.text and panel.card.status is Status.REVIEW)
    panel.composer.setPlainText("It was the network")
    ui.press("Reject", panel)
    assert cards.get(store, proposal.id).reason == "It was the network" and deploy.read_text() == DEPLOY


def test_what_was_asked_for_is_kept_right_in_the_conversation(ui, engine, model, act, store):
    model.script = [call("memory", target="user", content="Prefers pnpm"), call("memory", content="Has a dog"), "Done."]
    ui.wait_for(card := act.add("Set up the project, and remember that I prefer pnpm", ready=True), Status.REVIEW)
    ui.window.open_card(card.id)
    ui.panel.tabs.setCurrentWidget(ui.panel.activity.parent())
    ui.wait(lambda: len([each for each in ui.panel.findChildren(LessonRow) if each.isVisible()]) == 2)
    ui.press("Keep")
    assert memory.entries(store.home, memory.USER) == ["Prefers pnpm"] and len(open_proposals(store)) == 1


def test_a_full_memory_opens_the_choice(ui, mouse, act, store):
    config_file.change(store.home, {"memory.memory_char_limit": 25})
    act.skills.change_memory(memory.GENERAL, None, "Deploys on Tuesdays")
    ui.wait_for(proposal := remember(act, "Lives in Lisbon"), Status.REVIEW)
    mouse.click(ui.at(proposal, "Keep"))
    room = ui.window.proposal.room
    ui.wait(room.isVisible)
    room.boxes["Deploys on Tuesdays"].click()
    ui.press("Keep", ui.window.proposal)
    assert memory.entries(store.home, memory.GENERAL) == ["Lives in Lisbon"]


def test_the_skills_page_follows_the_disk_edits_and_switches(deploy, ui, store):
    skills = page(ui, "Skills")
    put_skill(store.home, "broken", b"No frontmatter")
    ui.wait(lambda: [each.is_broken for each in skills.list.rows] == [True, False])
    skills.field.setText("billing")
    assert [each.name for each in skills.list.rows] == ["deploy"] == [skills.detail.skill.name]
    skills.detail.editor.setPlainText(edited := DEPLOY + "A\u00a0note.\n")
    skills.field.clear()
    skills.list.setCurrentRow(0)
    assert deploy.read_text() == edited and "frontmatter" in skills.detail.about.text
    skills.list.setCurrentRow(1)
    for button, usable in (("Pin", 1), ("Turn off", 0), ("Turn on", 1), ("Archive", 0), ("Restore", 1)):
        ui.press(button, skills)
        assert len(skill_index.usable(store, pinned=True)) == usable


def test_a_skill_is_written_exported_and_installed(deploy, ui, store, tmp_path):
    skills = page(ui, "Skills")
    ui.press("New skill", skills)
    skills.detail.editor.setPlainText(DEPLOY.replace("name: deploy", "name: Ship It"))
    ui.press("Save", skills)
    assert skills.detail.skill.name == "ship-it"
    skills.export(["ship-it"], str(tmp_path / "out.zip"))
    ui.wait(lambda: "Wrote 1 skill" in ui.window.toast.text.text())
    (path := store.home.root / "skills/ship-it/SKILL.md").write_text(path.read_text() + "Changed.")
    ui.press("Install…", skills)
    dialog = skills.installing
    for source, shown in (
        (tmp_path / "none", lambda: "none" in dialog.status.text()),
        (tmp_path / "out.zip", lambda: dialog.boxes),
    ):
        dialog.source.setText(str(source))
        dialog.look()
        ui.wait(shown)
    assert not dialog.boxes["ship-it"].isChecked()
    dialog.boxes["ship-it"].click()
    dialog.installer.click()
    assert "Changed." not in path.read_text()


def test_the_preview_names_every_skill_that_is_passed_over(ui, tmp_path):
    for name, source in {"deploy": DEPLOY, **{f"empty-{number}": "" for number in range(12)}}.items():
        (tmp_path / "collection" / name).mkdir(parents=True)
        (tmp_path / "collection" / name / "SKILL.md").write_text(source)
    ui.press("Install…", skills := page(ui, "Skills"))
    skills.installing.source.setText(str(tmp_path / "collection"))
    skills.installing.look()
    ui.wait(lambda: skills.installing.boxes)
    assert sum(view.text.count("was not taken") for view in skills.installing.findChildren(TextView)) == 12


def test_the_memory_page_adds_edits_turns_off_and_restores(ui, store):
    section = page(ui, "Memory").sections[memory.USER]

    def press(text):
        ui.press(text, section)
        return memory.entries(store.home, memory.USER)

    section.adder.setText("Prefers npm")
    section.adder.returnPressed.emit()
    assert press("Edit") == ["Prefers npm"]
    section.editor.setPlainText("Prefers pnpm")
    assert press("Save") == ["Prefers pnpm"] and press("Turn off") == []
    section.earlier.click()
    ui.window.pages["Memory"].field.setText("pnpm")
    assert press("Restore") == ["Prefers pnpm"]


def test_a_double_click_on_approve_does_not_land_on_undo(deploy, ui, mouse, act, qtbot):
    panel = opened(ui, propose(act, old_string="30", new_string="60"))
    qtbot.wait(100)
    at = next(each for each in panel.findChildren(QPushButton) if each.text() == "Approve" and each.isVisible())
    at = at.mapToGlobal(QPoint(20, 12))
    mouse.xdotool("mousemove", at.x(), at.y(), "click", "--repeat", 2, "--delay", 180, 1, "sleep", 0.2)
    assert "Wait 60" in deploy.read_text()


def test_a_memory_being_edited_is_saved_when_the_window_closes(ui, act, store):
    act.skills.change_memory(memory.USER, None, "Prefers npm")
    section = page(ui, "Memory").sections[memory.USER]
    ui.press("Edit", section)
    section.editor.setPlainText("Prefers pnpm")
    assert ui.window.close() and memory.entries(store.home, memory.USER) == ["Prefers pnpm"]
