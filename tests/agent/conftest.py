import pytest

from tests.support.scripted import results


@pytest.fixture
def use(act, model, work, folder):
    """Has a card make these calls in place in `folder`, one a step, and returns what the model was told."""

    def run(*calls):
        model.script = [*calls, "Done."]
        run.card = work(act.add("Use tools", ready=True, folder=str(folder), in_place=run.in_place))
        return results(model.requests[-1])

    run.in_place = True
    return run
