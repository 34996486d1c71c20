"""The {{name}} command, as commands.json declares it.

It runs in the sandbox, in the agent's workspace. Granted secrets are in
os.environ. Print only the result to stdout, and anything else to stderr.
"""
import json
import sys


def run(text: str) -> object:
    return {"words": len(text.split())}


if __name__ == "__main__":
    json.dump(run(**json.load(sys.stdin)), sys.stdout)
