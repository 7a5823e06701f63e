import ast
import json
import re
import time
from importlib import import_module

import pytest
from PySide6.QtCore import QLocale, QTranslator
from PySide6.QtWidgets import QAbstractButton, QDialogButtonBox, QLabel, QLineEdit, QTabBar, QWidget

from agent.tools import registry
from agent.workspace.accepting.delivery import Conflict
from board.db import events
from board.errors import BadInput
from board.runs import scheduled_runs
from board.schedules.parse import schedule_parser
from board.schedules.schedules import Policy, Schedule
from board.statuses import Status
from board.translatable import Text, join
from hermes_desktop.window import translator
from hermes_desktop.window.pages import PAGES
from hermes_desktop.window.schedules.when_field import WhenField
from hermes_desktop.wording import card_wording, schedule_wording
from hermes_desktop.wording.language import sentence, tr
from tests.support.paths import PROJECT
from tests.support.scripted import call

NAMES = r"Hermes Desktop|Home|clean-up-spreadsheet|"  # With the first board and the first skill.
NAMES += r"config\.yaml|SKILL\.md|Enter|Ctrl|Esc|Shift|Tab|API|URL|GGUF|OpenAI|예: .*|\S*[/_.]\w\S*"


@pytest.fixture
def korean(qapp):
    assert translator.apply("ko")
    yield
    translator.apply("en")


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "packaging")
    return import_module("translations")


def test_every_marked_literal_is_translated_with_the_same_blanks(tool):
    catalogue = tool.extracted(tool.read(tool.CATALOGUE))
    pairs = [pair for messages in catalogue.values() for pair in messages.items()]
    assert [source for source, translation in pairs if not translation] == [], "See CONTRIBUTING.md."
    assert [source for source, translation in pairs if tool.blanks(source) != tool.blanks(translation)] == []


def test_no_template_is_an_f_string_and_each_blank_has_a_value(tool):
    wrong = []
    for path, made, templates in import_module("phrases").templates():
        given = {keyword.arg for keyword in made.keywords}
        for node in (node for template in templates for node in [template, *_branches(template)]):
            blanks = set(re.findall(r"(?<!\$)\{(\w+)", str(node.value))) if isinstance(node, ast.Constant) else set()
            is_filled = blanks <= given or None in given or _is_filled_later(path, made)
            if isinstance(node, ast.JoinedStr) or not is_filled:
                wrong.append(f"{path}:{made.lineno}")
    assert wrong == []


def _is_filled_later(path, made):
    line = (PROJECT / path).read_text(encoding="utf-8").splitlines()[made.lineno - 1]
    return ast.unparse(made.func) == "texts" or bool(re.match(r"[A-Z_]+ = (_remedy\()?Text\(", line))


def _branches(node):
    return (
        [node.body, node.orelse, *_branches(node.body), *_branches(node.orelse)] if isinstance(node, ast.IfExp) else []
    )


def test_the_compiled_translation_matches_its_source(qapp, tool):
    compiled = QTranslator()
    assert compiled.load(str(tool.CATALOGUE.with_suffix(".qm")))
    for context, messages in tool.read(tool.CATALOGUE).items():
        assert {each: compiled.translate(context, each) or "" for each in messages} == messages


def test_translations_are_taken_as_json_unless_they_lose_a_blank(tool, tmp_path):
    catalogue, given = {"window": {"Edit {name}": "", "A <b> &\nc": ""}}, tmp_path / "given.json"
    given.write_text(json.dumps({"window": {"Edit {name}": "{name} 편집"}}))
    tool.add(catalogue, given)
    tool.write(tmp_path / "ko.ts", catalogue)
    assert tool.read(tmp_path / "ko.ts") == {"window": {"Edit {name}": "{name} 편집", "A <b> &\nc": ""}}
    for bad, said in ((json.dumps({"window": {"Edit {name}": "편집"}}), "same blanks"), ("[", "cannot be read")):
        given.write_text(bad)
        with pytest.raises(SystemExit, match=said):
            tool.add(catalogue, given)


def test_the_language_can_be_changed_and_changed_back(korean):
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert (tr("Save"), box.buttons()[0].text()[:2], QLocale().name()) == ("저장", "취소", "ko_KR")
    assert (card_wording.duration(3720), card_wording.ago(7200)) == ("1시간 2분", "2시간 전")
    assert not translator.apply("ko")
    assert translator.apply("en")
    assert (tr("Save"), sentence("Read a.txt")) == ("Save", "Read a.txt")


def test_the_first_system_language_that_we_speak_is_taken():
    tags = (["fr-FR", "ko-Kore-KR", "en"], ["en-GB", "ko"], ["kok-IN"], [])
    assert [translator.preferred(each) for each in tags] == ["ko", "en", "en", "en"]


