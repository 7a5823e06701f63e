import random

import pytest

from agent.workspace.checkpoints import diffs, line_diff
from board import cards
from board.cards import comments, line_comments
from board.runs import changed_files, reviews
from tests.support.repository import change


@pytest.mark.parametrize("size", [0, 30, 900])
@pytest.mark.parametrize("has_git", [True, False])
def test_the_stretches_turn_the_old_lines_into_the_new(size, has_git, monkeypatch):
    if not has_git:
        monkeypatch.setenv("PATH", "")
    chance = random.Random(size)
    old = [chance.choice(["", "  }", f"line {number}"]) for number in range(size)]
    new = ["first", *(chance.choice([line] * 9 + ["other"]) for line in old if chance.random() > 0.1)]
    stretches = line_diff.compare(old, new)
    assert [line for stretch in stretches for line in stretch.old] == list(range(len(old)))
    rebuilt = [new[line] for stretch in stretches for line in stretch.new]
    assert rebuilt == new and sum(len(stretch.old) for stretch in stretches if stretch.is_changed) <= size // 2
    assert all([old[at] for at in kept] == [new[at] for at in now] for changed, kept, now in stretches if not changed)


def test_a_line_is_followed_when_it_is_pushed_down_rewritten_or_removed():
    old, new = ["a", "if status < 500:", "b", "gone", "c"], ["new", "a", "wait()", "if status < 429:", "b", "c"]
    assert [line_diff.follow(at, old, new, line_diff.compare(old, new)) for at in range(5)] == [1, 3, 4, 4, 5]


def test_a_rename_counts_once_and_a_file_that_was_put_back_not_at_all(run, cli, store):
    card = run(
        change(3, "x"), "git checkout a.txt; mkdir build; touch build/out; mv b.txt c.txt", change(9, "y", "c.txt")
    )
    assert card.files == 1 and "a.txt" not in changed_files.of(store, card.id)
    old, new = cli.json("diff", card.id)
    assert old == {"path": "b.txt", "change": "deleted", "diff": "", "renamed_to": "c.txt"}
    assert (new["path"], new["change"], new["renamed_from"]) == ("c.txt", "made", "b.txt")
    assert [line for line in new["diff"].split("\n") if line[0] != " "] == ["-line 9", "+y"]


def test_drafts_go_back_as_one_comment_and_the_revision_is_told_apart(run, again, cli, act, store):
    card = run(f"{change(3, 'its')}; rm b.txt; echo new > c.txt")
    assert cli("comment", card.id, "Why?", "--line", "a.txt:3").returncode == 0
    act.review.comment_on_line(card.id, "b.txt", 1, "Keep it")
    for place, why in [("a.txt", "line number"), ("a.txt:21", "1 to 20"), ("z:1", "not in the diff")]:
        assert why in cli("comment", card.id, "No", "--line", place).stderr
    assert len(line_comments.drafts(store, card.id)) == 2 and not comments.all_from_person(store, card.id)
    assert reviews.since_last(store, card, diffs.of(store, card)) is None

    card = again(card, "git checkout b.txt; echo newer > c.txt")
    said = "a.txt, line 3:\n> its\n\nWhy?\n\nb.txt, old line 1:\n> line 1\n\nKeep it"
    assert comments.delivered_from_person(store, card.id) == [said] and not line_comments.drafts(store, card.id)
    since = reviews.since_last(store, card, diffs.of(store, card))
    assert {path: diffs.remark(span) for path, span in since.items()} == {"b.txt": "made", "c.txt": "changed"}
    assert cards.get(store, card.id).files == 2
