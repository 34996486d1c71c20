#!/usr/bin/python3
"""Stands in for llama-server. It records how it was started, and passes calls on to a scripted model.

The files beside it steer it: `upstream` has that model's URL, and it loads for as long as `slow` exists.
"""

import argparse
import http.client
import json
import os
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

FOLDER = Path(os.environ["STAND_IN_FOLDER"])


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, body, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if (FOLDER / "slow").exists():
            self.answer(503, b'{"error":{"code":503,"message":"Loading model","type":"unavailable_error"}}')
        elif self.path == "/health":
            self.answer(200, b'{"status":"ok"}')
        elif self.headers.get("Authorization") != "Bearer " + os.environ["LLAMA_API_KEY"]:
            self.answer(401, b'{"error":{"code":401,"message":"Invalid API Key","type":"authentication_error"}}')
        else:
            upstream = http.client.HTTPConnection(urlsplit((FOLDER / "upstream").read_text()).netloc)
            upstream.request(self.command, self.path, body or None, dict(self.headers))
            reply = upstream.getresponse()
            self.answer(reply.status, reply.read(), reply.getheader("Content-Type"))

    do_GET = do_POST = serve


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--version", action="version", version="1")
    parser.add_argument("--list-devices", action="version", version="Available devices:")
    for name in ("--model", "--host", "--port", "--ctx-size", "--parallel"):
        parser.add_argument(name, required=True)
    for name in ("--temp", "--top-p", "--top-k", "--min-p", "--presence-penalty"):
        parser.add_argument(name, type=float)
    options = parser.parse_args()
    start = {**vars(options), "pid": os.getpid(), "arguments": sys.argv, "environment": dict(os.environ)}
    with (FOLDER / "starts").open("a") as starts:
        starts.write(json.dumps(start) + "\n")
    if b"unknown" in Path(options.model).read_bytes():
        sys.exit("loading model\nerror loading model: unknown model architecture\ncleaning up")
    ThreadingHTTPServer((options.host, int(options.port)), Handler).serve_forever()


main()
