"""What the rest of the app makes of an import."""

from contextlib import closing
from datetime import time
from pathlib import Path

import pytest

from agent.actions import skills as skill_actions
from board.db import events
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.statuses import Status
from hermes_desktop import notices
from hermes_desktop.transfer import pending_files
from hermes_desktop.transfer.records import Entry, Records
from skills.library import skill_index
from tests.support.hermes_home import put, skill
from tests.support.transfers import bring, exported, haul


def test_imported_events_are_history_and_no_news(store, act, model, work, tmp_path):
    assert work(act.add("Finished", ready=True)).status is Status.REVIEW
    exported(store, file := tmp_path / "all.json")
    with closing(Store(Home(tmp_path / "other"))) as other:
        bring(other, file)
        assert not notices.Reader(other, "test").take(time(12)) and notices.Reader(store, "test").take(time(12))
        assert not events.of_types(other, 0, events.Moved, events.MessageAdded)
        assert events.has_import(news := events.after(other, 0)) and not any(each.card for each in news)
        assert list(map(vars, events.after(other, 0, 1))) == list(map(vars, events.after(store, 0, 1)))


def test_any_command_finishes_one_that_was_cut_off(cli, store, monkeypatch):
    monkeypatch.setattr(pending_files, "finish", lambda store: None)
    bring(store, haul())
    assert {each["text"] for each in cli.json("memory", "list")} == {"Likes tea", "Port 81"}


def test_any_command_sweeps_up_after_one_that_never_committed(cli, home):
    (home.folder("importing") / pending_files.KEYS).write_text('{"A_KEY": "secret"}')
    assert cli.json("list") == [] and not pending_files.folder(home).exists() and not home.secrets.exists()


def test_show_prints_a_result_once(cli, store, act, model, work):
    bring(store, Records("a test", [Entry("a", "Imported", status=Status.DONE, result="Forty-two")]))
    work(act.add("Own", ready=True))
    assert "Result: Forty-two" in cli("show", 1).stdout and cli("show", 2).stdout.count("Done.") == 1


@pytest.mark.parametrize("place", ["code/tidy-folder", "tidy-folder"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_skill_is_known_by_its_name_and_only_an_untouched_starter_gives_way(store, folder, place, is_edited):
    put(folder, "config.yaml", "{}")
    put(folder, f"skills/{place}/SKILL.md", skill("tidy-folder", "My own way."))
    skill_actions.refresh(store)
    if is_edited:
        with Path(skill_index.root(store.home), "tidy-folder", "SKILL.md").open("a") as file:
            file.write("Edited.\n")
    done = bring(store, folder)
    skill_actions.refresh(store)
    [found] = [each for each in skill_index.every(store) if "tidy" in each.name]
    assert (b"My own way." in skill_index.files(store, found)["SKILL.md"]) is not is_edited and not found.problem
    assert (found.version, "tidy-folder" in str(done.left_out)) == (2, is_edited)
    assert not bring(store, folder).new.total()


def test_an_export_whose_history_was_edited_is_refused_and_not_later_called_damage(store, tmp_path):
    bring(store, haul())
    exported(store, file := tmp_path / "all.json")
    file.write_bytes(file.read_bytes().replace(b"Friday", b"Monday"))
    with closing(Store(Home(tmp_path / "other"))) as other, pytest.raises(BadInput, match="blobs"):
        bring(other, file)


def test_exporting_to_a_folder_that_is_not_there_is_bad_input(cli, tmp_path):
    assert (done := cli("export", tmp_path / "absent" / "all.json")).returncode == 2 and "folder" in done.stderr
