from datetime import date
from types import SimpleNamespace

import pytest

from orchestrator.scenarios.player import StoryClock
from orchestrator.tasks.kit.errand import Doubt, Hearing, Words
from orchestrator.tasks.kit.fields import choice, future_day, whole_number
from orchestrator.tasks.kit.wording import Wording
from orchestrator.understanding.meaning import Meaning

COUNTRY = choice("country", "Where?", {"Guinea": [], "New Guinea": [], "United Kingdom": ["UK"]})
START, END = future_day("start", "From?"), future_day("end", "Until?", is_end=True)
DAYS = whole_number("days", "How long?", 1, 90, unit="days")


@pytest.mark.parametrize(
    ("detail", "asked", "text", "value"),
    [
        (COUNTRY, None, "off to the UK", "United Kingdom"),
        (COUNTRY, None, "New Guinea, not Guinea", "New Guinea"),
        (COUNTRY, None, "the UK instead of Guinea", "United Kingdom"),
        (START, None, "Friday instead of tomorrow", date(2026, 6, 19)),
        (START, None, "wrong day", Doubt),
        (COUNTRY, None, "Guinea and the UK", Doubt),
        (COUNTRY, "country", "Germany", Doubt),
        (COUNTRY, None, "Germany", None),
        (START, None, "from July 3 to July 10", date(2026, 7, 3)),
        (END, None, "from July 3 to July 10", date(2026, 7, 10)),
        (START, None, "move it to July 10", date(2026, 7, 10)),
        (END, None, "going to Spain on July 3", None),
        (START, None, "until July 10", None),
        (END, "start", "Friday, back on the 25th", date(2026, 6, 25)),
        (START, "end", "July 10", None),
        (END, "end", "21", date(2026, 6, 21)),
        (DAYS, None, "2 of us from July 3 for twelve days", 12),
        (DAYS, None, "no, make it 9", 9),
        (DAYS, None, "for 2 weeks", Doubt),
        (DAYS, "days", "one month", Doubt),
        (DAYS, "days", "2.5", Doubt),
        (DAYS, "days", "91", Doubt),
        (DAYS, None, "my PIN is 4821", None),
    ],
)
async def test_what_is_read(tenant, detail, asked, text, value):
    errand = SimpleNamespace(say=Wording(tenant, StoryClock()()))
    reading = await detail.read(
        Hearing(
            Words(text=text, asked=asked),
            asked == detail.name,
            7,
            errand,
            Meaning(text, marks=("wrong_date",) * (text == "wrong day")),
        )
    )
    assert isinstance(reading, Doubt) if value is Doubt else reading == value
