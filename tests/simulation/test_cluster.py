import subprocess
import sys

import pytest
from distributed import LocalCluster

import mswp


def test_a_cluster_that_loses_a_worker_gives_the_result_of_one_job(tmp_path):
    def slowly(position, analysis, rng):
        return min(analysis.probabilities, key=analysis.probabilities.get)

    settings = {"games": 400, "seed": 7, "strategy": ["safest", slowly]}
    with LocalCluster(
        host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None
    ) as cluster:
        doomed, stopped_at = cluster.workers[0], []

        def stop_a_worker(done):
            if done >= 20 and not stopped_at:
                stopped_at.append(done)
                doomed.auto_restart = False
                doomed.process.process._process.kill()

        shared = mswp.simulate(
            "beginner",
            scheduler=cluster.scheduler_address,
            progress=stop_a_worker,
            log=tmp_path / "shared.csv",
            **settings,
        )
    alone = mswp.simulate("beginner", jobs=1, log=tmp_path / "alone.csv", **settings)
    assert stopped_at[0] < 300
    assert shared.strategies == alone.strategies
    assert (tmp_path / "shared.csv").read_text() == (tmp_path / "alone.csv").read_text()


@pytest.mark.parametrize("address", ["nonsense://127.0.0.1:1", 1.5])
def test_a_senseless_address_is_one_clear_error(address):
    with pytest.raises(mswp.Error, match="cannot reach a Dask scheduler"):
        mswp.simulate("beginner", scheduler=address)


@pytest.fixture
def small_cluster():
    with LocalCluster(
        host="127.0.0.1", n_workers=1, threads_per_worker=1, dashboard_address=None
    ) as cluster:
        yield cluster


def test_a_sweep_with_fresh_graphs_and_a_program_plays_on_a_cluster(small_cluster):
    boards = "3x3/1,2", "regular:8,degree=3/2"
    settings = {"games": 3, "seed": 1, "strategy": "safest", "player": "echo hello"}
    shared = mswp.sweep(*boards, scheduler=small_cluster.scheduler_address, **settings)
    alone = mswp.sweep(*boards, jobs=1, **settings)
    assert [run.strategies for run in shared.runs] == [run.strategies for run in alone.runs]


def test_a_worker_without_mswp_is_one_clear_error(small_cluster):
    def uninstall():
        sys.modules["mswp"] = sys.modules["mswp.simulation.jobs"] = None

    with small_cluster.get_client() as client:
        client.run(uninstall)
    with pytest.raises(mswp.Error, match="every worker need mswp"):
        mswp.simulate("beginner", scheduler=small_cluster.scheduler_address)


SCHEDULER = """
import time
from distributed import LocalCluster

cluster = LocalCluster(
    host="127.0.0.1", protocol="tcp", n_workers=1, processes=False, dashboard_address=None
)
print(cluster.scheduler_address, flush=True)
time.sleep(120)
"""


def test_a_lost_scheduler_is_one_clear_error(caplog):
    line = [sys.executable, "-P", "-c", SCHEDULER]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as cluster:
        try:
            address = cluster.stdout.readline().strip()
            with pytest.raises(mswp.Error, match="the scheduler was lost"):
                mswp.simulate(
                    "beginner",
                    games=10**9,
                    strategy="safest",
                    scheduler=address,
                    progress=lambda _: cluster.kill(),
                )
        finally:
            cluster.kill()
    assert not caplog.records
