"""The peer: langgraph_agent.py BASE_URL WORKSPACE"""

import sys
from pathlib import Path

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver


def write_to_file(filename: str, text: str) -> str:
    """Write text to a file."""
    Path(sys.argv[2], filename).write_text(text)
    return f"Wrote {filename}."


model = ChatOpenAI(model="gpt-4o-mini", base_url=sys.argv[1], api_key="none", use_responses_api=False)
agent = create_agent(model, tools=[write_to_file], checkpointer=InMemorySaver())
agent.invoke(
    {"messages": [{"role": "user", "content": "Write the notes."}]},
    {"configurable": {"thread_id": "bench"}, "recursion_limit": 100_000},
)
