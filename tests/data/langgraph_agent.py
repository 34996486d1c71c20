"""A small LangGraph agent, which knows nothing of Reins."""

import subprocess

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI


def shell(command: str) -> str:
    """Runs a command."""
    return subprocess.getoutput(command)


agent = create_agent(ChatOpenAI(model="gpt-4o"), [shell])
print(agent.invoke({"messages": [("user", "Tidy the folder.")]})["messages"][-1].content)
