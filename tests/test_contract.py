"""What all four estimators promise alike."""

import copy
import pickle
import subprocess
import sys

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from causal_nb import D2CL, CoOL, DeepVASE, Epistasis, InputError
from causal_nb.core.bundle import project_file
from causal_nb.d2cl.simulate import simulate_screen
from causal_nb.epistasis.simulate import simulate_trait

CLINIC = pd.read_csv(project_file("data/clinic.csv")).drop(columns="patient_id")
SCREEN, TRAIT = simulate_screen(p=110, n=60), simulate_trait(n=300, p=200, s=3)
CASES = {
    DeepVASE: ([CLINIC[:300]], lambda model: model.edges_),
    CoOL: ([CLINIC.drop(columns="stroke"), CLINIC.stroke], lambda model: model.subgroups_),
    D2CL: ([SCREEN.table, SCREEN.known], lambda model: model.top_pairs()),
    Epistasis: (
        [pd.DataFrame(TRAIT.genotypes.dosages(), TRAIT.genotypes.samples), TRAIT.trait],
        lambda model: model.terms_,
    ),
}


@pytest.mark.parametrize("estimator", CASES)
def test_the_contract(estimator):
    (data, result), model = CASES[estimator], estimator(random_state=3)
    with pytest.raises(NotFittedError, match="not fitted"):
        model.plot()
    with pytest.raises(InputError, match="Did you mean 'paper'"):
        estimator(preset="papers").fit(*data)
    before, settings = copy.deepcopy(data), model.get_params()
    assert model.fit(*data) is model and model.get_params() == settings and len(result(model))
    assert all(old.equals(new) for old, new in zip(before, data, strict=True))
    for same in (pickle.loads(pickle.dumps(model)), clone(model).fit(*data)):
        assert result(same).equals(result(model)) and same.summary() == model.summary()
    assert model.plot() is not None and "<ul>" in model._repr_mimebundle_()["text/html"]


def test_only_d2cl_needs_torch():
    code = "import sys; from causal_nb import CoOL, DeepVASE, Epistasis, read_table; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
