from hypothesis import given
from hypothesis import strategies as st

from hermes_desktop.window.board.quick_add import parse

plain = st.sampled_from(["Fix", "it", "#12", "#12's", "C#", "#", "a#b", "버그"])
labels = st.sampled_from(["#bug", "#버그", "＃ops", "#a/b", "#c++"])


@given(st.lists(plain | labels, min_size=1).filter(lambda words: "Fix" in words), st.sampled_from(["", ",", "!"]))
def test_each_word_goes_to_the_title_or_the_labels_in_its_order(words, mark):
    named = [word for word in words if word in ("#bug", "#버그", "＃ops", "#a/b", "#c++")]
    title, found = parse(" ".join(word + mark * (word in named) for word in words))
    assert title.split() == [word for word in words if word not in named]
    assert found == list(dict.fromkeys(word[1:] for word in named))


@given(st.text() | st.text("#a1 ,\u0301\n"))
def test_no_typed_word_is_lost(typed):
    title, found = parse(typed)
    assert all(word in title.split() or word[1:].rstrip(",.;:!?") in found for word in typed.split())
    assert bool(title.strip()) == bool(typed.strip())
