"""Find causal structure in biomedical data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.3.0"
__all__ = ["D2CL", "CoOL", "DeepVASE", "Epistasis", "InputError", "Knowledge", "read_genotypes", "read_table"]

if TYPE_CHECKING:
    from causal_nb.cool.estimator import CoOL
    from causal_nb.core.errors import InputError
    from causal_nb.core.knowledge import Knowledge
    from causal_nb.d2cl.estimator import D2CL
    from causal_nb.data.genotype_files import read_genotypes
    from causal_nb.data.tables import read_table
    from causal_nb.deepvase.estimator import DeepVASE
    from causal_nb.epistasis.estimator import Epistasis

# Loaded on first use, so that `import causal_nb` and `causal-nb --help` stay instant.
_HOMES = {
    "CoOL": "cool.estimator",
    "D2CL": "d2cl.estimator",
    "DeepVASE": "deepvase.estimator",
    "Epistasis": "epistasis.estimator",
    "InputError": "core.errors",
    "Knowledge": "core.knowledge",
    "read_genotypes": "data.genotype_files",
    "read_table": "data.tables",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'causal_nb' has no attribute {name!r}")
    return getattr(import_module(f"causal_nb.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
