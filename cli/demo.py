"""`banker demo`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from cli.common import DataDir, read_settings, run


def demo(
    port: Annotated[
        int, typer.Option(min=1, max=65535, help="The gateway's and the bank page's port.")
    ] = 8000,
    bank_port: Annotated[int, typer.Option(min=1, max=65535, help="The simulated bank's port.")] = 8001,
    data_dir: DataDir = None,
    bank_data: Annotated[
        Path | None,
        typer.Option(help="A JSON file of customers, in place of the samples in a new data folder."),
    ] = None,
    sample_docs: Annotated[bool, typer.Option(help="Load the demo bank's documents.")] = True,
    browser: Annotated[bool, typer.Option(help="Open the bank's page.")] = True,
    renderer: Annotated[
        Literal["browser", "stand-in"],
        typer.Option(help="stand-in streams the face from a render node that runs a stand-in for Unreal."),
    ] = "browser",
) -> None:
    """Run everything on this machine, with a simulated bank."""
    from cli.demo_plan import DemoOptions, downloading_models, refuse_early

    settings = read_settings(data_dir)
    options = DemoOptions(port, bank_port, bank_data, sample_docs, browser, stand_in=renderer == "stand-in")
    refuse_early(settings, options)
    with downloading_models():
        from cli.demo_stack import run_demo
    run(run_demo(settings, options))
