"""Finds conversations and reads them, with how each reply came about."""

import re
from collections.abc import AsyncIterator
from datetime import date
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from pydantic import AwareDatetime, Field

from core.database import storable
from core.replies import Wire
from core.stores import Stores
from core.tenants import Tenant
from orchestrator.errors import UnknownConversation
from orchestrator.records.audit_export import csv_line
from orchestrator.staff.hand_offs import HandOffRecords
from orchestrator.staff.identities import LOCAL_DIGITS, NATIONAL_DIGITS, folded, search_keys
from orchestrator.staff.views import ConversationDetail, ConversationPage, ConversationSummary, TracedMessage

NEEDED_A_PERSON = """(EXISTS (SELECT FROM hand_offs WHERE conversation_id = conversations.id)
    OR EXISTS (SELECT FROM contact_requests WHERE conversation_id = conversations.id)
    OR EXISTS (SELECT FROM tickets WHERE conversation_id = conversations.id))"""

_PAGE = 50
_MOST_MESSAGES = 1_000
_OWN = "messages.conversation_id = conversations.id"
_APOSTROPHES = "'’‘ʼ`"
_FOLDED = f"translate(lower(text), $${_APOSTROPHES}$$, '')"
_SEARCH = f"""
    SELECT id, started_at, customer, {NEEDED_A_PERSON} AS handed_off, said.*
    FROM (
        SELECT id, started_at, customer FROM conversations
        WHERE EXISTS (SELECT FROM messages WHERE {_OWN} AND role = 'user')
          AND NOT EXISTS (
              SELECT FROM jsonb_to_recordset($1) AS terms (term text, digits text, keys text[])
              WHERE term <> session_id::text
                AND NOT (length(term) >= 8 AND starts_with(coalesce(customer, ''), term))
                AND NOT (length(term) >= 8 AND starts_with(id::text, term))
                AND NOT EXISTS (SELECT FROM identities WHERE id = customer AND search_keys && keys)
                AND NOT EXISTS (
                    SELECT FROM contact_requests
                    WHERE conversation_id = conversations.id AND search_keys && keys
                )
                AND NOT EXISTS (
                    SELECT FROM messages WHERE {_OWN}
                    AND (strpos({_FOLDED}, lower(term)) > 0
                         OR strpos(translate(text, ' .()-', ''), digits) > 0)
                )
          )
          AND ($2::text IS NULL OR EXISTS (SELECT FROM messages WHERE {_OWN} AND reply ->> 'intent' = $2))
          AND (NOT $3 OR {NEEDED_A_PERSON})
          AND ($4::date IS NULL OR started_at >= $4::date::timestamp AT TIME ZONE $6)
          AND ($5::date IS NULL OR started_at < ($5::date + 1)::timestamp AT TIME ZONE $6)
          AND ($7::timestamptz IS NULL OR (started_at, id) < ($7, $8::uuid))
        ORDER BY started_at DESC, id DESC LIMIT {_PAGE + 1}
    ) AS conversations, LATERAL (
        SELECT count(*) FILTER (WHERE role = 'user') AS turns,
               (array_agg(left(text, 160) ORDER BY id) FILTER (WHERE role = 'user'))[1] AS first_words,
               array_remove(array_agg(DISTINCT nullif(reply ->> 'intent', 'greeting')), NULL) AS intents
        FROM messages WHERE {_OWN}
    ) AS said
    ORDER BY started_at DESC, id DESC"""


class Bookmark(Wire):
    """The last conversation of the page before."""

    id: UUID
    started_at: AwareDatetime


class Search(Wire):
    text: str = Field("", max_length=200)
    """Words in any order, "a phrase", a session's id, the start of a conversation's or of a pseudonym,
    or a customer's name, account number, phone number or email address."""
    intent: str | None = Field(None, pattern=r"^\w{1,64}$")
    handed_off: bool = False
    """Only those in which a person was needed."""
    first_day: date | None = None
    last_day: date | None = None
    after: Bookmark | None = None


class Term(NamedTuple):
    text: str
    number: str
    """The digits of the account or phone number that it belongs to: "415 555 0123" is three terms."""

    @property
    def digits(self) -> str | None:
        """Without a country code, which either side may have left out."""
        return self.number[-NATIONAL_DIGITS:] or None

    @property
    def forms(self) -> list[str]:
        return [self.text, self.number, self.digits or ""]


