import json
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import tilewise
import tilewise.dask

CLAIM = {"size": "3x3", "alphabet": "adelprstin", "at_least": 560}


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_finds_what_one_process_does(client):
    search = {"size": "3x3", "runs": 5, "seed": 3, "dice": "modern", "dictionary": ["tea", "seat"]}
    assert tilewise.dask.optimize(client, **search) == tilewise.optimize(**search)
    games = {"games": 501, "seed": 3}
    assert tilewise.dask.playtest(client, "pond", **games) == tilewise.playtest("pond", **games)


def test_a_proof_outlives_a_killed_worker(client, tmp_path):
    victim, log = next(iter(client.run(os.getpid).values())), tmp_path / "shard-0-of-1.log"
    with ThreadPoolExecutor() as pool:
        running = pool.submit(tilewise.dask.prove, client, **CLAIM, state=tmp_path)
        while not running.done() and not (log.exists() and log.read_text().count("\n") > 5):
            time.sleep(0.002)
        os.kill(victim, signal.SIGKILL)
        proof = running.result()
    assert proof == tilewise.prove(**CLAIM) and proof.complete and len(proof.boards) > 1
    assert log.read_text().count("\n") == proof.tasks + 1


def test_the_command_and_a_cluster_resume_each_other(client, tmp_path):
    def command(*flags):
        program = os.environ.get("TILEWISE_COMMAND", "cargo run -q --locked --")
        line = f"{program} prove --size 2x3 --at-least 130 --json --state"
        root = Path(__file__).parents[2]
        done = subprocess.run([*line.split(), *flags], cwd=root, capture_output=True, check=True)
        return json.loads(done.stdout), done.stderr.decode()

    def cluster(folder, **options):
        return tilewise.dask.prove(client, "2x3", at_least=130, state=tmp_path / folder, **options)

    half, _ = command(tmp_path / "a", "--shard", "0/2")
    whole = cluster("a")
    added = (tmp_path / "a/shard-0-of-1.log").read_text().count("\n") - 1
    assert whole.complete and added == whole.tasks - half["tasks"]
    cluster("b", shard=(1, 2))
    resumed, notes = command(tmp_path / "b")
    assert f"resuming with {added} of" in notes
    assert tuple(tilewise.Ranked(**board) for board in resumed["boards"]) == whole.boards
