"""All the set-up, then the app or its tests. It needs nothing but Python.

python packaging/bootstrap.py install         set up, and link the command into ~/.local/bin
python packaging/bootstrap.py run ["TITLE"]   open the window, or work that card in the terminal
python packaging/bootstrap.py test            run the tests
python packaging/bootstrap.py test-slow       run the tests that need a real model
python packaging/bootstrap.py test-agents     run the real OpenCode, Codex, Claude and Gemini, with no way out
python packaging/bootstrap.py check           run ruff, mypy and import-linter
python packaging/bootstrap.py bench           run the benchmarks
python packaging/bootstrap.py package         build the self-contained app and this system's installer
python packaging/bootstrap.py package-test    install the .deb in a Debian with no Python, and use it
"""

from __future__ import annotations

import compileall
import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
SOURCES = ("hermes_desktop", "agent", "skills", "board")

# Each library or program, with its package under apt, dnf and pacman.
INSTALLERS = {"apt-get": "install -y --no-install-recommends", "dnf": "install -y", "pacman": "-S --needed --noconfirm"}
FOR_THE_MODEL = {"libgomp.so.1": "libgomp1 libgomp gcc-libs"}
FOR_THE_WINDOW = {
    "libEGL.so.1": "libegl1 libglvnd-egl libglvnd",
    "libGL.so.1": "libgl1 libglvnd-glx libglvnd",
    "libX11-xcb.so.1": "libx11-xcb1 libX11-xcb libx11",
    "libdbus-1.so.3": "libdbus-1-3 dbus-libs dbus",
    "libfontconfig.so.1": "libfontconfig1 fontconfig fontconfig",
    "libglib-2.0.so.0": "libglib2.0-0 glib2 glib2",
    "libwayland-client.so.0": "libwayland-client0 libwayland-client wayland",
    "libwayland-cursor.so.0": "libwayland-cursor0 libwayland-cursor wayland",
    "libxcb-cursor.so.0": "libxcb-cursor0 xcb-util-cursor xcb-util-cursor",
    "libxcb-icccm.so.4": "libxcb-icccm4 xcb-util-wm xcb-util-wm",
    "libxcb-image.so.0": "libxcb-image0 xcb-util-image xcb-util-image",
    "libxcb-keysyms.so.1": "libxcb-keysyms1 xcb-util-keysyms xcb-util-keysyms",
    "libxcb-randr.so.0": "libxcb-randr0 libxcb libxcb",
    "libxcb-render-util.so.0": "libxcb-render-util0 xcb-util-renderutil xcb-util-renderutil",
    "libxcb-shape.so.0": "libxcb-shape0 libxcb libxcb",
    "libxcb-sync.so.1": "libxcb-sync1 libxcb libxcb",
    "libxcb-xfixes.so.0": "libxcb-xfixes0 libxcb libxcb",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11",
}
FOR_THE_SANDBOX = {"bwrap": "bubblewrap bubblewrap bubblewrap"}
FOR_THE_TESTS = FOR_THE_SANDBOX | {
    "Xvfb": "xvfb xorg-x11-server-Xvfb xorg-server-xvfb",
    "xdotool": "xdotool xdotool xdotool",
    "git": "git git git",
    "dbus-daemon": "dbus-daemon dbus-daemon dbus",
    "dbus-send": "dbus-bin dbus-tools dbus",
    "openbox": "openbox openbox openbox",
    "trayer": "trayer trayer trayer",
    "dunst": "dunst dunst dunst",
    "wmctrl": "wmctrl wmctrl wmctrl",
    "sway": "sway sway sway",
}
# The package's dependencies are worked out from the libraries that are installed.
FOR_THE_PACKAGE = {
    "objdump": "binutils binutils binutils",
    "gcc": "gcc gcc gcc",
}
FOR_THE_DEB = {"dpkg-shlibdeps": "dpkg-dev dpkg-dev dpkg"}
FOR_THE_PACKAGE_TEST = {
    "debootstrap": "debootstrap debootstrap debootstrap",
    "desktop-file-validate": "desktop-file-utils desktop-file-utils desktop-file-utils",
    **{name: FOR_THE_TESTS[name] for name in ("Xvfb", "xdotool")},
}
AGENTS = (
    "opencode-ai@1.19.5",
    "@agentclientprotocol/codex-acp@2.14.1",
    "@agentclientprotocol/claude-agent-acp@0.117.1",
    "@google/gemini-cli@0.72.0",
)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def is_present(name: str) -> bool:
    if not name.startswith("lib"):
        return bool(shutil.which(name))
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def need(wanted: dict[str, str]) -> bool:
    """Install what is missing when root, else print the line that does. Returns whether all is there."""
    missing = [name for name in wanted if sys.platform == "linux" and not is_present(name)]
    if not missing:
        return True
    manager = next(filter(shutil.which, INSTALLERS), None)
    if manager is None:
        say(f"Install these with your system's package manager: {', '.join(missing)}")
        return False
    packages = dict.fromkeys(wanted[name].split()[list(INSTALLERS).index(manager)] for name in missing)
    command = [manager, *INSTALLERS[manager].split(), *packages]
    if os.geteuid() != 0:
        say(f"Some system packages are missing. Install them with:\n\n  sudo {' '.join(command)}\n")
        return False
    say(f"Installing {', '.join(packages)}")
    if manager == "apt-get":
        subprocess.run([manager, "update", "-qq"], stdout=sys.stderr, check=False)
    unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, stdout=subprocess.DEVNULL, env=unattended, check=False).returncode == 0


