"""Varies the examples as people vary: other values, typos, asides, and several requests in a breath."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from random import Random

from orchestrator.understanding.labelled import ASIDE, Example, LabelledRequest, Segment
from orchestrator.understanding.labels import ASKED, SERVICES, TASKS, TROUBLES, Asked, Mark
from orchestrator.understanding.words import bare

_REQUESTS = {*TASKS, *SERVICES, *TROUBLES, "question", "off_topic", "refused", "call_back", "sign_out"}
_JOINERS = (
    " and ", " and ", " and ", ", and ", ". ", ". ", ", ", "? ", ", then ", " and then ", ". Then ", " plus ",
    "; ", ". And ", " & ",
)  # fmt: skip
_ADDING = ("also ", "also, ", "and also ", "oh and also ", "one more thing, ", "after that, ", "and then ")
_CORRECTING = (
    "no, ", "no ", "actually ", "actually, ", "wait, ", "no wait, ", "sorry, I meant ", "oops, ", "no no, ",
    "scratch that, ", "hang on, actually ",
)  # fmt: skip
_HESITATIONS = ("um", "uh", "um,", "uh,", "er", "hmm,")
_PRONOUNS = {"it", "that", "him", "her", "them", "card", "one"}
_KEYS = "qwertyuiopasdfghjklzxcvbnm"
_LONGEST_JOINED = 25
_PLENTY = 150


class Variation:
    """`vocabulary` is the tokenizer's words, from which it makes up names that no example has."""

    def __init__(self, examples: Sequence[Example], vocabulary: Sequence[str], seed: int) -> None:
        self._random, self._vocabulary = Random(seed), vocabulary
        self._values: dict[Hashable, list[str]] = defaultdict(list)
        self._taken: dict[str, set[Asked]] = defaultdict(set)
        self._openers: list[str] = []
        self._closers: list[str] = []
        self._joinable: dict[bool, list[LabelledRequest]] = defaultdict(list)
        self._yeses: list[LabelledRequest] = []
        self._about_it: list[LabelledRequest] = []
        for example in examples:
            self._taken[bare(example.text)].update(example.after)
            for request in example.requests:
                self._collect(request, is_alone=len(example.requests) == 1)
        self.examples = _evened([each for each in examples if each.requests[0].intent != ASIDE])
        """An epoch's."""

    def vary(self, example: Example) -> tuple[Asked, list[LabelledRequest]]:
        asked, requests = self._asked(example), list(example.requests)
        if self._chance(0.15):
            return asked, requests
        first = requests[0]
        if _stands_alone(first) and len(requests) == 1 and self._chance(0.16):
            requests += [self._joined(requests) for _ in range(self._random.choice((1, 1, 1, 1, 1, 2, 2, 4)))]
        requests = [self._with_other_values(each) for each in requests]
        if first.intent == "yes" and len(requests) == 1 and self._chance(0.2):
            follower = self._random.choice(self._about_it if self._chance(0.7) else self._joinable[False])
            requests = [_ended(first, self._random.choice((", ", ". ", " ", ", but ", ", and "))), follower]
        elif first.intent in _REQUESTS or first.intent == "detail":
            requests = self._dressed(requests, asked)
        return asked, self._roughened(requests)

    def _collect(self, request: LabelledRequest, *, is_alone: bool) -> None:
        if request.intent == ASIDE:
            (self._closers if request.marks else self._openers).append(request.text)
        for at, piece in enumerate(request.pieces):
            if piece.role == ASIDE and at in (0, len(request.pieces) - 1):
                (self._closers if at else self._openers).append(piece.text)
            elif _is_swappable(piece):
                self._values[_kind(request, piece)].append(piece.text)
        if not is_alone:
            return
        if request.intent == "yes" and len(request.text.split()) <= 4 and request.text[0].isalpha():
            self._yeses.append(request)
        if request.intent == "unnamed" and request.act == "about":
            self._about_it.append(request)
        has_an_aside = any(piece.role == ASIDE for piece in request.pieces)
        if _stands_alone(request) and not has_an_aside and request.intent != "off_topic":
            self._joinable[False].append(request)
            self._joinable[True] += [request] * (request.intent in TASKS and request.act == "request")

    def _asked(self, example: Example) -> Asked:
        """Where the same words have a meaning of their own, they aren't taught this one."""
        if example.after:
            return self._random.choice(example.after)
        taken = self._taken[bare(example.text)] | (
            {"code"} if example.requests[0].intent == "unnamed" else set()
        )
        usual: tuple[Asked, ...] = ("consent",) * 10 + ("nothing",) * 18
        return self._random.choice([each for each in (*ASKED, *usual) if each not in taken] or ASKED)

    def _joined(self, earlier: list[LabelledRequest]) -> LabelledRequest:
        """Two of one intent are mostly one request, unless each sends money to someone."""
        while True:
            other = self._random.choice(self._joinable[self._chance(0.75)])
            alike = [each for each in earlier if _family(each) == _family(other)]
            if all("to" in {piece.role for piece in each.pieces} for each in (*alike, other)) or not alike:
                break
        if self._chance(0.2):
            return _led(other, self._random.choice((". ", ", ", " ")) + self._random.choice(_ADDING), "adds")
        return _led(other, self._random.choice(_JOINERS))

    def _with_other_values(self, request: LabelledRequest) -> LabelledRequest:
        def other(piece: Segment) -> Segment:
            if not _is_swappable(piece) or self._chance(0.45):
                return piece
            text = self._random.choice(self._values[_kind(request, piece)])
            is_a_name = text.istitle() and piece.role in ("to", "subject", "owner", "excluded")
            return Segment(self._name() if is_a_name and self._chance(0.6) else text, piece.role)

        return replace(request, pieces=tuple(map(other, request.pieces)))

    def _name(self) -> str:
        words = self._random.choices(self._vocabulary, k=self._random.choice((1, 1, 1, 2, 2, 2, 3)))
        if self._chance(0.4):
            words[0] = words[0][: self._random.randint(2, 4)] + self._random.choice(self._vocabulary)[-3:]
        return " ".join(words)

    def _dressed(self, requests: list[LabelledRequest], asked: Asked) -> list[LabelledRequest]:
        first, is_detail = requests[0], requests[0].intent == "detail"
        is_plain = not first.marks & {"corrects", "adds", "follows"} and first.pieces[0].role != ASIDE
        if is_plain and self._chance(0.05):
            requests[0] = _led(first, self._random.choice(_CORRECTING), "corrects")
        elif is_plain and not is_detail and self._chance(0.04):
            requests[0] = _led(first, self._random.choice(_ADDING), "adds")
        elif is_plain and not is_detail and self._chance(0.04):
            requests.insert(0, _ended(self._random.choice(self._yeses), self._random.choice((", ", ". "))))
        elif is_detail:
            if asked != "consent" and self._chance(0.1):
                requests[0] = _led(first, self._random.choice(("yes, ", "okay, ", "sure, ", "yeah ", "oh, ")))
        elif self._chance(0.25):
            asides = self._random.choices(self._openers, k=self._random.choice((1, 1, 1, 2)))
            requests[0] = replace(
                first, pieces=(Segment(" ".join(asides), ASIDE), Segment(" "), *first.pieces)
            )
        if not is_detail and self._chance(0.12):
            last, closer = _ended(requests[-1], ". "), Segment(self._random.choice(self._closers), ASIDE)
            requests[-1] = replace(last, pieces=(*last.pieces, closer))
        return requests

    def _roughened(self, requests: list[LabelledRequest]) -> list[LabelledRequest]:
        changes: list[Callable[[str], str]] = [self._with_other_digits]
        # A question mark is all that parts "yes?" from a yes.
        if requests[0].intent != "unsure" and self._chance(0.35):
            changes.append(lambda text: " ".join(word.rstrip(",.?!;") for word in text.split(" ")))
        elif requests[-1].text[-1].isalnum() and self._chance(0.4):
            is_question = requests[-1].intent in ("question", "balance", "transactions", "spending")
            requests[-1] = _ended(requests[-1], self._random.choice("?." if is_question else "....!"))
        if self._chance(0.15):
            changes.append(lambda text: text.replace("'", ""))
        if self._chance(0.3):
            changes.append(self._with_typos)
        if requests[0].intent != "unsure" and self._chance(0.07):
            changes.append(self._with_hesitations)
        for change in changes:
            requests = [
                replace(each, pieces=tuple(Segment(change(text), role) for text, role in each.pieces))
                for each in requests
            ]
        return requests

    def _with_other_digits(self, text: str) -> str:
        is_a_year = text[-4:].startswith(("19", "20"))
        if is_a_year or not any(map(str.isdigit, text)) or self._chance(0.5):
            return text
        return "".join(self._random.choice("123456789") if c in "123456789" else c for c in text)

    def _with_typos(self, text: str) -> str:
        def mistyped(word: str) -> str:
            if len(word) < 5 or not word.isalpha() or self._chance(0.7):
                return word
            at = self._random.randrange(1, len(word) - 1)
            letter, following = word[at], word[at + 1]
            slips = (
                following,
                letter * 2 + following,
                following + letter,
                self._random.choice(_KEYS) + following,
            )
            return word[:at] + self._random.choice(slips) + word[at + 2 :]

        return " ".join(map(mistyped, text.split(" ")))

    def _with_hesitations(self, text: str) -> str:
        return " ".join(
            f"{self._random.choice(_HESITATIONS)} {word}" if word.isalpha() and self._chance(0.15) else word
            for word in text.split(" ")
        )

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability


