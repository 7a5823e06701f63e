"""Ways to import, to export and to compare homes."""

import io
import json
from contextlib import closing

from board.cards.messages import Call, Message
from board.statuses import Status
from hermes_desktop.transfer import exporter, tables
from hermes_desktop.transfer.importer import Import
from hermes_desktop.transfer.records import Comment, Conversation, Entry, Records, Recurrence
from tests.support.lessons import DEPLOY

KEY = "sk-or-0123456789abcdef"


def bring(store, source, with_keys=False, **options):
    with closing(Import(store)) as work:
        work.prepare(source, **options)
        return work.apply(with_keys)


def exported(store, path=None):
    exporter.write(store, out := io.BytesIO())
    if path:
        path.write_bytes(out.getvalue())
    return json.loads(out.getvalue())


def everything(store):
    """The rows, and the files that a person owns."""
    rows = {name: [tuple(row) for row in store.rows(f"SELECT * FROM {name}")] for name in (*tables.CARRIED, "marks")}
    root = store.home.root
    files = (each for pattern in ("skills/**/*", "memories/**/*", "config.yaml", ".env") for each in root.glob(pattern))
    return rows, {each: each.read_bytes() for each in files if each.is_file()}


def haul():
    talk = [
        Message("user", "Where do quokkas live?", at=1000.0),
        Message("assistant", "", [Call("c1", "web_search", '{"query": "quokka"}', "An island off Perth")], at=1001.0),
        Message("assistant", "On Rottnest.", at=1002.0),
    ]
    return Records(
        "a test",
        [
            Entry("a", "Design", status=Status.DONE, board="Shop", labels=["ui", "ui"], priority="high"),
            Entry("b", "Build", "- [x] one\n- [ ] two", Status.READY, "shop", after=["a"],
                  comments=[Comment("Use oak")], attachments={"../plan.txt": lambda: b"plan"}, due="2031-01-31"),
            Entry("c", "Quokkas", is_chat=True, status=Status.DONE, conversation=Conversation("old", lambda: talk)),
            Entry("d", "Digest", recurrence=Recurrence("every 1m", "UTC", {"silent": True})),
        ],
        skills={"deploy": {"SKILL.md": DEPLOY.encode(), "assets/dot.bin": b"\0\xff"}},
        memories={"USER.md": ["Likes tea"], "MEMORY.md": ["Port 81"]},
        settings={"agent.max_turns": 7, "mcp_servers.files.command": "npx", "telegram.enabled": True},
        keys={"OPENROUTER_API_KEY": KEY},
    )  # fmt: skip
