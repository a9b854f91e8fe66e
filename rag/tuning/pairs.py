"""Training pairs for the verifier: a question, a statement, and whether the one answers the other.

Most wrong statements differ from a right one in one thing only: the service, a facet, or what is asked of it.
"""

import re
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from rag.models.verifier import as_rewording
from rag.search.statements import in_context, row_context
from rag.search.table_rows import Cell, TableRow
from rag.tuning.catalogue import (
    Attribute,
    Clause,
    FacetValue,
    Item,
    read_attributes,
    read_facets,
    read_families,
    read_nouns,
    read_sections,
)
from rag.words import terms

_BRANDS = """
    Basic Classic Advantage Preferred Elite Choice Value Summit Liberty Heritage Freedom Pioneer Silver Ruby
    Platinum Diamond Horizon Compass Essential Signature Bridge Prime Eagle Maple Riverside Lakeview Uptown
    Northgate Southfield Hillcrest Airport Westwood Fairview Kingston Meadow Canyon Union Granite Beacon
"""
_DEPARTMENTS = "Loans Mortgages Collections Payroll Investments Complaints Cards Insurance Wires Estates"
_TITLES = {
    "service": [
        "Fee Schedule",
        "Schedule of Fees and Charges",
        "Pricing",
        "Services",
        "Disclosure",
        "sheet1",
    ],
    "product": ["Rates", "Rate Sheet", "Accounts", "Truth in Savings", "Product Guide", "Disclosure"],
    "place": ["Branches", "Locations", "Contacts", "Directory"],
    "clause": ["Account Agreement", "Terms and Conditions", "Disclosures", "Customer Agreement", "FAQ"],
}
_SECTIONS = ["", "", "", "Other fees", "Miscellaneous", "General", "Personal accounts", "Other services"]
_NAME_FORMS = ["{facet} {name}", "{name} ({facet})", "{name}, {facet}", "{name} - {facet}"]
_OPENINGS = [
    "Hi, ",
    "Quick question: ",
    "Can you tell me, ",
    "I was wondering, ",
    "I'm a customer. ",
    "I moved here last month and I'm still sorting things out. ",
    "My daughter told me to ask you this. ",
    "ok and ",
]
_MADE_UP_ATTRIBUTES = [
    ("@ fee", "$#", "What's the @ fee for {n}?", "Is there a @ charge on {n}?", "How much is @ with {n}?"),
    ("@ limit", "$#00", "What's the @ limit on {n}?", "How much @ can I have with {n}?"),
    ("@ included", "$#00", "How much @ comes with {n}?", "Does {n} include @?"),
    ("free @ per year", "#", "How many free @ do I get with {n}?"),
    ("@", "Yes", "Does {n} have @?", "Is @ available with {n}?"),
    ("@ period", "# days", "How long is the @ period for {n}?"),
]
_ARTICLE = re.compile("^(?:an?|the) ")
_OFFERED = ["Do you offer {n}?", "Do you have {n}?", "Can I {v}?", "Tell me about {n}"]
# A row that names a facet still answers a question that doesn't, though less well than a plain row.
_PARTLY = 0.75
_HARDLY = 0.15


class TrainingPair(NamedTuple):
    question: str
    statement: str
    label: float


@dataclass(frozen=True)
class _Thing:
    kind: str
    item: Item
    facets: dict[str, FacetValue]


