"""What the scripts that the tests record begin with."""

import http.client
import json
import os
import urllib.parse

base = urllib.parse.urlsplit(os.environ["OPENAI_BASE_URL"])


def post(path, body, root=base.path, method="POST", **headers):
    connection = http.client.HTTPConnection(base.netloc)
    connection.request(method, root + path, body, headers)
    reply = connection.getresponse()
    return reply.status, reply.headers, reply.read()


def ask(*texts):
    messages = [{"role": ["user", "assistant"][place % 2], "content": text} for place, text in enumerate(texts)]
    return post("/chat/completions", json.dumps({"model": "m", "messages": messages}))


def text(response):
    return json.loads(response[2])["choices"][0]["message"]["content"]
