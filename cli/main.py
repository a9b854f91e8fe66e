"""The `banker` command."""

import sys
from io import TextIOWrapper

import typer
from pydantic import ValidationError

from cli import audit, chat, customer, demo, doctor, services, tenant, upkeep
from cli.documents import documents, ingest, search
from cli.eval_compare import compare
from cli.eval_documents import eval_documents
from cli.eval_redaction import eval_redaction
from cli.eval_routing import eval_routing
from cli.eval_scenarios import scenarios, scenarios_by_default
from cli.model_usage import usage
from core.errors import BankerError
from core.validation import describe_faults

app = typer.Typer(
    help="Virtual Banker: a digital human for a bank's site.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for command in (demo.demo, chat.chat, doctor.doctor):
    app.command(rich_help_panel="Try it")(command)

for service in (services.serve, services.media_worker, services.render_node, services.bank_sim):
    app.command(rich_help_panel="Run it")(service)
for chore in (upkeep.migrate, upkeep.reseal, upkeep.download):
    app.command(rich_help_panel="Run it")(chore)

_BANK = "Look after a bank"
for tool in (ingest, search, usage):
    app.command(rich_help_panel=_BANK)(tool)
app.add_typer(tenant.app, name="tenant", rich_help_panel=_BANK)
app.add_typer(documents, name="documents", rich_help_panel=_BANK)
app.add_typer(audit.app, name="audit", rich_help_panel=_BANK)
app.add_typer(customer.app, name="customer", rich_help_panel=_BANK)

evaluate = typer.Typer(help="Measure how well the banker understands and answers.")
evaluate.callback(invoke_without_command=True)(scenarios_by_default)
evaluate.command("scenarios")(scenarios)
evaluate.command("compare")(compare)
evaluate.command("routing")(eval_routing)
evaluate.command("documents")(eval_documents)
evaluate.command("redaction")(eval_redaction)
app.add_typer(evaluate, name="eval", rich_help_panel=_BANK)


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
