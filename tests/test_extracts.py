"""Student-system extracts, through a mapping. Amounts are worked by hand from the example schedule."""

import csv
import random
import sqlite3
from contextlib import closing
from datetime import date
from decimal import Decimal
from pathlib import Path
from uuid import uuid4

import polars as pl
import pytest

import tieout
from tieout.example.exports import banner_files
from tieout.example.students import invent_students
from tieout.schedule.loading import parse_schedule

REFUNDS = Path(__file__).parents[1] / "examples" / "refunds" / "schedule.yaml"
HEADINGS = {
    "students": "SPRIDEN_ID,SGBSTDN_TERM_CODE_EFF,SGBSTDN_RESD_CODE,TBBESTU_EXEMPTION_CODE",
    "courses": "SPRIDEN_ID,SFRSTCR_TERM_CODE,SSBSECT_CRSE_NUMB,SFRSTCR_RSTS_CODE,SFRSTCR_BILL_HR,SFRSTCR_RSTS_DATE,PTRM",
    "charges": "SPRIDEN_ID,TBRACCD_TERM_CODE,TBRACCD_DETAIL_CODE,TBBDETC_TYPE_IND,TBRACCD_AMOUNT,TBRACCD_BILL_DATE,TBRACCD_TRAN_NUMBER",
    "changes": "SPRIDEN_ID,EFFECTIVE_DATE,NEW_RESD_CODE",
}
# Six lower-division credits, in state: 2460 + 306.
RIGHT = {
    "students": ["01,202610,R,"],
    "courses": ["01,202710,101,RE,3", "01,202710,201,RW,3"],
    "charges": ["01,202710,TUIR,C,2460,15-JUL-2026", "01,202710,MAND,C,306,15-JUL-2026"],
}


@pytest.fixture
def mapping(demo):
    return (demo / "mappings" / "banner.yaml").read_text(encoding="utf-8")


@pytest.fixture
def audit(tmp_path, schedule, mapping):
    def audit(add=None, *, rates=schedule, using=mapping, term="202710", more=None, **replace):
        folder = tmp_path / uuid4().hex
        folder.mkdir()
        for name, heading in HEADINGS.items():
            if rows := [*replace.get(name, RIGHT.get(name, [])), *(add or {}).get(name, [])]:
                (folder / f"{name}.csv").write_text("\n".join([heading, *rows]) + "\n")
        (folder / "mapping.yaml").write_text(using)
        result = tieout.run_audit(folder, rates, mapping=folder / "mapping.yaml", term=term, **more or {})
        assert result.summary.controls_foot
        return result

    return audit


def outcome(result):
    return result.accounts.select("verdict", "expected_total_usd", "assessed_total_usd").row(0)


@pytest.mark.parametrize(
    ("system", "term", "status"),
    [("banner", "202710", 0), ("peoplesoft", "2268", 3), ("banner", "2026-FA", 0)],
)
def test_the_shipped_mappings_give_the_expected_files(run, shared, demo, tmp_path, system, term, status):
    folder = shared / "extracts" / system
    rules = ("--schedule", demo / "schedule.yaml", "--mapping", demo / "mappings" / f"{system}.yaml")
    assert run("audit", folder, *rules, "--term", term, "--out", tmp_path / "out.csv").code == status
    found = pl.read_csv(tmp_path / "out.csv", infer_schema=False)
    found = found.select("student_account_id", "expected_total_usd", "assessed_total_usd", "verdict")
    assert found.rows() == pl.read_csv(folder / "expected.csv", infer_schema=False).rows()


def test_a_generated_term_gives_its_own_planted_faults_in_any_row_order(tmp_path, demo, schedule):
    students = list(invent_students(1500, 9, wrong=0.03, mixed_levels=True, graduate_rate=56))
    results = []
    for shuffled in (False, True):
        for name, text in banner_files(students, 9).items():
            head, *rows = text.splitlines()
            (tmp_path / name).write_text(
                "\n".join([head, *(random.Random(1).sample(rows, len(rows)) if shuffled else rows)])
            )
        results.append(
            tieout.run_audit(tmp_path, schedule, mapping=demo / "mappings" / "banner.yaml", term="202710")
        )
    assert results[0].accounts.drop("source").equals(results[1].accounts.drop("source"))
    assert (results[0].causes[0].published_rate, results[0].causes[0].implied_rate) == (65, 56)
    for student, account in zip(students, results[0].accounts.to_dicts(), strict=True):
        if account["verdict"] not in ("never_billed", "no_enrolment"):
            is_wrong = student.slip is not None or student.courses[0][0] == "Graduate"
            assert (account["assessed_total_usd"], account["assessment_correct"] == "no") == (
                student.total,
                is_wrong,
            )


