"""One graph of a model node and a tool node, checkpointed in SQLite before each step. Each role has its own thread."""

import sys
from typing import Any

from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from benchmarks.speed.peers import job


def main(url: str, count: str) -> None:
    model = ChatOpenAI(model=job.MODEL, base_url=url, max_retries=0).bind_tools([job.read])

    def ask(state: MessagesState) -> dict[str, Any]:
        return {"messages": [model.invoke(state["messages"])]}

    graph = StateGraph(MessagesState).add_node("ask", ask).add_node("tools", ToolNode([job.read]))
    graph.add_edge(START, "ask").add_conditional_edges("ask", tools_condition).add_edge("tools", "ask")
    with SqliteSaver.from_conn_string("checkpoints.db") as saver:
        saver.conn.execute("PRAGMA synchronous=NORMAL")  # As the ledger has it. The saver turns WAL on by itself.
        agent = graph.compile(checkpointer=saver)
        for role in range(int(count)):
            opening = {"messages": [("system", job.ROLE), ("user", job.BRIEF)]}
            agent.invoke(opening, {"configurable": {"thread_id": str(role)}}, durability="sync")


if __name__ == "__main__":
    main(*sys.argv[1:])
