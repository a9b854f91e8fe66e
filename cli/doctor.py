"""`banker doctor`."""

from typing import Annotated

import typer

from cli.common import DataDir, read_settings, run


def doctor(
    data_dir: DataDir = None,
    bank: Annotated[str | None, typer.Option(help="Check only the Bank API at this address.")] = None,
    tenant: Annotated[
        str | None, typer.Option(help="With --bank: use this tenant's client secret and certificate.")
    ] = None,
    account: Annotated[
        str | None, typer.Option(help="With --bank: sign in to this test account and check what it reads.")
    ] = None,
    code: Annotated[
        str | None, typer.Option(help="That account's online code. Unset, it is asked for.")
    ] = None,
) -> None:
    """Check every part, and say how to mend what is wrong."""
    from cli.doctor_checks import Checkup

    checkup = Checkup(read_settings(data_dir))
    if bank:
        sign_in = (account, code or typer.prompt("Online code", hide_input=True)) if account else None
        run(checkup.adapter(bank, tenant, sign_in))
    else:
        run(checkup.everything())
    raise typer.Exit(1 if checkup.faults else 0)
