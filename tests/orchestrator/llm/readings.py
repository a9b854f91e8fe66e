"""What a language model replies when it reads a turn."""

import json

from tests.orchestrator.llm.model_server import says


def request(intent, *marks, act="request", begins="", **spans):
    quotes = [{"role": role.rstrip("_"), "words": words} for role, words in spans.items()]
    return {"begins": begins, "intent": intent, "act": act, "marks": marks, "spans": quotes}


def reads(*requests, ask=""):
    return says(json.dumps({"requests": requests, "ask": ask}))


def shown(sent):
    """What a request to the server tells of the conversation."""
    return json.loads(sent["messages"][-1]["content"].splitlines()[0])