def _evened(examples: Sequence[Example]) -> list[Example]:
    """Those with a rare label come several times."""

    def labels(example: Example) -> set[Hashable]:
        return {label for each in example.requests for label in ((each.intent, each.act), *each.marks)}

    counts = Counter(label for example in examples for label in labels(example))
    rarest = (min(counts[label] for label in labels(example)) for example in examples)
    times = (min(3, max(1, round((_PLENTY / count) ** 0.5))) for count in rarest)
    return [example for example, repeats in zip(examples, times, strict=True) for _ in range(repeats)]


def _stands_alone(request: LabelledRequest) -> bool:
    leans = request.marks & {"corrects", "adds", "follows"}
    return request.intent in _REQUESTS and not leans and len(request.text.split()) <= _LONGEST_JOINED


def _family(request: LabelledRequest) -> str:
    return "transfer" if request.intent == "pay_bill" else request.intent


def _is_swappable(piece: Segment) -> bool:
    return piece.role not in (None, ASIDE, "method") and piece.text.lower() not in _PRONOUNS


def _kind(request: LabelledRequest, piece: Segment) -> Hashable:
    """ "Paycheck" in place of "rent" would change the marks."""
    return request.intent, piece.role, "money_in" in request.marks


def _led(request: LabelledRequest, lead: str, *marks: Mark) -> LabelledRequest:
    return replace(request, pieces=(Segment(lead), *request.pieces), marks=request.marks.union(marks))


def _ended(request: LabelledRequest, ending: str) -> LabelledRequest:
    *most, last = request.pieces
    return replace(request, pieces=(*most, last._replace(text=last.text.rstrip(".!")), Segment(ending)))
