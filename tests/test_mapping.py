"""Mapping files, and their tables of codes."""

import pytest

import tieout

pytest_plugins = ["small_extracts"]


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
