"""`make package-test`: the .deb from dist/, used by an ordinary user in a minimal Debian that has no Python."""

import json
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest
from PIL import Image, ImageGrab

from board.home import Home
from tests.support import agents, documents, screen
from tests.support.real_model import MODEL, real_model_home
from tests.support.scripted import ScriptedServer, call, in_turn, results

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
USER, HOME = 4321, "/home/person"
PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
BUNDLE = "/opt/hermes-desktop"
APT = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes", "--no-install-recommends")
# Modules of ours and what they import; plugins found by name; and packages that read data or metadata.
LOADING = """
import importlib, pkgutil, zoneinfo
for top in ("board", "skills", "agent", "hermes_desktop"):
    for each in pkgutil.walk_packages(importlib.import_module(top).__path__, top + "."):
        try:
            each.name.endswith("__main__") or importlib.import_module(each.name)
        except ModuleNotFoundError as error:
            if not each.name.startswith("agent.backends.cloud."):
                raise
import apprise, dateparser, ddgs.engines, docx, keyring.backend, mss, pynput, pygments.lexers, trafilatura
assert dateparser.parse("3 mars 2025", languages=["fr"]).month == 3
assert apprise.Apprise().add("ntfy://127.0.0.1/topic")
assert ddgs.engines.ENGINES["text"] and zoneinfo.ZoneInfo("Asia/Seoul")
assert docx.Document().sections[0].header.paragraphs and pygments.lexers.get_lexer_by_name("rust")
assert len(keyring.backend.metadata.entry_points(group="keyring.backends")) > 1
assert "Short" in trafilatura.extract("<html><body><div>Short words.</div></body></html>", with_metadata=True)
from playwright.sync_api import sync_playwright
with sync_playwright() as driver:
    assert driver.chromium.name == "chromium"
import io, PIL.Image, xllamacpp
for kind in ("PNG", "JPEG", "GIF", "WEBP", "TIFF"):
    PIL.Image.new("RGB", (8, 8)).save(saved := io.BytesIO(), kind)
    assert PIL.Image.open(saved).convert("L").size == (8, 8)
from PySide6.QtCore import QLibraryInfo, QTranslator
assert QTranslator().load("qtbase_ko", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
"""


