"""The local engine against the record of real Hadoop, and that record against the cluster."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from conformance.case import LONGEST_KEPT, recorded, write_files
from conformance.cases import CASES
from conformance.hadoop import run_on_hadoop
from cramped import cramp
from mrlab.cli import streaming

RECORDED = recorded()
LIVE_SAMPLE = ["output-exists", "combiner", "xml", "secondary-sort"]


def expected(name):
    result = dict(RECORDED.get(name, {}))
    if result.pop("fingerprint", None) != CASES[name].fingerprint():
        pytest.fail(f"{name} is not on record. Run: cd tests && python -m conformance.record")
    return result


@pytest.fixture
def run_locally(tmp_path, monkeypatch, capsys):
    def run(case):
        store, local = tmp_path / "store", tmp_path / "local"
        write_files(tmp_path, {"store": None, "local": None})
        write_files(store, case.stored)
        case.write_local_files(local)
        monkeypatch.chdir(local)
        status = streaming.main("streaming", case.arguments(str(store)))
        out = store / "out"
        output = {path.name: path.read_bytes() for path in out.iterdir()} if out.exists() else None
        return case.result(status, capsys.readouterr().err, output)

    return run


@pytest.mark.parametrize("name", CASES)
def test_the_local_engine_does_as_hadoop_did(name, run_locally):
    assert run_locally(CASES[name]) == expected(name)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, case in CASES.items()
        if RECORDED.get(name, {}).get("status") == 0 and len(case.data) < 30 * LONGEST_KEPT
    ],
)
def test_so_does_its_code_for_large_jobs(name, run_locally, monkeypatch):
    cramp(monkeypatch)
    assert run_locally(CASES[name]) == expected(name)


@pytest.fixture(scope="module")
def live(request, cluster):
    """Starts all the chosen jobs, two at a time: one alone leaves a core idle."""
    names = [
        item.callspec.params["name"]
        for item in request.session.items
        if "live" in getattr(item, "fixturenames", ()) and item.path == request.path
    ]
    pool = ThreadPoolExecutor(2)
    yield {name: pool.submit(run_on_hadoop, cluster, CASES[name]) for name in names}
    pool.shutdown(cancel_futures=True)


@pytest.mark.docker
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in LIVE_SAMPLE else [pytest.mark.full]) for n in CASES]
)
def test_hadoop_still_does_so(name, live):
    result, log = live[name].result()
    assert result == expected(name), log
