import pytest

from core.errors import BankerError
from orchestrator.bank.features import ALL_FEATURES
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.task import Order, task
from orchestrator.tasks.registry import Registry, find_tasks
from orchestrator.understanding.labels import TASKS


def test_every_task_file_is_found():
    assert set(find_tasks().available()) == set(TASKS)


def test_a_tenant_offers_the_tasks_that_it_lists_and_a_person(tenant):
    offered = find_tasks().offered(tenant.model_copy(update={"tasks": ["transfer"]}), ALL_FEATURES)
    assert set(offered) == {"transfer", "human"}


def test_a_new_task_brings_its_own_examples():
    @task("hear a joke", examples=["tell me a joke"])
    async def joke(errand):
        return Answer("No.")

    assert Registry([joke]).examples() == {"joke": ["tell me a joke"]}


def test_a_faulty_task_or_folder_is_named(tmp_path):
    (tmp_path / "mine.py").write_text("import nothing_such")
    with pytest.raises(BankerError, match=r"mine\.py can't be loaded .*nothing_such"):
        find_tasks(tmp_path)
    with pytest.raises(BankerError, match="missing is not a folder"):
        find_tasks(tmp_path / "missing")


def test_two_orders_cannot_share_a_name():
    find_tasks()
    with pytest.raises(TypeError, match="Transfer"):

        class Transfer(Order, frozen=True):
            pass
