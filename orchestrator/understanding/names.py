"""Payees and merchants, by spelling, by sound, or by a part of the name."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from jellyfish import metaphone
from rapidfuzz import process
from rapidfuzz.distance import OSA

from orchestrator.understanding.dates import without_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare, tidy, word_set

# The words of a request, as against those of a name.
_ORDINARY = word_set("""
    a about account accounts activity actually after again all also am amount an and another any anything
    app are as at away back balance bank be been before between big bill bills both buck bucks but buy by
    called can cancel card cash cent cents change charge charged charges check checking co company cool
    could credit credits current day days debit debits deposits did didnt display dispute do does dollar
    dollars dont each else entries euros every everything expenses few file folks for friend from funds get
    give go going got great guy guys had half has have he hello help her here hey hi him his history how i
    id if ill im immediately in inc instead into is it its ive just know last later latest least let lets
    like list llc lot ltd made make many me mean meant mini moment money month monthly more most move
    movements mr mrs ms much my need new next nice no not now of off oh ok okay on once one online only or
    other our out over owe own paid past pay payee payment payments people per person please pounds previous
    provider purchase purchases put quick recent recently record records review right rs rupees said saving
    savings say schedule scheduled see send sent set she should show since so some somebody someone
    something sorry spend spending spent statement stop summary than thank thanks that thats the their them
    then there these they things this those time to too total transaction transactions transfer transfers
    twice uh um under up us using view wait wanna want was we week weekly were what whats when where which
    who why will wire with withdrawals would yeah year yes you your
    add already asked asks automatic autopay billed due gets him minimum needs owes pls plz recurring same
    still subscription usual wants yet
    hers mine ours theirs
    ahead alright asap certainly kindly maybe possible possibly quickly really right tell
""")
_TRADES = (
    word_set("power electric electricity energy light"),
    word_set("rent rental rentals landlord landlady apartments properties"),
    word_set("phone mobile wireless cell cellphone telecom"),
    word_set("internet broadband fiber fibre wifi"),
    word_set("gym fitness"),
    word_set("tuition college university school"),
    word_set("mom mum mother"),
    word_set("dad father"),
)
_LONG_NUMBERS = word_set(
    "twelve fifteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand"
)
_EXACT, _CLOSE, _PART, _CLOSE_PART, _TRADE = 5, 4, 3, 2, 1
_LONGEST_NAME = 4
_LONGEST_WORD = 100
_MOST_WORDS = 60


class _Heard:
    """Rules most names out quickly: a customer may have hundreds, and few are like anything that was said."""

    def __init__(self, said: list[str]) -> None:
        self._said = said
        self._words = {form for word in said for form in (word, word.removesuffix("s"))}
        self._unusual = [word for word in self._words if word not in _ORDINARY]
        self._openings = {word[:4] for word in self._unusual}
        self._trades = {word for trade in _TRADES if not trade.isdisjoint(said) for word in trade}
        self._runs: dict[int, tuple[list[str], set[str]]] = {}

    def may_hold(self, name: list[str]) -> bool:
        joined = "".join(name)
        if any(part in self._words or part in self._trades or part[:4] in self._openings for part in name):
            return True
        if any(self._has_one_like(part, 1) for part in name):
            return True
        return any(self._has_one_like(joined, length) for length in _lengths(name))

    def _has_one_like(self, name: str, length: int) -> bool:
        if length not in self._runs:
            runs = list({"".join(run) for run in _runs(self._said, length)})
            self._runs[length] = runs, {_sound(run) for run in runs}
        runs, sounds = self._runs[length]
        slips = 1 if len(name) < 9 else 2
        return _sound(name) in sounds or bool(
            process.extractOne(name, runs, scorer=OSA.distance, score_cutoff=slips)
        )


def _lengths(name: list[str]) -> range:
    """In how many words it may have been written."""
    return range(max(1, len(name) - 2), len(name) + 3)


def _runs(said: list[str], length: int) -> list[list[str]]:
    return [said[start : start + length] for start in range(len(said) - length + 1)]


def read_name(text: str, names: Sequence[str], *, spoken: bool = False) -> str | Unresolved[str] | None:
    """The one of `names` that is meant. When `spoken`, the spelling is a recogniser's: Jon may be John."""
    said = [word[:_LONGEST_WORD] for word in _name_words(text)[:_MOST_WORDS]]
    heard = _Heard(said)
    fits = {
        name: _fit(parts, said) if heard.may_hold(parts := _name_words(name)) else (0, 0) for name in names
    }
    best = max(fits.values(), default=(0, 0))
    if not best[0]:
        return None
    choices = [name for name, fit in fits.items() if fit == best]
    if best[0] == _EXACT:  # "Sam Lee" holds "Sam", but "Sam and City Power" are two
        inside = f" {' '.join(_name_words(choices[0]))} "
        choices += [
            name
            for name, fit in fits.items()
            if fit[0] == _EXACT and fit != best and f" {' '.join(_name_words(name))} " not in inside
        ]
    if spoken:
        choices += [name for name in fits if name not in choices and _sound(name) == _sound(choices[0]) != ""]
    if len(choices) == 1:
        return choices[0]
    return Unresolved("ambiguous", tidy(text), "More than one name fits.", tuple(choices))


