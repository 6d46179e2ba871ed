"""The `tieout documents` group. Several modules add commands to it."""

import typer

app = typer.Typer(
    help="Keep, check, total and question invoices, receipts and statements.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
