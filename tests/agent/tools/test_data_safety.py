"""What must never cost a person their files or their keys."""

import pytest

from board.errors import BadInput
from board.statuses import Status
from tests.support.scripted import Say, call, results

KEY = "sk-made-up-0123456789"


@pytest.fixture
def other(tmp_path):
    (tmp_path / "other" / "old").mkdir(parents=True)
    return tmp_path / "other"


@pytest.fixture
def asking(act, model, work, folder):
    """A card that asks to remove `old`, with another call behind that one."""
    (folder / "old").mkdir()
    calls = [("terminal", {"command": "rm -r old"}), ("write_file", {"path": "new", "content": ""})]
    model.script = [Say(calls=calls), "Done."]
    card = work(act.add("Card", ready=True, folder=str(folder), in_place=True))
    assert card.wait.kind == "approval"
    return card


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", KEY)


def test_a_request_cannot_be_allowed_once_the_folder_has_changed(asking, act, model, work, folder, other):
    moved = act.edit(asking.id, folder=str(other))
    assert (moved.status, moved.wait) == (Status.BACKLOG, None)
    with pytest.raises(BadInput, match="nothing to approve"):
        act.approve(asking.id)
    assert work(act.move(asking.id, Status.READY)).status is Status.REVIEW
    assert ["folder changed" in told for told in results(model.requests[-1])] == [True, True]
    assert [path.name for each in (folder, other) for path in each.iterdir()] == ["old", "old"]


def test_what_was_allowed_in_one_folder_does_not_run_in_another(asking, act, model, work, folder, other):
    act.approve(asking.id)
    assert work(act.edit(asking.id, folder=str(other))).status is Status.REVIEW
    assert ["folder changed" in told for told in results(model.requests[-1])] == [True, True]
    assert [path.name for each in (folder, other) for path in each.iterdir()] == ["old", "old"]


def test_a_refused_folder_leaves_the_request_open(asking, act, work, folder):
    with pytest.raises(BadInput, match="does not exist"):
        act.edit(asking.id, folder=str(folder / "absent"))
    work(act.approve(asking.id))
    assert [path.name for path in folder.iterdir()] == ["new"]


def test_the_shell_does_not_stay_in_the_old_folder(act, model, work, folder, other):
    (folder / "deep").mkdir()
    ask, make = call("clarify", question="Here?"), call("terminal", command="touch made")
    model.script = [call("terminal", command="cd deep"), ask, make, "Done."]
    card = work(act.add("Card", ready=True, folder=str(folder), in_place=True))
    act.edit(card.id, folder=str(other))
    work(act.move(card.id, Status.READY))
    assert "folder changed" in results(model.requests[-1])[1]
    assert (other / "made").exists() and not list(folder.rglob("made"))


def test_the_mask_is_not_written_over_a_real_key(use, key, folder):
    (folder / "app.ini").write_text(f"key={KEY}\nport=1\n")
    read, refused, _ = use(
        call("read_file", path="app.ini"),
        call("write_file", path="app.ini", content="key=[secret]\nport=2\n"),
        call("patch", path="app.ini", old_string="port=1", new_string="port=3"),
    )
    assert read == "key=[secret]\nport=1" and "stands for a real value" in refused
    assert (folder / "app.ini").read_text() == f"key={KEY}\nport=3\n"


def test_the_same_word_may_be_written_where_it_hides_nothing(use, key, folder):
    (folder / "notes.md").write_text("Keys are hidden.")
    use(call("write_file", path="notes.md", content="Keys show as [secret]."))
    assert (folder / "notes.md").read_text() == "Keys show as [secret]."


@pytest.mark.parametrize(("encoding", "top"), [("utf-16", ""), ("utf-8", "# shown as [secret]\n")])
def test_a_key_is_safe_in_any_encoding_and_beside_the_masks_own_word(act, model, work, folder, key, encoding, top):
    (folder / "app.ini").write_bytes(before := f"{top}key={KEY}\n".encode(encoding))
    model.script = [
        call("read_file", path="app.ini"),
        call("write_file", path="app.ini", content="key=[secret]"),
        "No.",
    ]
    work(act.add("Edit", ready=True, folder=str(folder)))
    assert (folder / "app.ini").read_bytes() == before
