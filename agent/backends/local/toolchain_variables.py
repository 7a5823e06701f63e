"""The variables that toolchains need. Only these come from the login shell, and only these enter a sandbox."""

import os
import re
from collections.abc import Mapping

# Each names files that a sandbox then shows, read-only.
PLACES = """SSL_CERT_FILE SSL_CERT_DIR NIX_SSL_CERT_FILE CURL_CA_BUNDLE REQUESTS_CA_BUNDLE GIT_SSL_CAINFO PIP_CERT
    NODE_EXTRA_CA_CERTS PIP_FIND_LINKS JAVA_HOME GOROOT RUSTUP_HOME PYENV_ROOT RBENV_ROOT NVM_DIR VOLTA_HOME
    ASDF_DATA_DIR DOTNET_ROOT ANDROID_HOME ANDROID_SDK_ROOT ANDROID_NDK_HOME CONDA_PREFIX VIRTUAL_ENV DEVELOPER_DIR
    SDKROOT MAVEN_HOME M2_HOME GRADLE_HOME KOTLIN_HOME SCALA_HOME FLUTTER_ROOT CUDA_HOME CUDA_PATH GEM_HOME GEM_PATH
    VCPKG_ROOT""".split()  # noqa: SIM905
PROXIES = re.compile(r"(HTTPS?|ALL|NO)_PROXY", re.IGNORECASE)

_KEPT = re.compile(
    rf"PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|{PROXIES.pattern}|CC|CXX|(C|CXX|CPP|LD)FLAGS|CPATH"
    r"|(LD_)?LIBRARY_PATH|PKG_CONFIG_PATH|CMAKE_PREFIX_PATH|GO(PROXY|FLAGS|SUMDB|PRIVATE|TOOLCHAIN)|NODE_(ENV|OPTIONS)"
    r"|JAVA_TOOL_OPTIONS|(JAVA|MAVEN|GRADLE)_OPTS|YARN_(NPM_)?REGISTRY(_SERVER)?"
    r"|(PIP|UV|NPM_CONFIG|COREPACK|CARGO|RUST|RUSTUP|PYENV|RBENV|HOMEBREW|GIT_AUTHOR|GIT_COMMITTER)_\w+",
    re.IGNORECASE,
)
_SECRET_NAME = re.compile(r"TOKEN|SECRET|PASS|KEY|CREDENTIAL|AUTH(?!OR)|OTP", re.IGNORECASE)
_SECRET_VALUE = re.compile(r"://[^/\s]+@|(?i:password|secret|token)\w*=")


def kept(variables: Mapping[str, str]) -> dict[str, str]:
    """Less any that looks like a secret."""
    path = variables.get("PATH", "").split(os.pathsep)
    return {
        name: value
        for name, value in variables.items()
        if name in PLACES or _KEPT.fullmatch(name) or (name.endswith(("_HOME", "_ROOT")) and f"{value}/bin" in path)
        if not (_SECRET_NAME.search(name) or _SECRET_VALUE.search(value))
    }
