"""A bank's own task, which answers with both kinds of card whatever the built-in one does."""

from core.downloads import statement_path
from core.replies import File, FilesCard, LinkCard
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.task import task


@task("get your statements")
async def statements(errand):
    files = [
        File(
            label=f"{each.end_date:%B %Y}",
            name=f"statement-{each.end_date:%B-%Y}.pdf",
            path=statement_path(each.id),
        )
        for each in (await errand.bank.statements())[:2]
    ]
    cards = [
        FilesCard(title="Checking statements", files=files),
        LinkCard(title="Go paperless", url=f"{errand.say.tenant.bank.url}/openapi.json?from=chat"),
        LinkCard(title="Not a page", url="javascript:alert(1)"),
    ]
    return Answer("Here are your latest two.", cards=cards)
