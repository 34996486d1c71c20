"""A small agent on each vendor's SDK, which knows nothing of Reins: recorded_agent.py API stream|whole"""

import json
import subprocess
import sys

API, STREAM = sys.argv[1], sys.argv[2] == "stream"
SCHEMA = {"type": "object", "properties": {"command": {"type": "string"}}}
history = [{"role": "user", "content": "Tidy the folder."}]


def shell(arguments):
    return subprocess.run(arguments["command"], shell=True, capture_output=True, text=True).stdout


def chat():
    import openai
    api = openai.OpenAI().chat.completions
    request = {"model": "gpt-4o", "messages": history,
               "tools": [{"type": "function", "function": {"name": "shell", "parameters": SCHEMA}}]}
    if STREAM:
        with api.stream(**request) as stream:
            message = stream.get_final_completion().choices[0].message
    else:
        message = api.create(**request).choices[0].message
    calls = message.tool_calls or []
    history.append({"role": "assistant", "content": message.content, "tool_calls": [
        {"id": call.id, "type": "function", "function": {"name": "shell", "arguments": call.function.arguments}}
        for call in calls]})
    history.extend({"role": "tool", "tool_call_id": call.id, "content": shell(json.loads(call.function.arguments))}
                   for call in calls)
    return None if calls else message.content


def responses():
    import openai
    api = openai.OpenAI().responses
    request = {"model": "gpt-4o", "input": history,
               "tools": [{"type": "function", "name": "shell", "parameters": SCHEMA}]}
    if STREAM:
        with api.stream(**request) as stream:
            reply = stream.get_final_response()
    else:
        reply = api.create(**request)
    calls = [item for item in reply.output if item.type == "function_call"]
    for call in calls:
        history.append({"type": "function_call", "call_id": call.call_id, "name": "shell", "arguments": call.arguments})
        history.append({"type": "function_call_output", "call_id": call.call_id,
                        "output": shell(json.loads(call.arguments))})
    return None if calls else reply.output_text


def messages():
    import anthropic
    api = anthropic.Anthropic().messages
    request = {"model": "gpt-4o", "max_tokens": 99, "messages": history,
               "tools": [{"name": "shell", "input_schema": SCHEMA}]}
    if STREAM:
        with api.stream(**request) as stream:
            reply = stream.get_final_message()
    else:
        reply = api.create(**request)
    calls = [block for block in reply.content if block.type == "tool_use"]
    history.append({"role": "assistant", "content": [
        {"type": "tool_use", "id": call.id, "name": "shell", "input": call.input} for call in calls]})
    history.append({"role": "user", "content": [
        {"type": "tool_result", "tool_use_id": call.id, "content": shell(call.input)} for call in calls]})
    return None if calls else reply.content[0].text


while (answer := globals()[API]()) is None:
    pass
print(answer)
