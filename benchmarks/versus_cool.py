"""CoOL beside pysubgroup."""

from common import FIRST_SEED

# isort: split
from case import Case, Tool

import causal_nb
from causal_nb.cool.simulate import simulate_cohort

COMPLEX = {"active = no and ldl = yes and nights = yes", "mutation = yes and pollution = yes"}


def confirmed_rules(cohort):
    """The fit, the groups and every person's contributions."""
    model = causal_nb.CoOL().fit(cohort.exposures, cohort.outcome)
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


def score(cohort, rules):
    return {"accuracy": len(rules & COMPLEX) / 2, "false": len(rules - COMPLEX) / max(len(rules), 1)}


TOOLS = [
    Tool("CoOL", "causal_nb.cool.estimator", confirmed_rules),
    Tool("pysubgroup", "pysubgroup", subgroup_discovery),
]
CASES = [
    Case(
        f"50,000 people, {6 + irrelevant} exposures",
        "true rules found",
        lambda run, irrelevant=irrelevant: simulate_cohort("complex", 50_000, irrelevant, FIRST_SEED + run),
        score,
        TOOLS,
        runs,
    )
    for irrelevant, runs in ((0, 20), (40, 4))
]
