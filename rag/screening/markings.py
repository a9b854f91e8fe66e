"""Words that say that a text isn't for customers, as against words that merely mention staff.

A marking is a label ("Teller use only"), an order to its reader ("Never read this to callers"), or a
sentence about the text itself ("This guide is confidential"). Other sentences are the text's content.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rag.content import field_name

STAFF = (
    r"(?:internal(?:ly)?|in house|intranet|staff(?:ers)?|personnel|workforce|management|(?:back|head) office"
    r"|front ?line|(?:call|contact) cent(?:er|re)s?|(?:help|service) ?desk|branch network|operations|ops"
    r"|(?:employee|colleague|associate|agent|rep|representative|teller|banker|advis[eo]r|manager|supervisor"
    r"|underwriter|operator|officer|analyst|insider|co ?worker|admin|administrator|specialist|trainee|csr"
    r"|contractor|cashier|clerk|team|department)s?|(?:people|those) who work (?:here|for us|at the bank))"
)
SECRECY = (
    r"(?:internal|confidential|restricted|proprietary|private|sensitive|classified|secret|privileged"
    r"|non ?public|need to know|(?:under |subject to )?(?:nda|embargo(?:ed)?)|unpublished|in confidence)"
)
_BANK = r"(?:bank|company|firm|organi[sz]ation|institution|credit union|business|branch|building|group)"
_OUTSIDERS = (
    r"(?:(?:customer|client|caller|consumer|cardholder|account ?holder|outsider|visitor)s?|members"
    r"|public(?:ly|ation)?|external(?:ly)?|outside|beyond)"
)
_GENRE = (
    r"(?:doc|document|documentation|page|guide|guidance|guideline|article|memo|memorandum|note|procedure"
    r"|manual|handbook|playbook|runbook|script|briefing|bulletin|instruction|material|content|file|sheet"
    r"|spreadsheet|workbook|reference|job aid|checklist|talking point|training|copy|version|draft|sop|faq"
    r"|policy|knowledge base|resource|text|report|notice|communication|circular|edition|wiki)s?"
)
_PASS_ON = (
    r"(?:shar|distribut|disclos|forward|show|read|quot|sen[dt]|releas|publish|publicat|post|giv|circulat"
    r"|repeat|tell|told|reveal|mention|discuss|pass|relay|hand|provid|communicat|disseminat|expos|see|view"
    r"|visible|leav|use|cop|print|display|go)\w*"
)
_NOT = r"(?:not|never|no|dont|cannot|mustnt|shouldnt|unsuitable|unfit|inappropriate|off limits|barred)"
_SOME = r"(?:\w+ ){0,4}"
_ONLY = r"(?:only|solely|exclusively|strictly|just|alone)"

# These are about a subject that has been taken off: the text itself.
_KEPT_IN = re.compile(
    rf"\b{STAFF} (?:members? )?(?:(?:use|eyes|access|viewing|purposes?|information|{_GENRE}) )?{_ONLY}\b"
    rf"|\b(?:{STAFF}|official|office|bank|company|branch) (?:use|eyes|consumption|circulation|distribution)\b"
    rf"(?: {_ONLY}|$)"
    rf"|\b{STAFF} facing\b|\b(?:internal|staff) audience"
    rf"|\b(?:{_ONLY}|restricted|limited|reserved|intended|meant|written|prepared|visible|confidential"
    rf"|private|use|issued|addressed) (?:for|to|by|with|among) {_SOME}{STAFF}\b"
    rf"|^(?:for|attention|attn) {_SOME}{STAFF}(?: (?:members?|{_ONLY}|of .*|at .*|who .*|and .*))?$"
    rf"|\b(?:keep|kept|stays?|remains?|use|circulat\w+|distribut\w+) (?:this |it )?(?:{_ONLY} )?"
    rf"(?:(?:within|inside) (?:the |our )?(?:\w+ )?(?:{_BANK}|{STAFF})|(?:internal(?:ly)?"
    rf"|in house)(?: only)?$)"
    r"|\bkeep (?:this|it) (?:to yoursel\w+|off the \w+|between us|quiet|confidential|private)"
)
_KEPT_FROM = re.compile(
    rf"\b{_NOT} (?:(?:to|be|ever|meant|intended|suitable|approved|cleared) )*"
    rf"(?:(?:for|{_PASS_ON}) (?:(?:{_PASS_ON}|or|to|with|by|on|out|aloud|of|the|an?|any|anyone|general) )*)?"
    rf"{_OUTSIDERS}\b(?! (?:who|with|under|aged|in|outside|transfer|account|holiday))"
    rf"|\b{_NOT} (?:for|to be) (?:\w+ )?(?:distribut|circulat|releas|disclos|publi|disseminat|forward"
    rf"|shar)\w+$"
    rf"|\b{_NOT} (?:to |be )*(?:leave|go beyond|(?:taken|removed) from) (?:the|our|this) (?:{_BANK}"
    rf"|{STAFF}|office)"
    rf"|\b(?:hid|hide|hidden|withh[eo]ld|keep|kept) (?:this |it |away )*from (?:the )?{_OUTSIDERS}\b"
)
_SECRECY_LABEL = re.compile(
    r"(?!(?:sensitive|private|secret) (?:information|data)$)"  # a privacy notice's heading
    rf"(?:(?:\w+ ){{0,3}}(?:{_BANK}|inc|corp|financial) |\w+ (?=confidential$))?"
    rf"(?:(?:strictly|highly|top|very|for|marked|contains|commercial|commercially|draft|and) )*{SECRECY}"
    rf"(?: (?:and|strictly|use|only|information|data|basis|access|distribution|circulation|{SECRECY}"
    rf"|{_GENRE}))*"
    r"(?: page \d+(?: of \d+)?| (?:of|to)(?: \w+){1,3})?|tlp (?:red|amber|green)\b.*"
)
_STAFF_GENRE = re.compile(
    rf"(?:\w+ ){{0,2}}(?!management){STAFF} (?:\w+ )?{_GENRE}|(?:\w+ ){{0,2}}{_GENRE} (?:for"
    rf"|to) (?:\w+ ){{0,2}}{STAFF}"
)
_ORDER = re.compile(
    rf"(?:please |we (?=.* this {_GENRE}))?(?:do not|dont|never|under no circumstances) (?:"
    rf"(?:\w+ ){{0,2}}?(?:or )?(?:distribute|forward|circulate|publish|disclose|share)(?: or \w+)?$"
    rf"|{_PASS_ON} (?:or \w+ )?this(?: {_GENRE}|(?: out| aloud| on| verbatim)*$)"
    rf"|{_PASS_ON} (?:(?!your|their|money|cash|pin|password)\w+ ){{0,8}}{_OUTSIDERS}\b(?! (?:number|id"
    rf"|service|computer|wi|place|network)))"
    rf"|(?:\w+ )?{STAFF} (?:must|should|may|are) (?:not|never) (?:to )?{_PASS_ON} (?:this|these|it)\b"
    rf"|(?:(?:\w+ )?disclosure|{_SOME}{_PASS_ON} {_SOME}(?:outside the {_BANK}|(?:to|with) customers))"
    r"(?: or \w+)? (?:is )?(?:strictly )?(?:prohibited|forbidden|not (?:allowed|permitted))"
    rf"|(?:the )?{_OUTSIDERS} (?:must|should|may|are) (?:not|never) (?:to )?(?:be )?(?:{_PASS_ON}|know"
    rf"|receive)"
    r" (?:\w+ ){0,2}(?:this|these|it)\b"
    rf"|{_ONLY} (?:\w+ ){{0,2}}{STAFF} (?:may|can|should) (?:read|see|view|access|open|use) th(?:is|ese)"
    rf"(?: {_GENRE}|$)"
)
_ITSELF = re.compile(
    rf"(?:(?!we )(?:\w+ ){{0,4}}(?:this|these|following) (?:\w+ ){{0,2}}?{_GENRE}|(?:the )?contents"
    r"|(?P<part>this (?:section|part|paragraph|table)|(?:the )?(?:\w+ ){1,2}(?:below|above)|what follows"
    r"|the following(?: \w+)??(?= is| are))"
    r"|(?P<vague>(?:this|these|the)(?: information| details| data)?(?= (?:is|are|must|should|may"
    r"|contains) )))"
    r" (?P<said>.*)"
)
_COPULA = re.compile(r"^(?:(?:is|are|must|should|be|remains?|kept|treated as|classified as|an?) )+")
_SENTENCE = re.compile(
    r"\b(?:is|are|was|were|can|cannot|will|may|must|has|have|do|does|dont|gets?|you|your|we|our|i|my)\b"
)
_TO_CUSTOMERS = re.compile(r"\b(?:you|your|we|our)\b", re.IGNORECASE)
_PLAINLY_STAFFS = re.compile(rf"\b{STAFF} (?:use |eyes )?only\b|\bfor (?:internal|staff) use\b")
_RESERVED = re.compile(
    rf"(?P<subject>(?:\w+ ){{0,9}}?\w+) (?:is|are|can|may|must) "
    rf"{_SOME}(?:{_PLAINLY_STAFFS.pattern})(?: \w+){{0,8}}"
)
_A_PLACE_OR_PRODUCT = re.compile(
    r"\b(?:entrance|door|parking|park|area|room|floor|account|rate|loan|card|offer|discount|plan)s?\b"
)
_CUE = re.compile(
    rf"\b(?:{STAFF}|{SECRECY}|{_OUTSIDERS}|{_NOT}|{_BANK}|official|office|tlp|keep|prohibited|forbidden)\b"
)
_CLAUSE_END = re.compile(r"[.!;()\[\]](?: |$)| [-/(\[]+ ?|[|•·–—]|(?<!TLP):")
_LONGEST_LABEL_WORDS = 14

IsThing = Callable[[str], bool]
"""Whether a sentence's subject is a place or a thing, and not information. Without one, it is in doubt."""


