"""Fields and labelled lines that state whom a text is for. Anything but the public holds it back."""

import re

from rag.content import field_name
from rag.screening.markings import SECRECY, STAFF

_AUDIENCE = (
    r"audiences?|readers(?:hip)?|visibility|confidentiality|sensitivity|classification|clearance|tlp"
    r"|(?:visible|viewable|readable) (?:to|by|for)|who (?:can|may|should) (?:see|read|view)(?: this| it)?"
    r"|access (?:level|rights|control)|security (?:level|label|marking)|protective marking"
)
_QUALIFIER = (
    r"intended|target|primary|document|doc|page|article|content|data|information|security|dc|dcterms|og|kb"
)
_STATES_AUDIENCE = re.compile(
    rf"(?:(?:{_QUALIFIER}) )*(?:{_AUDIENCE})(?: (?:level|label|type|group|s))?|msip label .* name"
)
# A product has these too: "Access: online and by phone".
_STATES_REACH = re.compile(
    rf"(?:(?:{_QUALIFIER}) )*(?:access|distribution|circulation|sharing|share[d]? with|restricted to"
    rf"|handling)"
    r"(?: list)?"
)
_PRODUCT_TERMS = re.compile(
    r"\b(?:online|mobile|app|atms?|cards?|phone|24 7|24 hours|any ?time|instant|easy|daily|monthly|quarterly"
    r"|yearly|annual\w*|days?|notice|withdraw\w*|age|wheelchair|lobby|drive|parking|free|fee|your?)\b|^\d"
)
# In a text these may say who gets a product, but a file's own fields are about the file.
_STATES_PURPOSE = re.compile(
    r"(?:(?:intended|written|prepared|meant) )?for(?: use by)?|who (?:is )?(?:this|it) (?:is )?for"
    r"|available to|permissions?|privacy|(?:allowed |user )?(?:roles?|groups)|acl|exposure|restrictions?"
)
_STATES_SECRECY = re.compile(
    r"confiden|sensitiv|classif|clearance|secur|protect|restrictions?|control|handling"
)
_TAGS = re.compile(
    r"category|tags|keywords|type|status|scope|labels?|topic|section|channel|use|usage|to|level"
)
_STAFF_FLAG = re.compile(rf"(?:is |for )?(?:{STAFF}|{SECRECY})(?: use)?(?: ?only| facing)?")
_PUBLIC_FLAG = re.compile(
    r"(?:is |for )?(?:public(?:ly)?|external(?:ly)?|(?:customer|client)s?(?= \w))(?: (?:facing|visible"
    r"|safe))?"
    r"|for customers|(?:show|visible|share|shareable) (?:to|with) (?:customers|clients|(?:the )?public)"
)
_YES = {"true", "yes", "y", "x", "1", "1 0", "on"}
_NO = {"false", "no", "n", "0", "0 0", "off", "never"}

_PEOPLE = (
    r"(?:customer|client|consumer|member|cardholder|account ?holder|visitor|prospect|applicant|borrower)s?"
    r"|public|external"
)
_WHICH = (
    r"all|any|the|our|general|new|existing|current|prospective|retail|personal|business|small|online|mobile"
    r"|bank|banking|checking|savings|credit|debit|card|mortgage|loan|for|level|name|type|roles?|and|or"
)
_PUBLIC = re.compile(
    rf"(?:(?:{_WHICH}) )*(?:{_PEOPLE})(?: (?:{_PEOPLE}|facing|use|only|website|information|release))*"
    r"(?P<more> (?:who|with|of|in|that) .*)?"
    r"|all|any(?:one|body)?|every(?:one|body)|unrestricted|open|published|visible|clear"
    r"|white|both"
)
_NAMES_STAFF = re.compile(rf"\b(?:{STAFF}|{SECRECY})\b")
_LEAD_IN = re.compile(r"^this \w+ is (?:\w+ )?for ")
_LABEL = re.compile(r"(?<!\w)((?:[^\W\d_]++[ -]){0,3}[^\W\d_]++|[^\W\d_]+\(s\))(?: ?[:=]| [-–—](?= ))")
_VALUE_END = re.compile(r"[|•·]|\. | [A-Z][a-z]+(?: [a-z]+)?:")


def is_audience_label(name: str) -> bool:
    return bool(_STATES_AUDIENCE.fullmatch(field_name(name)))


def is_staff_flag(name: str) -> bool:
    return bool(_STAFF_FLAG.fullmatch(field_name(name)))


def names_rows(label: str, cells: list[str]) -> bool:
    """Whether a first column such as "Department" lists whom customers can reach, and flags nothing."""
    words = field_name(label)
    is_role = re.fullmatch(STAFF, words) and not re.match(rf"{SECRECY}|staff|in house|intranet", words)
    return bool(is_role) and not {field_name(cell) for cell in cells} & (_YES | _NO)


def excludes_customers(name: str, value: str, *, of_the_file: bool = False) -> bool:
    """`of_the_file` is for front matter and the like, which can't be describing a product."""
    name, words = field_name(name), field_name(value)
    if is_staff_flag(name):
        return words in _YES or value.strip() in ("✓", "✔") or is_staff_flag(words)
    if _PUBLIC_FLAG.fullmatch(name):
        return words in _NO
    if _TAGS.fullmatch(name):
        return any(map(is_staff_flag, re.split("[,;\n]| - ", value)))
    reach, purpose = _STATES_REACH.fullmatch(name), _STATES_PURPOSE.fullmatch(name)
    if not (words and (reach or purpose or _STATES_AUDIENCE.fullmatch(name))) or _is_public(value):
        return False
    if words == "none" and _STATES_SECRECY.search(name):
        return False
    if of_the_file or not (reach or purpose):
        return True
    if purpose:
        return names_staff(words) and len(words.split()) <= 4
    return not _PRODUCT_TERMS.search(words)


def names_staff(value: str) -> bool:
    return bool(_NAMES_STAFF.search(field_name(value)))


def labelled_audience(text: str) -> str | None:
    """The first "Audience: tellers" in a line, which may have been run together with other such lines."""
    for label in _LABEL.finditer(text):
        value = _VALUE_END.split(text[label.end() : label.end() + 200].lstrip(), maxsplit=1)[0]
        words = label[1].split()
        for start in range(len(words)):
            name = " ".join(words[start:])
            is_whole = not start or (name[0].isupper() and is_audience_label(name))
            if is_whole and excludes_customers(name, value):
                return f"{name}: {value.strip()}"
    return None


def _is_public(value: str) -> bool:
    """Customers are among those listed, and nothing in the list is unknown."""
    listed = [field_name(item) for item in re.split(r"[,;/&+\n()]| - |\band\b|\bor\b", value, flags=re.I)]
    others, is_listed = [], False
    for item in filter(None, listed):
        public = _PUBLIC.fullmatch(_LEAD_IN.sub("", item))
        if public and not re.search(rf"\b(?:{STAFF}|not|no)\b", public["more"] or ""):
            is_listed = True
        else:
            others.append(item)
    return is_listed and all(re.fullmatch(rf"(?:(?:{_WHICH}|{STAFF})\b ?)+", item) for item in others)
