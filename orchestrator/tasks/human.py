from core.replies import NoticeCard
from core.tenants import Tenant
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import task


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
