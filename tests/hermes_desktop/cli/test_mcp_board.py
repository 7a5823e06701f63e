import asyncio
import os
import sys

from mcp import Client, StdioServerParameters

from board import cards
from board.db import events
from board.db.events import Actor
from board.statuses import Status
from tests.support.scripted import call


def test_the_official_client_adds_a_card_and_can_decide_nothing(store, act, model, work):
    model.script = [call("clarify", question="Which?")]
    asking = work(act.add("Asks", ready=True))
    act.chats.begin()  # It rests in Backlog, but is not listed.

    async def visit():
        ours = StdioServerParameters(
            command=sys.executable, args=["-P", "-m", "hermes_desktop", "mcp"], env=dict(os.environ)
        )
        async with Client(ours) as client:

            async def use(name, **arguments):
                result = await client.call_tool(name, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            names = {each.name for each in (await client.list_tools()).tools}
            assert names == {"add_card", "list_cards", "show_card", "comment", "search"}
            made = await use("add_card", title="Water the 선인장", labels=["home"], key="once")
            assert (await use("add_card", title="Again", key="once"))["id"] == made["id"]
            assert [each["id"] for each in (await use("list_cards", status="Backlog"))["cards"]] == [made["id"]]
            assert (await use("search", query="선인장"))["hits"][0]["card"] == made["id"]
            assert (await use("comment", id=asking.id, text="The first"))["status"] == "blocked"
            assert "The first" in (await use("show_card", id=asking.id))["history"][-1]
            assert "There is no card 99" in await use("show_card", id=99)
            assert "The title is empty" in await use("add_card", title=" ")
            assert "Only a person" in await use("comment", id=asking.id, text="/refine")
            return made["id"]

    card = cards.get(store, asyncio.run(visit()))
    assert (card.status, card.labels, events.author(store, card.id)) == (Status.BACKLOG, ["home"], Actor.PROGRAM)
