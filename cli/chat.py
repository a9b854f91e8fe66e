"""`banker chat`: the conversation in a terminal."""

from typing import Annotated

import typer

from cli.common import TenantId


def chat(
    url: Annotated[
        str, typer.Option(help="A running gateway, such as the demo's.")
    ] = "http://127.0.0.1:8000",
    tenant: TenantId = "demo",
    explain: Annotated[
        bool, typer.Option(help="Show each turn's commands, their confidence and their interpreter.")
    ] = False,
) -> None:
    """Talk to the banker in the terminal. `/save 1` saves an offered file, and Ctrl-D ends the session."""
    from cli.chat_client import converse

    converse(url, tenant, explain)
