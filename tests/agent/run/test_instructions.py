from board.db import events
from tests.support.decoys import put
from tests.support.repository import Repository
from tests.support.scripted import call


def notes(store, card):
    return " ".join(event.data["text"] for event in events.after(store, 0, card.id) if event.kind == "note")


def test_they_come_from_the_top_down_and_a_deeper_one_when_it_is_reached(act, model, work, store, folder):
    tracked = {"AGENTS.md": "TOP", "pkg/api/AGENTS.md": "DEEP", "pkg/api/x": "x", "other/AGENTS.md": "BESIDE"}
    Repository(folder).commit("Rules", **tracked, **{".gitignore": "HERMES.md\n"})
    put(folder / "pkg/HERMES.md", "IGNORED")
    (folder / "CLAUDE.md").symlink_to("AGENTS.md")
    model.script = [call("read_file", path="api/x"), call("read_file", path="api/x", limit=1), "Done."]
    card = work(act.add("Work", ready=True, folder=str(folder / "pkg")))
    first, last = (str(model.requests[at]["messages"]) for at in (0, -1))
    assert first.index("../AGENTS.md says:\\nTOP") < first.index("IGNORED") and "DEEP" not in first
    assert [last.count(word) for word in ("\\nTOP", "DEEP", "BESIDE")] == [1, 1, 0]
    assert "in AGENTS.md, pkg/HERMES.md" in notes(store, card) and "in pkg/api/AGENTS.md" in notes(store, card)


def test_a_link_out_of_the_project_or_to_a_secret_is_not_followed(act, model, work, store, folder, tmp_path):
    (folder / "AGENTS.md").symlink_to(put(tmp_path / "diary.md", "PRIVATE"))
    (folder / "CLAUDE.md").symlink_to(put(folder / ".env", "PRIVATE"))
    card = work(act.add("Work", ready=True, folder=str(folder)))
    assert "PRIVATE" not in str(model.requests) and "Was not given AGENTS.md, a link" in notes(store, card)


def test_a_link_that_a_command_makes_does_not_reach_what_the_copy_lacks(act, model, work, folder):
    Repository(folder)
    put(folder / "build/notes.txt", "PRIVATE")
    model.script = [call("terminal", command=f"mkdir d; ln -s {folder}/build/notes.txt d/AGENTS.md"), "Done."]
    card = work(act.add("Work", ready=True, folder=str(folder)))
    assert card.result == "Done." and "PRIVATE" not in str(model.requests)


def test_a_path_in_a_command_brings_the_instructions_above_it(use, model, folder):
    put(folder / "pkg/AGENTS.md", "DEEP")
    use(call("terminal", command="echo a > pkg/x"))
    assert "DEEP" in str(model.requests[-1])
