"""The example schedule as an OpenFisca system, in one vectorised simulation. Arguments: INPUT OUTPUT.

OpenFisca reads no CSV. Polars does that here, so that little of the time is anyone's but OpenFisca's.
"""

import sys

import numpy as np
import polars as pl
from openfisca_core.entities import build_entity
from openfisca_core.model_api import YEAR, Enum, ParameterNode, Variable, select, where
from openfisca_core.simulations import SimulationBuilder
from openfisca_core.taxbenefitsystems import TaxBenefitSystem

PERIOD = "2026"
RATES = {
    "full_time_from": 12,
    "per_credit": {"in_state": 410, "out_of_state": 1180},
    "flat": {"in_state": 4600, "out_of_state": 13200},
    "differential": {"lower": 0, "upper": 38, "graduate": 65},
    "fee": {"part_time": 306, "full_time": 612},
    "tuition_waived": {"none": 0, "employee": 1, "dependent": 0.5, "regents": 1},
    "fee_waived": {"none": 0, "employee": 0, "dependent": 0, "regents": 1},
}
Student = build_entity(key="student", plural="students", label="A student account", is_person=True)


class Tier(Enum):
    in_state = "In-State"
    out_of_state = "Out-of-State"


class Level(Enum):
    lower = "Lower Division"
    upper = "Upper Division"
    graduate = "Graduate"


class Waiver(Enum):
    none = "None"
    employee = "Employee Tuition Remission"
    dependent = "Staff Dependent Waiver"
    regents = "Regents Fee Waiver"


CODES = {"residency_tier": Tier, "course_level": Level, "waiver_type": Waiver}


def tuition(student, period, parameters):
    rates = parameters(period)
    credits, tier = student("enrolled_credits", period), student("residency_tier", period)
    return where(credits >= rates.full_time_from, rates.flat[tier], credits * rates.per_credit[tier])


def mandatory_fee(student, period, parameters):
    rates, credits = parameters(period), student("enrolled_credits", period)
    return select([credits >= rates.full_time_from, credits > 0], [rates.fee.full_time, rates.fee.part_time])


def expected_total(student, period, parameters):
    rates, waiver = parameters(period), student("waiver_type", period)
    return (
        student("tuition", period) * (1 - rates.tuition_waived[waiver])
        + student("mandatory_fee", period) * (1 - rates.fee_waived[waiver])
        + student("enrolled_credits", period) * rates.differential[student("course_level", period)]
    )


def variable(name, **attributes):
    """OpenFisca takes a variable's name from its class, and its attributes from that class alone."""
    return type(name, (Variable,), {"entity": Student, "definition_period": YEAR, **attributes})


def dated(rates):
    if isinstance(rates, dict):
        return {name: dated(rate) for name, rate in rates.items()}
    return {"values": {"2026-01-01": {"value": rates}}}


system = TaxBenefitSystem([Student])
system.parameters = ParameterNode("", data=dated(RATES))
system.add_variable(variable("enrolled_credits", value_type=float))
for name, codes in CODES.items():
    system.add_variable(
        variable(name, value_type=Enum, possible_values=codes, default_value=next(iter(codes)))
    )
for formula in (tuition, mandatory_fee, expected_total):
    system.add_variable(variable(formula.__name__, value_type=float, formula=formula))

source, output = sys.argv[1:]
bills = pl.read_csv(source, infer_schema=False)
simulation = SimulationBuilder().build_default_simulation(system, bills.height)
simulation.set_input("enrolled_credits", PERIOD, bills["enrolled_credits"].cast(pl.Float32).to_numpy())
for name, codes in CODES.items():
    indexes = bills[name].replace_strict({code.value: code.index for code in codes})
    simulation.set_input(name, PERIOD, indexes.to_numpy())

expected = simulation.calculate("expected_total", PERIOD)
variance = pl.Series(np.round(bills["assessed_total_usd"].cast(pl.Float64).to_numpy() - expected, 2))
verdict = variance.sign().replace_strict({1.0: "overcharged", -1.0: "undercharged", 0.0: "correct"})
bills.with_columns(verdict=verdict).write_csv(output)
