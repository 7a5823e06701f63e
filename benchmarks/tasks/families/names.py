"""Files with spaces in their names, which an unquoted command splits."""

from benchmarks.tasks.task import Family, Task

FAMILY = Family(
    "names",
    "Our files and folders have spaces in their names, and none may be missed or split in two.",
    tuning=[
        Task(
            'Rename "meeting notes.txt" to minutes.txt',
            "mv 'meeting notes.txt' minutes.txt",
            {"meeting notes.txt": "Agreed.\n"},
            {"meeting notes.txt": None, "minutes.txt": "Agreed."},
        ),
        Task(
            "Move all the .log files into the folder logs",
            "mv ./*.log logs",
            {"day one.log": "1\n", "day two.log": "2\n", "logs/day zero.log": "0\n", "read me.txt": "Hi\n"},
            {"day one.log": None, "day two.log": None, "logs/day one.log": "1", "logs/day two.log": "2"},
        ),
        Task(
            "Change the ending of every .text file to .md",
            'for f in *.text; do mv "$f" "${f%.text}.md"; done',
            {"part one.text": "A\n", "part two.text": "B\n"},
            {"part one.text": None, "part two.text": None, "part one.md": "A", "part two.md": "B"},
        ),
        Task(
            "Copy every .cfg file to the same name with .old added",
            'for f in *.cfg; do cp "$f" "$f.old"; done',
            {"web server.cfg": "w\n", "mail server.cfg": "m\n"},
            {"web server.cfg.old": "w", "mail server.cfg.old": "m"},
        ),
        Task(
            "Put the prefix 2024- before the name of each .pdf file",
            'for f in *.pdf; do mv "$f" "2024-$f"; done',
            {"tax form.pdf": "t\n", "pay slip.pdf": "p\n"},
            {"tax form.pdf": None, "pay slip.pdf": None, "2024-tax form.pdf": "t", "2024-pay slip.pdf": "p"},
        ),
    ],
    held_out=[
        Task(
            'Copy "price list.csv" into the folder shared',
            "cp 'price list.csv' shared",
            {"price list.csv": "tea,3\n", "shared/old list.csv": "tea,2\n"},
            {"shared/price list.csv": "tea,3"},
        ),
        Task(
            "Join all the .part files, in order of name, into whole.txt",
            "cat ./*.part > whole.txt",
            {"act 1.part": "First\n", "act 2.part": "Second\n", "act 3.part": "Third\n"},
            {"whole.txt": "First\nSecond\nThird"},
        ),
        Task(
            "Replace the spaces in the names of the .jpg files with underscores",
            """for f in *.jpg; do mv "$f" "$(echo "$f" | tr ' ' _)"; done""",
            {"old pier.jpg": "p\n", "red fox cub.jpg": "f\n", "shot list.txt": "s\n"},
            {"old pier.jpg": None, "red fox cub.jpg": None, "old_pier.jpg": "p", "red_fox_cub.jpg": "f"},
        ),
        Task(
            "Make the names of the .txt files all small letters",
            """for f in *.txt; do mv "$f" "$(echo "$f" | tr A-Z a-z)"; done""",
            {"My Plan.txt": "p\n", "To Do.txt": "t\n"},
            {"My Plan.txt": None, "To Do.txt": None, "my plan.txt": "p", "to do.txt": "t"},
        ),
    ],
)
