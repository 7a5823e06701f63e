from PySide6.QtWidgets import QLabel

from board import cards
from board.cards.run_settings import RunSettings
from board.statuses import Status
from skills.proposals import trials
from tests.support.decoys import user_home
from tests.support.trials import lesson, obedient, source_card


def shown(panel):
    return [label.text() for label in panel.trial.findChildren(QLabel) if label.isVisible()]


def test_a_trial_is_run_from_the_panel_shown_there_and_on_the_face_and_stopped(
    ui, engine, model, act, store, folder, tmp_path, monkeypatch
):
    user_home(tmp_path, monkeypatch)
    model.script = obedient
    source = source_card(act, folder)
    ui.wait_for(source, Status.REVIEW)
    proposal = lesson(act, source, "rm old.lock && touch built")
    ui.wait_for(proposal, Status.REVIEW)
    ui.window.open_card(proposal.id)
    panel = ui.window.proposal
    ui.press("Run a trial", panel)
    assert "Trial under way" in ui.tile(proposal)
    ui.wait(lambda: "Trial: 3 steps, was 6" in ui.tile(proposal) and "This change" in shown(panel), 60)
    words = shown(panel)
    assert words[words.index("Version 1") :][:3] == ["Version 1", "passed", "6"]
    assert words[words.index("This change") :][:3] == ["This change", "passed", "3"]

    act.pause()
    panel.trying.network.setChecked(True)
    ui.press("Run the trial again", panel)
    ui.wait(lambda: "The trial waits. Everything is paused." in shown(panel))
    ui.press("Stop the trial", panel)
    trial = trials.find(store, proposal.id)
    assert trial.network and not trial.is_open


def test_a_card_that_ran_on_a_remote_host_says_why_it_has_no_trial(ui, act, store, folder):
    source = source_card(act, folder)
    cards.set_settings(store, source.id, RunSettings(backend="ssh"))
    proposal = lesson(act, source, "true")
    ui.wait_for(proposal, Status.REVIEW)
    ui.window.open_card(proposal.id)
    ui.wait(lambda: "remote host" in " ".join(shown(ui.window.proposal)))
    assert not ui.window.proposal.trying.isVisible()
