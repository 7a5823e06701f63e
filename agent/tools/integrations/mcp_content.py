"""What an MCP server answers, as text for the model. Pictures and other files are saved, and named by their path."""

import asyncio
import base64
import hashlib
import mimetypes
from contextlib import suppress

from mcp import types

from agent.tools.context import Context
from agent.tools.integrations import media_files
from board.errors import ToolError

LARGEST = 20_000_000  # Bytes of one text or file.


def too_large() -> str:
    return f"The answer is over the limit of {LARGEST:,} bytes; ask for a part of it."


async def text(context: Context, name: str, block: types.ContentBlock) -> str:
    """`name` is for a file that is saved."""
    held = block.resource if isinstance(block, types.EmbeddedResource) else block
    if isinstance(held, types.ResourceLink):
        return f"{held.name}: {held.uri}"
    if isinstance(held, types.TextContent | types.TextResourceContents):
        return held.text if len(held.text.encode(errors="replace")) <= LARGEST else too_large()
    try:
        data = base64.b64decode(held.blob if isinstance(held, types.BlobResourceContents) else held.data)
    except ValueError:
        return f"[{held.mime_type or 'Data'} that cannot be shown]"
    if len(data) > LARGEST:
        return too_large()
    with suppress(ToolError):
        return f"Saved {await media_files.save(context, name, data)}"
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode()
    return await asyncio.to_thread(_saved, context, data, held.mime_type or "application/octet-stream")


def _saved(context: Context, data: bytes, mime_type: str) -> str:
    path = (
        context.scratch / f"mcp-{hashlib.sha256(data).hexdigest()[:12]}{mimetypes.guess_extension(mime_type) or '.bin'}"
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        return f"[{mime_type} that could not be saved: {error.strerror}]"
    return f"Saved {len(data):,} bytes of {mime_type} at {path}"
