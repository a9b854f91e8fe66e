from dataclasses import replace

from core.events import HandOff
from core.replies import NoticeCard
from core.tenants import Tenant
from orchestrator.tasks.kit.answer import Answer, offer_a_person
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import task

LEAVE_THE_QUEUE = "Leave the queue"


@task("talk to a person", needs_sign_in=False)
async def human(errand: Errand) -> Answer:
    """Gets the customer to a person at the bank."""
    return contact_details(errand.say.tenant, "Of course.")


def contact_details(tenant: Tenant, lead: str) -> Answer:
    phone, hours, url = tenant.contact.phone, tenant.contact.hours, tenant.contact.url
    if phone:
        way = f"on {phone}{f', {hours}' if hours else ''}"
    else:
        way = "through its contact page" if url else "at a branch, or on the number on the back of your card"
    lines = "\n".join(filter(None, [phone, hours, url]))
    return Answer(
        f"{lead} You can reach a person at {tenant.name} {way}.",
        "warm",
        "nod",
        cards=[NoticeCard(title=f"Contact {tenant.name}", text=lines)] if lines else [],
        public=True,
    )


def place_in_queue(standing: HandOff) -> str:
    return f"{'next' if standing.place == 1 else f'number {standing.place}'} in the queue"


def in_the_queue(lead: str, standing: HandOff) -> Answer:
    text = f"{lead} You're {place_in_queue(standing)}, and I can still help while you wait."
    return Answer(text, "warm", "nod", suggestions=[LEAVE_THE_QUEUE], public=True)


def already_queued(answer: Answer, standing: HandOff | None) -> Answer:
    """Someone who is waiting for a person isn't offered one."""
    if not (standing and standing.place) or answer.question != offer_a_person("").question:
        return answer
    text = f"{answer.text} You're {place_in_queue(standing)} to talk to a person."
    return replace(answer, text=text.strip(), question="", offers=(), suggestions=())
