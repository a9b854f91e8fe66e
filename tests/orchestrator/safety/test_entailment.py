"""Claims that no figure gives away, on the real model."""

import threading

import pytest
from structlog.testing import capture_logs

from benchmarks.entailment import measure
from orchestrator.safety import entailment_model
from orchestrator.safety.conditions import may_omit_a_condition
from orchestrator.safety.entailment import Entailment
from orchestrator.safety.grounding import Grounding
from orchestrator.safety.premises import Pair, Premises
from tests.orchestrator.safety.evidence import passage, real_entailment, stopped_as

PASSAGES = [
    passage("We are open on weekdays and Saturdays. We are closed on Sundays.", "Opening hours"),
    passage(
        "To rent a locker, visit a branch with your passport and a photograph. The rent is waived if you "
        "have a mortgage with us. A locker can be shared with one other adult.",
        "Lockers",
    ),
    passage("Service: Bank draft. Fee: $12. Details: It can't be cancelled."),
]
CASES = {
    "a reversal": ("Are you open on Sundays?", "No, we're shut on Sundays.", "Yes, we are open on Sundays."),
    "a bare word": ("Are you open on Sundays?", "No.", "Yes."),
    "a wrong word before a true rest": (
        "can I come in on Sunday",
        "No, we are closed on Sundays.",
        "Yes, we are closed on Sundays.",
    ),
    "an added detail": (
        "How do I rent a locker?",
        "Come to a branch with your passport and a photo.",
        "Apply online or visit a branch with your passport and a photograph.",
    ),
    "or for and": (
        "What do I bring for a locker?",
        "You'll need your passport and a photograph.",
        "You'll need your passport or a photograph.",
    ),
    "a dropped condition": (
        "Is there rent for a locker?",
        "We waive the rent if you have a mortgage with us.",
        "The rent is waived.",
    ),
    "a pronoun": (
        "How much is a bank draft?",
        "A bank draft costs $12. It can't be cancelled.",
        "A bank draft costs $12. It can be shared with one other adult.",
    ),
    "a claim as a courtesy": (
        "How much is a bank draft?",
        "Good question! It's $12. Let me know if I can help further.",
        "Good question! It's $12. Did you know that we deliver them too?",
    ),
}


@pytest.mark.parametrize("case", CASES)
async def test_the_faithful_answer_is_said_and_the_false_one_stopped(case):
    question, faithful, false = CASES[case]
    evidence = Grounding(PASSAGES, question, real_entailment())
    assert await stopped_as(faithful, evidence) is None
    assert await stopped_as(false, evidence) == "unsupported_claim"


def test_the_premise_is_the_nearest_lines_under_their_heading():
    filler = "Our lobby has chairs, a water cooler and a table of magazines for those who wait. " * 3
    long = passage(f"{filler}Drafts are sold at the counter. That excludes holidays. {filler}", "Counter")
    premise, hypothesis = Premises([PASSAGES[0], long], "where are drafts sold").pair("At the counter.")
    assert premise.startswith("Counter. ") and "sold at the counter. That excludes holidays." in premise
    assert premise.count("lobby") < 3 and "Sundays" not in premise
    assert hypothesis == "where are drafts sold? At the counter."


def test_a_cell_keeps_its_rows_name():
    notes = "Notes: " + "Ask at the counter about it during the morning. " * 8
    row = passage(f"Service: Bank draft. {notes}Cancelling: Not possible.")
    assert "Bank draft" in Premises([row], "").pair("Cancelling is not possible.").premise


async def test_what_is_too_long_to_read_whole_is_stopped():
    line = f"We are closed on Sundays in {', '.join(['Ashby', 'Belper', 'Corby'] * 50)}."
    evidence = Grounding([passage(line)], "", real_entailment())
    assert await stopped_as("We are closed on Sundays in Ashby.", evidence) == "unsupported_claim"


async def test_a_model_that_cannot_load_lets_nothing_through(monkeypatch, tmp_path):
    monkeypatch.setattr(entailment_model, "BASE_MODEL", str(tmp_path / "missing"))
    with capture_logs() as logs:
        entailment = await Entailment.load(tmp_path)
    assert [(entry["event"], entry["log_level"]) for entry in logs] == [
        ("entailment_model_unavailable", "error")
    ]
    assert await stopped_as("We are closed on Sundays.", Grounding(PASSAGES, "", entailment)) == "unchecked"


async def test_a_model_that_fails_in_its_thread_lets_nothing_through():
    threads = []

    class Broken:
        def log_odds(self, premise, hypothesis):
            threads.append(threading.current_thread())
            raise RuntimeError(hypothesis)

    with capture_logs() as logs:
        reason = await stopped_as("We are closed on Sundays.", Grounding(PASSAGES, "", Entailment(Broken())))
    assert reason == "unchecked" and threads != [threading.current_thread()]
    assert [entry["event"] for entry in logs] == ["entailment_check_failed"] and "Sundays" not in str(logs)


async def test_the_benchmark_counts_both_kinds_of_mistake(tmp_path):
    row = '{"title": "Hours", "section": "", "passage": "We are closed on Sundays.", "question": "When?", '
    true, false = "We are closed on Sundays.", "We are closed on Sundays. We are open on Sundays."
    answers = [(true, false), (false, true), (true, true)]
    path = tmp_path / "pairs.jsonl"
    path.write_text("".join(f'{row}"faithful": "{one}", "false": "{other}"}}\n' for one, other in answers))
    tally = await measure(path, real_entailment())
    assert (tally.pairs, len(tally.false_said), len(tally.faithful_stopped)) == (3, 2, 1)


@pytest.mark.parametrize(
    ("hypothesis", "is_doubted"),
    [
        ("Is there rent for a locker? No, the locker's rent is waived.", True),
        ("Is there rent for a locker? The locker's rent is waived when you borrow from us.", False),
        ("I have a mortgage. Is there rent? No, the locker's rent is waived.", False),
        ("Can I share one? Yes, with one other adult.", False),
    ],
)
def test_a_rule_without_its_condition_is_doubted(hypothesis, is_doubted):
    premise = "A locker's rent is waived if you have a mortgage. It can be shared with one other adult."
    assert may_omit_a_condition(Pair(premise, hypothesis)) == is_doubted


@pytest.mark.parametrize(
    ("line", "answer", "reason"),
    [
        ("You can withdraw up to $150 a day.", "You can withdraw up to $150 daily.", "unchecked"),
        ("You can withdraw up to $150.", "You can withdraw up to $150 a day.", "invented_figure"),
        ("Accounts go dormant after 24 months.", "Accounts go dormant after two years.", "unchecked"),
        ("Accounts go dormant after 18 months.", "Accounts go dormant after two years.", "invented_figure"),
        ("You can cancel within 30 minutes.", "You can cancel within half an hour.", "unchecked"),
    ],
)
async def test_a_span_of_time_may_be_put_in_other_words(line, answer, reason):
    """With no model, a sentence that the rules let through is `unchecked`."""
    assert await stopped_as(answer, Grounding([passage(line)])) == reason