def make_environment(pins_name: str, venv: Path = VENV) -> str:
    """Make it from the pinned versions, unless it was made from these already. Returns its Python."""
    pins, stamp = ROOT / "packaging" / pins_name, venv / f"{pins_name}.stamp"
    python = str(venv / SCRIPTS.name / "python")
    wanted = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    works = shutil.which(python) and shutil.which(str(venv / SCRIPTS.name / "pip"))
    if works and stamp.exists() and stamp.read_text() == wanted:
        return python
    say(f"Setting up the environment in {venv.relative_to(ROOT)}; this takes a minute, once.")
    if not works or venv != VENV:  # All that is in the package's environment goes into the package.
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        if not find_spec("ensurepip") and not need({"ensurepip": f"python{version}-venv python3-pip python-pip"}):
            sys.exit(1)
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(venv)], check=True)
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, "-r", str(pins)], stdout=sys.stderr, check=True)
    subprocess.run([*install, "--no-deps", "--no-build-isolation", "-e", str(ROOT)], stdout=sys.stderr, check=True)
    stamp.write_text(wanted)
    return python


def compile_sources() -> None:
    """As an installer does. Where Python may not write bytecode itself, each new process would compile it all again."""
    for package in SOURCES:
        compileall.compile_dir(ROOT / package, quiet=2)


def become(*command: str) -> int:
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


def install(arguments: list[str]) -> int:
    if not need({**FOR_THE_MODEL, **FOR_THE_WINDOW, **FOR_THE_SANDBOX}):
        return 1
    make_environment("requirements.txt")
    compile_sources()
    link = Path.home() / ".local" / "bin" / "hermes-desktop"
    if os.name == "nt" or (link.exists() and not link.is_symlink()):
        say(f"The command is {SCRIPTS / 'hermes-desktop'}.")
        return 0
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(SCRIPTS / "hermes-desktop")
    say(f"Installed {link}.")
    if str(link.parent) not in os.environ.get("PATH", "").split(os.pathsep):
        say('That folder is not on your PATH yet. For this terminal, run:\n\n  export PATH="$HOME/.local/bin:$PATH"\n')
    return 0


def run(arguments: list[str]) -> int:
    title = " ".join(arguments) or os.environ.get("CARD", "")
    if not need(FOR_THE_MODEL if title else {**FOR_THE_MODEL, **FOR_THE_WINDOW}):
        return 1
    if not need(FOR_THE_SANDBOX):
        say("Until then, commands are not isolated.")
    make_environment("requirements.txt")
    compile_sources()
    return become(PYTHON, "-P", "-m", "hermes_desktop", *(["run", "--", title] if title else []))


def test(arguments: list[str]) -> int:
    """Three at once suit even two cores, as tests wait for a sixth of their time."""
    if not need({**FOR_THE_MODEL, **FOR_THE_WINDOW, **FOR_THE_TESTS}):
        return 1
    make_environment("requirements-dev.txt")
    compile_sources()
    os.chdir(ROOT)
    return become(PYTHON, "-m", "pytest", "--numprocesses=3", "--dist=loadfile", *arguments)


