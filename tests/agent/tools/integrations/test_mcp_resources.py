"""Listing and reading the resources of a real server that has no tools."""

import base64
import io
import json
from contextlib import closing
from pathlib import Path

import pytest
from mcp import types
from mcp.server import MCPServer
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError
from PIL import Image

from agent.tools import mcp_tools, toolsets
from agent.tools.integrations import mcp_client, mcp_content
from skills.proposals.evidence import UNTRUSTED
from tests.support.mcp_oauth_server import OnLoopback
from tests.support.scripted import call

PDF = b"%PDF-1.7\n\xff\xfe\0"


async def list_resources(context, params):
    page = int(params.cursor) if params and params.cursor else 1
    listed = [types.Resource(uri=f"note://{page}", name=f"Note {page}", size=1200, description="Two\nlines")]
    return types.ListResourcesResult(resources=listed, next_cursor="2" if page == 1 else None)


async def list_templates(context, params):
    return types.ListResourceTemplatesResult(
        resource_templates=[types.ResourceTemplate(uri_template="note://{id}", name="A note")]
    )


async def read_resource(context, params):
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "PNG")
    blobs = {"picture": picture.getvalue(), "pdf": PDF, "words": "as bytes, 선인장".encode()}
    name = params.uri.removeprefix("note://")
    if name in blobs:
        mime_type = "application/pdf" if name == "pdf" else None
        held = types.BlobResourceContents(uri=params.uri, blob=base64.b64encode(blobs[name]), mime_type=mime_type)
    elif name.isdigit():
        held = types.TextResourceContents(uri=params.uri, text="x" * int(name))
    else:
        raise MCPError(types.INVALID_PARAMS, f"No such note: {name}")
    return types.ReadResourceResult(contents=[held])


@pytest.fixture
def notes(act):
    server = Server(
        "notes",
        on_list_resources=list_resources,
        on_list_resource_templates=list_templates,
        on_read_resource=read_resource,
    )
    with closing(OnLoopback(lambda _: server.streamable_http_app())) as started:
        yield toolsets.put_server(act, "notes", {"url": started.url})


def read(name):
    return call("mcp__notes__read_resource", uri=f"note://{name}")


def test_a_card_pages_through_them_and_reads_text_pictures_and_files(notes, use, monkeypatch):
    monkeypatch.setattr(mcp_content, "LARGEST", 1_500_000)
    pages = call("mcp__notes__list_resources"), call("mcp__notes__list_resources", cursor="2")
    names = (3, "words", "picture", "pdf", 1_200_000, 1_600_000, 3_100_000, "gone")
    told = use("mcp-notes", *pages, *map(read, names), call("mcp__notes__read_resource", uri=" "))
    first, second, text, words, picture, pdf, long, too_long, far_too_long, gone, empty = told
    assert first.splitlines() == [
        UNTRUSTED,
        "Template note://{id} | A note",
        "note://1 | Note 1 | 1,200 bytes | Two lines",
        "There are more; list again with this cursor: 2",
    ]
    assert second == f"{UNTRUSTED}\nnote://2 | Note 2 | 1,200 bytes | Two lines"
    assert text == f"{UNTRUSTED}\nxxx" and words.endswith("as bytes, 선인장")
    assert (Path(use.card.workspace) / picture.partition("Saved ")[2]).read_bytes().startswith(b"\x89PNG")
    assert pdf.endswith(".pdf") and Path(pdf.partition(" at ")[2]).read_bytes() == PDF
    assert "xxx" in long and len(long) < 100_000
    assert "over the limit of 1,500,000 bytes" in too_long and "over the limit" in far_too_long
    assert "No such note: gone" in gone and "Give the uri" in empty


def test_past_the_budget_they_are_found_by_search(notes, use, model, monkeypatch):
    monkeypatch.setattr(mcp_tools, "BUDGET", 450)
    reading = call("mcp_call", name="mcp__notes__read_resource", arguments={"uri": "note://2"})
    found, text = use("mcp-notes", call("mcp_search", query="read a resource"), reading)
    assert json.loads(found.splitlines()[1])["name"] == "mcp__notes__read_resource" and text.endswith("\nxx")
    assert [tool["function"]["name"] for tool in model.requests[0]["tools"]] == ["mcp_search", "mcp_call"]


def test_only_a_server_that_has_some_gets_the_tools_and_its_own_keep_their_names(act, home):
    server = MCPServer("cluster", log_level="WARNING")
    server.add_tool(lambda: "pods", "list_resources")
    with closing(OnLoopback(lambda _: server.streamable_http_app())) as started:
        entry = toolsets.put_server(act, "cluster", {"url": started.url})
        assert [tool["name"] for tool in mcp_client.check(home, entry)] == ["list_resources"]
        server.resource("pod://{name}", name="pod")(lambda name: name)
        names = [tool["name"] for tool in mcp_client.check(home, entry)]
    assert names == ["list_resources", "mcp_list_resources", "read_resource"]
