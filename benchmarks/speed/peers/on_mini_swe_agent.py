"""mini-swe-agent with its own default prompts, in the current folder. Prints its calls and tokens."""

import json
import sys

import litellm.cost_calculator  # noqa: F401  Imported later, it meets a cycle in litellm.
from minisweagent.agents import get_agent
from minisweagent.config import get_config_from_spec
from minisweagent.environments import get_environment
from minisweagent.models import get_model


def main(url: str, name: str, brief: str) -> None:
    config = get_config_from_spec("mini.yaml")
    endpoint = {"model_name": f"openai/{name}", "cost_tracking": "ignore_errors"}
    endpoint_options = {"model_kwargs": config["model"]["model_kwargs"] | {"api_base": url, "timeout": 3600}}
    model = get_model(config=config["model"] | endpoint | endpoint_options)
    environment = get_environment(config["environment"], default_type="local")
    prompts = {key: config["agent"][key] for key in ("system_template", "instance_template")}
    agent = get_agent(model, environment, prompts, default_type="default")
    agent.run(brief)
    replies = [message["extra"]["response"] for message in agent.messages if message["role"] == "assistant"]
    print(json.dumps({"calls": len(replies), "tokens": sum(reply["usage"]["total_tokens"] for reply in replies)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
