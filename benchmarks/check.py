"""Compare a contender's verdicts with the generator's, account by account, and print one line.

Usage: python benchmarks/check.py OUTPUT.csv TRUTH.parquet
"""

import sys

import polars as pl

ACCOUNT = "student_account_id"


def compare(output: str, truth_file: str) -> str:
    found = pl.scan_csv(output, infer_schema=False).select(ACCOUNT, found="verdict").collect()
    truth = pl.read_parquet(truth_file)
    both = truth.join(found, on=ACCOUNT, how="full")
    differing = both.filter(pl.col("verdict").ne_missing(pl.col("found")))
    wrong, truly_wrong = (found["found"] != "correct").sum(), (truth["verdict"] != "correct").sum()
    if differing.is_empty() and found.height == truth.height:
        return f"all agree ({wrong:,} wrong)"
    kinds = differing.group_by("verdict", "found").len().sort("len", descending=True).rows()
    return "; ".join(
        [
            f"**DISAGREE**: {wrong:,} wrong of {found.height:,}, truly {truly_wrong:,} of {truth.height:,}",
            *(f"{count:,} {true or 'unknown'} given as {given or 'nothing'}" for true, given, count in kinds),
        ]
    )


if __name__ == "__main__":
    print(compare(*sys.argv[1:]))
