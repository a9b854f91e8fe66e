import pytest

from cli.tenant_file import read_tenant_file, validate_tenant
from core.errors import BankerError
from tests.cli.running import banker

ACME = """
id: alder
name: Acme [bold]Bank
allowed_origins: ["https://WWW.acme.example:443/"]
time_zone: Asia/Kolkata
bank: {url: "https://api.acme.example", client_secret: open-sesame}
"""
WIRE = "service_requests: {wire: {goal: send a wire, sign_in: false, fields: [%s]}}"


async def test_a_tenants_life(settings, stores, tmp_path):
    def tenant_command(*arguments):
        return banker("tenant", *arguments, "--data-dir", settings.data_dir)

    file = tmp_path / "alder.yaml"
    file.write_text(ACME)
    assert (await tenant_command("add", file)).status == 0
    assert "exists" in (await tenant_command("add", file)).errors
    assert "Acme [bold]Bank" in (await tenant_command("list")).output

    shown = (await tenant_command("show", "alder")).output
    assert "open-sesame" not in shown
    file.write_text(shown.replace("retention_days: 90", "retention_days: 7"))
    assert (await tenant_command("update", file)).status == 0
    tenant = await stores.tenants.get("alder")
    assert (tenant.retention_days, tenant.bank.client_secret.get_secret_value()) == (7, "open-sesame")
    assert tenant.allowed_origins == ["https://www.acme.example"]

    assert (await tenant_command("remove", "alder", "--yes")).status == 0
    assert "alder" not in await stores.database.tenant_ids()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    file = tmp_path / "acme.yaml"
    file.write_text(ACME.replace("Acme", "Crédit"), encoding=encoding, newline="\r\n")
    assert validate_tenant(file, read_tenant_file(file), None).name == "Crédit [bold]Bank"


def test_yes_and_no_are_words_in_a_list_and_flags_where_one_is_due(tmp_path):
    file = tmp_path / "acme.yaml"
    gift = "{name: gift, question: A gift, type: choice, options: [yes, no]}"
    file.write_text(ACME + "general_questions: no\nfilters: {abuse: False}\n" + WIRE % gift)
    tenant = validate_tenant(file, read_tenant_file(file), None)
    assert list(tenant.service_requests["wire"].fields[0].options) == ["yes", "no"]
    assert (tenant.general_questions, tenant.filters.abuse) == (False, False)


@pytest.mark.parametrize(
    ("addition", "cause"),
    [
        ("colour: red", "colour: there is no such key"),
        ("locale: klingon", "not a locale"),
        ("tasks: [balance, juggling]", "no task is named 'juggling'. .* set BANKER_TASK_FOLDER"),
        ("limits: {transfer_min: 10, transfer_max: 5}", "transfer_min is above"),
        ("branding: {color: 'red; x'}", "branding.color"),
        ("a: [", "line"),
        (
            "service_requests: {coins: {goal: order coins}}",
            "service_requests.coins.examples: give at least 3",
        ),
        ("service_requests: {help: {goal: get help}}", "service_requests.help: the banker uses"),
        ("service_requests: {Order Checks: {goal: x}}", "service_requests.Order Checks"),
        (
            "service_requests: {wire: {goal: wire, goes_to: 'javascript:x'}}",
            "wire.goes_to: 'javascript:x' is none",
        ),
        (WIRE % "{name: to, question: Who, type: colour}", "wire.fields.0.type: Input should be 'text'"),
        (WIRE % "{name: to, question: Who, type: choice}", "wire.fields.0: options go with"),
        (
            WIRE % "{name: to, question: Who, type: choice, options: [[a], b]}",
            r"wire.fields.0.options.0: Input should be a valid string",
        ),
        (WIRE % "{name: to, question: Who}, {name: to, question: Whom}", "fields: two are named to"),
        (WIRE % "{name: from, question: Which, type: account}", "wire: sign_in: a one-time code and a field"),
    ],
)
def test_a_fault_is_named(tmp_path, addition, cause):
    file = tmp_path / "acme.yaml"
    file.write_text(ACME + addition)
    with pytest.raises(BankerError, match=cause):
        validate_tenant(file, read_tenant_file(file), None)
