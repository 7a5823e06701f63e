"""THIRD-PARTY-NOTICES, from the files that are in the bundle. A licence can be shipped if its text is in licenses/."""

import ast
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import Distribution
from pathlib import Path

NAME = "THIRD-PARTY-NOTICES"
HERE = Path(__file__).resolve().parent
KNOWN = tomllib.loads((HERE / "licenses.toml").read_text(encoding="utf-8"))
TEXTS = {file.stem.replace("_", " "): file for file in (HERE / "licenses").glob("*.txt")}
INTRODUCTION = """\
Hermes Desktop is under the MIT licence. This app also carries the software listed here, each part under its own
licence. Where a part offers a choice of licences, the one that we use is named. Standard licence texts are at the end.

The parts under the LGPL are unmodified, and each has the address of its source. They are separate files in the app's
_internal folder, loaded when the app runs. You may replace them with your own versions, and reverse-engineer the app
to debug those."""
_LICENSE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")

# As PyInstaller lists a file: its place in the bundle or its module's name, where it comes from, and its kind.
Entry = tuple[str, str, str]


class CannotShip(Exception):
    """With a line for each cause."""


@dataclass
class Part:
    name: str
    license: str  # An SPDX expression.
    source: str = ""
    notice: str = ""
    texts: dict[str, str] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)


def generate(entries: Iterable[Entry], installed: Iterable[Distribution], ours: Iterable[Path]) -> str:
    """`ours` are the folders of the files that are our own, or that the build makes."""
    parts, problems = _parts(entries, installed, list(ours))
    for part in parts:
        if not chosen(part.license):
            problems.append(
                f"{part.name} has a licence that we cannot ship or do not know ({part.license or 'none is stated'}); "
                "leave it out, or give the licence's SPDX name in packaging/app/licenses.toml."
            )
    if problems:
        raise CannotShip("\n".join(problems))
    used = sorted({name for part in parts for name in chosen(part.license)})
    sections = [_section(part) for part in parts]
    sections += [f"The licence {name}\n\n{_read(TEXTS[name])}" for name in used]
    return f"\n\n{'=' * 79}\n".join([INTRODUCTION, *sections]) + "\n"


def chosen(expression: str) -> list[str]:
    """The licences under which we ship what has this SPDX expression. Empty if we cannot."""
    words = re.split(r"(\(|\)|\bAND\b|\bOR\b)", re.sub(r"-only|-or-later", "", expression))
    code = [word.lower() if word in ("(", ")", "AND", "OR") else repr(word.strip()) for word in words if word.strip()]
    try:
        return list(dict.fromkeys(_choose(ast.parse(" ".join(code), mode="eval").body)))
    except SyntaxError:
        return []


def _choose(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str(name)) if name in TEXTS:
            return [name]
        case ast.BoolOp(ast.Or(), choices):
            return next(filter(None, map(_choose, choices)), [])
        case ast.BoolOp(ast.And(), terms) if all(map(_choose, terms)):
            return [name for term in terms for name in _choose(term)]
    return []


def _parts(
    entries: Iterable[Entry], installed: Iterable[Distribution], ours: list[Path]
) -> tuple[list[Part], list[str]]:
    owners = {os.path.realpath(str(file.locate())): package for package in installed for file in package.files or []}
    packages: dict[Distribution, Part] = {}
    listed: dict[str, Part] = {}
    problems = []
    for place, source, kind in entries:
        if kind == "SYMLINK" or source in ("-", None):  # The last two are namespace packages.
            continue
        file, place = Path(source).resolve(), Path(place).as_posix()
        matches = [known for known in KNOWN["parts"] if re.search(f"(?x)(^|/)({known['files']})", place)]
        package = owners.get(str(file))
        for known in matches:
            part = listed.setdefault(known["name"], Part(**{key: known[key] for key in known if key != "files"}))
            part.files.append(place)
            if kind == "BINARY" and not package:
                part.texts |= _debian_copyright(file)
        if package:
            if package not in packages:
                packages[package] = _package(package)
            if kind == "PYMODULE" and any("LGPL" in name for name in chosen(packages[package].license)):
                problems.append(
                    f"{package.name} is under the LGPL, but could not be replaced inside the program's archive; "
                    f"add {place.partition('.')[0]} to REPLACEABLE in packaging/app/contents.py."
                )
        is_covered = kind != "BINARY" and (package or any(map(file.is_relative_to, ours)))
        if not (matches or is_covered or _is_pythons(file)):
            problems.append(
                f"The licence of {place} is unknown; leave the file out, or list it in packaging/app/licenses.toml."
            )
    crates = {crate.name: crate for package in packages for crate in _crates(package)}
    groups = packages.values(), listed.values(), crates.values()
    parts = [part for group in groups for part in sorted(group, key=lambda part: part.name.lower())]
    return [_python(), *parts], list(dict.fromkeys(problems))


