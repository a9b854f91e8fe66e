"""The signed-in customer's money at a glance."""

from core.replies import NoticeCard
from core.sessions import Overview
from orchestrator.bank import BankRefused, BankUnavailable, Unauthorized
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.handlers import step_up
from orchestrator.dialogue.waiting import Request
from orchestrator.errors import NotSignedIn
from orchestrator.tasks.featured import OVERVIEW
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Ask, words_of


async def overview_of(exchange: Exchange) -> Overview:
    overview = Overview(cards=[])
    for offer in OVERVIEW:
        task = exchange.tasks.get(offer.intent)
        if not task or not step_up.may_run(exchange, task):
            continue
        errand = exchange.errand(Request(offer.intent, words_of(offer)))
        try:
            answer = await task.work(errand)
            overview.cards.extend(answer.cards if isinstance(answer, Answer) else ())
            lack = errand.bank.gaps.told(errand.say)
        except Unauthorized:
            raise NotSignedIn from None
        except Ask:
            continue
        except BankRefused as refusal:
            lack = str(refusal)
        except BankUnavailable:
            if not overview.cards:
                raise
            lack = f"The bank isn't answering, so I can't {task.goal} right now."
        notice = NoticeCard(title="Not everything is shown", text=lack)
        if lack and notice not in overview.cards:
            overview.cards.append(notice)
    return overview
