"""Package caches. Each card has its own, so none can plant anything for another; the largest start as the person's."""

import os
from collections.abc import Mapping
from contextlib import suppress

from agent.backends.sandbox.state_dirs import StateDirs
from agent.backends.sandbox.view import Overlay, is_under

_FOLDERS = {
    "XDG_CACHE_HOME": "xdg",
    "XDG_STATE_HOME": "state",
    "PIP_CACHE_DIR": "pip",
    "UV_CACHE_DIR": "uv",
    "UV_TOOL_DIR": "uv-tools",
    "POETRY_CACHE_DIR": "poetry",
    "CONDA_PKGS_DIRS": "conda",
    "npm_config_cache": "npm",
    "COREPACK_HOME": "corepack",
    "PNPM_HOME": "pnpm",
    "YARN_CACHE_FOLDER": "yarn",
    "YARN_GLOBAL_FOLDER": "yarn-global",
    "BUN_INSTALL_CACHE_DIR": "bun",
    "DENO_DIR": "deno",
    "CARGO_HOME": "cargo",
    "GOPATH": "go",
    "GOCACHE": "go-build",
    "GRADLE_USER_HOME": "gradle",
    "MAVEN_USER_HOME": "maven",
    "BUNDLE_USER_HOME": "bundler",
    "COMPOSER_HOME": "composer",
    "NUGET_PACKAGES": "nuget",
    "DOTNET_CLI_HOME": "dotnet",
    "MPLCONFIGDIR": "matplotlib",
    "CHROME_CONFIG_HOME": "chrome",  # Even headless, it does not start unless it can write there.
}
# By variable: where the person's is without it, and the part that holds only packages, with no settings.
_DOWNLOADS = {
    "PIP_CACHE_DIR": (".cache/pip", "http-v2"),
    "npm_config_cache": (".npm", "_cacache"),
    "CARGO_HOME": (".cargo", "registry"),
    "GOPATH": ("go", "pkg/mod"),
    "GRADLE_USER_HOME": (".gradle", "caches/modules-2"),
    "YARN_CACHE_FOLDER": (".cache/yarn", "v6"),
    "MAVEN_USER_HOME": (".m2", "repository"),
}


def with_own_caches(variables: Mapping[str, str], dirs: StateDirs) -> dict[str, str]:
    taken = {name.upper() for name in _FOLDERS}
    own = {name: value for name, value in variables.items() if name.upper() not in taken}
    own |= {name: f"{dirs.downloads if name in _DOWNLOADS else dirs.cache}/{below}" for name, below in _FOLDERS.items()}
    if " " not in str(dirs.cache):  # Maven splits its options at every space.
        own["MAVEN_OPTS"] = f"{own.get('MAVEN_OPTS', '')} -Dmaven.repo.local={dirs.downloads}/maven/repository".strip()
    return own | {"UV_LINK_MODE": "copy"}  # Hard links cannot cross from one mount to another.


def overlays(theirs: Mapping[str, str], user: str, dirs: StateDirs) -> list[Overlay]:
    """The person's downloads, copy-on-write. Call it while nothing runs in the card's sandbox."""
    found = []
    for name, (usual, part) in _DOWNLOADS.items():
        lower = os.path.realpath(os.path.join(user, theirs.get(name) or usual, part))
        place, layer = f"{dirs.downloads}/{_FOLDERS[name]}/{part}", dirs.layers / _FOLDERS[name]
        # A command may have put a link on the way there.
        if os.path.isdir(lower) and os.path.realpath(place) == place and not is_under(place, lower):
            with suppress(OSError):
                for folder in (place, layer / "upper", layer / "work"):
                    os.makedirs(folder, exist_ok=True)
                found.append(Overlay(place, (lower,), str(layer / "upper"), str(layer / "work")))
    return found
