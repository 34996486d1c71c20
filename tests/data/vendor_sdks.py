"""Has the vendors' own SDKs judge what Reins sends, and what its test server answers.

vendor_sdks.py request API   prints what the SDK's types do not allow in the bodies on standard input, one a line
vendor_sdks.py reply API URL prints the text, calls and tokens that the SDK reads from a stream
"""
import collections.abc
import json
import sys
import types
import typing

import typing_extensions

UNIONS = (typing.Union, types.UnionType)


def faults(value, kind, path):
    """Unlike pydantic, this refuses a field that the type does not have, as the servers do."""
    kind = getattr(kind, "__value__", kind)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind in (object, typing.Any):
        return []
    if origin in (typing_extensions.Required, typing_extensions.NotRequired, typing.Annotated):
        return faults(value, arguments[0], path)
    if origin in UNIONS:
        return min((faults(value, option, path) for option in arguments), key=len)
    if origin in (typing.Literal, typing_extensions.Literal):
        return [] if value in arguments else [f"{path} is {value!r}"]
    if typing_extensions.is_typeddict(kind) and isinstance(value, dict):
        fields = typing_extensions.get_type_hints(kind, include_extras=True)
        found = [f"{path}.{name} is missing" for name, field in fields.items()
                 if name not in value and typing.get_origin(field) is typing_extensions.Required]
        for name, member in value.items():
            found += faults(member, fields[name], f"{path}.{name}") if name in fields else [f"{path}.{name} is unknown"]
        return found
    if origin in (dict, collections.abc.Mapping) and isinstance(value, dict):
        return [fault for name, member in value.items() for fault in faults(member, arguments[1], f"{path}.{name}")]
    if origin not in (None, dict, collections.abc.Mapping) and isinstance(value, list):
        return [fault for place, item in enumerate(value) for fault in faults(item, arguments[0], f"{path}[{place}]")]
    return [] if type(value) is kind or (kind is float and type(value) is int) else [f"{path} has the wrong type"]


def request_type(api):
    if api == "messages":
        from anthropic.types.message_create_params import MessageCreateParamsStreaming as Params
    elif api == "responses":
        from openai.types.responses.response_create_params import ResponseCreateParamsStreaming as Params
    else:
        from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming as Params
    return Params


def read_reply(api, url):
    options = {"api_key": "key", "max_retries": 0, "_strict_response_validation": True}
    hello = [{"role": "user", "content": "Hello"}]
    if api == "messages":
        import anthropic
        client = anthropic.Anthropic(base_url=url.removesuffix("/v1"), **options)
        with client.messages.stream(model="m", max_tokens=9, messages=hello) as stream:
            reply = stream.get_final_message()
        return ("".join(block.text for block in reply.content if block.type == "text"),
                [(block.name, block.input) for block in reply.content if block.type == "tool_use"],
                reply.usage.input_tokens + reply.usage.cache_read_input_tokens + reply.usage.output_tokens)
    import openai
    client = openai.OpenAI(base_url=url, **options)
    if api == "responses":
        with client.responses.stream(model="m", input=hello) as stream:
            reply = stream.get_final_response()
        return (reply.output_text,
                [(item.name, json.loads(item.arguments)) for item in reply.output if item.type == "function_call"],
                reply.usage.total_tokens)
    with client.chat.completions.stream(model="m", messages=hello) as stream:
        reply = stream.get_final_completion()
    message = reply.choices[0].message
    return (message.content,
            [(call.function.name, json.loads(call.function.arguments)) for call in message.tool_calls or []],
            reply.usage.total_tokens)


if sys.argv[1] == "request":
    for line in sys.stdin:
        for fault in faults(json.loads(line), request_type(sys.argv[2]), "request"):
            print(fault)
else:
    print(json.dumps(read_reply(*sys.argv[2:]), ensure_ascii=False))
