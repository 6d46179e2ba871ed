"""corpus calibrate."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.corpus_commands import Folder, app
from tieout.cli.terminal import progress, tell


@app.command()
def calibrate(
    folder: Folder,
    cases: Annotated[
        Path, typer.Option("--cases", metavar="FILE", help="Labelled questions, as JSON Lines.")
    ],
) -> None:
    """Fit the ranking of passages, and the rule for declining, to labelled questions.

    Example: tieout corpus calibrate policy/ --cases questions.jsonl
    """
    from tieout.workflows.policy_questions import need_policy_extra

    need_policy_extra()
    from tieout.reports.layout import columns
    from tieout.workflows.policy_calibration import calibrate as calibrated

    with progress() as report:
        count, outcomes = calibrated(folder, cases, report)
    rows = [(f"Of {count:,} cases", "", "Pass", "Declined wrongly", "Answered wrongly")]
    for mode, both in outcomes.items():
        for label, when, each in zip((mode.capitalize(), ""), ("before", "after"), both, strict=True):
            rows.append(
                (label, when, str(each.passed), str(each.declined_wrongly), str(each.answered_wrongly))
            )
    print("\n".join(columns(rows, "<<>>>", 0)))
    tell(f"Wrote {folder / 'calibration.json'}. These cases now flatter it, so score it on others.")
