"""The package registries and mirrors that a sandbox may reach by name, as a company may serve them from inside."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from board.cards.addresses import Address
from board.errors import BadInput

USUAL = """pypi.org files.pythonhosted.org registry.npmjs.org registry.yarnpkg.com jsr.io crates.io index.crates.io
    static.crates.io proxy.golang.org sum.golang.org repo.maven.apache.org repo1.maven.org plugins.gradle.org
    services.gradle.org rubygems.org index.rubygems.org api.nuget.org repo.packagist.org conda.anaconda.org
    repo.anaconda.com pub.dev repo.hex.pm deb.debian.org"""
_VARIABLE = re.compile(
    r"(PIP|UV|NPM_CONFIG|COREPACK|YARN|CARGO)_.*(INDEX|REGISTRY|FIND_LINKS).*|GOPROXY", re.IGNORECASE
)
# The person's own files, never a project's: a card can write those.
_FILES = """/etc/pip.conf /etc/xdg/pip/pip.conf .config/pip/pip.conf .pip/pip.conf .config/uv/uv.toml /etc/npmrc .npmrc
    .yarnrc.yml .cargo/config.toml .m2/settings.xml"""
_SETTING = re.compile(
    r"(?im)^[^#;\n]*?(?:index[-_]url|find[-_]links|registry\w*|index|url)\W*?[=:>](.*(?:\n[ \t]+http.*)*)"
)
_URL = re.compile(r"""https?://[^\s"'<>,|]+""")


def known(variables: Mapping[str, str], user: str) -> list[Address]:
    """`variables` are the person's. It blocks."""
    named = [value for name, value in variables.items() if _VARIABLE.fullmatch(name)]
    for name in _FILES.split():
        with suppress(OSError):
            named += _SETTING.findall(Path(os.path.join(user, name)).read_text(errors="replace"))
    found = [Address(host, port) for host in USUAL.split() for port in (443, 80)]
    for url in _URL.findall("\n".join(named)):
        with suppress(BadInput):
            found.append(Address.parse(url))
    return found