def test_slow(arguments: list[str]) -> int:
    """In one process, as the model takes both cores."""
    return test(["-m", "real_model", "--numprocesses=0", "--dist=no", *arguments])


def test_agents(arguments: list[str]) -> int:
    if not need({**FOR_THE_MODEL, **FOR_THE_WINDOW, **FOR_THE_TESTS}):
        return 1
    make_environment("requirements-dev.txt")
    compile_sources()
    agents = ROOT / "build" / "agents"
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node) or int(subprocess.check_output([node, "-p", "parseInt(process.versions.node)"])) < 22:
        say("The agents need Node.js 22 or newer, with npm; install that.")
        return 1
    subprocess.run([npm, "install", "--silent", "--no-audit", "--prefix", str(agents), *AGENTS], check=True)
    os.environ.update(REAL_AGENTS="1", PATH=f"{agents / 'node_modules' / '.bin'}{os.pathsep}{os.environ['PATH']}")
    os.chdir(ROOT)
    apart = [shutil.which("bwrap") or "bwrap", "--dev-bind", "/", "/", "--unshare-net"]
    tests = ["tests/hermes_desktop/window/card/test_other_agents.py", "tests/agent/run/test_real_agents.py"]
    return become(*apart, PYTHON, "-m", "pytest", "--verbose", *tests, *arguments)


def bench(arguments: list[str]) -> int:
    if not need({**FOR_THE_MODEL, **FOR_THE_WINDOW, **FOR_THE_TESTS}):
        return 1
    make_environment("requirements-dev.txt")
    compile_sources()
    return max(
        subprocess.call([PYTHON, "-m", f"benchmarks.{each}"], cwd=ROOT) for each in ("engine", "desktop", "copies")
    )


def check(arguments: list[str]) -> int:
    make_environment("requirements-dev.txt")
    for_windows = "mypy --platform win32 --cache-dir .mypy_cache/win32"
    checks = ["ruff check .", "ruff format --check .", "mypy", for_windows, "lint-imports"]
    running = [subprocess.Popen([str(SCRIPTS / tool), *rest], cwd=ROOT) for tool, *rest in map(str.split, checks)]
    return int(any([process.wait() for process in running]))  # noqa: C419  Each is waited for.


def package(arguments: list[str]) -> int:
    if not need(FOR_THE_MODEL | FOR_THE_WINDOW | FOR_THE_PACKAGE | (FOR_THE_DEB if shutil.which("dpkg") else {})):
        return 1
    python = make_environment("requirements-package.txt", ROOT / "build" / "venv")
    return become(python, str(ROOT / "packaging" / "app" / "assemble.py"))


def package_test(arguments: list[str]) -> int:
    if sys.platform != "linux" or os.geteuid() != 0:
        say("This sets up a small Debian in a folder, which needs Linux and root; run `sudo make package-test`.")
        return 1
    if not any(ROOT.glob("dist/*.deb")):
        say("There is no .deb in dist/; run `make package` first.")
        return 1
    if not need(FOR_THE_MODEL | FOR_THE_WINDOW | FOR_THE_PACKAGE_TEST):
        return 1
    make_environment("requirements-dev.txt")
    os.chdir(ROOT)
    return become(PYTHON, "-m", "pytest", "--verbose", "--timeout=900", "packaging/app/installed.py", *arguments)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  This script is also started by Pythons that are too old.
        newer = next(filter(None, (shutil.which(f"python3.{minor}") for minor in range(11, 20))), None)
        if newer:
            return become(newer, *sys.argv)
        say(f"Hermes Desktop needs Python 3.11 or newer, and this is {sys.version.split()[0]}; install a newer one.")
        return 1
    actions = {
        "install": install,
        "run": run,
        "test": test,
        "test-slow": test_slow,
        "test-agents": test_agents,
        "check": check,
        "bench": bench,
        "package": package,
        "package-test": package_test,
    }
    action = actions.get(sys.argv[1] if len(sys.argv) > 1 else "")
    if action is None:
        say(str(__doc__))
        return 2
    try:
        return action(sys.argv[2:])
    except subprocess.CalledProcessError:
        say("The set-up failed, for the reason above; fix that and run this again.")
        return 1


if __name__ == "__main__":
    sys.exit(main())
