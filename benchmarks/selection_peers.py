"""Other tools' choices among the columns of `x` for an outcome `y`, as masks, at a false discovery rate of 5%."""

FDR = 0.05


def knockpy_filter(statistic, x, y):
    from knockpy import KnockoffFilter

    return KnockoffFilter(ksampler="gaussian", fstat=statistic).forward(X=x, y=y, fdr=FDR)


def desparsified_lasso(x, y):
    from hidimstat import DesparsifiedLasso

    model = DesparsifiedLasso(random_state=0)
    model.fit_importance(x, y)
    return model.fdr_selection(FDR)


def conditional_importance(x, y):
    """Boosted trees on two thirds of the rows; each column is redrawn given the others on the rest."""
    from hidimstat import CFI
    from sklearn.ensemble import HistGradientBoostingRegressor

    cut = 2 * len(y) // 3
    model = CFI(HistGradientBoostingRegressor().fit(x[:cut], y[:cut]), n_permutations=20, random_state=0)
    model.fit(x[:cut], y[:cut])
    model.importance(x[cut:], y[cut:])
    return model.fdr_selection(FDR)
