"""Whether a speaker who has paused is likely to go on."""

import re

from orchestrator.understanding.words import HESITATION, bare, plain, word_set

# Words that can't end a request.
_NEEDS_MORE = word_set("""
    a an the my your our their his and or but because if than whether into onto between until every each
    im id ive ill lets whats wheres hows its wanna gonna double triple point dot plus minus
    mr mrs ms dr also very per via
""")
# These can end a question ("who did I send it to?"), but not a request.
_PREPOSITIONS = word_set("to from for of with at on in about by since over under before after like as")
_ENDING_CHARACTERS = 200
_SMALL_NUMBER = r"(?:\d+|\w+teen|\w+ty|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"


def _any_ending(*endings: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(endings)})$")


_WHOLE = _any_ending(
    r"(?:sign|log|logged|signed)(?: me| us)? (?:in|on)",
    r"(?:hold|hang|go|going|carry|come|back|move) on|(?:turn|switch)(?: \w+){1,3} on",
    r"(?:come|came|coming|gone|went|going) in|(?:start|say that|say it) over",
    r"(?:month|week|year|day|one|that|said) before|day after|about to move|you could tell me",
    r"\d a|plan a|account a|take over|(?:sign|log)(?: me)? back in|am i (?:speaking|talking) (?:with|to)",
    r"(?:what|where|when|how much) (?:my|the|our|that|this)(?: \w+){0,4} (?:is|are|was|were)",
    r"(?:someone|somebody|person|human) (?:i can|to) (?:talk|speak) (?:to|with)",
    r"(?:yes|yeah|no) i (?:am|do|can|did|have|would|will)|(?:yes|yeah|here|that) it is",
    r"familiar with|versed in|aware of|looked (?:into|at)|respond to|are you from"
    r"|can (?:ask|help) \w+ (?:about|with)",
    r"(?:what|how much|where)\b.* (?:can|do|did|should) (?:i|you) (?:get|see|check|send|know|make|change)",
    r"^(?:who|when|what day|what date) .* (?:by|on|(?<!need )(?<!have )(?<!want )(?<!able )to)",
)
_ASKS_WHAT = re.compile(r"\b(?:what|whats|who|where|which)\b(?! (?:is |was )?(?:my|the) )")
_ENDS_SUCH_A_QUESTION = _any_ending(
    r"(?:help|assist)(?: me)?(?: out)? with|(?:ask|asked|talk|know|knowledgeable)(?: to)?(?: you)? about",
    r"(?:money|it|that|this) (?:on|to|from)|(?:come|came|coming) from|(?:go|goes|going|went) (?:to|on)",
    r"(?:charge|fee|payment|that|this|it|you|pay|charged|used|good|eligible|answers) for",
    r"(?:can|did) you(?: just)? (?:tell|give|show) me|signed in as|(?:work|paid|card) for|(?:work|me) with",
    r"capable of|most on|(?:looks?|looking) like|balance at",
)
_OPEN = _any_ending(
    HESITATION,
    r"(?:^|(?:to|and|please|you|i|then) )(?:send|move|check|show|tell|give|make|change|update|get|see|know)",
    r"(?:like|want|need) to (?:transfer|pay|report|schedule|set up)",
    r"i (?:want|need|would|just|was|am|mean|meant|was wondering)|(?:id|would) like|(?:and|so|but) i",
    r"(?:can|could|would|will|do|did|may|should) (?:you|i)(?: please)?|(?:show|tell|give|let) me",
    r"what (?:is|are|was|were)|how (?:much|many)(?: money)?(?: (?:is|was|did|do|have))?",
    r"(?<!\bit )(?<!that )(?<!this )(?<!you )(?<!they )(?<!\bi )(?:is|are|was|were|has|does)",
    r"(?:has|have) been",
    r"(?:number|code|address|name|amount|zip|pin|city) is|make (?:it|that)|ending",
    r"(?:my|the|for|in|from|since) (?:last|next|past|new|recent|current)",
    r"(?:spend|spent|on|transactions|about) (?:last|next|past)|(?:spend|spent) this",
    r"what (?:have|did|do) i (?:spend|spent) (?:it|that)",
    r"^(?:i|so|well|oh|actually|is|are|can|could|it is|that is|(?:ok|okay|yeah|hi|hello) (?:so|i))",
    # A sum with nobody to send it to. "Fifty to" is often written as "52".
    rf"(?:send|transfer|move|pay|wire)(?: (?:a|and|hundred|thousand|{_SMALL_NUMBER}))+(?: too"
    rf"| dollars| bucks)?",
    # A last "to" or "a" is often written as "too", or as part of the number before it.
    r"(?:send|transfer|move|wire)(?: (?!to\b)\w+){0,20} too|(?:of|for|pay|send|move|transfer) \d+a",
)


def is_unfinished(text: str) -> bool:
    """True after "send fifty to" or "um". Full stops don't count: recognisers put them after anything."""
    said = bare(text)
    ending = max(0, len(said) - _ENDING_CHARACTERS)
    if not said or _WHOLE.search(said, ending):
        return False
    if _ASKS_WHAT.search(said) and _ENDS_SUCH_A_QUESTION.search(said, ending):
        return False
    last = said.rpartition(" ")[2]
    if last in _NEEDS_MORE or last in _PREPOSITIONS:
        return True
    return bool(_OPEN.search(said, ending)) or plain(text).endswith(("...", "-"))
