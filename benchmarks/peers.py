"""Other tools' graphs, as edge tables that `score_graph` reads."""

import numpy as np
import pandas as pd


def numeric(table):
    """Standardised numbers; text becomes level codes, since these tools take nothing else."""
    x = table.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else pd.factorize(c, sort=True)[0]).to_numpy(float)
    return (x - x.mean(axis=0)) / x.std(axis=0)


def edge_table(names, arrows, lines):
    rows = [(names[a], names[b], True) for a, b in np.argwhere(arrows)]
    rows += [(names[a], names[b], False) for a, b in np.argwhere(np.triu(lines))]
    return pd.DataFrame(rows, columns=["source", "target", "directed"])


def flop(table):
    import flopsearch

    marks = flopsearch.flop(numeric(table), 2.0, restarts=50)
    return edge_table(table.columns, marks == 1, marks == 2)


def pc(table, known_cause=None):
    from causallearn.search.ConstraintBased import PC
    from causallearn.utils.PCUtils.BackgroundKnowledge import BackgroundKnowledge

    known = known_cause and BackgroundKnowledge().add_forbidden_by_pattern(".*", f"^{known_cause}$")
    found = PC.pc(numeric(table), 0.01, show_progress=False, background_knowledge=known, node_names=list(table))
    marks = found.G.graph  # [a, b] is the mark at a: -1 for a tail, 1 for a head
    return edge_table(table.columns, (marks == -1) & (marks.T == 1), (marks != 0) & (marks == marks.T))
