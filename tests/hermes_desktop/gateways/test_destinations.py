import email
import socket
import time

import pytest
import time_machine
from aiosmtpd.controller import Controller
from hypothesis import given
from hypothesis import strategies as st

from agent.actions import destinations
from board import cards
from board.errors import BadInput
from board.messaging import outbox
from hermes_desktop.gateways.sender import first_part
from tests.support.scripted import Raw, call, results
from tests.support.waiting import eventually


@pytest.fixture
def mailbox():
    class Box(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(email.message_from_bytes(envelope.content))
            return "250 OK"

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    (server := Controller(box := Box(), hostname="127.0.0.1", port=port)).start()
    box.url = f"mailto://127.0.0.1:{port}?from=board@example.com&to=me@example.com"
    yield box
    server.stop()


def test_send_message_asks_then_mails_a_file_and_reaches_nowhere_else(hosting, mailbox, cli, act, model, store):
    cli.json("gateway", "add", "Mail", input=mailbox.url + "\n")
    hostile = "Hello\r\nBcc: other@example.com"
    model.script = [
        call("write_file", path="a.txt", content="Attached"),
        call("send_message", action="list"),
        call("send_message", target="mail", message=hostile, files=["a.txt"]),
        call("send_message", target="telegram:99", message="Psst"),
        "Sent.",
    ]
    with hosting():
        card = act.add("Tell me", ready=True, toolsets=("file", "messaging"))
        eventually(lambda: cards.get(store, card.id).wait)
        assert not mailbox and not outbox.waiting(store)
        act.approve(card.id)
        eventually(lambda: len(mailbox) == 2 and cards.get(store, card.id).result)
    assert mailbox[0]["Bcc"] is None and mailbox[0].get_payload(decode=True).decode().strip() == hostile
    assert {each.get_filename(): each.get_payload(decode=True) for each in mailbox[1].walk()}["a.txt"] == b"Attached"
    assert results(model.requests[-1])[1] == "mail" and "no destination" in results(model.requests[-1])[3]


def test_a_schedule_delivers_to_ntfy_and_a_webhook_through_an_outage(hosting, standin, cli, home, model, store):
    host = standin.url.removeprefix("http://")
    standin.routes = {"POST /": {}, "POST /hook": Raw({}, 503)}
    destinations.add(home, "phone", f"ntfy://{host}/board?mode=private")
    destinations.add(home, "hook", f"json://user:a-password@{host}/hook")
    made = cli.json("add", "Digest", "--every", "every 5 hours", "--deliver", "phone, hook", "--ready")
    assert made["schedule"]["options"]["deliver"] == ["phone", "hook"]

    def failures_after_skipping_the_wait():
        waiting = outbox.next_for_each_address(store)
        clock.shift(max([0, *(message.due_at - time.time() for message in waiting)]))
        return sum(message.failures for message in waiting)

    with time_machine.travel(began := time.time()) as clock, hosting():
        eventually(lambda: failures_after_skipping_the_wait() and time.time() > began + 3600)
        assert "cannot be reached" in cli("gateway").stdout
        standin.routes["POST /hook"] = {}
        eventually(lambda: not (failures_after_skipping_the_wait() or outbox.waiting(store)))
    [pushed] = [each.json for each in standin.asked if each.path == "/"]
    assert pushed["topic"] == "board" and "Done." in pushed["message"] and "Done." in standin.asked[-1].json["message"]
    assert not any(b"a-password" in path.read_bytes() for path in [home.config, *home.root.glob("logs/*")])


def test_what_is_no_destination_is_refused(act, home):
    for name, url in (("a b", "json://host"), ("telegram", "json://host"), ("a", "not an address")):
        with pytest.raises(BadInput):
            destinations.add(home, name, url)
    with pytest.raises(BadInput, match="no destination “slack”"):
        act.add("Digest", schedule={"typed": "daily at 9", "deliver": ["slack"]})


@given(st.text(" \na&😀", min_size=1), st.integers(5, 30))
def test_the_parts_of_a_message_fit_and_make_up_the_whole(text, most):
    def fits(part):
        return len(part.replace("&", "&amp;").encode("utf-16-le")) // 2 <= most

    part = first_part(text, fits)
    assert part and fits(part) and text.startswith(part) and (part == text or not fits(text))
