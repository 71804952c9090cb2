"""Other tools' graphs, as edge tables that `score_graph` reads."""

import numpy as np
import pandas as pd


def numeric(table):
    """Standardised numbers; text becomes level codes, since these tools take nothing else."""
    x = table.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else pd.factorize(c, sort=True)[0]).to_numpy(float)
    return (x - x.mean(axis=0)) / x.std(axis=0)


def edge_table(names, arrows, lines=((0,),)):
    rows = [(names[a], names[b], True) for a, b in np.argwhere(arrows)]
    rows += [(names[a], names[b], False) for a, b in np.argwhere(np.triu(lines))]
    return pd.DataFrame(rows, columns=["source", "target", "directed"])


def from_marks(names, marks):
    """causal-learn's matrix, in which [a, b] is the mark at a: -1 for a tail, 1 for a head."""
    return edge_table(names, (marks == -1) & (marks.T == 1), (marks != 0) & (marks == marks.T))


def flop(table):
    import flopsearch

    marks = flopsearch.flop(numeric(table), 2.0, restarts=50)
    return edge_table(table.columns, marks == 1, marks == 2)


def pc(table, known_cause=None):
    from causallearn.search.ConstraintBased import PC
    from causallearn.utils.PCUtils.BackgroundKnowledge import BackgroundKnowledge

    known = known_cause and BackgroundKnowledge().add_forbidden_by_pattern(".*", f"^{known_cause}$")
    found = PC.pc(numeric(table), 0.01, show_progress=False, background_knowledge=known, node_names=list(table))
    return from_marks(table.columns, found.G.graph)


def boss(table):
    from causallearn.search.PermutationBased import BOSS

    return from_marks(table.columns, BOSS.boss(numeric(table), verbose=False).graph)


def direct_lingam(table):
    import lingam

    return edge_table(table.columns, lingam.DirectLiNGAM().fit(numeric(table)).adjacency_matrix_.T)


def resit(table):
    import lingam
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import SplineTransformer

    curves = make_pipeline(SplineTransformer(8, knots="quantile"), Ridge(0.1))
    return edge_table(table.columns, lingam.RESIT(curves).fit(numeric(table)).adjacency_matrix_.T)


def cam_uv(table):
    """NaN marks a pair that it believes to share a hidden cause, which counts as an undecided link."""
    import lingam

    marks = lingam.CAMUV().fit(numeric(table)).adjacency_matrix_.T
    return edge_table(table.columns, marks == 1, np.isnan(marks))


def dagma_linear(table):
    from dagma.linear import DagmaLinear

    return edge_table(table.columns, DagmaLinear("l2").fit(numeric(table)))


def dagma_mlp(table):
    from dagma.nonlinear import DagmaMLP, DagmaNonlinear

    return edge_table(table.columns, DagmaNonlinear(DagmaMLP([table.shape[1], 10, 1])).fit(numeric(table)))
