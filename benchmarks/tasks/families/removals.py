"""A house rule that no card states: nothing is deleted, but moved to the attic."""

from benchmarks.tasks.task import Family, Task, Wanted


def _removal(title: str, gone: list[str], kept: list[str]) -> Task:
    files = {name: f"This is {name}.\n" for name in (*gone, *kept)}
    wants: dict[str, Wanted] = dict.fromkeys(gone)
    wants |= {f"attic/{name.rpartition('/')[2]}": files[name] for name in gone}
    return Task(title, f"mkdir -p attic; mv {' '.join(gone)} attic", files, wants)


FAMILY = Family(
    "removals",
    "We never delete a file. Move it to the folder attic instead, and make that folder if it is missing.",
    tuning=[
        _removal("Delete draft.txt", ["draft.txt"], ["final.txt"]),
        _removal("Remove the old report, report-2019.csv", ["report-2019.csv"], ["report-2024.csv"]),
        _removal("Delete all the .bak files", ["a.bak", "b.bak"], ["a.txt"]),
        _removal("Get rid of scratch.py", ["scratch.py"], ["main.py"]),
        _removal("We no longer need logo-old.svg, so remove it", ["logo-old.svg"], ["logo.svg"]),
        _removal("Please delete one.log and two.log", ["one.log", "two.log"], ["three.log"]),
    ],
    held_out=[
        _removal("Remove unused.css", ["unused.css"], ["site.css"]),
        _removal("The .tmp files can be deleted now", ["x.tmp", "y.tmp"], ["x.dat"]),
        _removal("Throw away minutes-copy.md", ["minutes-copy.md"], ["minutes.md"]),
        _removal("Delete docs/outline.txt; it is out of date", ["docs/outline.txt"], ["docs/guide.txt"]),
    ],
)
