from hypothesis import given
from hypothesis import strategies as st

from skills.library import merge

TEXTS = st.lists(st.sampled_from("abcdef"), max_size=10).map(lambda lines: "".join(f"{each}\n" for each in lines))


@given(TEXTS, TEXTS)
def test_a_change_on_one_side_or_the_same_on_both_is_that_change(base, side):
    for now, proposed in ((base, side), (side, base), (side, side)):
        assert merge.three_way(base, now, proposed) == (side, True)


@given(TEXTS, st.integers(0, 10), st.integers(0, 10))
def test_lines_added_on_both_sides_are_both_kept(base, one, other):
    lines = base.splitlines(True)
    now, proposed = ("".join([*lines[:at], new, *lines[at:]]) for at, new in ((one, "X\n"), (other, "Y\n")))
    merged, clean = merge.three_way(base, now, proposed)
    assert clean and merged.replace("Y\n", "") == now and merged.replace("X\n", "") == proposed


def test_changes_to_neighbouring_lines_go_together():
    assert merge.three_way("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n") == ("A\nB\nc\n", True)


def test_changes_to_one_line_conflict_and_show_both():
    merged, clean = merge.three_way("a\nb\nc\n", "a\nX\nc\n", "a\nY\nc\n")
    assert not clean and merged == "a\n<<<<<<< now\nX\n=======\nY\n>>>>>>> proposed\nc\n"


def test_a_change_to_a_line_that_was_deleted_conflicts():
    assert not merge.three_way("a\nb\nc\n", "a\nc\n", "a\nY\nc\n")[1]
