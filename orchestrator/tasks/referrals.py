"""What the banker says where a person is the next step: a scam, a trouble, a language, a service it lacks."""

from collections.abc import Mapping
from dataclasses import replace

from core.replies import NoticeCard
from core.tenants import Tenant
from orchestrator.tasks.kit.answer import Answer, Offer, offer_a_person
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.labels import INTENTS, TROUBLES
from orchestrator.understanding.meaning import Meaning

HARD_MATTERS = (*TROUBLES, "complaint")
PREFACES = {
    "theft": Answer("I'm so sorry, that's frightening. Let's get it reported right away.", "concerned"),
    "for_staff": Answer("Thanks. Our staff will be able to read that.", "warm", "nod"),
    "card": Answer("I'm sorry to hear that.", "concerned"),
    "wire": Answer(
        "I can't send a wire, but I can make an ordinary transfer to a saved payee or your own account."
    ),
    "bereavement": Answer("I'm so sorry for your loss. You don't have to sort this out alone.", "concerned"),
    "hardship": Answer("I'm sorry, that sounds really hard, and it's good that you've told us.", "concerned"),
    "phishing": Answer(
        "I'm sorry, that's worrying. Don't answer them again, and share no code.", "concerned"
    ),
}
"""The first sentence, before the task or the sign-in that it needs."""
SCAM_WARNING = Answer(
    "Please stop: this sounds like a scam, so I won't move any money for it. No bank, company or "
    "police officer will ever ask you to move money to keep it safe, or to pay in a hurry or in secret.",
    "concerned",
    cards=[
        NoticeCard(
            title="This may be a scam",
            text="Hang up, and send nothing. Share no code, and install nothing. "
            "Call the number on your card.",
            tone="warning",
        )
    ],
)

_TO_SECURE = (
    "If you gave them a password, change it now, on the bank's own site or app. "
    "A person here can take your report and secure your accounts, and I can freeze your cards."
)
_TROUBLES = {
    "phishing": "I'm sorry, that's worrying, and you were right to tell us. Don't answer them again, "
    f"and share no code. {_TO_SECURE}",
    "scam_advice": "Treat it as a scam, however real it seems. Don't pay, send or buy anything for them, "
    "share nothing, and don't answer them again. You can report it to a person here, and to the police.",
    "scam_report": "A person at the bank can take your report, and you can tell the police too. Keep any "
    "message or number that you have from them. If money has gone, tell me, and I'll report it as fraud.",
    "next_step": "The best next step is a person at the bank, who can go through your options with you.",
    "payment_gone": "If the money has already left, I can't take it back here. A person at the bank can try "
    "to recover it, and the sooner the better.",
    "bereavement": "I'm so sorry for your loss. You don't have to sort this out alone: a person at the bank "
    "can go through the accounts with you, one step at a time.",
    "hardship": "I'm sorry, that sounds really hard, and it's good that you've told us. A person at the bank "
    "can go through your situation and what help there may be.",
}
# "I only understand English. Would you like to talk to a person?", and the button's "Yes".
_LANGUAGES = {
    "spanish": ("Solo entiendo inglés. ¿Quiere hablar con una persona?", "Sí"),
    "chinese": ("我只懂英语。您想和人工客服交谈吗？", "是的"),
    "tagalog": ("Ingles lang ang naiintindihan ko. Gusto po ba ninyong makausap ang isang tao?", "Opo"),
    "vietnamese": ("Tôi chỉ hiểu tiếng Anh. Quý khách có muốn nói chuyện với nhân viên không?", "Có"),
    "arabic": ("أفهم الإنجليزية فقط. هل تريد التحدث مع أحد الموظفين؟", "نعم"),
    "french": ("Je ne comprends que l'anglais. Voulez-vous parler à un conseiller ?", "Oui"),
    "korean": ("저는 영어만 이해합니다. 상담원과 연결해 드릴까요?", "네"),
    "russian": ("Я понимаю только английский. Хотите поговорить с сотрудником?", "Да"),
    "portuguese": ("Só entendo inglês. Quer falar com uma pessoa?", "Sim"),
    "haitian_creole": ("Se angle sèlman mwen konprann. Èske ou vle pale ak yon moun?", "Wi"),
}
_SERVICES = {
    "open_account": "open an account",
    "close_account": "close an account",
    "apply": "take an application",
    "appointment": "book an appointment",
    "order_checks": "order checks",
    "fee_refund": "refund a fee",
    "sign_in_help": "reset or unlock a sign-in",
    "change_pin": "change a PIN",
    "statement_delivery": "change how statements are sent",
    "other_service": "do that",
}


def referral(topic: str, *, is_warned: bool = False) -> Answer:
    """`topic` is a trouble or a language. One who has had the scam warning needs only what to do next."""
    if topic in _TROUBLES:
        text = _TROUBLES[topic]
        text = f"Trust nothing that they say. {_TO_SECURE}" if is_warned and topic == "phishing" else text
        answer = replace(offer_a_person(text), emotion="concerned", public=True)
        return replace(
            answer, suggestions=[*answer.suggestions, *["Freeze my cards"] * (topic == "phishing")]
        )
    answer = replace(offer_a_person("I'm sorry, I understand only English."), public=True)
    if topic not in _LANGUAGES:
        return answer
    question, yes = _LANGUAGES[topic]
    return replace(answer, question=f"{answer.question} {question}", suggestions=[yes, *answer.suggestions])


def cannot(said: Meaning | None) -> Answer | None:
    """For a service that was asked for. The documents may then say how to get it."""
    if not (said and said.intent in _SERVICES) or said.act in ("about", "report"):
        return None
    what = {"request": _SERVICES[said.intent], "outcome": "see how that stands"}.get(said.act, "undo that")
    return Answer(f"I can't {what} here.", "apologetic", public=True)


def not_offered(task: Task | None, tenant: Tenant) -> str:
    text = f"I can't {task.goal} here." if task and task.changes else "I can't help with that here."
    number = tenant.contact.phone or "the number on your card"
    return f"{text} If it's urgent, call {number} now." if task and task.protects else text


def next_best(text: str, said: Meaning | None, tasks: Mapping[str, Task]) -> Answer:
    """Where the documents have nothing: a service request that it may have been about, or a person."""
    guesses = [
        tasks[each]
        for at, each in enumerate(said.guesses if said else ())
        if each in tasks and tasks[each].passes_on and (not at or each not in INTENTS)
    ]
    if not (said and guesses):
        return offer_a_person(text)
    question, offer = f"Would you like to {guesses[0].goal}?", Offer(guesses[0].name, said.text)
    return Answer(
        text, "apologetic", question=question, offers=[offer], suggestions=["Yes", "Talk to a person"]
    )
