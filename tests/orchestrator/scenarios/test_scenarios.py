import pytest

from core.errors import BankerError
from orchestrator.scenarios.player import play
from orchestrator.scenarios.script import DATA, Scenario, read_scenarios

BUILT_IN = read_scenarios(DATA / "conversations")


@pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda scenario: scenario.name)
async def test_built_in(stage, scenario):
    outcome = await play(stage, scenario)
    assert not outcome.faults, "\n".join(outcome.lines)


async def test_every_kind_of_check_can_fail(stage):
    wrong = {"intent": "balance", "expects": None, "has": ["$51"], "lacks": ["Maria"], "card": ["x"]}
    steps = [{"type": "Send 50 to Maria", "cites": "fees.md", **wrong}, {"press": "confirm"}]
    scenario = Scenario(name="wrong", steps=steps, bank={"cards": {"debit": "frozen"}})
    faults = (await play(stage, scenario)).faults
    assert [fault.split(":")[0] for fault in faults] == [
        *["step 1"] * 6,
        "at the bank, balances",
        "at the bank, cards",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("- name: [", "not YAML"),
        ("name: one", "not a list of scenarios"),
        ("- {name: one, steps: [{type: hi, say: hi}]}", "exactly one of"),
        ("- {name: one, steps: [{type: hi, hass: [x]}]}", "hass"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "mine.YML").write_text(content)
    with pytest.raises(BankerError, match=f"mine.YML.*{cause}"):
        read_scenarios(tmp_path)


def test_bare_words_and_digits_stay_text(tmp_path):
    (tmp_path / "mine.yaml").write_text("- {name: one, signed_in: false, steps: [{type: no}, {type: 0042}]}")
    [scenario] = read_scenarios(tmp_path)
    assert ([step.type for step in scenario.steps], scenario.signed_in) == (["no", "0042"], False)
