import asyncio
import gc
import weakref


def test_a_cancelled_timer_is_let_go_at_once_and_the_others_run_in_order(qt_loop, qtbot):
    ran = []
    qt_loop.call_later(0.06, ran.append, "second")
    first = qt_loop.call_later(0.01, ran.append, "first")
    for_a_read = [qt_loop.call_later(delay, ran.append, "cancelled") for delay in (0.02, 300)]
    left = list(map(weakref.ref, for_a_read))
    while for_a_read:
        for_a_read.pop().cancel()
    gc.collect()
    assert [each() for each in left] == [None, None]

    qtbot.waitUntil(lambda: bool(ran))
    qt_loop.call_later(0.1, ran.append, "third")  # It may get the number that the first had.
    first.cancel()
    qtbot.waitUntil(lambda: len(ran) == 3)
    assert ran == ["first", "second", "third"]


def test_a_time_limit_still_ends_a_wait(ui):
    waiting = asyncio.ensure_future(asyncio.wait_for(asyncio.sleep(300), 0.02))
    ui.wait(waiting.done)
    assert isinstance(waiting.exception(), TimeoutError)
