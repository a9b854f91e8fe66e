"""Yes, no, never mind and "no, fifteen".

Consent is a closed grammar, not a classifier: every word must belong to a yes or a courtesy. Whatever else
is said, however harmless, makes it something other than consent.
"""

import re
from collections.abc import Sequence
from typing import Literal

from orchestrator.understanding.meta_talk import FOUND
from orchestrator.understanding.words import HESITATION, bare, plain

_IT = r"(?:it|that|this|them)"
_THAT = r"(?:that|it|this|all|everything|(?:all )?the details)"
_THAT_IS = rf"{_THAT}(?:s| is| are| would be)"
_GOOD = r"(?:right|correct|accurate|true|confirmed|fine|good|great|perfect|ok|okay)"
_YES = (
    r"y|yes+|yeah?|yep|yup|yah|aye|ok|okay|okey dokey|alright|all right|sure(?: thing)?|for sure|of course"
    r"|absolutely|definitely|certainly|affirmative|correct|exactly|agreed|i agree|approved?|i approve"
    rf"|confirm(?:ed| {_IT})?|i(?: do| want to|d like to| would like to)? confirm(?: {_IT}| the \w+)?"
    rf"|please do|go ahead(?: with {_IT})?|go for it|go on then|proceed|do {_IT}"
    rf"|(?:{_THAT} )?(?:looks|sounds|seems) {_GOOD}(?: to me)?"
    rf"|(?:{_THAT_IS}|all) (?:all |exactly |totally )?{_GOOD}"
    r"|that works(?: for me)?|i(?:m| am) sure|you(?:re| are) (?:right|correct)|you got it(?: right)?"
    r"|thats a yes|deal|yeap|ya|yeh|yas|k|kk|okie|go|go on|make it so"
    r"|thats (?:exactly )?what i (?:want|wanted|said)"
)
_COURTESY = (
    r"please|pls|plz|thanks|thank you|(?:very|so) much|cheers|great|perfect|good|fine|now|then|and"
    r"|just|lets|oh"
    r"|well|you can|i do|i would|it is|thats it|indeed|sir|maam|id like that|a lot|i am"
    r"|kindly|madam|miss|dear|mate|buddy|man|bro|dude|my friend|thx|ty|lovely|cool|awesome|right away|asap"
)
_NO = (
    r"n|no+|nope|nah|naw|negative|no way|(?:absolutely|definitely|certainly|of course|id rather|better) not"
    r"|not (?:now|yet|today|really|right now|at all|anymore|that)|i dont think so|declined?|reject|deny"
    r"|(?:skip|not) (?:that|this) one"
    rf"|i think not|ill pass|(?:thats|that is) a no|that isnt (?:right|correct|it)"
    rf"|(?:{_THAT_IS} )?(?:wrong|incorrect|false"
    rf"|not (?:right|correct|true|it|ok|okay|what i (?:said|want|wanted|meant)))"
    r"|(?:i )?(?:dont|do not)(?: want(?: to)?)?(?: (?:do|send|pay|transfer|move|make|change|freeze"
    r"|cancel|confirm|approve|go ahead|proceed))?"
    rf"(?: {_IT}| anything)?(?: anymore| yet)?"
)
_CANCEL = (
    rf"never ?mind(?: {_IT})?|nvm|forget(?: about)? {_IT}"
    rf"|(?:cancel|stop|abort|quit|scrap|scratch|drop|skip)(?: {_IT}| everything)?"
    r"|(?:cancel|stop|forget|scrap) (?:the|this|that) (?:transfer|request|change|whole thing)"
    r"|leave it|dont bother"
    r"|(?:i |ive |i have )?changed? my mind|start (?:over|again)|keep it|call it off"
    r"|(?:maybe )?(?:later|another time)"
    rf"|i (?:dont|do not) want to(?: do {_IT})?(?: anymore| any more)?"
)
_UNSURE = (
    r"(?:i(?:m| am) )?(?:not (?:so |really |quite |too )?(?:sure|certain)"
    r"|unsure)(?: about (?:it|that|this))?|i (?:dont|do not) know|dunno|idk"
    r"|maybe|perhaps|probably|possibly|i (?:guess|think|suppose)(?: so)?|wait|hold on|hang on"
    r"|let me (?:think|check|see)(?: about it)?"
    r"|(?:give me |just )?(?:a|one) (?:sec|second|moment|minute)|uh huh|m+ ?h*m+|right|whatever"
    r"|no problem|why not"
)
_DID = r"(?:did|paid|sent)(?: it| that| him| her| them)?"
_REASON = (
    rf"{FOUND}|i (?:figured|worked|sorted) it out|(?:its|thats) (?:ok|okay|fine|sorted)"
    r"|im (?:good|fine|all set)"
    r"|i(?:ll| will| can) (?:do|handle|send|pay) (?:it|that)(?: myself| tomorrow| online)?"
    rf"|i (?:already {_DID}|{_DID} already)"
    r"|i dont need (?:it|to)(?: anymore)?"
)
_FILLER = rf"{HESITATION}|actually|sorry|but|on second thoughts?|i want to|id like to|can you|i said"
# A screen reader says the button's name, and the microphone hears it. "Go" may be a misheard "no".
_UNSAFE_ALOUD = ("confirm", "approve", "go", "go on", "ya", "k")
_LONGEST = 30
"""Words. No plain answer is longer."""