def _python() -> Part:
    places = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")
    texts = {file.name: _read(file) for file in places if file.exists()}
    return Part(f"Python {platform.python_version()}", "PSF-2.0", "https://www.python.org", texts=texts)


def _is_pythons(file: Path) -> bool:
    folders = Path(sysconfig.get_path("stdlib")).resolve(), Path(sys.base_prefix, "DLLs").resolve()
    is_standard = any(map(file.is_relative_to, folders)) and "site-packages" not in file.parts
    return is_standard or bool(re.match(r"(lib)?python3[\d.]*\.(so|dll|dylib)|Python$", file.name))


def _package(package: Distribution) -> Part:
    about = package.metadata
    addresses = [*about.get_all("Home-page", []), *about.get_all("Project-URL", [])]
    addresses.sort(key=lambda address: not re.match(r"(?i)source|repository|code|github", address))
    files = [file for file in package.files or [] if _LICENSE_FILE.search(str(file))]
    texts = {str(file): _read(Path(file.locate())) for file in files if file.suffix not in (".py", ".pyc")}
    source = addresses[0].rpartition(" ")[2] if addresses else ""
    return Part(f"{package.name} {package.version}", _license(package), source, texts=texts)


def _license(package: Distribution) -> str:
    about = package.metadata
    if exact := about.get("License-Expression") or KNOWN["packages"].get(package.name):
        return str(exact)
    stated = about.get("License", "").strip().splitlines()[:1]
    if stated in ([], ["UNKNOWN"]):
        classifiers = about.get_all("Classifier", [])
        stated = [words.rpartition(" :: ")[2] for words in classifiers if words.startswith("License ::")]
    return " AND ".join(KNOWN["spellings"].get(words, words) for words in stated)


def _crates(package: Distribution) -> Iterator[Part]:
    """The Rust libraries that are linked into it, from the bill of materials in its wheel."""
    for file in package.files or []:
        if file.match("*.dist-info/sboms/*.json"):
            for crate in json.loads(file.read_text(encoding="utf-8")).get("components", []):
                if crate.get("purl", "").startswith("pkg:cargo/") and crate.get("scope") != "excluded":
                    stated = [term.get("expression") or term["license"].get("id") for term in crate.get("licenses", [])]
                    links = [link["url"] for link in crate.get("externalReferences", []) if link["type"] == "vcs"]
                    yield Part(
                        f"{crate['name']} {crate['version']} (Rust)",
                        " AND ".join(f"({term})" for term in stated),
                        links[0] if links else "",
                        f"Copyright {crate.get('author') or 'its authors'}",
                    )


def _debian_copyright(library: Path) -> dict[str, str]:
    if not shutil.which("dpkg-query"):
        return {}
    search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
    name = subprocess.run(search, capture_output=True, text=True, check=False).stdout.partition(":")[0]
    file = Path("/usr/share/doc", name, "copyright")
    return {f"Debian's copyright file for {name}": _read(file)} if file.is_file() else {}


def _section(part: Part) -> str:
    lines = [part.name, f"Licence: {' AND '.join(chosen(part.license))}"]
    if part.source:
        lines.append(f"Source: {part.source}")
    if part.notice:
        lines.append(part.notice)
    lines += [f"File: {place}" for place in sorted(part.files)]
    lines += [f"\n--- {name}\n\n{text}" for name, text in part.texts.items()]
    return "\n".join(lines)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip("\n")
