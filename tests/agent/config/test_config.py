import keyring
import pytest
from keyring.backend import KeyringBackend

from agent.config import config_file, keys
from board.cards.run_settings import ModelChoice
from board.errors import BadInput

URL = "http://127.0.0.1:9/v1"
PLAIN = f"# Mine\nmodel:\n  base_url: {URL}  # the café's\n  default: m\nunknown:\n  version: 1.10\n"


@pytest.fixture(autouse=True)
def _made(home):
    home.create()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_file_reads_the_same_however_it_was_saved(home, encoding, newline):
    home.config.write_text(PLAIN, encoding, newline=newline)
    assert config_file.load(home).model() == ModelChoice("m", URL)


@pytest.mark.parametrize("before", [PLAIN, "# Only a comment\n"])
def test_an_edit_keeps_comments_and_other_settings(home, before):
    home.config.write_text(before)
    config_file.change(home, {"engine.max_running": "2"})
    assert home.config.read_text() == before + "engine:\n  max_running: 2\n"


def test_hermes_agents_other_spellings(home, monkeypatch):
    monkeypatch.setenv("SERVER", URL)
    home.config.write_text("model: m\nbase_url: ${SERVER}/\n")
    assert config_file.load(home).model() == ModelChoice("m", URL)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("model:\n  default: m: n\n", "not valid YAML at line 2"),
        ("- a list\n", "must hold"),
        ("engine: 4\n", "engine must hold"),
        ("engine: {max_running: many}\n", "engine.max_running must be a whole number"),
        ("model: {base_url: localhost:8080}\n", "must be an address"),
        ("a: " + "[" * 1000, "nested|not valid"),
        ("#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=range(7),
)
def test_a_broken_file_is_named_with_its_cause(home, content, cause):
    home.config.write_text(content)
    with pytest.raises(BadInput, match=cause):
        config_file.load(home)


def test_a_broken_file_is_never_overwritten(home):
    home.config.write_text("model: [oops")
    with pytest.raises(BadInput):
        config_file.change(home, {"model.default": "m"})
    assert home.config.read_text() == "model: [oops"


def test_a_key_goes_only_to_the_server_that_it_is_for(home, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai")
    monkeypatch.setenv(keys.GENERAL, "for-the-configured-one")
    config_file.choose_model(home, "custom", "m", URL)
    found = [
        keys.for_server(home, config_file.load(home), url) for url in (URL, "https://api.openai.com/v1", "http://x/v1")
    ]
    assert found == ["for-the-configured-one", "for-openai", ""]


def test_without_a_keyring_a_key_goes_to_a_private_file(home):
    home.secrets.write_text("# Mine\nOTHER=kept\n")
    for key in ("first", "it's #$second\\ \n"):
        keys.save(home, URL, key)
    assert keys.for_server(home, config_file.load(home), URL) == "it's #$second\\"
    assert home.secrets.stat().st_mode & 0o777 == 0o600 and home.secrets.read_text().startswith("# Mine\nOTHER=kept\n")


def test_with_a_keyring_no_file_holds_the_key(home):
    kept = {}

    class Memory(KeyringBackend):
        priority = 0

        def get_password(self, service, name):
            return kept.get((service, name))

        def set_password(self, service, name, value):
            kept[service, name] = value

    before = keyring.get_keyring()
    keyring.set_keyring(Memory())
    try:
        keys.save(home, URL, "the-key")
        assert keys.for_server(home, config_file.load(home), URL) == "the-key"
    finally:
        keyring.set_keyring(before)
    assert "the-key" not in home.secrets.read_text()
