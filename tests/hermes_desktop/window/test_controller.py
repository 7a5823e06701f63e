import threading

import pytest

from board.errors import BadInput
from board.statuses import Status


@pytest.mark.parametrize("background", [False, True])
def test_success_gets_the_result_once_it_is_on_screen(ui, background):
    seen = []
    ui.window.controller.run(
        lambda actions: (actions.add("New").title, threading.current_thread() is threading.main_thread()),
        lambda result: seen.append((*result, ui.titles(Status.BACKLOG))),
        finished=lambda: seen.append("finished"),
        background=background,
    )
    ui.wait(lambda: "finished" in seen)
    assert seen == [("New", not background, ["New"]), "finished"]


@pytest.mark.parametrize("background", [False, True])
def test_a_problem_goes_to_failure_or_else_to_the_toast(ui, background):
    def refuse(actions):
        raise BadInput("It cannot be done", "try later")

    run, seen = ui.window.controller.run, []
    assert run(refuse, seen.append, seen.append, lambda: seen.append("finished"), background) is background
    ui.wait(lambda: "finished" in seen)
    assert seen == ["It cannot be done; try later.", "finished"] and ui.window.toast.isHidden()
    run(refuse, background=background)
    ui.wait(lambda: ui.window.toast.text.text() == "It cannot be done; try later.")


def test_an_unforeseen_error_ends_the_callers_wait_and_is_raised(ui):
    seen = []
    with pytest.raises(ZeroDivisionError):
        ui.window.controller.run(lambda _: 1 / 0, seen.append, seen.append, lambda: seen.append("finished"))
    assert seen == ["It did not finish.", "finished"]
