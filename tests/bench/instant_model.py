"""A model on loopback that answers at once, and times the gap from each reply to the next request."""

import json
import socket
import socketserver
import threading
import time


def write_note(step):
    return [("write_to_file", {"filename": f"note-{step}.txt", "text": f"Note {step}: the tide turns at dusk."})]


def step_message(step, calls):
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in calls]
    listed = [{"index": i, "id": f"call_{step}_{i}", "type": "function", "function": f} for i, f in enumerate(functions)]
    return {"role": "assistant", "content": None, "tool_calls": listed}


def response(message, streamed):
    finish = "tool_calls" if "tool_calls" in message else "stop"
    choice = {"index": 0, "delta" if streamed else "message": message, "finish_reason": finish}
    body = json.dumps({"id": "reply", "model": "gpt-4o-mini", "choices": [choice]})
    if streamed:
        body = f"data: {body}\n\ndata: [DONE]\n\n"
    kind = "text/event-stream" if streamed else "application/json"
    return f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


class Connection(socketserver.StreamRequestHandler):
    def handle(self):
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while start := self.rfile.readline():
            lines = iter(lambda: self.rfile.readline().strip().decode(), "")
            headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
            body = self.rfile.read(int(headers.get("content-length", 0)))
            arrived = time.perf_counter()
            if not start.startswith(b"POST /v1/chat/completions"):
                self.wfile.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
                continue
            reply = self.server.answer(headers.get("x-reins-purpose", "step"), body, arrived)
            # Taken before the write, since the client may run before the write returns.
            self.server.replied = time.perf_counter()
            self.wfile.write(reply)


class InstantModel(socketserver.ThreadingTCPServer):
    """Makes calls in each of `steps` replies, by default for one new file, and then says that it is done."""

    daemon_threads = True

    def __init__(self, steps, calls=write_note):
        super().__init__(("127.0.0.1", 0), Connection)
        self.steps = steps
        self.calls = calls
        self.url = f"http://127.0.0.1:{self.server_address[1]}/v1"
        self.first_request = None
        self.first_bytes = 0
        self.replied = None
        # Seconds between the reply of each step and the request of the next, with any summary between them.
        self.gaps = [0.0] * steps
        self.step = 0
        self.last_body = b""
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def answer(self, purpose, body, arrived):
        if self.step == 0:
            self.first_request = arrived
            self.first_bytes = len(body)
        else:
            self.gaps[self.step - 1] += arrived - self.replied
        message = {"role": "assistant", "content": "The notes are written."}
        if purpose == "step":
            self.last_body = body
            if self.step < self.steps:
                self.step += 1
                message = step_message(self.step, self.calls(self.step))
        return response(message, b'"stream":true' in body[-200:].replace(b" ", b""))
