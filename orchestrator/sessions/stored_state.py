"""A conversation's state as it is stored, and the migration of what earlier releases stored.

States are sealed, so SQL can't migrate them: each is brought up to date when it is next opened.
"""

import json
from typing import Any

from pydantic import TypeAdapter

from orchestrator.dialogue.context import CALLBACK_OFFERS, HUMAN
from orchestrator.dialogue.state import DialogueState

_STATE = TypeAdapter(DialogueState)
Json = dict[str, Any]


def dump_state(state: DialogueState) -> str:
    return _STATE.dump_json(state).decode()


def load_state(text: str) -> DialogueState:
    stored = json.loads(text)
    return _STATE.validate_python(stored if "version" in stored else _from_version_1(stored))


def _from_version_1(old: Json) -> Json:
    """Version 1 had a flag for each thing that might be awaited, and no version."""
    last, finished, it = old["last_reply"], old["finished"], old["it"]
    changes = [{"task": "", "status": "unknown", "action_id": each} for each in old["unsettled"]]
    offer = it and [it[1], "", False, list(it[2].items())]
    if old["last_outcome"] and last:
        task, made_in = (finished["intent"], finished["made_at"] or "") if finished else (last["intent"], "")
        done = {"task": task, "status": "done", "made_in": made_in, "told_in": last["id"]}
        changes.insert(
            0, done | {"report": old["last_outcome"], "undo": offer if it and "undo" in it[0] else None}
        )
    return old | {
        "customer": old["customer"] and old["customer"] | {"vocabulary": None},  # it is fetched again
        "agenda": [*_callbacks(old), *map(_request, old["agenda"])],
        "waiting": _waiting(old),
        "finished": _request(finished)
        if finished
        else {"intent": "question"}
        if old["last_question"]
        else None,
        "changes": changes,
        "it": it and [it[0], offer],
        "topic": old["last_question"],
        "last_reply": last and last | {"text": last["text"].removesuffix(last["question"]).strip()},
        "scam": "warned" if old["scam_warned"] else "possible" if old.get("scam_possible") else None,
        "callback_filed_in": old.get("contact_read_back"),
        "lapsed": "sign_in" if old["lapsed"] else None,
        "before": old["before"] and _from_version_1(old["before"]),
    }


def _request(old: Json) -> Json:
    asked = old["asked"] and [old["asked"], old["problem"]]
    return old | {"made_in": old["made_at"] or "", "asked": asked, "digressions": old["detours"]}


def _callbacks(old: Json) -> list[Json]:
    callback = {"kind": old["getting_back"], "notes": old.get("contact_notes", [])}
    return [] if callback["kind"] in (None, "offered") else [{"intent": HUMAN, "callback": callback}]


def _waiting(old: Json) -> Json:
    expects = old["last_reply"] and old["last_reply"]["expects"]
    in_hand = old["agenda"][0] if old["agenda"] else None
    if pending := old["pending"]:
        return {**pending, "tag": "consent", "cancels": "cancel" in pending["verbs"]}
    if old["signing_in"]:
        return {**old["signing_in"], "tag": "credentials"}
    if paused := old["paused_sign_in"]:
        agenda = [_request(each) for each in paused["agenda"]]
        return {"tag": "paused", "sign_in": paused["progress"], "agenda": agenda, "offers": old["offers"]}
    if (kind := old["getting_back"]) == "offered":
        return {"tag": "idle", "offers": CALLBACK_OFFERS}
    if kind:
        return {"tag": "contact", "kind": kind}
    if in_hand and in_hand["asked"]:
        return {
            "tag": "slot",
            "slot": in_hand["asked"],
            "part": in_hand["part"],
            "choices": in_hand["choices"],
        }
    if in_hand and expects == "one_time_code":
        return {"tag": "code"}
    if expects in ("sign_in", "single_sign_on"):
        return {"tag": "sign_on", "fresh": expects == "single_sign_on"}
    return {"tag": "idle", "offers": old["offers"]}
