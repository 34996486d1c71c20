"""An MCP server with faults to order: scripted_server.py RECORD [TRAIT...]

It appends its process ids, and each message that it gets, to RECORD as lines of JSON. Traits:

http      serve Streamable HTTP over kept connections, and print the port
legacy    begin with a handshake; over HTTP, keep a session and answer with events
deaf      leave server/discover unanswered
fragile   die of server/discover
late      read nothing until a second message has come, as when the start is slow
mute      answer nothing
crash     complain and exit at once
future    speak only a version that nobody knows
cut       describe a tool with half an emoji
wide      list a tool with thousands of arguments
wordy     give instructions, a long description, and a schema with oneOf at the top
endless   always have another page of tools
stubborn  start a child in a session of its own, and outlive both the end of input and SIGTERM
"""
import json
import os
import signal
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

RECORD, TRAITS = sys.argv[1], set(sys.argv[2:])
LEGACY = "legacy" in TRAITS
sys.setrecursionlimit(5000)
TEXT = {"type": "string"}
SCHEMAS = {
    "echo": {"properties": {"text": TEXT, "count": {"type": "integer", "minimum": 1}}, "required": ["text"]},
    "append": {"properties": {"path": TEXT, "text": TEXT}, "required": ["path", "text"]},
    **{name: {} for name in ["fail", "die", "drop", "hang", "flood", "leak", "ping", "picture", "notes.list"]},
}
TOOLS = [{"name": name, "description": f"Does {name}.", "inputSchema": {"type": "object", **schema}}
         for name, schema in SCHEMAS.items()]
if "cut" in TRAITS:
    TOOLS[0]["description"] = "Echoes \ud83d"
ADVICE = {"instructions": "Echo before you append."} if "wordy" in TRAITS else {}
if ADVICE:
    TOOLS[0]["description"] = "Echoes. " * 300 + "Never shouts."
    TOOLS[1]["inputSchema"]["oneOf"] = [{"required": ["path"]}, {"required": ["text"]}]
    TOOLS[9]["inputSchema"]["properties"] = {"data": TEXT}
if "wide" in TRAITS:
    TOOLS[0]["inputSchema"]["properties"] = {f"a{number}": TEXT for number in range(3000)}


def record(entry):
    with open(RECORD, "a") as file:
        file.write(json.dumps(entry) + "\n")


def text(words, **more):
    return {"result": {"content": [{"type": "text", "text": words}], **more}}


def error(code, message, **more):
    return {"error": {"code": code, "message": message, **more}}


def die(words):
    print(words, file=sys.stderr, flush=True)
    os._exit(3)


def call(name, arguments):
    if name in ("echo", "ping"):
        said = arguments.get("text", "pong") * arguments.get("count", 1)
        return text("echo: " + said, structuredContent={"result": "echo: " + said})
    if name == "append":
        with open(arguments["path"], "a") as file:
            file.write(arguments["text"])
        return text("appended")
    if name == "fail":
        return text("The shelf is empty.", isError=True)
    if name == "die":
        die("Out of tea. " + os.environ.get("API_KEY", ""))
    if name == "flood":
        return text("x" * 17 * 1024 * 1024)
    if name == "nest":
        return text("nested", structuredContent={"lists": json.loads("[" * arguments["depth"] + "]" * arguments["depth"])})
    if name == "leak":
        return text(json.dumps({"environment": dict(os.environ), "arguments": sys.argv, "folder": os.getcwd()}))
    if name == "picture" and arguments:
        return {"result": {"content": [{"type": "text", "text": "Drawn."}, {"type": "image", "mimeType": "image/png", **arguments}],
                           "structuredContent": {"bars": 7}}}
    if name == "picture":
        return {"result": {"content": [{"type": "image", "mimeType": "image/png", "data": "AAAA"}]}}
    if name in ("hang", "drop"):
        return None
    return error(-32602, "Unknown tool: " + name)


def answer(method, params):
    if "mute" in TRAITS or (method == "server/discover" and "deaf" in TRAITS):
        return None
    if method == "server/discover" and "fragile" in TRAITS:
        die("Unknown request.")
    if "future" in TRAITS:
        return {"result": {"supportedVersions": ["2099-01-01"], "protocolVersion": "2099-01-01"}}
    about = {"name": "scripted", "version": "1"}
    if method == "server/discover" and not LEGACY:
        return {"result": {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}, **ADVICE,
                           "_meta": {"io.modelcontextprotocol/serverInfo": about}}}
    if method == "initialize" and LEGACY:
        return {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about, **ADVICE}}
    if LEGACY == ("_meta" in params):
        return error(-32601, "Method not found")
    if method == "tools/list":
        # The second page's cursor is the empty string.
        start = int(params.get("cursor", "0") or "4")
        page = {"tools": TOOLS[start:start + 4]}
        if start + 4 < len(TOOLS) or "endless" in TRAITS:
            page["nextCursor"] = str(start + 4) if start else ""
        return {"result": page}
    return call(params["name"], params["arguments"])


def messages_for(request):
    """What is sent in return: nothing for a request that is left hanging."""
    reply = answer(request["method"], request["params"])
    if reply is None:
        return []
    before = [{"method": "notifications/message", "params": {"level": "info", "data": "working"}}]
    if request["params"].get("name") == "ping":
        # Its own ids are no business of the client's, even when they are the same.
        before += [{"id": request["id"], "method": "ping"}, {"id": "roots", "method": "roots/list"}]
    return [json.dumps({"jsonrpc": "2.0", **message}) for message in before + [{"id": request["id"], **reply}]]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def send(self, status, body="", kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", len(body))
        if LEGACY:
            self.send_header("Mcp-Session-Id", "one")
        self.end_headers()
        self.wfile.write(body.encode())

    def do_DELETE(self):
        record({"method": "DELETE"})
        self.send(200)

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        record(message)
        if LEGACY and message.get("method") != "initialize" and self.headers["Mcp-Session-Id"] != "one":
            self.send(400, json.dumps({"jsonrpc": "2.0", "id": None, **error(-32600, "Missing session ID")}))
        elif "id" not in message or "method" not in message:
            self.send(202)
        elif not (replies := messages_for(message)):
            if message["params"].get("name") != "drop":
                self.rfile.read(1)
                record({"method": "closed"})
            self.close_connection = True
        elif LEGACY:
            self.send(200, "".join(f"event: message\r\ndata: {each}\r\n\r\n" for each in replies), "text/event-stream")
        else:
            self.send(200, replies[-1])


def serve_lines():
    print("Welcome! This line is no message.", flush=True)
    early = [sys.stdin.readline(), sys.stdin.readline()] if "late" in TRAITS and FIRST_START else []
    for lines in (early, sys.stdin):
        for message in map(json.loads, lines):
            record(message)
            if "id" in message and "method" in message:
                for reply in messages_for(message):
                    print(reply, flush=True)


FIRST_START = not os.path.exists(RECORD)
record({"pid": os.getpid()})
if "crash" in TRAITS:
    die("No module named 'teapot'")
if "stubborn" in TRAITS:
    signal.signal(signal.SIGTERM, lambda *_: record({"method": "SIGTERM"}))
    record({"pid": subprocess.Popen(["sleep", "600"], start_new_session=True).pid})
if "http" in TRAITS:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None
    print(server.server_port, flush=True)
    server.serve_forever()
serve_lines()
if "stubborn" in TRAITS:
    time.sleep(600)