@pytest.mark.parametrize(
    "add",
    [
        pytest.param({"charges": ["01,202710,TUIN,C,7080,", "01,202710,TUIN,C,-7080,"]}, id="a reversal"),
        pytest.param(
            {"charges": ["01,202710,HOUS,C,3875,", "01,202710,ACHP,P,oops,"]}, id="housing and payments"
        ),
        pytest.param(
            {"charges": ["01,202630,TUIR,C,1230,", "01,202630,ZZZZ,C,5,"]}, id="another term's charges"
        ),
        pytest.param(
            {"courses": ["01,202710,510,WL,3", "01,202710,510,DD,3", "01,202630,510,RE,3"]}, id="unbillable"
        ),
        pytest.param({"students": ["01,202410,N,1001", "01,202720,N,"]}, id="earlier and later student rows"),
        pytest.param({"students": ["01,202610,R,", "02,202610,ZZ,"]}, id="a repeated row, and a stranger's"),
        pytest.param({"changes": ["01,2026-09-15,N"]}, id="a change after census"),
    ],
)
def test_what_does_not_change_a_right_bill(audit, add):
    assert outcome(audit(add)) == ("correct", 2766, 2766)


def test_enrolment_is_matched_to_charges_both_ways(audit):
    more = {
        "students": ["02,202610,N,"],
        "courses": ["02,202710,510,RE,3"],
        "charges": ["03,202710,MAND,C,306,", "04,202710,HOUS,C,9,"],
    }
    assert audit(more).accounts.select("student_account_id", "verdict", "variance_usd").rows() == [
        ("01", "correct", 0),
        ("02", "never_billed", -4041),
        ("03", "no_enrolment", 306),
    ]


def test_a_right_total_with_wrong_lines_is_offsetting(audit):
    (account,) = audit(charges=["01,202710,TUIR,C,2154,", "01,202710,MAND,C,612,"]).accounts.to_dicts()
    assert (account["verdict"], account["assessment_correct"], account["bill_status"]) == (
        "offsetting",
        "no",
        "draft",
    )
    assert [tuple(line.values()) for line in account["wrong_lines"]] == [
        ("tuition", 2460, 2154, "unexplained"),
        ("mandatory fee", 306, 612, "mandatory fee"),
    ]


def test_three_wrong_lines_are_each_diagnosed(audit):
    result = audit(charges=["01,202710,TUIR,C,7080,", "01,202710,DIFG,C,390,", "01,202710,MAND,C,612,"])
    assert result.accounts.select("variance_reason", "diagnosis").row(0) == (
        "residency tier + differential fee + mandatory fee",
        "multiple",
    )
    assert "residency tier" in result.explain("01")[0].billed_lines[0].reason


def test_one_course_at_the_wrong_level(audit):
    assert (
        audit({"charges": ["01,202710,DIFU,C,114,"]}).accounts["variance_reason"].item() == "differential fee"
    )


def test_an_unmapped_code_is_named_with_its_count_and_dollars(audit):
    result = audit({"charges": ["01,202710,LABF,C,40,", "01,202710,LABF,C,35.50,", "02,202710,LABF,C,40,"]})
    (code,) = result.summary.unmapped_codes
    assert (code.code, code.rows, code.accounts, code.dollars) == ("LABF", 3, 2, Decimal("115.50"))
    assert result.accounts["verdict"].to_list() == ["cannot_price"] * 2
    assert result.accounts["problem"][0].startswith("charges.csv, row 4, column TBRACCD_DETAIL_CODE: 'LABF'")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"students": ["01,202610,X,"]}, "students.csv, row 2, column SGBSTDN_RESD_CODE: 'X' is a code"),
        ({"students": ["01,202610,,"]}, "students.csv, row 2, column SGBSTDN_RESD_CODE: this is blank"),
        ({"students": ["01,202720,R,"]}, "no row in effect"),
        ({"students": ["01,202610,R,", "01,202610,N,"]}, "both are in effect"),
        ({"students": ["01,soon,R,"]}, "'soon' cannot be placed"),
        ({"courses": ["01,202710,101,ZZ,3"]}, "column SFRSTCR_RSTS_CODE: 'ZZ'"),
        ({"courses": ["01,202710,101,RE,"]}, "column SFRSTCR_BILL_HR: this is blank"),
        ({"courses": ["01,202710,101,RE,-3"]}, "is negative"),
        (
            {"courses": ["01,202710,101,RE,3", "01,202710,,RE,3"]},
            "courses.csv, row 3, column SSBSECT_CRSE_NUMB: this is blank",
        ),
        ({"courses": ["01,,101,RE,3"]}, "column SFRSTCR_TERM_CODE: this is blank"),
        ({"charges": ["01,202710,TUIR,C,,"]}, "column TBRACCD_AMOUNT: this is blank"),
        ({"charges": ["01,202710,TUIR,C,2,460,15-JUL-2026,1"]}, "more cells"),
        ({"charges": ["01,202710,TUIR,C,2460,,1"] * 2}, "already on row 2"),
    ],
)
def test_a_doubtful_row_holds_its_account(audit, change, words):
    (account,) = audit(**change).accounts.to_dicts()
    assert account["verdict"] == "cannot_price"
    assert words in account["problem"]