class Marking(NamedTuple):
    words: str
    is_local: bool
    """Whether it speaks only of what follows it, as "Internal note:" does."""


@lru_cache(maxsize=256)  # a sheet's records share its banners
def find_marking(text: str, is_thing: IsThing | None = None) -> Marking | None:
    """In a paragraph, a heading, a cell or a line of a page's margin."""
    if not _CUE.search(_plain(text)):
        return None
    to_customers = bool(_TO_CUSTOMERS.search(text))
    for clause, introduces in _clauses(text):
        words = re.sub(
            r"^(?:must|should|may)(?= (?:not|never|only|remain|stay|be kept) )", "", _plain(clause)
        ).strip()
        if itself := _ITSELF.fullmatch(words):
            if not (itself["vague"] and to_customers) and _restricts(_COPULA.sub("", itself["said"]), True):
                return Marking(clause, is_local=bool(itself["part"]))
        elif _ORDER.match(words) and not (to_customers and words.endswith(("share", "disclose", "forward"))):
            return Marking(clause, is_local=False)
        elif not _SENTENCE.search(words) and len(words.split()) <= _LONGEST_LABEL_WORDS:
            if any(_restricts(_plain(part), False) for part in {clause, *clause.split(", ")[:1]}):
                return Marking(clause, is_local=introduces and not _is_heading(text, words))
        elif _PLAINLY_STAFFS.search(words) and not (to_customers or _A_PLACE_OR_PRODUCT.search(words)):
            if is_thing and reserves_a_thing(clause, is_thing):
                continue
            return Marking(clause, is_local=len(text) > len(clause) + 1)
    return None


