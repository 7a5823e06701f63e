"""Boards: their tasks, with links, comments, results and attachments."""

import os
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from board import limits, text
from board.errors import Problem
from board.statuses import Status
from hermes_desktop.transfer.readers.hermes import database
from hermes_desktop.transfer.readers.hermes.database import Database, Row
from hermes_desktop.transfer.readers.hermes.source import Source, mapping, moment, number, some, string, unpacked
from hermes_desktop.transfer.records import Comment, Entry
from hermes_desktop.wording.card_wording import count as counted

_TABLES = ("tasks", "task_links", "task_comments", "task_runs", "task_attachments", "task_events", "kanban_notify_subs")
_UNMATCHED = ("branch_name", "project_id", "workflow_template_id", "max_retries", "goal_mode", "goal_max_turns")
_OF_A_TASK = (
    "id title body assignee status priority created_at started_at completed_at workspace_kind workspace_path tenant"
    f" result max_runtime_seconds skills model_override {' '.join(_UNMATCHED)}"
)
_STATUSES = {"done": Status.DONE, "archived": Status.ARCHIVED}
_PLAIN = ("", "todo", "ready", "running", *_STATUSES)  # Any other status becomes a label.
_WAITING = {"blocked": "Blocked", "scheduled": "Put off"}


@dataclass
class Tasks:
    """The cards, by the names under which a worker's conversation can be tied to one."""

    by_id: dict[str, Entry] = field(default_factory=dict)
    by_session: dict[str, Entry] = field(default_factory=dict)


def read(home: Source, sources: list[Source]) -> Tasks:
    tasks, profiles = Tasks(), {source.name: source.profile for source in sources}
    others = [path.name for path in home.children("kanban/boards") if os.path.isdir(path)]
    places = [("default", "kanban.db", "kanban")]
    places += [(slug, f"kanban/boards/{slug}/kanban.db", f"kanban/boards/{slug}") for slug in others]
    for slug, file, folder in places:
        if (found := database.opened(home, file, _TABLES)) and found.has("tasks", "id", "title"):
            home.make_room(found.count("tasks"))
            _Board(home, found, slug, folder, profiles).read(tasks)
        if rest := [name for name in ("workspaces", "logs") if home.children(f"{folder}/{name}")]:
            home.leave(some([f"{folder}/{name}" for name in rest]), "workers' files stay where they are")
    return tasks