class Debian:
    def __init__(self, root):
        self.root = root
        self.variables = {"PATH": PATH, "HOME": HOME, "HERMES_DESKTOP_LOCAL_SERVERS": "", "SHELL": "/bin/bash"}

    def path(self, inside):
        return self.root / inside.lstrip("/")

    def start(self, *command, user=USER, **options):
        words = ["unshare", "--mount", "sh", HERE / "inside.sh", self.root, user, *command]
        return subprocess.Popen(list(map(str, words)), env=self.variables, stdin=subprocess.DEVNULL, **options)

    def run(self, *command, user=USER):
        with self.start(*command, user=user, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
            out, errors = child.communicate()
        assert child.returncode == 0, out[-3000:] + errors[-3000:]
        return out

    def app(self, *arguments):
        return self.run("hermes-desktop", *arguments)

    def hand_over(self):
        subprocess.run(["chown", "-R", f"{USER}:{USER}", self.path(HOME)], check=True)

    def processes(self):
        """Those that run in this root."""
        for each in psutil.process_iter():
            try:
                if os.path.samefile(f"/proc/{each.pid}/root", self.root):
                    yield each
            except OSError:
                continue


@pytest.fixture(scope="module")
def debian():
    package = max(ROOT.glob("dist/*.deb"), key=os.path.getmtime)
    with tempfile.TemporaryDirectory(dir="/var/tmp") as scratch, screen.xvfb() as display:
        made = Debian(Path(scratch, "root"))
        release = platform.freedesktop_os_release()["VERSION_CODENAME"]
        subprocess.run(["debootstrap", "--variant=minbase", release, made.root], check=True)
        shutil.copy(package, made.path("/tmp/app.deb"))
        made.run(*APT, "update", user=0)
        made.run("dpkg", "--unpack", "/tmp/app.deb", user=0)
        made.run(*APT, "--fix-broken", "install", user=0)  # What the package says that it needs, and no more.
        made.run("useradd", "--create-home", "--uid", USER, "--shell", "/bin/bash", "person", user=0)
        made.variables["DISPLAY"] = display
        yield made


@pytest.fixture
def fresh(debian):
    """An empty home, with a folder to work in."""
    shutil.rmtree(debian.path(HOME))
    debian.path(f"{HOME}/work").mkdir(parents=True)
    debian.hand_over()
    yield debian
    for each in debian.processes():  # The model's server outlasts its engine.
        each.kill()


@pytest.fixture
def model(fresh):
    with closing(ScriptedServer()) as server:
        settings = {"model.base_url": server.url, "model.default": "scripted", "model.context_length": 32768}
        for name, value in (settings | {"learning.reflect": "false", "terminal.backend": "sandbox"}).items():
            fresh.app("config", "set", name, value)
        yield server


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(1)
    return found


def work(debian, title, *options):
    """Has the engine that is running work a card."""
    card = json.loads(debian.app("add", title, "--ready", "--dir", f"{HOME}/work", "--in-place", "--json", *options))

    def ended():
        now = json.loads(debian.app("show", card["id"], "--json"))
        return now["status"] not in ("ready", "running") and now

    card = until(ended, 600)
    assert card["status"] == "review", json.dumps(card, indent=1)
    return card


@contextmanager
def running(debian, *command):
    with debian.start(*command) as child:
        try:
            yield
        finally:
            child.terminate()
    assert child.returncode == 0


def screenshot(debian, name):
    display = debian.variables["DISPLAY"]
    search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Hermes Desktop$"]
    subprocess.run(search, env=os.environ | {"DISPLAY": display}, check=True, timeout=60)
    time.sleep(2)
    picture = ImageGrab.grab(xdisplay=display)
    picture.crop(picture.getbbox()).save(ROOT / "build" / name)
    return picture


def test_there_is_no_python(debian):
    assert not [*debian.root.glob("usr/bin/python*"), *debian.root.glob("usr/lib/**/libpython*")]


def test_the_desktop_entry_and_icons(debian):
    entry = debian.path("/usr/share/applications/hermes-desktop.desktop")
    assert not subprocess.check_output(["desktop-file-validate", entry])
    with Image.open(debian.path("/usr/share/icons/hicolor/48x48/apps/hermes-desktop.png")) as icon:
        assert icon.size == (48, 48) and icon.getbbox()


def test_all_modules_and_their_data_load(fresh):
    fresh.app("-c", LOADING)


def test_the_notices_are_in_the_folder_and_the_copyright_file(debian):
    notices = debian.path(f"{BUNDLE}/THIRD-PARTY-NOTICES").read_text()
    assert debian.path("/usr/share/doc/hermes-desktop/copyright").read_text().endswith(notices)
    assert "\nQt\nLicence: LGPL-3.0\n" in notices and "File: libssl.so" in notices


def test_the_manual_comes_with_it(debian):
    manual = debian.path("/usr/share/doc/hermes-desktop")
    assert "(docs/guide/1-first-card.md)" in (manual / "README.md").read_text()
    assert (manual / "docs/guide/1-first-card.md").exists() and (manual / "docs/pictures/review.png").exists()


def test_code_under_the_lgpl_can_be_replaced(fresh):
    fresh.run("cp", "-a", BUNDLE, f"{HOME}/app")
    names = ("PySide6", "telegram", "pynput", "Xlib")
    for name in names:
        fresh.path(f"{HOME}/app/_internal/{name}/__init__.py").write_text("print(__name__)")
    assert fresh.run(f"{HOME}/app/hermes-desktop", "-c", f"import {', '.join(names)}").split() == list(names)


def test_the_window_works_a_card_in_the_sandbox(fresh, model):
    fresh.path(f"{HOME}/work/report.pdf").write_bytes(documents.pdf("Sales rose by nine percent"))
    fresh.path(f"{HOME}/private.txt").write_text("not for cards")
    fresh.hand_over()
    fresh.app("mcp", "add", "board", "--", "hermes-desktop", "mcp")
    fresh.app("config", "set", "mcp_servers.board.trusted", "true")
    model.script = [
        call("terminal", command=f"echo installed > a.txt; cat {HOME}/private.txt"),
        call("write_file", path="안녕.txt", content="hello"),
        call("read_file", path="report.pdf"),
        call("mcp__board__list_cards"),
        "Sales rose by nine percent.",
    ]
    with running(fresh, "hermes-desktop"):
        work(fresh, "Read the report 보고서")
        assert len(screenshot(fresh, "installed.png").getcolors(1 << 24)) > 100
    command, _, pdf, cards = results(model.requests[-1])
    assert "No such file" in command and "nine percent" in pdf and "Read the report 보고서" in cards
    assert fresh.path(f"{HOME}/work/a.txt").read_text() == "installed\n"
    assert fresh.path(f"{HOME}/work/안녕.txt").read_text() == "hello"


@pytest.mark.parametrize(("backend", "libraries"), [("sandbox", None), ("local", None), ("local", "/their/own")])
def test_commands_inherit_nothing_of_the_bundle(fresh, model, backend, libraries):
    fresh.app("config", "set", "terminal.backend", backend)
    model.script = [call("terminal", command="env"), "Done."]
    with running(fresh, "env", *([f"LD_LIBRARY_PATH={libraries}"] if libraries else []), "hermes-desktop"):
        work(fresh, "Print the variables")
    [said] = results(model.requests[-1])
    seen = dict(line.split("=", 1) for line in said.splitlines() if "=" in line)
    assert seen["HOME"] and seen.get("LD_LIBRARY_PATH") == libraries
    assert BUNDLE not in said.replace(f"{BUNDLE}/_internal/resources/shell/node-proxy.cjs", "")  # The sandbox's own.
    assert not [name for name in seen if name.startswith(("QT_", "QML", "_PYI", "LD_LIBRARY_PATH_"))]


def test_another_agent_works_a_card_and_calls_our_tools(fresh, model):
    shutil.copy(agents.SMALL, fresh.path(f"{HOME}/work/small.py"))
    fresh.path(f"{HOME}/.small").mkdir()
    fresh.hand_over()
    code = "import runpy; runpy.run_path('small.py', run_name='__main__')"
    small = {"command": f"{BUNDLE}/hermes-desktop", "args": ["-c", code], "env": {"MODEL_URL": model.url}}
    settings = {f"agents.small.{name}": value for name, value in small.items()}
    change = f"from agent.config import config_file; config_file.change(Home.find(), {settings!r})"
    fresh.app("-c", f"from board.home import Home; {change}")
    remember = agents.mcp("memory", content="The notes are sorted by date.", reason="It came up.")
    model.script = in_turn(call("bash", command="echo other > a.txt"), remember, "Done.")
    with running(fresh, "hermes-desktop"):
        work(fresh, "Tidy the notes", "--agent", "small")
    assert results(model.requests[-1])[1].startswith("Proposed as #2")
    assert fresh.path(f"{HOME}/work/a.txt").read_text() == "other\n"


def test_the_folder_works_from_a_home(fresh, model):
    fresh.run("cp", "-a", BUNDLE, f"{HOME}/My Apps")
    model.script = [call("write_file", path="a.txt", content="moved"), "Done."]
    with running(fresh, f"{HOME}/My Apps/hermes-desktop"):
        work(fresh, "Write a file")
    assert fresh.path(f"{HOME}/work/a.txt").read_text() == "moved"


def test_the_login_entry_starts_it(fresh, model):
    fresh.app(
        "-c",
        "from board.home import Home; from hermes_desktop import autostart; autostart.set_enabled(Home.find(), True)",
    )
    lines = fresh.path(f"{HOME}/.config/autostart/hermes-desktop.desktop").read_text().splitlines()
    entry = dict(line.split("=", 1) for line in lines[1:])
    assert fresh.path(entry["Icon"]).is_file()
    with running(fresh, *shlex.split(entry["Exec"])):
        assert work(fresh, "After login")["result"] == "Done."


def test_the_built_in_model_works_a_card(fresh):
    real_model_home(Home(fresh.path(f"{HOME}/cache")))
    home = fresh.app("-c", "from board.home import Home; print(Home.find().folder('models'))").strip()
    shutil.copytree(fresh.path(f"{HOME}/cache/models"), fresh.path(home), dirs_exist_ok=True)
    shutil.rmtree(fresh.path(f"{HOME}/cache"))  # It holds links to the tests' cache, whose owner must not change.
    fresh.hand_over()
    fresh.app("model", "builtin", MODEL.name)
    fresh.app("config", "set", "terminal.backend", "sandbox")
    with running(fresh, "hermes-desktop"):
        work(fresh, "Write the word hello to greeting.txt")
    assert fresh.path(f"{HOME}/work/greeting.txt").read_text().strip() == "hello"


def test_speech_and_video_use_the_systems_programs(fresh, model):
    fresh.run(*APT, "install", "espeak-ng", "ffmpeg", user=0)
    fresh.run("ffmpeg", "-f", "lavfi", "-i", "testsrc=duration=2", f"{HOME}/work/film.mp4")
    for toolset in ("tts", "video"):
        fresh.app("tools", "enable", toolset)
    steps = in_turn(
        call("text_to_speech", text="It is ready.", output_path="ready.wav"),
        call("video_analyze", video_url="film.mp4", question="What is it?"),
        "Done.",
    )
    model.script = lambda request: steps(request) if request.get("tools") else "A test card."
    with running(fresh, "hermes-desktop"):
        work(fresh, "Speak and watch")
    assert "From 8 frames" in results(model.requests[-1])[1]
    assert fresh.path(f"{HOME}/work/ready.wav").stat().st_size > 10_000


def test_removing_it_leaves_nothing(debian):
    debian.run("dpkg", "--remove", "hermes-desktop", user=0)
    assert not [left for top in ("opt", "usr") for left in debian.root.glob(f"{top}/**/hermes-desktop*")]
