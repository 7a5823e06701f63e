"""Telling by its headings which tool wrote a table."""

from board.translatable import Text
from hermes_desktop.transfer import csv_format
from hermes_desktop.transfer.readers.spreadsheet import synonyms
from hermes_desktop.transfer.readers.spreadsheet.csv_table import Table
from hermes_desktop.transfer.readers.spreadsheet.dialects.asana import ASANA
from hermes_desktop.transfer.readers.spreadsheet.dialects.base import Dialect
from hermes_desktop.transfer.readers.spreadsheet.dialects.ticktick import TICKTICK
from hermes_desktop.transfer.readers.spreadsheet.dialects.todoist import TODOIST
from hermes_desktop.transfer.readers.spreadsheet.synonyms import fold

__all__ = ["ASANA", "JIRA", "LINEAR", "OURS", "SPREADSHEET", "TICKTICK", "TODOIST", "Dialect", "detect"]

OURS = Dialect("hermes-desktop", Text("a board's CSV export"))
JIRA = Dialect("jira", Text("a Jira export"), dict.fromkeys(synonyms.JIRA_IDS, "keep"))
LINEAR = Dialect("linear", Text("a Linear export"), {"team": "board"})
GITHUB = Dialect("github", Text("a GitHub issue list"))
SPREADSHEET = Dialect("spreadsheet", Text("a spreadsheet"))


def detect(table: Table) -> Dialect:
    names = set(map(fold, table.headings))
    if names >= set(map(fold, csv_format.HEADINGS)):
        return OURS
    if names.intersection(synonyms.JIRA_KEYS):
        return JIRA
    if names >= {"id", "team", "title"} and names & {"cyclenumber", "cyclename", "parentissue"}:
        return LINEAR
    if names >= {"type", "content"} and names & {"indent", "datelang"}:
        return TODOIST
    if names >= {"listname", "title"} and names & {"foldername", "ischecklist"}:
        return TICKTICK
    if names >= {"taskid", "name", "createdat", "completedat"}:
        return ASANA
    return GITHUB if table.is_from_gh or names >= {"title", "url", "assignees"} else SPREADSHEET