class Archive:
    def __init__(self, stores: Stores, tenant: Tenant) -> None:
        self._database = stores.database
        self._vault = stores.vault
        self._tenant = tenant

    async def find(self, search: Search) -> ConversationPage:
        """Newest first."""
        after = (search.after.started_at, search.after.id) if search.after else (None, None)
        terms = [
            {
                "term": term.text,
                "digits": term.digits,
                "keys": search_keys(self._vault, self._tenant.id, term.forms),
            }
            for term in terms_of(search.text)
        ]
        async with self._database.tenant(self._tenant.id) as connection:
            rows = await connection.fetch(
                _SEARCH,
                *(terms, search.intent, search.handed_off),
                *(search.first_day, search.last_day, self._tenant.time_zone.key, *after),
            )
        found = [ConversationSummary.model_validate(dict(row)) for row in rows[:_PAGE]]
        return ConversationPage(conversations=found, more=len(rows) > _PAGE)

    async def read(
        self, conversation_id: UUID, before: int | None = None, last: int | None = _MOST_MESSAGES
    ) -> ConversationDetail:
        """The `last` of its first `before` messages."""
        async with self._database.tenant(self._tenant.id) as connection:
            head = await connection.fetchrow(
                "SELECT id, session_id, started_at, customer FROM conversations WHERE id = $1",
                conversation_id,
            )
            if not head:
                raise UnknownConversation
            rows = await connection.fetch(
                """SELECT * FROM (
                       SELECT id, role, text, reply, trace, created_at AS timestamp,
                              row_number() OVER (ORDER BY id) AS position
                       FROM messages WHERE conversation_id = $1 AND text <> ''
                   ) AS numbered WHERE $2::bigint IS NULL OR position <= $2 ORDER BY id DESC LIMIT $3""",
                *(conversation_id, before, last),
            )
            hand_offs = await HandOffRecords(connection).of_conversation(conversation_id)
        messages = [TracedMessage.model_validate((row["trace"] or {}) | dict(row)) for row in reversed(rows)]
        earlier = rows[-1]["position"] - 1 if rows else 0
        return ConversationDetail(**dict(head), messages=messages, earlier=earlier, hand_offs=hand_offs)

    async def as_csv(self, search: Search) -> AsyncIterator[str]:
        """Every message of every conversation that fits."""
        yield csv_line(
            ["conversation", "customer", "at", "role", "text", "intent", "tool_calls", "sources", "staff"]
        )
        while True:
            page = await self.find(search)
            for summary in page.conversations:
                try:
                    conversation = await self.read(summary.id, last=None)
                except UnknownConversation:
                    continue  # erased since it was found
                yield "".join(_csv_line(conversation, message) for message in conversation.messages)
            if not page.more:
                return
            last = page.conversations[-1]
            search = search.model_copy(update={"after": Bookmark(id=last.id, started_at=last.started_at)})


def terms_of(text: str) -> list[Term]:
    """What must all be found. Apostrophes count for nothing, so "cant" finds "can't"."""
    text = storable(text).lower().translate(str.maketrans("", "", _APOSTROPHES))
    text = re.sub(r"\b(?:customer|visitor) (?=[\da-f]{8})", "", text)
    found = re.findall(r'["“]([^"”]+)["”]|(\S+)', text)
    words = [phrase or word.strip('.,;:!?()"“”') or word for phrase, word in found]
    terms = []
    for _, group in groupby(words, lambda word: folded(word).isdecimal()):
        number = folded("".join(run := list(group)))
        is_a_number = number.isdecimal() and len(number) >= LOCAL_DIGITS
        terms += [Term(word, number if is_a_number else "") for word in run]
    return terms


def _csv_line(conversation: ConversationDetail, message: TracedMessage) -> str:
    reply = message.reply
    sources = dict.fromkeys(citation.source for citation in reply.citations) if reply else {}
    return csv_line(
        [
            *(conversation.id, conversation.customer or "", message.timestamp.isoformat(), message.role),
            *(message.text, reply.intent if reply else "", " ".join(message.tool_calls), " ".join(sources)),
            (reply and reply.staff_name) or "",
        ]
    )
