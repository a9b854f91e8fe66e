from tests.cli.running import banker
from tests.orchestrator.llm.model_server import scripted_server
from tests.orchestrator.llm.readings import reads, request, shown

SCENARIOS = """
- name: Plain
  steps: [{type: "What's my checking balance?", intent: balance}]
- name: Odd
  steps: [{type: "flibber jabber wocky", intent: balance}]
"""


async def test_it_shows_what_a_model_mends_and_spoils_and_costs(tmp_path):
    (tmp_path / "mine.yaml").write_text(SCENARIOS)
    async with scripted_server() as model:
        model.improvise = lambda sent: reads(
            request("balance" if "wocky" in shown(sent)["latest_turn"] else "transactions")
        )
        done = await banker("eval", "compare", tmp_path, env={"BANKER_LLM_BASE_URL": model.url})
    rows = {" ".join(words[:-3]): words[-3:] for words in map(str.split, done.output.splitlines())}
    assert done.status == 0, done.errors
    assert (rows["Right"], rows["Not understood"], rows["Wrong"]) == ([*"121"], [*"100"], [*"001"])
    assert (rows["Asked the model"], rows["Cost, USD"]) == ([*"012"], ["0.0000", "0.2500", "0.5000"])
    assert "Odd: not understood / right / right" in done.output


async def test_it_needs_a_model(tmp_path):
    done = await banker("eval", "compare", tmp_path)
    assert done.status and "no language model" in done.errors
