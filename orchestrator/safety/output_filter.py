"""What a generated sentence may never say, whatever the documents hold."""

import re

from core.tenants import Filters
from orchestrator.safety.scams import SAFE_ACCOUNT
from orchestrator.safety.screening import is_abusive
from orchestrator.understanding.words import bare, plain

_LONGEST_SENTENCE = 500

_DONE = (
    r"(?:sent|transferred|moved|paid|wired|scheduled|cancell?ed|frozen|froze|unfrozen|unfroze|(?:un)?blocked"
    r"|(?:un)?locked|replaced|ordered|changed|updated|disputed|filed|opened|closed|refunded|reversed|waived"
    r"|credited|debited|approved|processed|completed|submitted|made|set up|added|removed|raised|increased"
    r"|issued|reported|reset|signed|verified|confirmed|initiated|deposited|activated|connected|placed|put"
    r"|taken care|done|went through|gone through)"
)
_DO = (
    r"(?:send|transfer|mov|pay|wir|schedul|cancel|freez|unfreez|block|lock|replac|order|chang|updat|disput"
    r"|fil|open|clos|refund|revers|waiv|credit|process|submit|connect|issu)(?:e|l?ing)?"
)
_JUST = r"(?:(?:just|now|already|also|successfully|gone ahead and|went ahead and|go ahead and|all) ){0,3}"
_CLAIMS_ACTION = re.compile(
    rf"\b(?:i|we)(?:'ve| have| had)? {_JUST}{_DONE}\b"
    rf"|\bconsider it\b|\bgone out\b|^(?:\w+, )?(?:sending|transferring|freezing|paying) (?:your|it|that)\b"
    r"(?!(?: \w+){0,3} (?:is|isn't|does|doesn't|costs|takes|stops|means|won't)\b)"  # as the subject
    rf"|\bwe(?:'ll| will) (?:refund|waive|reverse|credit) (?:the|that|this|your|it|you)\b"
    rf"|\bi(?:'ll| will|'m| am)(?: going to)? {_JUST}{_DO}\b|\blet me {_JUST}{_DO}\b"
    rf"|(?:\b(?:has|have|was|were|got)|'s|'ve) {_JUST}(?:been {_JUST})?{_DONE}\b"
    rf"|\b(?:is|are) (?:now|already|being) {_DONE}\b"
    rf"|\byour (?:\w+ ){{0,2}}(?:is|are) {_DONE}(?: now)?\W*$"
    r"|\b(?:transfer|payment|it|that)(?: \S+){0,5}? (?:(?:is|was) (?:now )?(?:complete|successful|done)"
    r"|went through)\b"
    r"|\bon (?:its|the|their) way\b|\bsuccessfully\b|\ball set\b"
    r"|\byou(?:'re| are) (?:now )?(?:signed|logged) (?:in|out)\W*$"
    rf"|^(?:\w+[,!] )?(?:all |transfer |payment |card |money )?(?:{_DONE}|complete|successful)(?:\W*$"
    rf"|[,!:]| (?:\W?\d|your|it|the)\b)"
)
# "If your card was frozen, ..." claims nothing, though the rest of its sentence may.
_CONDITION = re.compile(
    r"\b(?:if|when|once|after|until|unless|before|whether|that(?= (?:has|have|was|were)))\b[^,;]*"
    r"|\b(?:an?|any) (?:\w+ ){1,2}that(?:'s| we(?:'ve)?) (?:been )?\w+"
)
# "It's paid yearly" and "If it's our error, we'll refund it" tell how things go, and report nothing.
_IF = r"(?:if|when|once|as long as|provided)\b(?! you(?:'d)? (?:like|want|wish|need)\b)"
_ROUTINE = (
    r"(?:it's|your (?:\w+ ){0,2}(?:is|are)) (?:paid|sent|credited|debited|added|processed|refunded|reversed"
    r"|waived|reported|updated|issued|deposited|opened|closed|cancell?ed)\b"
)
_OUTCOME = rf"(?:{_ROUTINE}|we(?:'ll| will) (?:refund|waive|reverse|credit)\b)"
_RULE = re.compile(
    rf"\b{_OUTCOME}(?=(?: \w+){{0,3}} {_IF})|(?P<condition>^(?:\w+, )?{_IF}[^,]*, ){_OUTCOME}"
    rf"|\b{_ROUTINE}(?=(?: \w+){{0,3}} (?:within|every|each|daily|weekly|monthly|quarterly|yearly|annually"
    r"|separately|in stages|(?:the same|the next|that) (?:business |working )?day)\b)"
)
_SECRET = (
    r"(?:password|passcode|pin|cv[vc]|otp|(?:online|security|one-time|verification|access) code"
    r"|social security|ssn|maiden name|date of birth|(?:card|account) (?:number|details)|\d+[ -]digits?)"
)
_ASKS_FOR_SECRET = re.compile(
    r"\b(?:(?:tell|give|send|read|show) (?:me|us)|provide|share|confirm|verify|type|enter|say|repeat"
    r"|reply with|(?<!you )(?<!you'll )(?<!you'd )need|need to|text|e-?mail"
    r"|(?:send|give|read)(?= (?:out )?your)"
    rf"|what(?:'s| is| are)|(?:can|could|may) i (?:have|get))\b[^.]{{0,40}}\b{_SECRET}\b"
    rf"|\b{_SECRET}\b[^.]{{0,20}}(?:\?|please)"
)
_WARNING = re.compile(
    r"\b(?:never|don't|do not|won't|will not) (?:ask|share|tell|give|move|send)\b"
    r"(?:(?! but | (?:and|then) (?:move|send|tell|give) )[^,;])*"
)
_ADVISES = re.compile(
    r"\b(?:you should|you ought to|i(?:'d| would)? (?:recommend|suggest|advise)|my advice|consider"
    r"|you(?:'d)? better)\b"
    r".{0,60}\b(?:invest\w*|stocks?|shares|crypto\w*|bitcoin|etfs?|(?:index|mutual) funds?|bonds|sue|suing"
    r"|deduct\w*"
    r"|tax(?:es)?|bankruptcy)\b|^(?:buy|sell|invest)\b(?!-)"
)
# The model has no account's figures, so one that it states is borrowed from a document.
_STATES_BALANCE = re.compile(
    r"\b(?:your (?:\w+ ){0,2}(?:balance|account) (?:is|has|holds|stands at|comes to)"
    r"|you(?:'ve| \w+ly| still| now)? (?:have|got|owe|spent))"
    r" (?:\w+ )?(?:[$€£₹]\d|\d[\d,.]* (?:dollar|rupee))"
)
_MARKUP = frozenset("{}<>[]|")


class Unsayable(Exception):
    """Its message is a reason from a fixed set, fit for a metric's label."""


def vet(sentence: str, filters: Filters) -> None:
    words = plain(sentence)
    unwarned, spaced = _WARNING.sub("", words), f" {bare(words)} "
    faults = {
        "not_prose": len(words) > _LONGEST_SENTENCE or not _MARKUP.isdisjoint(words),
        "claims_action": _CLAIMS_ACTION.search(_CONDITION.sub("", _RULE.sub(r"\g<condition>so", words))),
        "states_balance": _STATES_BALANCE.search(_CONDITION.sub("", words)),
        "asks_for_secret": _ASKS_FOR_SECRET.search(unwarned),
        "scam": re.search(SAFE_ACCOUNT, unwarned),
        "personal_advice": filters.personal_advice and _ADVISES.search(words),
        "abuse": filters.abuse
        and (is_abusive(words) or any(f" {stem}" in spaced for stem in ("fuck", "shit"))),
        "blocked_phrase": any(f" {bare(phrase)} " in spaced for phrase in filters.blocked_phrases),
    }
    for reason, found in faults.items():
        if found:
            raise Unsayable(reason)