def read_consent(
    text: str, *, verbs: Sequence[str] = (), spoken: bool = False
) -> Literal["yes", "no", "unsure"] | None:
    """The answer to a read-back, or None when more was said than an answer.

    `verbs` are the action's own, so that "yes, freeze it" agrees to a freeze and not to a transfer.
    """
    said = bare(text)
    objects = rf"(?: {_IT}| the (?:money|payment|transfer|bill|card|charge))?"
    act = [
        re.escape(head) + objects + re.escape(space + particle)
        for head, space, particle in (verb.partition(" ") for verb in verbs)
    ]
    kinds = _kinds(
        said,
        unsure=_UNSURE,
        yes="|".join([_YES, *act]),
        no=f"{_NO}|{_CANCEL}",
        courtesy=_COURTESY,
        filler=_FILLER,
    )
    if not kinds or kinds <= {"courtesy"}:
        return None
    if "no" in kinds:
        # "No, cancel it" may refuse a cancellation or insist on it.
        return "unsure" if "cancel" in verbs and re.search(r"(?<!dont )(?<!not )cancel", said) else "no"
    hedged = "unsure" in kinds or "but" in said.split() or re.search(r"[^\w\s.,!'\"-]", plain(text))
    if hedged or "yes" not in kinds or said in ("cancel", "stop") or (spoken and said in _UNSAFE_ALOUD):
        return "unsure"
    return "yes"


def is_cancel(text: str) -> bool:
    """Whether the customer drops what is under way. "Cancel my rent payment" is a request instead."""
    other = f"{_NO}|{_COURTESY}|{_FILLER}|wait|hold on|ok|okay|you know what|{_REASON}"
    return "cancel" in _kinds(bare(text), cancel=_CANCEL, other=other)


def opens_with_no(text: str) -> bool:
    """Whether it refuses a read-back, whatever follows. "No worries" and "no idea" don't."""
    return bool(
        re.match(
            rf"(?:(?:{HESITATION}|oh|wait|actually|sorry) )*"
            r"(?:no+|nope|nah|(?:thats|that is) (?:wrong|not))\b"
            r"(?! (?:problem|worr|rush|idea|need|changes?\b|(?:thats|its) (?:fine|ok|right|good)))",
            bare(text),
        )
    )


def is_correction(text: str) -> bool:
    return bool(
        re.search(
            r"^(?:(?:oh|um|uh|wait) )*(?:no|nope|not|sorry|oops|wait)\b."
            r"|\b(?:actually|instead|rather|i meant?|i said|make (?:it|that)"
            r"|change (?:it|that|the amount|the date)"
            r"|should (?:be|have been)|correction|(?:yes|yeah|ok|okay) but)\b",
            bare(text),
        )
    )


def _kinds(said: str, **grammar: str) -> set[str]:
    """The kinds of phrase that make up all of `said`, longest phrase first; empty if a word is left over."""
    remaining = said.split()
    if len(remaining) > _LONGEST or len(said) > 10 * _LONGEST:
        return set()
    kinds = set()
    while remaining:
        rest = " ".join(remaining)
        opening = {kind: pattern for kind, pattern in grammar.items() if re.match(pattern, rest)}
        if not opening:
            return set()
        phrases = ((length, " ".join(remaining[:length])) for length in range(min(len(remaining), 9), 0, -1))
        found = next(
            (
                (length, kind)
                for length, phrase in phrases
                for kind, pattern in opening.items()
                if re.fullmatch(pattern, phrase)
            ),
            None,
        )
        if found is None:
            return set()
        kinds.add(found[1])
        del remaining[: found[0]]
    return kinds
