import pytest

from skills.proposals.replays import Replay, Run
from skills.proposals.trials import Trial

PASS, FAIL = (True, 4), (False, 4)


def trial(*cards, role="related", is_open=False):
    replays = [
        Replay(
            0,
            card,
            role,
            0,
            bool(side),
            False,
            None,
            outcome and Run(outcome[0], None, outcome[1], 0, 0, True, 0, ""),
            None,
        )
        for card, sides in enumerate(cards)
        for side, outcome in enumerate(sides)
    ]
    return Trial(0, 0, False, None, None, replays, is_open, False)


@pytest.mark.parametrize(
    ("cards", "verdict"),
    [
        ([(FAIL, PASS)] * 3, "helps"),
        ([(FAIL, PASS)] * 2, "unclear"),
        ([(FAIL, PASS)] * 3 + [(PASS, FAIL)], "unclear"),
        ([(FAIL, PASS)] * 4 + [(PASS, FAIL)], "helps"),
        ([(PASS, FAIL)] * 3 + [(PASS, PASS)] * 5, "harms"),
        ([((True, 9), (True, 6))] * 3, "helps"),
        ([((True, 4), (True, 2))] * 6, "unclear"),
        ([((True, 40), (True, 30))] * 6, "unclear"),
        ([((False, 20), (False, 2))] * 6, "unclear"),  # Failing sooner is no merit.
        ([((True, 9), (True, 3))] * 5 + [(PASS, FAIL)], "unclear"),  # Nor is speed, at the price of a card.
        ([(FAIL, PASS)] * 3 + [(PASS, None)], "unclear"),  # It was stopped.
    ],
)
def test_the_rule(cards, verdict):
    assert trial(*cards).verdict == verdict


def test_a_source_does_not_count_and_an_open_trial_has_no_verdict():
    cards = [(FAIL, PASS)] * 3
    assert trial(*cards, role="source").verdict == trial(*cards, is_open=True).verdict == "unclear"
