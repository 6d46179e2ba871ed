"""Erase a term at the end of its retention. The log keeps that things were done, but no longer to whom."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import DatabaseError, connection

from tieout.values.problems import one_of, refusal
from tieout.values.wording import listed, quoted
from tieout.workspace import log, snapshots
from tieout.workspace.database import writing
from tieout.workspace.models import Detail, Finding, Job, Run, Step
from tieout.workspace.place import Workspace
from tieout.workspace.vault_purging import erase_unheld_documents

PURGED = "term purged"
NO_TERM = "no term"


@dataclass(frozen=True, slots=True)
class Purge:
    terms: list[str]
    runs: list[int]
    findings: int


def stored_terms() -> list[str]:
    return sorted({term or NO_TERM for run in Run.objects.filter(is_purged=False) for term in run.terms})


def plan_purge(names: Sequence[str]) -> Purge:
    known = stored_terms()
    # A purge that was cut short is finished by giving it again.
    erased = {term or NO_TERM for run in Run.objects.filter(is_purged=True) for term in run.terms}
    if not names:
        raise refusal("terms", "no term is chosen", "Choose one")
    for name in (name for name in names if name not in known and name not in erased):
        raise refusal(
            "terms", f"no run holds {quoted(name)}", one_of(name, known) if known else "Nothing is stored"
        )
    terms = {"" if name == NO_TERM else name for name in names}
    runs = [run for run in Run.objects.filter(is_purged=False).order_by("pk") if terms & set(run.terms)]
    for run in runs:
        if others := sorted(term or NO_TERM for term in set(run.terms) - terms):
            fault = f"run {run.pk} also holds {listed(others)}, and a snapshot cannot be cut in two"
            raise refusal("terms", fault, f"Name {listed(map(quoted, others))} too, once past retention")
    return Purge(sorted(set(names)), [run.pk for run in runs], Finding.objects.filter(term__in=terms).count())


def purge(workspace: Workspace, names: Sequence[str], why: str | None, actor: str) -> Purge:
    why = log.typed("why", why, needed="Say which retention rule applies")
    with workspace.files_lock():
        with writing():
            plan = plan_purge(names)
            Step.objects.filter(entry__run__in=plan.runs).delete()
            Finding.objects.filter(last_run__in=plan.runs).delete()
            Detail.objects.filter(entry__run__in=plan.runs).delete()
            Run.objects.filter(pk__in=plan.runs).update(is_purged=True)
            erase_unheld_documents(workspace)
            # An upload that never became a run could be of any term, and its errors quote its rows.
            idle = Job.objects.exclude(state__in=("reading", "auditing"))
            jobs = list(idle.values_list("pk", flat=True))
            idle.delete()
            log.append(actor, PURGED, terms=plan.terms, runs=plan.runs, findings=plan.findings, why=why)
        try:
            _remove_traces(workspace, jobs)
        except (DatabaseError, OSError):
            fault = "the purge is logged, but some of its data could not be removed from the disk"
            raise refusal(
                workspace.folder, fault, "Check free space and permissions, and purge again"
            ) from None
    return plan


def _remove_traces(workspace: Workspace, jobs: list[str]) -> None:
    for name in Run.objects.filter(is_purged=True).values_list("folder", flat=True):
        if (workspace.snapshots / name).exists():
            shutil.rmtree(workspace.snapshots / name)
    snapshots.sweep(workspace)
    for job in jobs:
        shutil.rmtree(workspace.uploads / job, ignore_errors=True)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
