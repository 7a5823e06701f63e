import pytest

from tests.soak import soak


@pytest.mark.timeout(300)
def test_killed_engines_lose_and_repeat_nothing(tmp_path):
    faults, tally = soak(tmp_path.resolve(), kills=15, seed=1)
    assert faults == []
    assert tally["of an engine at work"] >= 5 and tally["cards"] >= 6
