"""Secrets that are kept by name."""

import keyring
import pytest
from keyring.backend import KeyringBackend

from agent.config import config_file, keys
from board.errors import BadInput

URL = "http://127.0.0.1:9/v1"


@pytest.fixture
def vault():
    held = {}

    class Memory(KeyringBackend):
        priority = -1

        def get_password(self, service, name):
            return held.get(name)

        def set_password(self, service, name, value):
            held[name] = value

        def delete_password(self, service, name):
            del held[name]

    before = keyring.get_keyring()
    keyring.set_keyring(Memory())
    yield held
    keyring.set_keyring(before)


def test_a_key_in_the_keyring_is_found_by_its_name_and_removed(home, store, vault):
    keys.save_named(home, "MY_KEY", " the-secret\n")
    config_file.change(home, {"model.base_url": URL, "model.key_env": "MY_KEY"})
    assert keys.value(home, "MY_KEY") == keys.for_server(home, config_file.load(home), URL) == "the-secret"
    assert "the-secret" not in home.secrets.read_text() and keys.saved(home) == {"MY_KEY": True}
    keys.remove_named(home, "MY_KEY")
    assert not vault and not keys.is_set(home, "MY_KEY")


def test_without_a_keyring_the_rest_of_the_file_is_left_alone(home, store):
    others = '# Mine.\nLONG="one\nA=two"\n'
    home.secrets.write_text(f"{others}export A=old\n")
    keys.save_named(home, "A", "암호 #$'\\")
    assert keys.value(home, "A") == "암호 #$'\\"
    keys.remove_named(home, "A")
    assert home.secrets.read_text() == others


@pytest.mark.parametrize(("name", "value"), [("", "x"), ("A=B", "x"), ("A", " "), ("A", "x\nB=y"), ("A", "@keyring")])
def test_a_bad_name_or_value_is_refused(home, store, name, value):
    with pytest.raises(BadInput):
        keys.save_named(home, name, value)
    assert not home.secrets.exists()
