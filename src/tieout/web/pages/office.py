"""The log, and the end of a term's retention."""

from django.http import HttpRequest, HttpResponse

from tieout.values.problems import TieoutError, refusal
from tieout.values.wording import counted, listed
from tieout.web.guards import needs, person_of
from tieout.web.rendering import Paging, done, page
from tieout.workspace import purging
from tieout.workspace.log import in_words, with_details
from tieout.workspace.models import Entry, Role
from tieout.workspace.place import current
from tieout.workspace.verifying import verify


@needs(Role.VIEWER, post=Role.VIEWER)
def log(request: HttpRequest) -> HttpResponse:
    verified = verify(current()) if request.method == "POST" else None
    paging = Paging.of(request, Entry.objects.count())
    entries = with_details(Entry.objects.order_by("-number")[paging.start : paging.stop])
    shown = [(entry, in_words(entry, detail)) for entry, detail in entries]
    return page(request, "log.html", entries=shown, paging=paging, verified=verified)


@needs(Role.ADMINISTRATOR, post=Role.ADMINISTRATOR)
def retention(request: HttpRequest) -> HttpResponse:
    form, plan, error = request.POST, None, None
    try:
        plan = purging.plan_purge(form.getlist("terms")) if request.method == "POST" else None
        if plan and form.get("action") == "purge":
            if form.get("confirm", "").strip().lower() != "purge":
                raise refusal("confirm", "nothing was erased", "Type the word purge to go ahead")
            plan = purging.purge(current(), plan.terms, form.get("why"), str(person_of(request)))
            return done(
                request, f"{listed(plan.terms)}: {counted(len(plan.runs), 'run')} erased, and that is logged."
            )
    except TieoutError as refused:
        error = refused
    fields = {"terms": "Terms", "why": "Retention rule", "confirm": "Confirmation"}
    return page(
        request, "retention.html", error=error, fields=fields, terms=purging.stored_terms(), plan=plan
    )
