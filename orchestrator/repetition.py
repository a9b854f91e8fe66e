"""A follow-up that comes to the last answer once more wasn't answered, and the banker says so."""

from dataclasses import replace

from orchestrator.dialogue.exchange import Exchange
from orchestrator.interpreters.pronouns import names
from orchestrator.tasks.kit.answer import offer_a_person


def own_up_to_a_repeat(exchange: Exchange) -> None:
    state, last = exchange.state, exchange.state.last_reply
    is_a_look_up = len(exchange.answers) == len(exchange.trace.ended) == 1 and not exchange.actions
    if not (is_a_look_up and last and state.finished and last.text == exchange.text and last.text):
        return
    said = [meaning for turn in exchange.meanings.values() for meaning in turn][:1]
    if any(map(names, said)) or exchange.answers[0].emotion == "apologetic":
        return  # the same request in other words, or an answer that owns up already
    if any(not each.is_sure for each in said):
        instead = offer_a_person("I can't tell that from what I see here.")
    elif any(each.has("follows", "points_back") for each in said):
        instead = replace(exchange.answers[0], text=f"This is all that I can see of it. {last.text}")
    else:
        return
    exchange.answers[0] = instead
