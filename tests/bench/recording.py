"""Times model calls and streamed chunks: directly, through mitmproxy and through `reins-cli record`."""

import http.client
import http.server
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.parse
from pathlib import Path

CALLS, CHUNKS = 200, 200


class Model(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for _ in range(request["chunks"]):
            time.sleep(0.005 if request["chunks"] > 1 else 0)
            self.write(json.dumps({"sent": time.monotonic(), "choices": [{"delta": {"content": "word "}}]}))
        self.write("[DONE]")
        self.wfile.write(b"0\r\n\r\n")

    def write(self, data):
        event = f"data: {data}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))


def client(url):
    base = urllib.parse.urlsplit(url)
    connection = http.client.HTTPConnection(base.netloc)

    def ask(number, chunks):
        messages = [{"role": "system", "content": "word " * 2000}, {"role": "user", "content": f"Question {number}"}]
        connection.request("POST", base.path + "/chat/completions", json.dumps({"messages": messages, "chunks": chunks}))
        return [time.monotonic() - json.loads(line[6:])["sent"] for line in connection.getresponse() if b"sent" in line]

    calls = []
    for number in range(CALLS):
        time.sleep(0.02)
        start = time.monotonic()
        ask(number, 1)
        calls.append(time.monotonic() - start)
    print(f"{statistics.median(calls) * 1000:.2f} ms | {statistics.median(ask(0, CHUNKS)) * 1000:.2f} ms |")


def through_mitmproxy(mitmdump, upstream, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--set", "stream_large_bodies=1", "--set", f"confdir={folder}/mitm", "-w", f"{folder}/flows"]
    with subprocess.Popen([mitmdump, "-q", "--mode", f"reverse:{upstream}@127.0.0.1:{port}", *options]) as proxy:
        time.sleep(5)
        subprocess.run([sys.executable, __file__, f"http://127.0.0.1:{port}/v1"], check=True)
        proxy.terminate()


def main(cli, mitmdump):
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    upstream = f"http://127.0.0.1:{server.server_port}"
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder, "work")
        work.mkdir()
        for number in range(50):
            (work / f"{number}.txt").write_text("text\n" * 200)
        print("| Route | A call | A chunk |\n|---|---|---|\n| Direct | ", end="", flush=True)
        subprocess.run([sys.executable, __file__, upstream + "/v1"], check=True)
        print("| mitmproxy | ", end="", flush=True)
        through_mitmproxy(mitmdump, upstream, folder)
        print("| Reins | ", end="", flush=True)
        options = ["--data-dir", f"{folder}/data", "--workspace", work, "--base-url", upstream + "/v1"]
        subprocess.run([cli, "record", *options, sys.executable, os.path.abspath(__file__)], check=True)


if len(sys.argv) == 3:
    main(*sys.argv[1:])
else:
    client(sys.argv[1] if sys.argv[1:] else os.environ["OPENAI_BASE_URL"])
