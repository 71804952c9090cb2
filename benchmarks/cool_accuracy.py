"""CoOL's accuracy and error rates. Arguments pick the parts to run."""

from common import repeat, run_parts, save

# isort: split
import numpy as np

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


if __name__ == "__main__":
    run_parts(accuracy, coverage)
