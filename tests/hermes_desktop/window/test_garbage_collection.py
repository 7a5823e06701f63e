import gc
import os
import subprocess
import sys
import weakref

from hermes_desktop.window.garbage_collection import collect_if_due

WINDOW_WITH_A_BUSY_THREAD = """
import gc, os, signal, threading, time
from hermes_desktop.cli import main

def note(phase, _):
    if phase == "stop":
        threads.add(threading.current_thread().name)

def allocate():
    while not gc.get_freeze_count():
        time.sleep(0.01)
    gc.callbacks.append(note)
    kept = []
    while not threads:
        kept += [[] for _ in range(20_000)]
        time.sleep(0.2)
    print(*threads)
    os.kill(os.getpid(), signal.SIGTERM)

threads = set()
threading.Thread(target=allocate, daemon=True).start()
main([])
"""


def test_the_window_collects_on_its_own_thread_whichever_one_allocates(home):
    command, variables = [sys.executable, "-c", WINDOW_WITH_A_BUSY_THREAD], {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, "MainThread\n"), done.stderr


def test_a_cycle_that_outlived_the_young_collections_is_freed_in_the_end():
    class Cycle:
        pass

    cycle = Cycle()
    cycle.itself, left = cycle, weakref.ref(cycle)
    gc.collect()
    del cycle
    thresholds = gc.get_threshold()
    gc.set_threshold(10, 1, 1)
    try:
        kept = []
        for _ in range(10):
            kept += [Cycle() for _ in range(100)]
            collect_if_due()
    finally:
        gc.set_threshold(*thresholds)
    assert left() is None
