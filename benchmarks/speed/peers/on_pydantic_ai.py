"""One workflow that runs a durable agent once for each role. Every model call and tool call is an activity."""

import asyncio
import secrets
import sys

from pydantic_ai import Agent
from pydantic_ai.durable_exec.temporal import AgentPlugin, PydanticAIPlugin, TemporalDurability
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from temporalio import workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from benchmarks.speed.peers import job


async def main(url: str, count: str, address: str) -> None:
    model = OpenAIChatModel(job.MODEL, provider=OpenAIProvider(base_url=url))
    tools = [job.run, job.write]
    Chain.agent = Agent(model, name="writer", instructions=job.ROLE, tools=tools, capabilities=[TemporalDurability()])
    client, name = await Client.connect(address, plugins=[PydanticAIPlugin()]), secrets.token_hex(8)
    plugins, runner = [AgentPlugin(Chain.agent)], UnsandboxedWorkflowRunner()  # The faster of Temporal's two runners.
    async with Worker(client, task_queue=name, workflows=[Chain], plugins=plugins, workflow_runner=runner):
        await client.execute_workflow(Chain.run, int(count), id=name, task_queue=name)


@workflow.defn
class Chain:
    agent: Agent

    @workflow.run
    async def run(self, count: int) -> None:
        for _ in range(count):
            await self.agent.run(job.BRIEF)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
