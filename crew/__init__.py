"""The role loop: prompts, tools and the model client."""
