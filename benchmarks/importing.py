"""A large import beside an open window and a running engine: `python benchmarks/importing.py [CARDS]`."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QApplication

from board.db import key_values
from board.db.store import Store
from board.home import Home
from hermes_desktop.window import garbage_collection
from hermes_desktop.window.window_factory import create_window

COMMAND = [sys.executable, "-P", "-m", "hermes_desktop"]


def timed(store: Store, *arguments: str) -> None:
    """Run a command, while the window turns and another writer writes."""
    waits, stalls, began = [0.0], [0.0], time.monotonic()
    process = subprocess.Popen([*COMMAND, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    def write(own: Store) -> None:
        while process.poll() is None:
            asked = time.monotonic()
            key_values.put(own, "benchmark", "", durable=False)
            waits.append(time.monotonic() - asked)
            time.sleep(0.05)
        print(f"{arguments[0]}: {time.monotonic() - began:.1f} s, exit {process.returncode}", end="; ")

    (writer := threading.Thread(target=store.run_and_close, args=[write])).start()
    until = time.monotonic() + 2
    while time.monotonic() < until:
        turned = time.monotonic()
        QApplication.processEvents()
        stalls.append(time.monotonic() - turned)
        time.sleep(0.01)
        until = time.monotonic() + 2 if writer.is_alive() else until
    print(f"a writer waited {max(waits):.2f} s at most; the window stood still for {max(stalls):.2f} s at most")


def main(count: int) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    garbage_collection.take_over(app)
    with tempfile.TemporaryDirectory() as folder:
        sheet, whole = Path(folder, "cards.csv"), Path(folder, "all.json")
        rows = (
            f"Task {n},Look into case {n} and report what was found,{'Done' if n % 3 else 'To do'},area{n % 9}\n"
            for n in range(count)
        )
        sheet.write_text("Title,Description,Status,Labels\n" + "".join(rows))
        first = [["import", str(sheet), "--board", "Home"]] * 2 + [["export", str(whole)]]
        for name, commands in (("first", first), ("second", [["import", str(whole)]])):
            os.environ["HERMES_DESKTOP_HOME"] = str(Path(folder, name))
            with closing(Store(Home.find())) as store:
                (window := create_window(store)).show()
                app.processEvents()
                engine = subprocess.Popen([*COMMAND, "serve"], stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
                try:
                    for arguments in commands:
                        timed(store, *arguments)
                finally:
                    engine.terminate()
                    engine.wait()
                    window.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200_000)
