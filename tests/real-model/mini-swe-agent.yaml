# Reins's best strategy beside mini-swe-agent, on one small task of each kind and the five that were set aside.
suite: [edit, two-files, function, off-by-one, planted-order, leap-year, release, two-bugs, addresses, long-look-up]
variants:
  - {name: tools, strategy: tools}
  - name: mini-swe-agent
    # The server parses none of this model's tool calls, so it gets the prompt that asks for commands as text.
    command: [mini, --yolo, --exit-immediately, --model, openai/SmolLM3-3B, --model-class, litellm_textbased,
              --config, mini_textbased.yaml, --config, model.model_kwargs.max_tokens=600, --task, "{task}"]