def may_hold_a_name(text: str) -> bool:
    """False when every word is an ordinary one, a number or a date, so that no names need be fetched."""
    return any(
        word.isalpha() and word not in _ORDINARY for word in _name_words(without_dates(with_figures(text)))
    )


def is_only_a_name(text: str) -> bool:
    said = _name_words(text)
    return 0 < len(said) < _LONGEST_NAME and all(word.isalpha() and word not in _ORDINARY for word in said)


def _name_words(text: str) -> list[str]:
    return _spelled_plainly(text).split()


@lru_cache(maxsize=2048)
def _spelled_plainly(text: str) -> str:
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFD", tidy(text)) if not unicodedata.combining(c))
    return bare(text.replace("&", " and "))


def _fit(name: list[str], said: list[str]) -> tuple[int, int]:
    """How well the name fits, and then how much of it does."""
    joined = "".join(name)
    runs = [run for length in _lengths(name) for run in _runs(said, length)]
    if not joined:
        return 0, 0
    if len(name) > 1 or name[0] not in _ORDINARY:
        if any("".join(run) in (joined, f"{joined}s") for run in runs):
            return _EXACT, len(joined)
        if any(_is_close_to_all(run, name) for run in runs):
            return _CLOSE, 0
    parts = [(level, word) for index, word in enumerate(said) if (level := _part_fit(name, said, index))]
    if not parts:
        return 0, 0
    level = max(level for level, _ in parts)
    return (_PART, len({word for _, word in parts})) if level == _PART else (level, 0)


def _is_close_to_all(run: list[str], name: list[str]) -> bool:
    if any(edge in _ORDINARY and edge not in name for edge in (run[0], run[-1])):
        return False
    if len(run) == len(name):
        return all(map(_is_close, run, name))
    heard, joined = "".join(run), "".join(name)
    return len(joined) > 5 and (OSA.distance(heard, joined) <= 1 or _sounds_like(heard, joined))


def _part_fit(name: list[str], said: list[str], index: int) -> int:
    word = said[index]
    before, after = said[max(0, index - 1) : index], said[index + 1 : index + 2]
    if {
        word,
        word.removesuffix("s"),
    } & _ORDINARY or word.isdigit():  # "pay Bill" names him; "pay my bill" doesn't
        addressed = before in ([], ["to"]) and word in ("bill", "will") and after in ([], ["please"])
        return _PART if addressed and word == name[0] else 0
    if word in name or word.removesuffix("s") in name:
        level = _PART
    elif any(
        _is_close(word, part) or (len(word) > 3 and part.startswith(word))
        for part in name
        if part not in _ORDINARY
    ):
        level = _CLOSE_PART
    elif any(word in trade and not trade.isdisjoint(name) for trade in _TRADES):
        level = _TRADE
    else:
        return 0
    # "John Baker" isn't John Smith, nor "City Water" City Power.
    neighbours = after if word == name[0] else before + after
    return 0 if any(_is_another_name(other, name) for other in neighbours) else level


def _is_another_name(word: str, name: list[str]) -> bool:
    known = word in _ORDINARY or len(word) == 1 or any(word in trade for trade in _TRADES)
    return not (
        known
        or _is_number_or_date(word)
        or any(_is_close(word, part) or part.startswith(word) for part in name)
    )


@lru_cache(maxsize=2048)
def _is_number_or_date(word: str) -> bool:
    is_misspelled_number = any(OSA.distance(word, number) <= 1 for number in _LONG_NUMBERS)
    return is_misspelled_number or not without_dates(with_figures(f"on {word}"))[3:].isalpha()


@lru_cache(maxsize=2048)
def _is_close(heard: str, part: str) -> bool:
    slips = 0 if len(part) < 4 else 1 if len(part) < 9 else 2
    if heard[0] != part[0]:  # Mary isn't Gary, but a long word is known without its first letter
        slips = 1 if len(part) > 7 else 0
    return OSA.distance(heard, part) <= slips or _sounds_like(heard, part)


def _sounds_like(heard: str, part: str) -> bool:
    """Metaphone drops vowels, so the spellings must be somewhat alike too: Tom isn't Tammy."""
    sound = _sound(part)
    if len(sound) < 2 or _sound(heard) != sound:
        return False
    return OSA.normalized_similarity(heard, part) >= (0.7 if len(part) <= 3 else 0.5)


@lru_cache(maxsize=2048)
def _sound(name: str) -> str:
    return metaphone(
        "".join(filter(str.isalpha, name[:_LONGEST_WORD].lower())).replace("ph", "f").replace("v", "f")
    )
