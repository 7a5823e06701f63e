"""Python's garbage collection, on the window's thread only.

Left to itself, Python collects on whichever thread is allocating. A Qt object that is destroyed on another thread keeps
its timers, and the next one to fall due crashes the window. So automatic collection stays off, and a timer does this.
"""

import gc

from PySide6.QtCore import QObject, QTimer


def take_over(parent: QObject) -> None:
    """What exists by now is never collected, or each full collection would go through it all, and stall the window."""
    gc.disable()
    gc.freeze()
    timer = QTimer(parent, interval=2000)
    timer.timeout.connect(collect_if_due)
    timer.start()


def collect_if_due() -> None:
    due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(max(generation for generation, is_due in enumerate(due) if is_due))
