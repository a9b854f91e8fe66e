"""The `banker` command."""

import sys
from io import TextIOWrapper

import typer
from pydantic import ValidationError

from cli import audit, chat, customer, demo, doctor, download, media_worker, serve, tenant
from cli.bank_sim import bank_sim
from cli.documents import documents, ingest, search
from cli.eval_documents import eval_documents
from cli.eval_redaction import eval_redaction
from cli.eval_routing import eval_routing
from cli.eval_scenarios import scenarios, scenarios_by_default
from cli.model_usage import usage
from cli.render_node import render_node
from core.errors import BankerError
from core.validation import describe_faults

app = typer.Typer(
    help="Virtual Banker: a digital human for a bank's site.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
evaluate = typer.Typer(help="Measure how well the banker understands and answers.")
app.command()(demo.demo)
app.command()(chat.chat)
app.command()(doctor.doctor)
app.command()(serve.serve)
app.command()(media_worker.media_worker)
app.command()(render_node)
app.command()(serve.migrate)
app.command()(download.download)
app.command()(ingest)
app.command()(search)
app.add_typer(documents, name="documents")
app.add_typer(tenant.app, name="tenant")
app.add_typer(evaluate, name="eval")
app.command("bank-sim")(bank_sim)
app.command()(usage)
evaluate.command("redaction")(eval_redaction)
app.add_typer(audit.app, name="audit")
app.add_typer(customer.app, name="customer")
evaluate.command()(scenarios)
evaluate.callback(invoke_without_command=True)(scenarios_by_default)
evaluate.command("routing")(eval_routing)
evaluate.command("documents")(eval_documents)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that has no ₹ shows ? instead of a traceback
    try:
        app()
    except BankerError as error:
        sys.exit(str(error))
    except ValidationError as error:
        if not error.title.endswith("Settings"):
            raise
        faults = ({**fault, "loc": [f"BANKER_{fault['loc'][0]}".upper()]} for fault in error.errors())
        sys.exit(describe_faults(faults))
