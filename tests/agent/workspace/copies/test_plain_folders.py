import os
from pathlib import Path

import pytest

from agent.run import live_output, workspace_setup
from agent.system import disk
from agent.workspace import listing
from agent.workspace.accepting.queue import Worker
from agent.workspace.checkpoints import diffs
from agent.workspace.copies import eligibility, trees
from board import cards
from board.errors import Problem
from board.statuses import Status
from tests.agent.workspace.checkpoints.test_checkpoints import tree
from tests.support.decoys import put
from tests.support.repository import LINES, Repository, change
from tests.support.scripted import by_title, call, results


def test_the_folder_changes_only_on_accept_and_then_is_exactly_the_copy(plain, act, store, home, folder):
    odd = os.fsdecode(b"caf\xe9")
    files = {"crlf.txt": "a\r\nb\r\n", ".gitattributes": "* text=auto eol=lf ident\n", ".gitignore": "*\n", odd: "$Id$"}
    for name, text in (files | {"photos/a.jpg": "\0photo", "notes": "mine", "gone/deep/x": "x", "run": ""}).items():
        put(folder / name, text)
    (folder / "photos/a.jpg").chmod(0o600)
    os.utime(folder / "photos/a.jpg", (1e9, 1e9))
    (folder / "empty").mkdir()
    (folder / "link").symlink_to("notes")
    before = tree(folder)
    card = plain(
        "printf 'c\\r\\n' >> crlf.txt; echo x >> caf*; chmod 600 notes; chmod 700 run; ln -sfn crlf.txt link",
        "mkdir -m 700 2001 blank; mv photos/a.jpg 2001; rmdir empty",
        "unlink gone/deep/x; rmdir gone/deep gone; touch gone",
    )
    assert tree(folder) == before and card.branch is None
    assert diffs.remark(diffs.of(store, card)["notes"]) == "changed · mode 644 to 600"
    assert act.approve(card.id).delivery == "Applied to your folder"
    assert tree(folder) == tree(Path(card.workspace)) and (folder / "2001/a.jpg").stat().st_mtime == 1e9
    [replaced] = home.replaced_by(card.id).iterdir()
    assert all(
        tree(replaced)[name] == before[name] for name in ("crlf.txt", odd, "photos/a.jpg", "gone/deep/x", "link")
    )


def test_cards_run_side_by_side_and_merge_with_the_person_or_conflict_and_are_sent_back(
    act, model, work, store, folder, again
):
    put(folder / "a.txt", LINES)
    edits = {"One": change(1, "one"), "Two": change(10, "two"), "Three": change(1, "three")}
    meet = f"touch {folder.parent}/at-$$; until [ $(ls {folder.parent} | grep -c at-) = 3 ]; do sleep 0.01; done"
    put(folder / "meet.sh", meet)
    model.script = by_title(
        {title: [call("terminal", command=f"sh meet.sh; {edit}"), "Done."] for title, edit in edits.items()}
    )
    one, two, three = (act.add(title, ready=True, folder=str(folder)) for title in edits)
    work()
    put(folder / "a.txt", LINES.replace("line 20", "mine"))
    put(folder / "private", "new").chmod(0o600)
    act.approve(one.id), act.approve(two.id)
    merged = tree(folder)
    with pytest.raises(Problem, match=r"conflicts with newer work in a\.txt"):
        act.approve(three.id)
    assert tree(folder) == merged
    assert list(diffs.of(store, again(three, "sed -i '/^[<=>]\\{7\\}/d' a.txt"))) == ["a.txt"]
    act.approve(three.id)
    assert [line for line in (folder / "a.txt").read_text().splitlines() if "line" not in line] == [
        "one",
        "three",
        "two",
        "mine",
    ]
    assert (folder / "private").stat().st_mode & 0o777 == 0o600


def test_a_repository_inside_moves_with_its_own_history_and_gets_no_hook(plain, act, folder):
    for name in ("moved", "deleted"):
        (folder / name).mkdir()
        Repository(folder / name)
    card = plain(
        "mkdir old; mv moved old; cd old/moved; git commit -q --allow-empty -m Its; cd ../..",
        """python3 -c 'import shutil; shutil.rmtree("deleted"); open("old/moved/.git/hooks/pre-commit", "w")'""",
        "git init -q web; echo page > web/index.js",
    )
    delivery = act.approve(card.id).delivery
    assert all(name in delivery for name in ("deleted/ stayed where it was", "old/moved/.git/", "web/.git/")), delivery
    assert sorted(os.listdir(folder)) == ["deleted", "old", "web"] and os.listdir(folder / "web") == ["index.js"]
    assert "Its" not in (folder / "old/moved/.git/logs/HEAD").read_text()
    assert not (folder / "old/moved/.git/hooks/pre-commit").exists()


def test_an_edit_of_a_file_of_secrets_and_an_install_are_named_and_not_delivered(plain, act, folder):
    put(folder / ".env", secret := "TOKEN=madeup0123456789abcdef\n")
    card = plain("echo DEBUG=1 >> .env; mkdir -p node_modules/a __pycache__; touch node_modules/a/x __pycache__/x b")
    assert act.approve(card.id).delivery.endswith(
        "changes to .env, node_modules/ are not delivered, and stay in its copy"
    )
    assert (folder / ".env").read_text() == secret and sorted(os.listdir(folder)) == [".env", "b"]


def test_without_a_sandbox_the_file_tools_take_the_folders_path_to_mean_the_copy(plain, folder, model):
    put(folder / "a", "old")
    card = plain(
        call("write_file", path=f"{folder}/a", content="new"),
        call("read_file", path=f"{folder}/a"),
        call("terminal", command="pwd", workdir=str(folder)),
        f"touch {folder}/b",
    )
    assert results(model.requests[-1])[1:] == ["new", card.workspace] and "outside its folder" in card.reason
    assert tree(folder) == {"a": (0o100644, b"old")}