class PairMaker:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._pick = self._random.choice
        self._attributes = read_attributes()
        self._sections = read_sections()
        self._shown: list[FacetValue] = []
        brands = _BRANDS.split()
        self._facets = read_facets() | {
            "brand": [FacetValue([name], [f"{name} {{}}", f"the {name} {{}}"]) for name in brands],
            "account": [FacetValue([f"{name} Checking"], [f"{{}} on {name} Checking"]) for name in brands],
            "card": [FacetValue([f"{name} card"], [f"{{}} with the {name} card"]) for name in brands],
        }
        services = read_families("services")
        branches = [Item([name], [name, f"the {name} branch"], [], []) for name in brands]
        desks = [Item([name], [name, f"the {name} department"], [], []) for name in _DEPARTMENTS.split()]
        self._families = {
            "service": services,
            "product": read_families("products"),
            "place": [branches, desks],
        }
        self._nouns = read_nouns()

    def of_tables(self, count: int) -> list[TrainingPair]:
        """Each statement comes with a question that it answers and one that it doesn't."""
        pairs: list[TrainingPair] = []
        while len(pairs) < count:
            thing, family = self._thing()
            stated = self._stated_attributes(thing.kind)
            self._shown = []
            statement = self._statement(thing, stated)
            asked, label = self._loosened(thing)
            if self._chance(0.05):
                question = self._question(asked, _OFFERED)
            else:
                question = self._question(asked, self._pick(stated).questions)
            pairs.append(TrainingPair(question, statement, label))
            pairs.append(TrainingPair(self._neighbour(thing, family, stated), statement, 0))
        return [pair for pair in pairs if pair.question]

    def of_clauses(self) -> list[TrainingPair]:
        pairs = []
        for section in self._sections:
            for clause in section:
                cases = [(question, clause, 1) for question in clause.answers]
                cases += [(question, clause, 0) for question in clause.neighbours]
                if siblings := [other for other in section if other != clause]:
                    cases.append((self._pick(clause.answers), self._pick(siblings), 0))
                if self._chance(0.5):
                    question = self._pick(clause.answers + clause.neighbours)
                    cases.append((question, self._lookalike(question, section), 0))
                for question, stated, label in cases:
                    pairs.append(
                        TrainingPair(self._dressed(question), self._clause_statement(stated, question), label)
                    )
        return pairs

    def _lookalike(self, question: str, section: list[Clause]) -> Clause:
        """From another section, with a word of the question's. Those with many may well answer it."""
        asked = set(terms(question))
        others = [clause for each in self._sections if each is not section for clause in each]
        alike = [
            clause
            for clause in self._random.sample(others, 60)
            if asked & set(terms(clause.text))
            and all(2 * len(asked & set(terms(own))) <= len(asked) for own in clause.answers)
        ]
        return self._pick(alike or others)

    def _clause_statement(self, clause: Clause, question: str) -> str:
        """Under its section's heading, under none, or under its own question as in an FAQ."""
        heading = clause.heading
        if not heading.endswith("?") and self._chance(0.35):
            heading = self._pick(["", *(own for own in clause.answers[:2] if own != question)])
        return in_context([self._title("clause"), heading], clause.text)

    def of_rewordings(self, count: int) -> list[TrainingPair]:
        pairs, self._shown = [], []
        for clause in (clause for section in self._sections for clause in section):
            first, *others = clause.answers
            for other, label in [*((each, 1) for each in others[:1]), (self._pick(clause.neighbours), 0)]:
                one, another = self._random.sample([first, other], 2)
                pairs.append(TrainingPair(self._dressed(one), as_rewording(another), label))
        while len(pairs) < count:
            thing, family = self._thing()
            attribute = self._attribute(thing.kind)
            exact = [question for question in attribute.questions if not question.startswith("~")]
            wordings = _OFFERED[:3] if self._chance(0.1) else exact
            if not (first := self._question(thing, wordings)):
                continue
            pairs.append(TrainingPair(self._question(thing, wordings), as_rewording(first), 1))
            other = self._neighbour(thing, family, [attribute])
            if thing.facets and self._chance(0.3):
                other = self._question(replace(thing, facets={}), wordings)
            elif self._chance(0.15):
                other = self._question(thing, exact if wordings != exact else _OFFERED[:3])
            if other:
                one, another = self._random.sample([first, other], 2)
                pairs.append(TrainingPair(one, as_rewording(another), 0))
        return [pair for pair in pairs if pair.question]

    def _thing(self) -> tuple[_Thing, list[Item]]:
        kind = self._random.choices(["service", "product", "place"], [68, 25, 7])[0]
        families = self._families[kind]
        family = self._random.choices(families, [len(each) for each in families])[0]
        if self._chance(0.14):
            family = self._made_up_family()
        item = self._random.choices(family, [len(each.names) + 2 * len(each.facets) ** 2 for each in family])[
            0
        ]
        named = [name for name in item.facets if name in ("brand", "term") or self._chance(0.6)][:2]
        return _Thing(kind, item, {name: self._pick(self._facets[name]) for name in named}), family

    def _made_up_family(self) -> list[Item]:
        """A bank has services that no catalogue foresees, so words must also be matched as mere words."""
        a, b, c, d = self._random.sample(self._nouns, 4)
        return [Item([name], [name, f"a {name}"], [], []) for name in (f"{a} {b}", f"{c} {b}", f"{a} {d}")]

    def _made_up_attribute(self) -> Attribute:
        noun = self._pick(self._nouns)
        header, value, *questions = (part.replace("@", noun) for part in self._pick(_MADE_UP_ATTRIBUTES))
        return Attribute([], [header.capitalize()], [value], [], questions)

    def _attribute(self, kind: str, *, with_values: bool = True) -> Attribute:
        fitting = [each for each in self._attributes if each.values or not with_values]
        weights = [each.kinds.count(kind) ** 1.5 * (1 if each.values else 3) for each in fitting]
        return self._random.choices(fitting, weights)[0]

    def _stated_attributes(self, kind: str) -> list[Attribute]:
        if self._chance(0.07):
            return [self._made_up_attribute() for _ in range(self._random.randint(1, 3))]
        drawn = [
            self._attribute(kind) for _ in range(self._pick([1, 1, 1, 2] if kind == "service" else [1, 2, 3]))
        ]
        return [each for place, each in enumerate(drawn) if each not in drawn[:place]]

    def _loosened(self, thing: _Thing) -> tuple[_Thing, float]:
        """The question may leave out a facet that the row names, or name one that the row is silent on."""
        name = self._pick(thing.item.facets) if thing.item.facets and self._chance(0.35) else None
        if not name:
            return thing, 1
        value = thing.facets.get(name) or self._pick(self._facets[name])
        is_rush = name == "speed" and value != self._facets[name][0]
        facets = {
            n: v for n, v in (thing.facets | {name: value}).items() if n != name or n not in thing.facets
        }
        return replace(thing, facets=facets), _HARDLY if is_rush else _PARTLY

    def _neighbour(self, thing: _Thing, family: list[Item], stated: list[Attribute]) -> str:
        questions = self._pick(stated).questions
        if thing.facets and self._chance(0.55):
            name = self._pick(list(thing.facets))
            value = self._pick(
                [each for each in self._facets[name] if each not in (thing.facets[name], *self._shown)]
            )
            return self._question(replace(thing, facets=thing.facets | {name: value}), questions)
        if self._chance(0.55):
            others = family if self._chance(0.85) else self._pick(self._families[thing.kind])
            item = self._pick([each for each in others if not set(each.names) & set(thing.item.names)])
            facets = {name: value for name, value in thing.facets.items() if name in item.facets}
            facets |= {name: self._pick(self._facets[name]) for name in item.facets if name == "brand"}
            return self._question(
                _Thing(thing.kind, item, facets), _OFFERED if self._chance(0.08) else questions
            )
        if not stated[0].kinds and self._chance(0.6):
            return self._question(thing, self._made_up_attribute().questions)
        answered = {question for each in stated for question in each.questions}
        while not (
            left := [q for q in self._attribute(thing.kind, with_values=False).questions if q not in answered]
        ):
            pass
        return self._question(thing, left)

    def _question(self, thing: _Thing, templates: list[str]) -> str:
        """Empty where no template suits the thing."""
        noun, verb = self._pick(thing.item.nouns), self._pick(thing.item.verbs or [""])
        if direction := thing.facets.get("direction"):
            verb = f"{direction.names[-1]} {noun}"
        for name, value in thing.facets.items():
            wording = self._pick(value.wordings)
            noun = wording.format(noun if wording.startswith("{") else _ARTICLE.sub("", noun))
            if name != "direction":
                after = [each for each in value.wordings if each.startswith("{")]
                verb = self._pick(after).format(verb) if verb and after else ""
        fitting = [template.lstrip("~") for template in templates if verb or "{v}" not in template]
        if not fitting:
            return ""
        template = self._pick(fitting)
        if re.search(r"(?:^|(?:the|your|daily|single) )\{n\}", template):
            noun = _ARTICLE.sub("", noun)
        return self._dressed(template.format(n=noun, v=verb))

    def _statement(self, thing: _Thing, stated: list[Attribute]) -> str:
        name, section = self._pick(thing.item.names), self._pick(_SECTIONS)
        facets = [self._pick(value.names) for value in thing.facets.values()]
        values: list[Cell] = [(self._pick(each.headers), self._value(each)) for each in stated]
        is_one_fee = len(stated) == 1 and stated[0] == self._attributes[0]
        if facets and is_one_fee and self._chance(0.25):
            facets.pop()
            values = self._columns(*list(thing.facets.items())[-1])
        elif facets and self._chance(0.15):
            section, name = name, facets.pop()
        for facet in facets:
            name = self._pick(_NAME_FORMS[: 1 if "brand" in thing.facets else None]).format(
                facet=facet, name=name
            )
        sentences = [
            self._pick(each.sentences).format(n=name, x=self._value(each))
            for each in stated
            if each.sentences
        ]
        if len(sentences) == len(stated) and self._chance(0.15):
            return in_context([self._title("clause"), section], " ".join(sentences))
        notes = []
        if len(stated) > 1 and len(sentences) == len(stated) and self._chance(0.3):
            values, notes = values[:-1], sentences[-1:]
        if len(values) == 1 and not is_one_fee and self._chance(0.25):
            name, values = (
                (values[0][0], [(name, values[0][1])])
                if self._chance(0.6)
                else (f"{name} {values[0][0]}", [("Amount", values[0][1])])
            )
        row = TableRow([("", name)], values, notes)
        return in_context(
            row_context(self._title(thing.kind), section, row), " ".join([row.as_prose(values), *notes])
        )

    def _columns(self, facet: str, value: FacetValue) -> list[Cell]:
        """A fee for each of some of a facet's values. `_shown` keeps them from being asked as neighbours."""
        others = [each for each in self._facets[facet] if each != value]
        self._shown = [value, *self._random.sample(others, self._random.randint(0, min(2, len(others) - 1)))]
        self._random.shuffle(self._shown)
        return [(self._pick(each.names), self._value(self._attributes[0])) for each in self._shown]

    def _value(self, attribute: Attribute) -> str:
        return self._pick(attribute.values).replace("#", str(self._random.randint(1, 45)))

    def _title(self, kind: str) -> str:
        bank = f"{self._pick(_BRANDS.split())} {self._pick(['Bank', 'Credit Union'])} " * self._chance(0.4)
        return (bank + self._pick(_TITLES[kind])) * self._chance(0.75)

    def _dressed(self, question: str) -> str:
        opening = self._pick(_OPENINGS) * self._chance(0.07)
        return opening + (question.rstrip("?") if self._chance(0.15) else question)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share
