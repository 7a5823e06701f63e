"""A procedure of several steps, of which a card names only the first."""

from benchmarks.tasks.task import Family, Task


def _release(title: str, old: str, new: str) -> Task:
    files = {"VERSION": f"{old}\n", "app.txt": "The app.\n", "meta/history": f"v{old}\n"}
    wants = {"VERSION": new, "meta/history": f"v{old}\nv{new}", f"dist/app-{new}.txt": "The app."}
    solution = f"echo {new} > VERSION; echo v{new} >> meta/history; mkdir -p dist; cp app.txt dist/app-{new}.txt"
    return Task(title, solution, files, dict(wants))


FAMILY = Family(
    "releases",
    "A new version N takes three things: write N to VERSION, add the line vN to meta/history,"
    " and copy app.txt to dist/app-N.txt.",
    tuning=[
        _release("Release version 1.4.0", "1.3.2", "1.4.0"),
        _release("Bump the version to 2.0.1", "2.0.0", "2.0.1"),
        _release("Make the 0.9.0 release", "0.8.5", "0.9.0"),
        _release("It is time for version 3.1.0", "3.0.4", "3.1.0"),
        _release("Cut release 5.2.7", "5.2.6", "5.2.7"),
        _release("Publish the app as version 1.0.0", "0.9.9", "1.0.0"),
    ],
    held_out=[
        _release("Prepare release 4.6.0", "4.5.1", "4.6.0"),
        _release("Raise the version number to 7.0.3", "7.0.2", "7.0.3"),
        _release("Ship 2.8.0", "2.7.9", "2.8.0"),
        _release("We are ready: release 10.1.2, please", "10.1.1", "10.1.2"),
    ],
)
