"""The usual names of columns, statuses and priorities."""

import re
import unicodedata
from functools import lru_cache

from board.statuses import Status


@lru_cache(4096)
def fold(name: str) -> str:
    """Letters and digits alone, so that "Due_Date:" is "due date" and "Done 🎉" is "done"."""
    name = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, name)) or name.strip().rstrip("\ufe0f")


def _words(names: str) -> list[str]:
    return [fold(name) for name in names.split(",")]


# Of two columns that could serve, the one named earlier here does.
_COLUMNS = {
    "title": "title, summary, task name, task title, card name, issue title, task, tasks, subject, name, to do, "
    "action item, item, issue, action, activity, story, 제목, 요약, 작업명, 업무명, 할 일, 작업, 업무, "
    "과제, 이름, 항목, titel, aufgabe, zusammenfassung, titre, tâche, résumé, título, tarea, resumen",
    "body": "description, body, card description, task description, details, notes, note, desc, content, "
    "설명, 내용, 업무 내용, 작업 내용, 상세 내용, 상세, 본문, 메모, 비고, beschreibung, descripción",
    "id": "issue key, key, id, identifier, issue id, task id, card id, card, issue number, number, no, nr, #, "
    "이슈 키, 키, 번호, 순번",
    "status": "status, state, list, list name, column, stage, section, section/column, 상태, 진행 상태, 진행 상황, "
    "statut, état, estado",
    "category": "status category, 상태 범주",
    "resolution": "resolution, state reason, 해결책",
    "done": "done, completed, complete, is done, finished, closed, resolved, completed at, closed at, completed on, "
    "date completed, completion date, 완료, 완료 여부, 완료일, 해결됨, erledigt",
    "dropped": "canceled, cancelled, canceled at, archived, archived at, 취소, 보관됨",
    "labels": "labels, label, tags, tag, category, categories, 레이블, 라벨, 태그, 분류, 카테고리, "
    "étiquettes, etiquetas",
    "priority": "priority, prio, importance, 우선순위, 중요도, priorität, priorité, prioridad",
    "due": "due date, due, due on, due at, due by, deadline, date due, target date, end date, "
    "기한, 마감일, 마감, 마감 기한, 마감 날짜, 종료일, fällig, fälligkeitsdatum, échéance, fecha límite",
    "created": "created, created at, created on, created date, date created, creation date, created time, "
    "만듦, 생성일, 등록일, 작성일, 만든 날짜, erstellt",
    "moved": "moved, updated, updated at, last updated, last modified, modified, 업데이트, 수정일, "
    "변경일, aktualisiert",
    "board": "board, board name, project name, project, 보드, 프로젝트 이름, 프로젝트, projekt, projet, proyecto",
    "comments": "comment, comments, 댓글, 코멘트, kommentar",
    "after": "after, blocked by, depends on, dependencies, predecessors, inward issue link (blocks), 선행 작업",
    "result": "result, 결과",
}
ROLES = {name: (role, rank) for role, names in _COLUMNS.items() for rank, name in enumerate(_words(names))}
REPEATED = ("labels", "comments", "after", "dropped")

_STATUSES = {
    Status.DONE: "done, closed, complete, completed, finished, resolved, fixed, shipped, released, merged, "
    "완료, 완료됨, 해결됨, 닫힘, 종료, 끝, erledigt, fertig, terminé, fait, hecho, completado",
    Status.ARCHIVED: "archived, archive, canceled, cancelled, duplicate, won't do, won't fix, not planned, rejected, "
    "declined, 취소, 취소됨, 보관, 보관됨, 중복",
    Status.BACKLOG: "backlog, to do, open, new, not started, no status, unresolved, "
    "백로그, 할 일, 해야 할 일, 열림, 미해결",
}
STATUSES = {name: status for status, names in _STATUSES.items() for name in _words(names)}
_PRIORITIES = {
    "urgent": "urgent, highest, critical, blocker, very high, p0, 긴급, 가장 높음, 매우 높음",
    "high": "high, major, important, p1, 높음, 상, hoch, haute, alta",
    "medium": "medium, normal, med, p2, 보통, 중간, 중, mittel, moyenne, media",
    "low": "low, lowest, minor, trivial, very low, p3, p4, 낮음, 가장 낮음, 하, niedrig, basse, baja",
    None: "none, no priority, -, 없음",
}
PRIORITIES = {name: priority for priority, names in _PRIORITIES.items() for name in _words(names)}
YES = set(_words("yes, y, true, 1, x, o, done, checked, 100%, ✓, ✔, ✅, ☑, 예, 네, 완료, ja, wahr, oui, vrai, sí"))
NO = set(_words("no, n, false, 0, -, unchecked, ☐, 아니오, 아니요, 미완료, nein, falsch, non, faux"))


def role(heading: str) -> tuple[str, int] | None:
    """With the rank of its name. "Labels.1" and "Due (UTC)" count too."""
    if len(heading) > 100:
        return None
    return ROLES.get(fold(heading)) or ROLES.get(fold(re.sub(r"(?i)(\.\d+|\((utc|[dmy/.-]+)\))\s*$", "", heading)))


def list_status(name: str) -> Status:
    """Of a Trello list, whose name may go on: "Done (March)", "Done - Sprint 4"."""
    first = re.split(r"[(\[:/–—]| - |\d", name)[0]
    return STATUSES.get(fold(name)) or STATUSES.get(fold(first), Status.BACKLOG)
