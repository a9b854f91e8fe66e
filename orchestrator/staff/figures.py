"""How the banker is doing, counted from the stored conversations."""

from collections import Counter
from datetime import datetime, time, timedelta
from decimal import Decimal

from core.database import Database
from core.tenants import Tenant
from orchestrator.llm.usage import UsageLedger
from orchestrator.staff.answer_gaps import gaps_by_day, percentile
from orchestrator.staff.search import NEEDED_A_PERSON
from orchestrator.staff.views import DayFigures, Figures, IntentCount, TaskCount

_CONVERSATIONS = f"""
    SELECT (started_at AT TIME ZONE $2)::date AS day, count(*),
           count(*) FILTER (WHERE {NEEDED_A_PERSON})
    FROM conversations
    WHERE started_at >= $1
      AND EXISTS (SELECT FROM messages WHERE conversation_id = conversations.id AND role = 'user')
    GROUP BY 1"""
_INTENTS = """
    SELECT reply ->> 'intent' AS intent, count(DISTINCT conversation_id) AS conversations FROM messages
    WHERE created_at >= $1 AND role = 'assistant'
      AND reply ->> 'intent' NOT IN ('greeting', 'thanks', 'goodbye', 'repeat')
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10"""
# A customer who walks away from a question has abandoned its task, though no turn says so.
_TASKS = """
    WITH ends AS (
        SELECT ended ->> 0 AS task, ended ->> 1 AS outcome
        FROM messages, jsonb_array_elements(trace -> 'ended') AS ended WHERE created_at >= $1
        UNION ALL
        SELECT reply ->> 'intent', 'abandoned'
        FROM conversations JOIN sessions ON sessions.id = session_id, LATERAL (
            SELECT reply, created_at FROM messages WHERE conversation_id = conversations.id
            ORDER BY id DESC LIMIT 1
        ) AS last
        WHERE conversations.started_at >= $1 AND reply ->> 'expects' IS NOT NULL
          AND (state IS NULL OR last.created_at < now() - make_interval(secs => $2))
    )
    SELECT task, count(*) FILTER (WHERE outcome = 'completed') AS completed,
           count(*) FILTER (WHERE outcome = 'abandoned') AS abandoned,
           count(*) FILTER (WHERE outcome = 'failed') AS failed
    FROM ends WHERE task NOT IN ('human', 'sign_in', 'greeting', 'repeat', 'question', 'unclear')
    GROUP BY 1 ORDER BY count(*) DESC, 1"""


async def count_figures(database: Database, tenant: Tenant, days: int) -> Figures:
    """For the last `days` days in the tenant's time zone, of which today is one."""
    first_day = datetime.now(tenant.time_zone).date() - timedelta(days - 1)
    since = datetime.combine(first_day, time(), tenant.time_zone)
    usage = await UsageLedger(database).recent(tenant, days)
    async with database.tenant(tenant.id) as connection:
        counted = await connection.fetch(_CONVERSATIONS, since, tenant.time_zone.key)
        intents = await connection.fetch(_INTENTS, since)
        tasks = await connection.fetch(_TASKS, since, tenant.sign_in.idle_minutes * 60)
        gaps = await gaps_by_day(connection, first_day)
    conversations, needed_a_person = ({row[0]: row[column] for row in counted} for column in (1, 2))
    return Figures(
        days=[
            DayFigures(
                day=day,
                conversations=conversations.get(day, 0),
                needed_a_person=needed_a_person.get(day, 0),
                gap_median_ms=percentile(gaps[day], 0.5),
                gap_p95_ms=percentile(gaps[day], 0.95),
                cost_usd=sum((row.cost_usd for row in usage if row.day == day), Decimal()),
            )
            for day in (first_day + timedelta(offset) for offset in range(days))
        ],
        gap_median_ms=percentile(sum(gaps.values(), Counter()), 0.5),
        intents=[IntentCount.model_validate(dict(row)) for row in intents],
        tasks=[TaskCount.model_validate(dict(row)) for row in tasks],
    )