@pytest.mark.parametrize("why", ["slow_copy", "no room", "no git"])
def test_where_no_copy_is_made_the_card_asks_and_can_work_in_place(
    plain, act, work, home, folder, model, monkeypatch, why
):
    put(folder / "a", "x" * 100)
    with monkeypatch.context() as patch:
        limits = {"slow_copy": (listing, "MOST_SECONDS", 0), "no room": (disk, "room", lambda _: 150)}
        patch.setattr(*limits.get(why, (eligibility, "OLDEST_GIT", (99, 0))))
        card = plain("touch b")
    assert card.wait.kind == (why if why == "slow_copy" else "no_copy") and "work in place" in card.reason
    assert not model.requests and not list(home.root.glob("vaults/*"))
    assert work(act.approve(card.id)).status is Status.REVIEW and (folder / "b").exists()


def test_a_slow_copy_is_made_on_a_retry_with_its_progress(plain, act, work, folder, monkeypatch):
    put(folder / "a", "x")
    shown = []
    monkeypatch.setattr(listing, "MOST_SECONDS", 0)
    monkeypatch.setattr(workspace_setup, "PROGRESS_SECONDS", -1)
    monkeypatch.setattr(live_output.LiveOutput, "status", lambda _, line: shown.append(line))
    card = plain("touch b")
    assert work(act.move(card.id, Status.READY)).has_copy and "Copying its folder: 0 of 1 files" in shown


def test_each_scheduled_run_goes_on_from_the_last_until_that_is_decided_on(act, model, work, store, folder):
    put(folder / "journal", "start\n")
    schedule = act.add("Write", folder=str(folder), schedule={"typed": "every day at 9", "zone": "UTC"})

    def night(entry, answer="Done."):
        model.script = [*([call("terminal", command=f"echo {entry} >> journal")] if entry else []), answer]
        work(act.move(schedule.id, Status.READY))
        return cards.get(store, store.value("SELECT max(id) FROM cards"))

    one = night("one")
    put(folder / "mine", "mine")
    night(None, "[SILENT]")
    two = night("two")
    assert cards.get(store, one.id).status is Status.ARCHIVED and Path(two.workspace, "mine").exists()
    act.comment(two.id, "Still to read")
    three = night("three")
    act.approve(two.id), act.approve(three.id)
    act.reject(night("unwanted").id)
    act.approve(night("four").id)
    assert (folder / "journal").read_text().split() == ["start", "one", "two", "three", "four"]


def test_a_file_saved_in_mid_delivery_is_kept(plain, act, folder, monkeypatch):
    for name in ("a.txt", "b.txt"):
        put(folder / name, LINES)
    card, write = plain(change(1, "its", "a.txt b.txt")), trees._put
    with monkeypatch.context() as patch, pytest.raises(Problem, match="saved meanwhile"):
        patch.setattr(trees, "_put", lambda *given: (write(*given), put(folder / "b.txt", LINES + "saved\n")))
        act.approve(card.id)
    act.approve(card.id)
    assert (folder / "b.txt").read_text() == (folder / "a.txt").read_text() + "saved\n"


@pytest.mark.parametrize("written", [1, 4])
def test_a_move_that_is_cut_off_leaves_every_file_somewhere_and_is_finished(
    plain, act, store, folder, monkeypatch, written
):
    for name in "abc":
        put(folder / "in" / name, LINES + name)
    card, write, done = plain("mv in sorted"), trees._put, []
    put(folder / "in/a", f"mine\n{LINES}a")

    def dying(*given):
        if len(done) == written:
            put(folder / "sorted/.writing-0123abcd", "half")
            raise KeyboardInterrupt
        done.append(write(*given))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trees, "_put", dying)
        act.approve(card.id)
    assert {path.name for path in folder.glob("*/?")} == set("abc")
    Worker(store).finish()
    assert sorted(tree(folder)) == ["sorted", "sorted/a", "sorted/b", "sorted/c"]
    assert (folder / "sorted/a").read_text().startswith("mine")


def test_what_cannot_follow_a_move_is_named_and_a_placeholder_is_refused(plain, act, folder):
    for name in ("r/.git/HEAD", "s/.git/HEAD", "r/a", "s/b", "src/c"):
        put(folder / name, name)
    delivery = act.approve(plain("mv r t; mv s r; mv t s; mv src node_modules").id).delivery
    assert "r/.git/, s/.git/ stayed" in delivery and "node_modules/ are not delivered" in delivery
    put(folder / "p/.env", "TOKEN=madeup0123456789abcdef\n")
    with pytest.raises(Problem, match=r"placeholder for a secret in q/\.env"):
        act.move(plain("mv p q").id, Status.DONE)


def test_modes_and_empty_folders_count_from_the_last_delivery_and_pass_to_the_next_run(
    plain, again, act, model, work, store, folder
):
    file = put(folder / "p", "x")
    card = act.approve(plain("chmod 600 p; mkdir e").id)
    act.approve(again(card, "chmod 644 p; rmdir e").id)
    assert tree(folder) == {"p": (0o100644, b"x")}
    schedule = act.add("Write", folder=str(folder), schedule={"typed": "every day at 9", "zone": "UTC"})
    for command in ("chmod 600 p; mkdir inbox", "touch later"):
        model.script = [call("terminal", command=command), "Done."]
        work(act.move(schedule.id, Status.READY))
    act.approve(store.value("SELECT max(id) FROM cards"))
    assert file.stat().st_mode == 0o100600 and sorted(tree(folder)) == ["inbox", "later", "p"]