def test_a_text_is_translated_and_what_fills_it_is_kept(korean):
    tools = registry.every()
    proposed = [Text("Proposed as #{card}.", card=card) for card in (4, 5)]
    expected = [
        (tools["read_file"].title({"path": "Done"}, done=True), "Done 읽음"),
        (tools["terminal"].title({"command": "echo {0} {command}"}, done=True), "echo {0} {command} 실행함"),
        (Text("Waits, as {column} is at its limit", column=Status.REVIEW.column), "검토 열이 한도에 도달해 대기 중"),
        (Text("It is turned off.") + " Something else.", "꺼져 있습니다. Something else."),
        (
            Text("Reflected: {outcomes}", outcomes=join(" ", proposed)),
            "회고함: #4(으)로 제안했습니다. #5(으)로 제안했습니다.",
        ),
        (
            Text("Not accepted. {cause}.", cause=Conflict(["a.py"]).cause),
            "수락되지 않았습니다. a.py의 최신 작업과 충돌하여 아무것도 바꾸지 않았습니다.",
        ),
        ("", ""),
    ]
    assert [(text, sentence(text)) for text, _ in expected] == expected


def test_what_a_run_stored_is_shown_in_korean(korean, act, store, model, work, folder):
    model.script = [call("terminal", command="rm -rf ~/notes")]
    card = work(act.add("Tidy", ready=True, folder=str(folder)))
    assert (card.reason, sentence(card.reason)) == ("Asks to delete a whole folder", "허용 요청: 폴더 전체 삭제")
    act.reject(card.id)
    said = events.after(store, 0, card.id)[-1].reason
    assert (said, sentence(said)) == ("Denied: rm -rf ~/notes", "거부함: rm -rf ~/notes")


def test_text_that_was_stored_without_its_template_stays_as_it_is(korean):
    assert [sentence(text) for text in ("Read a.txt", "It is turned off.")] == ["Read a.txt", "꺼져 있습니다."]


def test_a_real_error_is_said_in_korean(korean):
    with pytest.raises(BadInput) as raised:
        Status.parse("soon")
    assert sentence(str(raised.value)).startswith("“soon”은(는) 상태가 아닙니다. backlog, ready")


def test_schedules_and_their_times_read_as_korean(korean):
    expected = {
        "weekdays at 9am": "평일 09:00",
        "mon and thu at 9am and 5pm": "월요일, 목요일 09:00, 17:00",
        "every 90m": "1시간 30분마다",
        "0 9-17/2 * * 1-5": "평일, 09:00부터 17:00까지 2시간마다",
        "15 * * * *": "매시 15분",
        "monthly on the 1st at 8am": "매월 1일 08:00",
        "0 9 * * 1#2": "매월 둘째 월요일 09:00",
        "0 9 1 3 *": "매년 3월 1일 09:00",
        "2096-03-01 09:00": "2096년 3월 1일(목) 09:00에 한 번",
        "0 9 1 * 1": "cron 규칙 0 9 1 * 1",
    }
    for typed, said in expected.items():
        schedule = Schedule(0, typed, schedule_parser.parse(typed, "UTC", time.time()), Policy(), "active", None, 0, 0)
        assert schedule_wording.meaning(schedule) == f"{said} (UTC)"
    assert schedule_wording.when(schedule, 0) == "1970년 1월 1일(목) 00:00"
    assert schedule_wording.soon(schedule, 86_400 * 40, 0) == "2월 10일 00:00"
    assert f" {scheduled_runs.FAILURES} runs" in schedule_wording.STATES["failing"]


def test_a_schedule_picked_in_korean_is_understood(korean, qtbot):
    qtbot.addWidget(field := WhenField())
    field.fill(None)
    for box, shown in ((field.repeat, "매주"), (field.choice, "금요일")):
        box.setCurrentText(shown)
        box.activated.emit(box.currentIndex())
    assert field.text.text() == "every Friday at 09:00"
    assert field.meaning.text().startswith("금요일 09:00")


def shown_texts(window):
    for each in window.findChildren(QWidget):
        if each.isVisible():
            yield from (each.accessibleName(), each.toolTip())
            if isinstance(each, QLabel | QAbstractButton):
                yield each.text()
            elif isinstance(each, QLineEdit):
                yield each.placeholderText()
            elif isinstance(each, QTabBar):
                yield from map(each.tabText, range(each.count()))


def test_a_korean_window_shows_no_english_on_its_pages(korean, ui, qtbot):
    found = set()
    for page in (None, *PAGES):
        ui.window.show_page(page)
        qtbot.wait(30)
        found.update(shown_texts(ui.window))
    assert {"백로그", "스킬", "일정"} <= found
    assert sorted(each for each in found if re.search("[A-Za-z]{3}", re.sub(NAMES, "", each))) == []


def test_the_korean_palette_matches_english_names_too(korean, ui):
    ui.window.finder.begin()
    for typed, found in (("theme dark", f"{tr('Theme')}: {tr('Dark')}"), ("필터", tr("Filter"))):
        ui.window.finder.field.setText(typed)
        assert ui.window.finder.rows[0].text == found


def test_a_korean_new_card_shows_its_last_row(korean, ui):
    ui.window.write_a_card()
    ui.settle()
    assert not ui.window.new_card.form.verticalScrollBar().maximum()
