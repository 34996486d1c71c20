"""Prints the model table: make.py LITELLM_WHEEL

It joins two lists. genai-prices has the newest models soonest, and LiteLLM's also has the longest replies and says
which models take pictures.
"""

import json
import re
import sys
import zipfile
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

Entry = dict[str, Any]

NOW = datetime.now(UTC)
# Only models that nobody runs at home, since the table goes by name and a local copy costs nothing.
WANTED = re.compile(r"gpt-\d|o\d(-|$)|claude-|gemini-|grok-\d|deepseek-(chat|reasoner)$|text-embedding-3")
UNWANTED = re.compile(
    r"audio|realtime|tts|transcribe|image|search|live|robotics|computer-use|omni|instruct|vision|exp|beta|embedding-[^3]"
    r"|decision|banana|gemma"
)
DATE = re.compile(r"[-@](20\d\d-?\d\d-?\d\d|(0\d|1[0-2])[0-3]\d|latest)$")
# Each of our rates, as genai-prices and as LiteLLM name it.
RATES = {
    "input": ("input_mtok", "input_cost_per_token"),
    "cached_input": ("cache_read_mtok", "cache_read_input_token_cost"),
    "cache_write": ("cache_write_mtok", "cache_creation_input_token_cost"),
    "output": ("output_mtok", "output_cost_per_token"),
}


def dollars(value: float) -> float:
    rounded = round(float(value), 6)
    return int(rounded) if rounded.is_integer() else rounded


def with_long_prompt(rates: Entry, above: int, higher: Entry) -> Entry:
    rates.setdefault("output", 0)
    return rates | {"long_prompt": {"above": above} | rates | higher} if above else rates


def genai_price(model: Any) -> Entry:
    prices = model.get_prices(NOW)
    rates: Entry = {}
    higher: Entry = {}
    above = 0
    for name, (field, _) in RATES.items():
        rate = getattr(prices, field, None)
        if rate is None:
            continue
        rates[name] = dollars(getattr(rate, "base", rate))
        for tier in getattr(rate, "tiers", [])[:1]:
            above, higher[name] = tier.start, dollars(tier.price)
    return with_long_prompt(rates, above, higher) if "input" in rates else {}


def litellm_price(listed: Entry) -> Entry:
    rates = {name: dollars(listed[field] * 1e6) for name, (_, field) in RATES.items() if field in listed}
    if not rates.get("input"):
        return {}
    limits = re.findall(r"\binput_cost_per_token_above_(\d+)k_tokens\b", " ".join(listed))
    above = min(map(int, limits), default=0)
    fields = {name: f"{field}_above_{above}k_tokens" for name, (_, field) in RATES.items()}
    higher = {name: dollars(listed[field] * 1e6) for name, field in fields.items() if field in listed}
    return with_long_prompt(rates, above * 1000, higher)


def is_wanted(name: str) -> bool:
    return bool(WANTED.match(name)) and not UNWANTED.search(name)


def litellm_models(wheel: str) -> dict[str, Entry]:
    with zipfile.ZipFile(wheel) as files:
        listed = json.loads(files.read("litellm/model_prices_and_context_window_backup.json"))
    providers = ("openai", "anthropic", "gemini", "xai", "deepseek")
    return {name.split("/")[-1]: model for name, model in listed.items() if model.get("litellm_provider") in providers}


def genai_models() -> dict[str, Any]:
    wanted = ("openai", "anthropic", "google", "x-ai", "deepseek")
    providers = [provider for provider in import_module("genai_prices.data").providers if provider.id in wanted]
    return {
        model.id: model
        for provider in providers
        for model in provider.models
        if not model.deprecated and (provider.id == "anthropic" or not model.id.startswith("claude"))
    }


def entry_of(priced: Any, listed: Entry) -> Entry:
    limits = {
        "context_window": listed.get("max_input_tokens") or (priced and priced.context_window),
        "max_output": listed.get("max_output_tokens"),
    }
    entry = {name: tokens for name, tokens in limits.items() if tokens}
    # Where the lists disagree, the higher price keeps a budget.
    prices = (genai_price(priced) if priced else {}, litellm_price(listed))
    dearest = max(prices, key=lambda price: (price.get("output", -1), len(price)))
    entry |= dearest
    if listed.get("mode") in ("chat", "responses") and not listed.get("supports_vision"):
        entry["pictures"] = False
    return entry


def main() -> None:
    listed, priced = litellm_models(sys.argv[1]), genai_models()
    table: dict[str, Entry] = {}
    for name in sorted(filter(is_wanted, listed.keys() | priced.keys())):
        entry = entry_of(priced.get(name), listed.get(name, {}))
        # Reins takes a dated name for the undated one, so it needs an entry only if its price differs.
        undated = table.get(DATE.sub("", name), {})
        if "context_window" in entry and "input" in entry and entry["input"] != undated.get("input"):
            table[name] = entry | {"as_of": f"{NOW:%Y-%m}"}
    print("{\n" + ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in table.items()) + "\n}")


if __name__ == "__main__":
    main()
