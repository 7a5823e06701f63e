from PySide6.QtWidgets import QLabel, QPushButton

from agent.config import config_file
from board.cards.messages import Usage
from board.runs import spending
from board.statuses import Status
from hermes_desktop.window.learning.replay_dialog import ReplayDialog
from hermes_desktop.window.widgets.text_view import TextView
from skills.proposals import trials
from tests.support.decoys import user_home
from tests.support.lessons import put_skill, remember
from tests.support.trials import HELPFUL, lesson, obedient, other_cards


def shown(panel):
    return [label.text() for label in panel.findChildren(QLabel) if label.isVisible()]


def test_a_trial_is_run_from_the_panel_shown_there_and_on_the_face_opened_and_stopped(
    ui, engine, model, act, store, home, tmp_path, monkeypatch
):
    user_home(tmp_path, monkeypatch)
    config_file.change(home, {"learning.trials": False})
    model.script = obedient
    [past] = other_cards(act, tmp_path, 1)
    ui.wait_for(past, Status.REVIEW)
    proposal = lesson(act, act.add("Source"), HELPFUL)
    ui.wait_for(proposal, Status.REVIEW)
    ui.window.open_card(proposal.id)
    panel = ui.window.proposal
    ui.press("Run a trial", panel)
    verdict = "Unclear, with too few cards: 1 of 1 other card passes, as before, with 50% fewer steps"
    ui.wait(lambda: verdict in shown(panel) and "Unclear, with too few" in ui.tile(proposal), 60)
    words = shown(panel)
    assert words[words.index(f"#{past.id} Deploy to site 0") :][1:4] == [
        "✓ passed, 6 steps",
        "✓ passed, 3 steps",
        "better",
    ]
    [cell] = [
        button
        for button in panel.findChildren(QPushButton)
        if button.isVisible() and "With the change" in button.accessibleName()
    ]
    cell.click()
    dialog = ui.window.findChild(ReplayDialog)
    texts = [view.text for view in dialog.tabs.currentWidget().findChildren(TextView)]
    assert f"Ran {HELPFUL}" in texts and "built: made\nold.lock: deleted" in texts
    dialog.accept()

    act.pause()
    panel.trying.network.setChecked(True)
    ui.press("Run the trial again", panel)
    ui.wait(lambda: "The trial waits. Everything is paused." in shown(panel))
    ui.press("Stop the trial", panel)
    trial = trials.find(store, proposal.id)
    assert trial.network and not trial.is_open


def test_on_a_paid_model_the_panel_offers_a_daily_budget(ui, model, act, store, home):
    source = act.add("Deploy")
    put_skill(home)
    with store.write():
        spending.charge(store, source.id, config_file.load(home).model(), Usage(900, 0, 100, 1, 0.4))
    proposal = lesson(act, source, "true")
    ui.wait_for(proposal, Status.REVIEW)
    ui.window.open_card(proposal.id)
    ui.wait(lambda: "would cost about $2.40" in " ".join(shown(ui.window.proposal)))
    ui.press("Allow $4.00 a day", ui.window.proposal)
    assert config_file.load(home).learning_daily_budget == 4 and not ui.window.proposal.trial.verdict.isVisible()


def test_a_memory_says_on_its_face_which_boards_it_is_for(ui, act):
    faces = {"board": "Only for Home", "memory": "For all boards", "user": "About you, for all boards"}
    for (target, words), fact in zip(
        faces.items(), ("Deploys are on Mondays.", "Tea is at four.", "They like lists."), strict=True
    ):
        ui.wait_for(card := remember(act, fact, target=target), Status.REVIEW)
        assert words in ui.tile(card)
