"""CoOL's accuracy, error rates and speed. Arguments pick the parts to run; time on a quiet machine."""

import sys

from common import FIRST_SEED, in_fresh_process, repeat, save, timed

# isort: split
import numpy as np
import pandas as pd

from causal_nb import CoOL
from causal_nb.cool.simulate import simulate_cohort

WORKING = {"sex = male and drug_a = yes", "sex = female and drug_b = yes"}
COMPLEX = {"active = no and ldl = yes and nights = yes", "mutation = yes and pollution = yes"}


def accuracy():
    cases = {
        "working, n = 10,000": (("working", 10_000, 0), WORKING, 200),
        "complex, n = 50,000": (("complex", 50_000, 0), COMPLEX, 200),
        "complex with 40 irrelevant exposures": (("complex", 50_000, 40), COMPLEX, 40),
        "confounding, n = 10,000": (("confounding", 10_000, 0), {"C = yes"}, 200),
        "null, 10 exposures, n = 10,000": (("null", 10_000, 4), set(), 400),
    }
    for case, (settings, truth, runs) in cases.items():

        def trial(seed, settings=settings, truth=truth):
            cohort = simulate_cohort(*settings, seed)
            model = CoOL().fit(cohort.exposures, cohort.outcome)
            rules, error = model.rules_, model.predict_proba(cohort.exposures)[:, 1] - cohort.risk
            found = set(rules.rule[rules.confirmed])
            return {"exact": found == truth, "false_rule": bool(found - truth), "rmse": np.sqrt(np.mean(error**2))}

        save("cool_accuracy", case, repeat(trial, runs))


def coverage():
    def trial(seed):
        cohort = simulate_cohort("working", seed=seed)
        model = CoOL().fit(cohort.exposures, cohort.outcome)
        groups, rules = (table[table.rule.isin(WORKING)] for table in (model.subgroups_, model.rules_.dropna()))
        truths = (("observed", groups, 0.2), ("excess", groups, 0.1875), ("interaction", rules, 0.15))
        return {name: ((t[f"{name}_low"] <= true) & (true <= t[f"{name}_high"])).mean() for name, t, true in truths}

    save("cool_coverage", "working, n = 10,000", repeat(trial, 400))


def everything(cohort):
    model = CoOL().fit(cohort.exposures, cohort.outcome)
    model.transform(cohort.exposures)
    return set(model.rules_.rule[model.rules_.confirmed])


def subgroup_discovery(cohort):
    """pysubgroup's best two conjunctions. It tests nothing, so it is told how many to give."""
    import pysubgroup as ps

    table = cohort.exposures.astype(object).assign(outcome=cohort.outcome)
    space, target = ps.create_selectors(table, ignore=["outcome"]), ps.BinaryTarget("outcome", 1)
    task = ps.SubgroupDiscoveryTask(table, target, space, result_set_size=2, depth=3, qf=ps.StandardQF(0.5))
    order = list(table)
    found = [
        sorted(group.selectors, key=lambda s: order.index(s.attribute_name))
        for _, group, _ in ps.DFS().execute(task).results
    ]
    return {" and ".join(f"{s.attribute_name} = {s.attribute_value}" for s in group) for group in found}


def million():
    cohort = simulate_cohort("complex", 1_000_000, 24, FIRST_SEED)
    seconds, found = timed(everything, cohort)
    return {"seconds": seconds, "exact": float(found == COMPLEX)}


def speed():
    for method in (everything, subgroup_discovery):
        method(simulate_cohort())  # warm up
    for case, irrelevant in (("complex, n = 50,000", 0), ("complex with 40 irrelevant exposures", 40)):
        rows = []
        for seed in range(FIRST_SEED, FIRST_SEED + 5):
            cohort, row = simulate_cohort("complex", 50_000, irrelevant, seed), {}
            for name, method in (("ours", everything), ("pysubgroup", subgroup_discovery)):
                seconds, found = timed(method, cohort)
                row |= {f"{name}_seconds": seconds, f"{name}_exact": found == COMPLEX}
            rows.append(row)
        save("cool_speed", case, pd.DataFrame(rows).mean().to_dict())
    save("cool_sizes", "1,000,000 rows, 30 exposures", in_fresh_process(million))


if __name__ == "__main__":
    for part in (accuracy, coverage, speed):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
