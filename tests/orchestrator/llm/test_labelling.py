from types import SimpleNamespace

import pytest
from tokenizers import Tokenizer

from cli.demo_bank.tenant import service_requests
from core.model_files import model_file
from core.settings import Settings
from core.tenants import Tenant
from orchestrator.bank.features import ALL_FEATURES
from orchestrator.llm import labelling, prompts
from orchestrator.tasks.registry import find_tasks
from orchestrator.understanding.labels import ACTS, INTENTS, MARKS, ROLES

_OLLAMAS_CONTEXT, _REPLY = 4096, 400


@pytest.fixture(scope="module")
def tenant():
    return Tenant(
        id="any", name="Any Bank", bank={"url": "http://127.0.0.1:1"}, service_requests=service_requests()
    )


@pytest.fixture(scope="module")
def tasks(tenant):
    return find_tasks().offered(tenant, ALL_FEATURES)


@pytest.mark.parametrize("offered", [True, False])
def test_the_guide_names_every_label(tasks, offered):
    guide = labelling.guide(tasks if offered else {})
    words = {word.strip(",:;()") for word in guide.split()}
    assert not {*ACTS, *INTENTS, *MARKS, *ROLES} - words


def test_the_longest_prompt_fits_a_default_context_and_begins_like_the_shortest(tenant, tasks):
    story = "I was at the Corner Cafe on March 3 and paid $12.50, or so I thought. " * 40
    history = [SimpleNamespace(role="user", text=story)] * prompts.HISTORY_MESSAGES
    longest = prompts.route_prompt(
        tenant, tasks, prompts.TurnToRead(history, {"waiting_for": "amount"}, story)
    )
    shortest = prompts.route_prompt(tenant, tasks, prompts.TurnToRead([], {}, "hi"))
    assert longest.messages[0] == shortest.messages[0]
    # WordPiece cuts these labels finer than chat models' tokenizers do.
    tokenizer = Tokenizer.from_file(str(model_file(Settings().embedding_model, "tokenizer.json")))
    tokenizer.no_truncation()
    assert (
        sum(len(tokenizer.encode(each["content"])) for each in longest.messages) < _OLLAMAS_CONTEXT - _REPLY
    )
