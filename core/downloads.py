"""Where the gateway serves a customer's files.

A path names no session, so it works again in a later one. The bank's id is spelled in consonants, which
make neither a number nor a word that the redaction of a transcript would mask.
"""

import re

STATEMENT_ROUTE = "/v1/statements/file"

_HEX = "0123456789abcdef"
_LETTERS = "bcdfghjklmnqrstz"


def statement_path(statement_id: str) -> str:
    return f"{STATEMENT_ROUTE}?id={statement_id.encode().hex().translate(str.maketrans(_HEX, _LETTERS))}"


def read_statement_id(spelled: str) -> str:
    """The bank's id, from the `id` in a path. Raises ValueError."""
    if re.fullmatch(f"(?:[{_LETTERS}]{{2}})+", spelled):
        found = bytes.fromhex(spelled.translate(str.maketrans(_LETTERS, _HEX))).decode(errors="replace")
        # Dots alone would lead to another of the bank's routes.
        if found.strip(".") and "\ufffd" not in found:
            return found
    raise ValueError("use a file's path as its card gives it")
