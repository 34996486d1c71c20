"""A scripted model on loopback, and a page for it to read."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PAGE = "<html><script>hidden()</script><body><h1>Harbour</h1><p>High tide is at <b>nine</b>.</p></body></html>"
PDF = """%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 51>> stream
BT /F 12 Tf 9 50 Td (Low tide is at thr\\145e) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""
# The home folder has a .profile, which the sandbox hides.
PROGRAM = """from pathlib import Path
Path("product.txt").write_text(str(6 * 7))
print("home is", "open" if (Path.home() / ".profile").exists() else "hidden")
"""


class Model(ThreadingHTTPServer):
    """Calls one tool a turn, and keeps what each gave in `results`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.results = []
        self.calls = [
            ("write_to_file", {"filename": "multiply.py", "text": PROGRAM}),
            ("execute_python_file", {"filename": "multiply.py"}),
            ("write_to_file", {"filename": "tides.pdf", "text": PDF}),
            ("read_file", {"filename": "tides.pdf"}),
            ("browse_website", {"url": f"http://{self.host}/harbour", "question": "When is high tide?"}),
        ]
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reply(self, request):
        if "tools" not in request:
            read = "High tide is at nine." in json.dumps(request)
            return {"content": "The page says nine." if read else "The page says nothing."}
        self.results = [message["content"] for message in request["messages"] if message["role"] == "tool"]
        turn = len(self.results)
        if turn == len(self.calls):
            return {"content": "High tide is at nine, and low tide at three."}
        name, arguments = self.calls[turn]
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {"tool_calls": [{"id": f"call{turn}", "type": "function", "function": function}]}


class Handler(BaseHTTPRequestHandler):
    def send(self, kind, text):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        if self.path == "/harbour":
            self.send("text/html", PAGE)
        else:
            self.send_error(404)

    def do_POST(self):
        message = self.server.reply(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        choice = {"message": message, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        self.send("application/json", json.dumps({"choices": [choice]}))

    def log_message(self, *_):
        pass
