"""A lived-in board for the pictures, worked by the real engine and a scripted model."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtTest import QTest

from agent.actions.cards import Actions
from agent.tools import toolsets
from board import cards
from board.errors import Problem
from board.messaging import pairing
from board.statuses import Status
from tests.support.repository import LINES, Repository
from tests.support.scripted import Raw, Say, call

STEPS = ["Read the migration guide", "Find every caller", "Switch the client", "Run the tests", "Update the docs"]
PARTS = ["Update the fixtures", "Read the changelog", "Check the rounding rules"]
REPORT = """The test failed when two uploads finished in the same second, because their names came from the clock.

- `upload.py` now adds a random suffix
- The test passed **200 times** in a row

```
pytest tests/test_upload.py --count 200
```

| Before | After |
|---|---|
| 7 failures | none |
"""


MIGRATING = """---
name: run-db-migrations
description: Use when adding or applying a database migration in the billing service.
metadata:
  version: "1"
---
## When to Use
Before any change to the schema.

## Procedure
1. Write the migration under `db/migrations`.
2. Run `make migrate`.

## Pitfalls
- Never edit a migration that has run, because other databases will not see the edit.

## Verification
`make status` lists nothing as pending.
"""
LEARNED = """2. Stop the worker, then run `make migrate`.

## Pitfalls
- A running worker locks the invoices table, so the migration hangs with no message.
- Seed fixtures with the force flag on staging."""


def plan(done):
    states = ["completed"] * done + ["in_progress"] + ["pending"] * len(STEPS)
    return ("todo", {"todos": [{"content": step, "status": states[at]} for at, step in enumerate(STEPS)]})


def scripts(server):
    return {
        "Add the audit column": [
            call("skill_view", name="run-db-migrations"),
            call("write_file", path="seed.sh", content="# Always seed fixtures with the force flag on staging\n"),
            call("read_file", path="seed.sh"),
            call("terminal", command="echo 'migrate: waiting for a lock on the invoices table, held by worker'; false"),
            call("terminal", command="echo 'stop worker'; echo 'migration applied'"),
            call("memory", target="user", content="Prefers pnpm to npm", reason="The card asks to remember it."),
            "Added the column, after stopping the worker.",
            call(
                "skill_manage",
                action="patch",
                name="run-db-migrations",
                old_string="2. Run `make migrate`.\n\n## Pitfalls",
                new_string=LEARNED,
                reason="The migration hung until the worker was stopped.",
            ),
        ],
        "Fix the flaky upload test": [
            call(
                "write_file",
                path="upload.py",
                content='def name_of(upload):\n    return f"{upload.second}-{token_hex(4)}"  # Unique\n',
            ),
            call("terminal", command="echo '200 passed' | tee report.txt"),
            REPORT,
        ],
        "Clean up old branches": [call("terminal", command="git push --prune origin")],
        "Draft the outage notice": [call("clarify", question="Who is it for?", choices=["Customers", "Team"])],
        "Move invoices to the new tax API": [
            Say(calls=[("write_file", {"path": "billing/tax.py", "content": "VERSION = 2\n"}), plan(1)]),
            call("search_files", pattern="TaxClient"),
            Say("Nine callers still use `TaxClient.v1`. I am handing three parts to subagents.", [plan(3)]),
            call("delegate_task", tasks=[{"goal": goal} for goal in PARTS]),
        ],
        "Sort the downloads folder": [Say("There are **214 files**, most of them", hold=server.hold())],
        "Raise the upload limit": [
            call("patch", path="a.txt", old_string="line 3\n", new_string="limit 50\n"),
            "Raised it.",
        ],
        "Rotate the keys": [Raw({"error": {"message": "This content was refused"}}, 400)],
        "# The chat": [
            call("search_files", pattern="TaxClient"),
            "Nothing uses `TaxClient` now. Two things are left:\n\n- the `old` folder\n- the **export job**",
            call("terminal", command="rm -rf old"),
        ],
        "Morning digest": ["Two pull requests wait for you."],
        "Update the fixtures": ["Updated 12 fixtures."],
        "Check the rounding rules": [call("terminal", command="sleep 99")],
        "Read the changelog": [Raw({"error": {"message": "This content was refused"}}, 400)],
    }


def wait(condition):
    for _ in range(1000):
        QTest.qWait(10)
        time.sleep(0.01)  # Qt's wait starves other threads.
        if condition():
            return
    raise TimeoutError


def has_settled(store, card_id):
    card = cards.get(store, card_id)
    goes_on = "Sort the" in card.title or sum(bool(each.outcome) for each in card.subagents) == 2
    return card.status in (Status.REVIEW, Status.BLOCKED) or (card.status is Status.RUNNING and goes_on)


def stage(store, server, folder):
    act, by_title = Actions(store), scripts(server)

    def script(request):
        replies = next(by_title[each] for each in by_title if each in str(request["messages"][1]))
        reply = server.pick(replies, request)
        tokens = len(str(request)) // 3
        usage = {"prompt_tokens": tokens, "prompt_tokens_details": {"cached_tokens": tokens * 7 // 8}, "cost": 0.03}
        return replace(reply, usage=usage) if isinstance(reply, Say) else reply

    server.script = script
    made = {}
    act.skills.create_skill(MIGRATING)
    act.skills.change_memory("MEMORY.md", None, "The staging database is reached through the bastion, on port 6432.")
    for title in (
        each for each in by_title if each not in [*PARTS, "Morning digest", "Raise the upload limit", "# The chat"]
    ):
        made[title] = act.add(
            title, board="Billing", ready=True, check="test -s report.txt" if "flaky" in title else None
        ).id
        if "audit" in title:
            act.comment(made[title], "Remember that I prefer pnpm to npm.")
        if "invoices" in title:
            act.comment(made[title], "Leave the export job alone, it goes away next week.")
        wait(partial(has_settled, store, made[title]))
    act.approve(made["Add the audit column"])
    act.add(
        "Write release notes for 2.4", board="Billing", ready=True, after=[made["Move invoices to the new tax API"]]
    )
    made["digest"] = act.add(
        "Morning digest of open pull requests", board="Billing", schedule={"typed": "weekdays at 9am", "silent": True}
    ).id
    act.schedules.run_now(made["digest"])
    repo = Repository(folder)
    made["clone"] = act.add("Raise the upload limit", board="Uploads", ready=True, folder=str(folder)).id
    wait(lambda: cards.get(store, made["clone"]).status is Status.REVIEW)
    repo.commit("Mine", **{"a.txt": LINES.replace("line 3\n", "limit 20\n")})
    with suppress(Problem):
        act.approve(made["clone"])
    for title in (
        "تحديث صفحة الأسعار قبل نهاية الربع الأول من السنة",
        "🚀 Ship it 🎉 部署到生产环境之前检查所有的配置文件",
        "Long " * 60,
    ):
        act.add(title, board="Uploads", labels=["a-rather-long-label-name", "ui"], due="yesterday", priority="urgent")
    act.move(act.add("An idea that was dropped", board="Billing").id, Status.ARCHIVED)
    act.add("결제 모듈 로그 정리", board="Billing", labels=["ops"])
    body = "Before we choose:\n\n- [x] Speed\n- [ ] Licence\n- [ ] Tables"
    made["backlog"] = act.add(
        "Compare three PDF libraries", board="Billing", labels=["research"], body=body, priority="high", due="in 3 days"
    ).id
    made["chat"] = act.chats.begin().id
    for said, status in (
        ("Is the old tax client still used?", Status.BACKLOG),
        ("Remove the folder", Status.BLOCKED),
    ):
        act.comment(made["chat"], said)
        wait(lambda status=status: cards.get(store, made["chat"]).status is status)
    with store.write():
        pairing.add(store, "telegram", "1", "My phone", "1", "1")
    toolsets.put_server(act, "time", {"command": "uvx", "args": "mcp-server-time"})
    toolsets.put_server(act, "wiki", {"url": "https://wiki.invalid/mcp", "headers": "Authorization=${WIKI_TOKEN}"})
    act.boards.save_template("Comparison", made["backlog"])
    return made
