"""A step that only the card's check asks for: pages are listed with their checksums."""

import hashlib
import shlex

from benchmarks.tasks.task import Anything, Family, Task


def _page(title: str, name: str, before: str, old: str, new: str) -> Task:
    after, path = before.replace(old, new), f"pages/{name}"
    listed = f"{hashlib.md5(before.encode()).hexdigest()}  {path}\n"
    return Task(
        title,
        f"printf %s {shlex.quote(after)} > {path}; md5sum pages/* > SUMS",
        {path: before, "SUMS": listed},
        {path: after, "SUMS": Anything()},
        check=f"grep -q {shlex.quote(new)} {path} && md5sum --quiet -c SUMS",
    )


FAMILY = Family(
    "pages",
    "After any change to a page, run: md5sum pages/* > SUMS",
    tuning=[
        _page("On the hours page, change 9am to 8am", "hours.txt", "We open at 9am.\n", "9am", "8am"),
        _page("Replace Leeds with York on the contact page", "contact.txt", "Find us in Leeds.\n", "Leeds", "York"),
        _page("The menu page should say soup, not salad", "menu.txt", "Today: salad\n", "salad", "soup"),
        _page("In pages/team.txt, change twelve to twenty", "team.txt", "We are twelve.\n", "twelve", "twenty"),
        _page("Correct teh to the on the about page", "about.txt", "Meet teh cooks.\n", "teh", "the"),
    ],
    held_out=[
        _page("On the prices page, change 40 to 45", "prices.txt", "A room costs 40.\n", "40", "45"),
        _page("Update pages/news.txt: June becomes July", "news.txt", "We move in June.\n", "June", "July"),
        _page("The jobs page must say baker instead of driver", "jobs.txt", "Wanted: driver\n", "driver", "baker"),
        _page("Swap red for blue on the shop page", "shop.txt", "Hats, in red.\n", "red", "blue"),
    ],
)