def test_control_totals_give_every_row_a_reason(audit):
    extra = [
        "01,202710,HOUS,C,3875,",
        "01,202710,ACHP,P,1000,",
        "01,202630,MAND,C,306,",
        ",202710,MAND,C,7,",
        "",
    ]
    summary = audit({"charges": extra}).summary
    ledger = summary.sources[-1]
    assert (ledger.rows_read, ledger.dollars_read) == (7, 2766 + 3875 - 1000 + 306 + 7)
    assert {(line.reason, line.used, line.rows, line.dollars) for line in ledger.control} == {
        ("tuition", True, 1, 2460),
        ("mandatory fee", True, 1, 306),
        ("housing and meals", False, 1, 3875),
        ("payments", False, 1, -1000),
        ("other terms", False, 1, 306),
        ("no account ID", False, 1, 7),
        ("empty", False, 1, None),
    }
    assert not summary.complete


@pytest.mark.parametrize(
    ("census_day", "changed", "expected"),
    [
        ("this term", "2026-09-13", 7386),
        ("this term", "2026-09-14", 7386),
        ("next term", "2026-09-14", 2766),
        ("next term", "2026-09-13", 7386),
    ],
)
def test_a_dated_residency_change_and_the_census_day(audit, schedule, census_day, changed, expected):
    rates = parse_schedule(f"{schedule.text}\ncensus_day: {census_day}\n")
    account = audit(changes=[f"01,{changed},N"], rates=rates).accounts
    assert account.select("expected_total_usd", "evidence_check").row(0) == (expected, "residency change")
    row = {
        "id": "1",
        "term": "2026-FA",
        "residency": "In-State",
        "credits": 6,
        "level": "Lower Division",
        "waiver": "None",
        "total": 2766,
    }
    tidy = pl.DataFrame([row | {"new_residency_tier": "out of state", "residency_change_date": changed}])
    assert tieout.run_audit(tidy, rates).accounts["expected_total_usd"].item() == expected


@pytest.mark.parametrize(("parts", "expected"), [(("8B", "8B"), 7386), (("8B", "1"), 2766)])
def test_a_part_of_term_has_its_own_census(audit, mapping, parts, expected):
    using = mapping.replace("course: SFRSTCR_CRN", "part_of_term: PTRM").replace(
        "      status: {RE", "      part_of_term: {1: full term, 8B: second half}\n      status: {RE"
    )
    result = audit(
        courses=[f"01,202710,101,RE,3,,{part}" for part in parts],
        changes=["01,2026-10-20,N"],
        rates=REFUNDS,
        using=using,
    )
    assert outcome(result)[1] == expected


@pytest.mark.parametrize(
    ("action", "warned"),
    [
        ("Reclassified to Out-of-State effective 2026-08-30.", True),
        ("Now out of state as of Sept 2nd", True),
        ("Reclassified effective 2026-10-27, after the term census date of 2026-09-14.", False),
        ("None on file for this term.", False),
    ],
)
def test_a_free_text_action_warns_and_never_reprices(schedule, action, warned):
    row = {
        "id": "1",
        "term": "2026-FA",
        "residency": "In-State",
        "credits": 6,
        "level": "Lower Division",
        "waiver": "None",
        "total": 2766,
    }
    (account,) = tieout.run_audit(
        pl.DataFrame([row | {"residency_action": action}]), schedule
    ).accounts.to_dicts()
    assert (account["verdict"], "may be stale" in (account["warning"] or "")) == ("correct", warned)