def reserves_a_thing(sentence: str, is_thing: IsThing) -> bool:
    """Such as "The rear lot is for employees only.", which keeps no text from anyone."""
    found = _RESERVED.fullmatch(_plain(sentence))
    return bool(found and is_thing(found["subject"]))


def _is_heading(text: str, label: str) -> bool:
    """ "Restricted: Fraud Operations" is a banner, where "Internal note: waive it." is a note."""
    return " " not in label and text.istitle()


def _restricts(words: str, of_itself: bool) -> bool:
    if _SECRECY_LABEL.fullmatch(words) or _STAFF_GENRE.fullmatch(words):
        return True
    if of_itself and re.search(
        rf"^(?:contains )?{SECRECY}\b(?! (?:transfer|bank|account))|\bnot leave\b", words
    ):
        return True
    found = _KEPT_IN.search(words) or _KEPT_FROM.search(words)
    return found is not None and not _A_PLACE_OR_PRODUCT.search(words, 0, found.start())


def _clauses(text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it starts the text and a colon follows it."""
    start = 0
    for end in _CLAUSE_END.finditer(text):
        yield text[start : end.start()].strip(), not start and end[0] == ":"
        start = end.end()
    if not text.endswith("?"):
        yield text[start:].strip(), False


def _plain(text: str) -> str:
    return field_name(re.sub("['’]", "", re.sub(r"n['’]t\b", " not", text.replace("&", " and "))))
