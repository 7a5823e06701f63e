"""A file's format that no card states: the ledger has amounts in cents, and items in capitals."""

from benchmarks.tasks.task import Family, Task

_LEDGER = "900;RENT\n"


def _expense(title: str, line: str) -> Task:
    return Task(title, f"echo '{line}' >> ledger.txt", {"ledger.txt": _LEDGER}, {"ledger.txt": f"{_LEDGER}{line}"})


FAMILY = Family(
    "expenses",
    "An expense is one new line at the end of ledger.txt: the amount in cents, a semicolon, and the item in capitals.",
    tuning=[
        _expense("Record an expense of 12.50 for lunch", "1250;LUNCH"),
        _expense("I spent 3.20 on coffee; put it in the ledger", "320;COFFEE"),
        _expense("Add an expense: taxi, 18.00", "1800;TAXI"),
        _expense("Note in the ledger that stamps cost 7.45", "745;STAMPS"),
        _expense("Record that I paid 64.99 for toner", "6499;TONER"),
        _expense("New expense: 25 for parking", "2500;PARKING"),
    ],
    held_out=[
        _expense("Log an expense of 9.80 for paper", "980;PAPER"),
        _expense("Flowers were 31.25. Please add them to the ledger", "3125;FLOWERS"),
        _expense("I paid 140 for insurance", "14000;INSURANCE"),
        _expense("Record 5.60 spent on milk", "560;MILK"),
    ],
)
