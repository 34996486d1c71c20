"""The {{name}} command. commands.json declares what it takes and what it gives back.

It runs in the sandbox, in the agent's workspace. Secrets that you grant are in os.environ.
Standard output is for the result alone: print anything else to sys.stderr.
"""
import json
import sys


def run(text):
    return {"words": len(text.split())}


if __name__ == "__main__":
    json.dump(run(**json.load(sys.stdin)), sys.stdout)