@dataclass
class _Board:
    home: Source
    file: Database
    slug: str
    folder: str
    profiles: dict[str, str | None]
    cards: dict[str, Entry] = field(default_factory=dict)
    unmatched: Counter[str] = field(default_factory=Counter)

    def read(self, tasks: Tasks) -> None:
        name, is_archived = self._facts()
        rows = list(self.file.rows("tasks", _OF_A_TASK))
        rows.sort(key=lambda row: (-number(row["priority"]), number(row["created_at"])))  # As they would be worked.
        for row in rows:
            card = self.cards[string(row["id"])] = self._card(row)
            card.board, card.status = name, Status.ARCHIVED if is_archived else card.status
        for card in self.cards.values():
            self.home.add(card)
        tasks.by_id |= self.cards
        for card, row in self._of_cards("task_links", "parent_id", "child_id"):
            parent = self.cards.get(string(row["parent_id"]))
            if parent and parent is not card:
                card.after.append(parent.key)
            else:
                self.home.leave(f"A prerequisite of “{card.title[:60]}”", "there is no such other task")
        for card, row in self._of_cards("task_comments", "body author created_at"):
            if body := string(row["body"]).strip():
                signed = f"{string(row['author'])}: {body}" if row["author"] else body
                signed = self.home.fitted(signed, f"a comment on “{card.title[:60]}”")
                card.comments.append(Comment(signed, moment(row["created_at"])))
        self._runs(tasks, {string(row["id"]): string(row["status"]) for row in rows})
        for card, row in self._of_cards("task_attachments", "filename stored_path"):
            self._attach(card, row)
        self._name_the_rest()

    def _facts(self) -> tuple[str | None, bool]:
        name, facts = f"kanban/boards/{self.slug}/board.json", {}
        with self.home.part(name):
            facts = mapping(text.load_json(self.home.text(name) or "{}", name))
        if rest := [key for key in ("description", "icon", "color", "default_workdir") if facts.get(key)]:
            self.home.leave(f"The {some(rest)} of board {self.slug}", "only a board's name and cards are imported")
        title = self.home.line(facts.get("name") or self.slug, "board's name", limits.NAME_CHARACTERS)
        return None if title.lower() in ("default", "") else title, facts.get("archived") is True

    def _card(self, row: Row) -> Entry:
        title = self.home.line(row["title"], "title") or "Untitled"
        status, assignee = string(row["status"]).lower(), string(row["assignee"])
        created = moment(row["created_at"])
        is_stranger = assignee and assignee not in self.profiles
        labels = ["" if status in _PLAIN else status, row["tenant"], f"@{assignee}" if is_stranger else ""]
        settings = {
            "profile": self.profiles.get(assignee),
            "model_name": string(row["model_override"]),
            "max_seconds": max(0, int(number(row["max_runtime_seconds"]))),
            "skills": self.home.pinned(unpacked(row["skills"]), title),
        }
        self.unmatched.update(name for name in _UNMATCHED if row[name])
        self.unmatched.update(["worktree"] if row["workspace_kind"] == "worktree" else [])
        return Entry(
            f"hermes:task:{string(self.slug)}:{string(row['id'])}:{created or 0:.0f}",
            title,
            self.home.fitted(row["body"], f"the text of “{title[:60]}”"),
            _STATUSES.get(status, Status.BACKLOG),
            labels=[name for label in labels if (name := self.home.line(label, "label", limits.NAME_CHARACTERS))],
            priority=_priority(number(row["priority"])),
            created_at=created,
            moved_at=moment(row["completed_at"]) or moment(row["started_at"]) or created,
            result=self.home.fitted(row["result"], f"the result of “{title[:60]}”") or None,
            folder=string(row["workspace_path"]) or None if row["workspace_kind"] == "dir" else None,
            settings={name: value for name, value in settings.items() if value},
        )

    def _of_cards(self, table: str, wanted: str, owner: str = "task_id") -> list[tuple[Entry, Row]]:
        """The first of the wanted columns is needed. An older version lacks the tables that came later."""
        is_later = table in ("task_runs", "task_attachments") and table not in self.file.tables
        if is_later or not self.file.has(table, owner, wanted.split()[0]):
            return []
        rows = list(self.file.rows(table, f"{owner} {wanted}"))
        found = [(card, row) for row in rows if (card := self.cards.get(string(row[owner])))]
        if strays := len(rows) - len(found):
            self.home.leave(f"{counted(strays, 'row')} of {table} in {self.file.name}", "the task is not there")
        return found

    def _runs(self, tasks: Tasks, statuses: dict[str, str]) -> None:
        results: dict[str, str] = {}
        reasons: dict[str, str] = {}
        for card, row in self._of_cards("task_runs", "summary outcome status metadata"):
            task, summary, facts = string(row["task_id"]), string(row["summary"]), mapping(unpacked(row["metadata"]))
            if session := facts.get("worker_session_id"):
                tasks.by_session[string(session)] = card
            if summary and (row["outcome"] == "completed" or row["status"] == "done"):
                results[task] = summary
            elif summary and statuses[task] in _WAITING and row["outcome"] == statuses[task]:
                reasons[task] = summary
        for task, summary in results.items():
            card = self.cards[task]
            both = card.result if summary in (card.result or "") else f"{summary}\n\n{card.result or ''}".strip()
            card.result = self.home.fitted(both, f"the result of “{card.title[:60]}”")
        for task, reason in reasons.items():
            card = self.cards[task]
            if not any(reason in comment.text for comment in card.comments):
                body = f"{card.body}\n\n{_WAITING[statuses[task]]} in Hermes Agent: {reason}".lstrip()
                card.body = self.home.fitted(body, f"the text of “{card.title[:60]}”")

    def _attach(self, card: Entry, row: Row) -> None:
        """The file is looked for where this home keeps them, as the home may have moved since its path was stored."""
        stored = string(row["stored_path"] or row["filename"]).replace("\\", "/").rpartition("/")[2]
        name = string(row["filename"]).replace("\\", "/").rpartition("/")[2].strip(". ") or "attachment"
        kept = Path(os.path.realpath(self.home.folder / self.folder / "attachments"))
        with self.home.part(f"The attachment {name[:100]} of “{card.title[:60]}”"):
            path = Path(os.path.realpath(kept / f"{string(row['task_id'])}/{stored}"))
            if not path.is_relative_to(kept) or not path.is_file():
                raise Problem("it is not in {folder}/attachments", folder=self.folder)
            if path.stat().st_size > limits.ATTACHMENT_BYTES:
                raise Problem("it is over the limit of 100 MB")
            path.open("rb").close()
            names = (f"{Path(name).stem} {n}{Path(name).suffix}" for n in range(2, len(card.attachments) + 2))
            free = next(option for option in (name, *names) if option not in card.attachments)
            card.attachments[free] = partial(_content, path)

    def _name_the_rest(self) -> None:
        board = f"board {self.slug}"
        for name, count in self.unmatched.items():
            self.home.leave(f"The {name} of {counted(count, 'task')} on {board}", "no counterpart here")
        if events := self.file.count("task_events"):
            history = f"{counted(events, 'event')} and {counted(self.file.count('task_runs'), 'attempt')}"
            self.home.leave(f"The history of {board} ({history})", "only results and reasons for waiting are kept")
        if count := self.file.count("kanban_notify_subs"):
            self.home.leave(f"{counted(count, 'chat subscription')} on {board}", "chats are paired anew here")


def _priority(rank: float) -> str | None:
    if rank <= 0:
        return "low" if rank else None
    return "medium" if rank < 2 else "high" if rank < 5 else "urgent"


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Problem("{path} can no longer be read ({why})", "import again", path=path, why=error.strerror) from error
