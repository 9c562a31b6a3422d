"""A sequential crew, with one agent and one task for each role."""

import sys

from crewai import LLM, Agent, Crew, Task
from crewai.tools import tool

from benchmarks.speed.peers import job


def main(url: str, count: str) -> None:
    model, tools = LLM(model=f"openai/{job.MODEL}", base_url=url), [tool(job.read)]
    agents = [
        Agent(role=f"Writer {role}", goal=job.BRIEF, backstory=job.ROLE, llm=model, tools=tools)
        for role in range(int(count))
    ]
    tasks = [Task(description=job.BRIEF, expected_output="One part.", agent=agent) for agent in agents]
    Crew(agents=agents, tasks=tasks, tracing=False).kickoff()


if __name__ == "__main__":
    main(*sys.argv[1:])
