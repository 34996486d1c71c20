"""A Streamable HTTP server on the official SDK. Prints its port: sdk_server.py FOLDER [json]"""
import pathlib
import socket
import sys
from typing import Annotated

import anyio
import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from pydantic import BaseModel, Field

folder = pathlib.Path(sys.argv[1])
server = MCPServer("pantry", version="1.0", log_level="CRITICAL")


class Item(BaseModel):
    name: str
    grams: int


class Total(BaseModel):
    grams: int
    shelf: str


@server.tool()
async def weigh(items: list[Item], shelf: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Shelf"})],
                context: Context) -> Total:
    """Adds up the items of a shelf."""
    await context.report_progress(1, 2)
    return Total(grams=sum(item.grams for item in items), shelf=shelf)


@server.tool()
async def brew() -> str:
    """Never ends unless it is cancelled."""
    (folder / "begun").touch()
    try:
        await anyio.sleep_forever()
    finally:
        (folder / "cancelled").touch()


listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
app = server.streamable_http_app(json_response="json" in sys.argv[2:])
uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])
