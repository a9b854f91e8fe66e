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
_COMPLETE = re.compile(
    r"\b(?:(?:sign|log|logged|signed)(?: me| us)? (?:in|on)|(?:hold|hang|go|going|carry|come|back|move) on"
    r"|(?:come|came|coming|gone|went|going) in|start over|(?:month|week|year|day|one|that|said) before|day after"
    r"|\d a|about to move|(?:turn|switch)(?: \w+){1,3} on|plan a|(?:someone|somebody|person|human) (?:i can|to) (?:talk|speak) (?:to|with)"
    r"|(?:yes|yeah|no) i (?:am|do|can|did|have|would|will)|(?:yes|yeah) it is|here it is|that it is)$"
)
_STRANDED = re.compile(
    r"\b(?:what|who|where|which)(?! (?:is|was) (?:my|the) )\w* .*\b(?:help(?: me)?(?: out)? with|(?:ask|talk|know)(?: to)?(?: you)? about"
    r"|(?:money|it|that|this) (?:on|to|from)|(?:charge|fee|payment|that|this|it|you|pay|charged|used|good|eligible) for|capable of"
    r"|(?:come|came|coming) from|(?:go|goes|going|went) (?:to|on)|most on|looks? like|looking like|assist(?: me)? with|balance at)$"
)
_OPEN_ENDING = re.compile(
    r"(?:^|\b(?:to|and|please|you|i|then) )(?:send|move|check|show|tell|give|make|change|update|get|see|know|report|schedule|set up)$"
    r"|\b(?:like|want|need) to (?:transfer|pay)$"
    r"|\b(?:i (?:want|need|would|just|was|am)|(?:id|would) like|(?:can|could|would|will|do|did|may|should) (?:you|i)(?: please)?"
    r"|(?:show|tell|give|let) me|what (?:is|are|was|were)|how (?:much|many)(?: (?:money|is|was|did|do|have))?|i was wondering"
    r"|(?:number|code|address|name|amount|zip|pin|city) is|make (?:it|that)|i meant?|ending|(?:my|the|for|in|from|since) (?:last|next|past|new|recent|current))$"
    r"|^(?:i|so|well|oh|actually|is|are|can|could|it is|that is|(?:ok|okay|yeah|hi|hello) (?:so|i))$|\b(?:and|so|but) i$"
    r"|\b(?:spend|spent|on|for|in|transactions|about) (?:last|next|past)$|\b(?:spend|spent) this$"
)
_ENDS_A_QUESTION = re.compile(
    r"\b(?:what|how much|where)\b.*\b(?:can|do|did|should) (?:i|you) (?:get|see|check|send|know|make|change)$"
)
_SUM_WITHOUT_A_PAYEE = re.compile(
    r"\b(?:send|transfer|move|pay|wire) (?:\d+|(?:a |and |\w+teen |\w+ty |one |two |three |four |five |six |seven |eight |nine |ten "
    r"|eleven |twelve |hundred |thousand )*(?:\w+teen|\w+ty|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand))"
    r"(?: too?| dollars| bucks)?$"
)


def is_unfinished(text: str) -> bool:
    """True after "send fifty to" or "um". Full stops don't count: recognisers put them after anything."""
    said = bare(text)
    if not said:
        return False
    last = said.rpartition(" ")[2]
    if re.fullmatch(HESITATION, last) or last in _NEEDS_MORE:
        return not _COMPLETE.search(said)
    if _COMPLETE.search(said) or _STRANDED.search(said) or _ENDS_A_QUESTION.search(said):
        return False
    if last in _PREPOSITIONS or _OPEN_ENDING.search(said) or _SUM_WITHOUT_A_PAYEE.search(said):
        return True
    return plain(text).endswith(("...", "-"))