@pytest.mark.parametrize(
    ("day", "refund", "verdict", "reason"),
    [
        ("25-AUG-2026", 984, "correct", "none"),  # 80% of three credits at 410.
        ("04-SEP-2026", 615, "correct", "none"),
        ("04-OCT-2026", 0, "correct", "none"),
        ("04-SEP-2026", 984, "undercharged", "refund"),
        ("25-AUG-2026", 0, "overcharged", "refund"),
        ("", 0, "cannot_price", None),
    ],
)
def test_a_drop_follows_the_refund_schedule(audit, day, refund, verdict, reason):
    courses = ["01,202710,101,RE,3,14-APR-2026", f"01,202710,201,WC,3,{day}"]
    result = audit({"charges": [f"01,202710,TUIR,C,-{refund},"]}, courses=courses, rates=REFUNDS)
    assert result.accounts.select("verdict", "variance_reason").row(0) == (verdict, reason)


def test_a_full_withdrawal_with_a_partial_refund_is_no_alarm(audit):
    result = audit(
        {"charges": ["01,202710,TUIR,C,-1230,"]},
        courses=["01,202710,101,DD,3,04-SEP-2026"] * 2,
        rates=REFUNDS,
    )
    assert result.accounts.select("verdict", "withdrawn").row(0) == ("correct", True)
    assert "less a refund of $1,230.00" in result.explain("01")[0].workings[-4].arithmetic


def test_lines_posted_under_one_code_are_compared_together(audit, mapping):
    using = mapping.replace(": differential fee", ": fees").replace(": mandatory fee", ": fees")
    result = audit(
        courses=["01,202710,510,RE,6"],
        charges=["01,202710,TUIR,C,2460,", "01,202710,MAND,C,696,"],
        using=using + "lines: {fees: [differential fee, mandatory fee]}\n",
    )
    assert outcome(result) == ("correct", 3156, 3156)


def test_credits_without_a_type_column_take_their_sign_from_the_code(audit, mapping):
    using = mapping.replace("type: TBBDETC_TYPE_IND, ", "").replace(
        "      type: {C: charge, P: credit}\n", ""
    )
    assert outcome(
        audit({"charges": ["01,202710,XEMP,,2460,"]}, students=["01,202610,R,1001"], using=using)
    ) == ("correct", 306, 306)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"charges": []}, "no file has the columns of 'charges'"),
        ({"term": "202810"}, "not a term that the schedule covers"),
        ({"term": "202720"}, "no courses or charges for term 202720"),
        ({"term": None, "courses": ["01,202710,101,RE,3", "01,202630,101,RE,3"]}, "Choose one with --term"),
        ({"charges": ["1,202710,TUIR,C,2460,"]}, "--id-width 2"),
    ],
)
def test_extracts_that_cannot_be_audited(audit, change, words):
    with pytest.raises(tieout.TieoutError, match=words):
        audit(**change)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("MAND: mandatory fee", "MAND: mandatry fee", r"line \d+: 'mandatry fee' .* 'mandatory fee'"),
        ("R: In-State", "R: Domestic", "'Domestic' is not a meaning"),
        ("WL: not billable", "WL: maybe", "'maybe' is not a meaning"),
        ("      amount: TBRACCD_AMOUNT\n", "", "`amount` is missing"),
        ("amount: TBRACCD_AMOUNT", "amount: AMT", "has no column 'AMT'"),
        ("300 to 499", "250 to 499", "overlaps"),
        ("TUIN: tuition", "TUIR: tuition", "appears twice"),
        ("credits_are: positive", "credits_are: negative", "gives credits their sign"),
    ],
)
def test_a_faulty_mapping_is_refused(audit, mapping, old, new, words):
    with pytest.raises(tieout.TieoutError, match=words):
        audit(using=mapping.replace(old, new))


def test_a_mapping_of_whole_accounts(tmp_path, schedule):
    (tmp_path / "a.csv").write_text(
        "STU,TRM,RSD,HRS_B,Level,WV,NET\n7,202710,N,3,Graduate,,4041\n8,202710,Q,3,Graduate,,4041\n"
    )
    (tmp_path / "m.yaml").write_text("""
        terms: {202710: 2026-FA}
        sources:
          accounts:
            columns: {student_account_id: STU, term_code: TRM, residency_tier: RSD, enrolled_credits: HRS_B, waiver_type: WV, assessed_total_usd: NET}
            codes: {residency_tier: {R: In-State, N: Out-of-State}, waiver_type: {blank: None}}
    """)
    accounts = tieout.run_audit(tmp_path / "a.csv", schedule, mapping=tmp_path / "m.yaml").accounts
    assert accounts.select("term_code", "verdict").rows() == [
        ("2026-FA", "correct"),
        ("2026-FA", "cannot_price"),
    ]


