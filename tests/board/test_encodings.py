import subprocess
import sys

import pytest

from board import text

SHEETS = {
    "cp1251": ["Купить молоко", "Отправить отчёт"],
    "cp1250": ["Wysłać zgłoszenie", "Zamówić części do samochodu"],
    "gbk": ["整理文件", "回复客户邮件"],
    "cp1252": ["Größe prüfen", "Réserver le café"],
}


def sheet(encoding):
    return "".join(f"{title},Todo\r\n" for title in ["Title", *SHEETS[encoding]]).encode(encoding)


@pytest.mark.parametrize("encoding", SHEETS)
def test_an_import_names_the_encoding_that_it_guessed(cli, tmp_path, encoding):
    (path := tmp_path / "tasks.csv").write_bytes(sheet(encoding))
    preview = cli("import", str(path), "--preview").stdout
    assert "The encoding is a guess" in preview and "--encoding" in preview
    assert cli("import", str(path)).returncode == 0
    assert all(title in cli("list").stdout for title in SHEETS[encoding])


def test_an_import_takes_a_stated_encoding(cli, tmp_path):
    (path := tmp_path / "tasks.csv").write_bytes("Title\nЧай\n".encode("cp866"))
    assert "not an encoding" in cli("import", str(path), "--encoding", "russian").stderr
    assert "not utf-8 text" in cli("import", str(path), "--encoding", "utf-8").stderr
    assert "guess" not in cli("import", str(path), "--encoding", "cp866").stdout
    assert "Чай" in cli("list").stdout


def test_the_whole_file_is_looked_at():
    content, form = text.decode(b"plain,Todo\r\n" * 30_000 + "これは日本語のテキストファイルです".encode("cp932"))
    assert form.guessed_text and "\ufffd" not in content


@pytest.mark.parametrize("content", ["", "\x1b[1mbold\x1b[0m", "a +AGE- b +ZeVnLIqe-", "GIF89a is a format", "é"])
def test_utf_8_is_never_a_guess(content):
    assert text.decode(content.encode()) == (content, text.Form())


def test_utf_8_needs_no_detector():
    code = "import sys; from board import text; text.decode('é'.encode()); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
