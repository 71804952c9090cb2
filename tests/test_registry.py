import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from causal_nb import InputError
from causal_nb.data.cohorts import TWINS, load_cohort, load_sachs
from causal_nb.data.registry import PublicFile, fetch, resolve_source


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A registry entry served on loopback, and a function that closes the port."""
    monkeypatch.setenv("CAUSAL_NB_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "t.csv").write_bytes(b"a,b\n")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/t.csv"

    def close():
        server.shutdown()
        server.server_close()

    yield PublicFile("study/t.csv", url, hashlib.sha256(b"a,b\n").hexdigest(), "", ""), close
    close()


def test_a_file_is_fetched_once(served):
    file, close = served
    assert resolve_source([file], "auto") == "real"
    close()
    assert fetch(file).read_bytes() == b"a,b\n"


def test_offline(served):
    file, close = served
    close()
    assert resolve_source([file], "auto") == "simulated"
    with pytest.raises(InputError, match=f"study/t.csv from {file.url}"):
        resolve_source([file], "real")


def test_other_contents_are_refused(served, tmp_path):
    with pytest.raises(InputError, match="contents differ"):
        fetch(replace(served[0], sha256="0" * 64))
    assert not (tmp_path / "cache/study/t.csv").exists()


@pytest.mark.parametrize("study", TWINS)
def test_twins_have_the_real_shape(real_data, study):
    assert load_cohort(study, "real").table.shape == load_cohort(study, "simulated").table.shape


def test_sachs(real_data):
    cells, truth = load_sachs()
    assert cells.shape == (7466, 12) and cells.condition.nunique() == 9 and truth.number_of_edges() == 20