ROUTING = """
review: [{bill_status: posted, dollars: 100 or more}, {verdict: never_billed}]
deadlines: {2026-FA: 2026-10-15}
desks: [{reason: residency tier, desk: Registrar}, {desk: Accounts}]
priorities:
  - {federal_aid: yes, direction: over, priority: 1}
  - {withdrawn: yes, priority: 2}
  - {days_to_deadline: up to 14, priority: 3}
  - {priority: 4}
"""


@pytest.mark.parametrize(
    ("change", "today", "routed"),
    [
        (
            {"add": {"charges": ["01,202710,TUIR,C,4620,", "01,202710,PELL,P,2773,"]}},
            1,
            (True, "Registrar", 1),
        ),
        (
            {"add": {"charges": ["01,202710,TUIR,C,-500,", "01,202710,PELL,P,2773,"]}},
            1,
            (True, "Accounts", 3),
        ),
        (
            {"add": {"charges": ["01,202710,TUIR,C,1,"]}, "courses": ["01,202710,101,WC,6"]},
            1,
            (False, "Accounts", 2),
        ),
        ({"add": {"charges": ["01,202710,TUIR,C,1,"]}}, 0, (False, "Accounts", 4)),
        ({"charges": ["01,202710,HOUS,C,1,"]}, 1, (True, "Accounts", 3)),
        ({}, 1, (False, None, None)),
    ],
)
def test_routing_is_data_and_changes_no_verdict(audit, tmp_path, change, today, routed):
    (tmp_path / "routing.yaml").write_text(ROUTING)
    more = {"routing": tmp_path / "routing.yaml", "today": date(2026, 10, 1) if today else date(2026, 9, 30)}
    result = audit(**change, more=more)
    assert result.accounts.select("needs_review", "desk", "priority").row(0) == routed
    assert outcome(result) == outcome(audit(**change))


def test_routing_that_names_no_such_reason_is_refused(audit, tmp_path):
    (tmp_path / "routing.yaml").write_text("desks: [{reason: residency teir, desk: Registrar}]")
    with pytest.raises(tieout.TieoutError, match=r"line 1: .*'residency tier'"):
        audit(more={"routing": tmp_path / "routing.yaml"})


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path, monkeypatch, mapping):
    """A ledger in a real database; returns a way to count its rows, and the mapping for a query on it."""
    table = f"ledger_{uuid4().hex}"
    if request.param == "sqlite":
        url, connection = f"sqlite:///{tmp_path / 'sis.db'}", sqlite3.connect(tmp_path / "sis.db")
    else:
        import psycopg

        url = request.getfixturevalue("postgres_url")
        connection = psycopg.connect(url)
    monkeypatch.setenv("SIS_URL", url)
    with closing(connection):
        columns = "spriden_id text, tbraccd_term_code text, tbraccd_detail_code text, tbraccd_amount numeric(12, 2), tbraccd_bill_date date"
        connection.execute(f"create table {table} ({columns})")
        for term, code, amount in csv.reader(["202710,TUIR,2460.10", "202710,MAND,306", "202630,MAND,306"]):
            connection.execute(
                f"insert into {table} values ('01', '{term}', '{code}', {amount}, '2026-07-15')"
            )
        connection.commit()

        def using(query):
            return mapping.replace(
                "  charges:\n",
                f"  charges:\n    url: ${{SIS_URL}}\n    query: >-\n      {query.format(table)}\n",
            )

        yield using, lambda: connection.execute(f"select count(*) from {table}").fetchone()[0]


def test_a_source_may_be_a_query(audit, database):
    using, _ = database
    result = audit(
        charges=[],
        using=using("select * from {} where tbraccd_term_code = :term and spriden_id not like '%:term';"),
    )
    assert outcome(result) == ("overcharged", 2766, Decimal("2766.10"))
    assert (result.summary.sources[-1].rows_read, result.accounts["bill_status"].item()) == (2, "posted")


@pytest.mark.parametrize(
    "query",
    [
        "delete from {} returning *",
        "select 1; delete from {}",
        "with d as (delete from {} returning *) select * from d",
        "select nothing from {}",
    ],
)
def test_a_query_can_only_read(audit, database, query):
    using, count = database
    with pytest.raises(tieout.TieoutError, match="the query failed"):
        audit(charges=[], using=using(query))
    assert count() == 3


def test_a_password_never_reaches_a_message(audit, mapping, postgres_url):
    address = postgres_url.partition("@")[2]
    using = mapping.replace(
        "  charges:\n", f"  charges:\n    url: postgresql://nobody:s3cret@{address}\n    query: select 1\n"
    )
    with pytest.raises(tieout.TieoutError, match="refused the sign-in") as error:
        audit(charges=[], using=using)
    assert "s3cret" not in str(error.value)
