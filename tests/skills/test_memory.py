import pytest

from agent.actions import skills as skill_actions
from agent.config import config_file
from board import cards
from board.errors import BadInput, Problem
from board.statuses import Status
from skills import memory
from skills.proposals import decisions
from tests.support.lessons import remember

FILE = memory.GENERAL


@pytest.fixture
def full(act, store):
    config_file.change(store.home, {"memory.memory_char_limit": 40})
    for fact in ("Deploys on Tuesdays", "Uses Postgres 15"):
        act.skills.change_memory(FILE, None, fact)
    return remember(act, "Lives in Lisbon")


def test_a_full_memory_drops_nothing_by_itself(act, store, full):
    with pytest.raises(decisions.Full, match="16 characters over"):
        act.approve(full.id)
    assert cards.get(store, full.id).status is Status.REVIEW and len(memory.entries(store.home, FILE)) == 2


def test_what_is_given_up_for_room_is_kept_and_comes_back_on_undo(act, store, full):
    act.approve(full.id, making_room=["tuesdays"])
    assert memory.path(store.home, FILE).read_text() == "Lives in Lisbon\n§\nUses Postgres 15"
    assert memory.retired(store, FILE) == ["Deploys on Tuesdays"]
    act.move(full.id, Status.REVIEW)
    assert memory.entries(store.home, FILE) == ["Deploys on Tuesdays", "Uses Postgres 15"]


def test_the_cap_can_be_raised_instead(store, full, cli):
    assert cli.json("approve", full.id, "--raise-cap")["status"] == "done"
    assert config_file.load(store.home)["memory.memory_char_limit"] == 500 and len(cli.json("memory", "list")) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding_and_line_ends(act, store, encoding):
    path = store.home.folder("memories") / FILE
    path.write_bytes("Likes café\r\n§ \r\nTwo\r\nlines\r\n".encode(encoding))
    act.approve(remember(act, "A third").id)
    assert path.read_bytes() == "Likes café\r\n§\r\nTwo\r\nlines\r\n§\r\nA third".encode(encoding)


def test_replacing_a_memory_that_has_changed_since_is_a_conflict(act, store):
    act.skills.change_memory(memory.USER, None, "Prefers npm")
    proposal = remember(act, "Prefers pnpm", "replace", old_text="npm")
    act.skills.change_memory(memory.USER, "Prefers npm", "Prefers yarn")
    with pytest.raises(Problem, match="Conflict"):
        act.approve(proposal.id)
    assert memory.entries(store.home, memory.USER) == ["Prefers yarn"]


def test_an_edit_on_disk_enters_the_history(act, store):
    act.skills.change_memory(FILE, None, "Old fact")
    memory.path(store.home, FILE).write_text("New fact")
    skill_actions.refresh(store)
    assert memory.versions(store, FILE)[0].why == "Edited on disk" and memory.retired(store, FILE) == ["Old fact"]


@pytest.mark.parametrize("entry", ["", " \n", "One\n§\nTwo"])
def test_an_entry_that_is_not_one_fact_is_refused(act, entry):
    with pytest.raises(BadInput):
        act.skills.change_memory(FILE, None, entry)
