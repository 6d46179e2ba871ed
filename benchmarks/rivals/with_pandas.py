"""The example schedule as an analyst would write it in pandas: a verdict only. Arguments: INPUT OUTPUT."""

import sys

import numpy as np
import pandas as pd

source, output = sys.argv[1:]
codes = dict.fromkeys(("residency_tier", "course_level", "waiver_type"), "category")
# Without na_filter=False, the waiver called None would be read as missing.
bills = pd.read_csv(source, dtype={"student_account_id": str, **codes}, na_filter=False)

credits = bills["enrolled_credits"]
full_time = credits >= 12
in_state = bills["residency_tier"] == "In-State"
tuition = np.where(full_time, np.where(in_state, 4600, 13200), credits * np.where(in_state, 410, 1180))
rates = {"Lower Division": 0, "Upper Division": 38, "Graduate": 65}
differential = credits * bills["course_level"].map(rates).astype(float)
fee = np.select([full_time, credits > 0], [612, 306], 0)
waivers = ("Employee Tuition Remission", "Staff Dependent Waiver", "Regents Fee Waiver")
waiver = np.select([bills["waiver_type"] == name for name in waivers], [tuition, tuition / 2, tuition + fee])

variance = (bills["assessed_total_usd"] - (tuition + differential + fee - waiver)).round(2)
bills["verdict"] = np.select([variance > 0, variance < 0], ["overcharged", "undercharged"], "correct")
bills.to_csv(output, index=False)
