"""The example schedule as one DuckDB query: a verdict only. Arguments: INPUT OUTPUT."""

import sys

import duckdb

QUERY = """
WITH lines AS (
    SELECT *,
        CASE
            WHEN enrolled_credits >= 12 THEN if(residency_tier = 'In-State', 4600, 13200)
            ELSE enrolled_credits * if(residency_tier = 'In-State', 410, 1180)
        END AS tuition,
        enrolled_credits * CASE course_level
            WHEN 'Lower Division' THEN 0 WHEN 'Upper Division' THEN 38 WHEN 'Graduate' THEN 65
        END AS differential,
        CASE WHEN enrolled_credits >= 12 THEN 612 WHEN enrolled_credits > 0 THEN 306 ELSE 0 END AS fee
    FROM read_csv({source}, header = true, types = {{
        'student_account_id': 'VARCHAR',
        'enrolled_credits': 'DECIMAL(5, 2)',
        'assessed_total_usd': 'DECIMAL(12, 2)'
    }})
), priced AS (
    SELECT *, tuition + differential + fee - CASE waiver_type
        WHEN 'None' THEN 0
        WHEN 'Employee Tuition Remission' THEN tuition
        WHEN 'Staff Dependent Waiver' THEN round(tuition * 0.5, 2)
        WHEN 'Regents Fee Waiver' THEN tuition + fee
    END AS expected
    FROM lines
)
SELECT * EXCLUDE (tuition, differential, fee, expected),
    CASE
        WHEN assessed_total_usd > expected THEN 'overcharged'
        WHEN assessed_total_usd < expected THEN 'undercharged'
        WHEN assessed_total_usd = expected THEN 'correct'
    END AS verdict
FROM priced
"""

# Literals, because binding a parameter can make DuckDB import pandas, which would be counted against it.
source, output = ("'" + path.replace("'", "''") + "'" for path in sys.argv[1:])
duckdb.execute(f"COPY ({QUERY.format(source=source)}) TO {output} (HEADER)")
