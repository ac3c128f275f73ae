"""Work on a Dask cluster gives the answers of one process, even when a worker is lost."""

import json
import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import tilewise
import tilewise.dask

CLAIM = {"size": "2x3", "alphabet": "aelprst", "at_least": 130}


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


def saved_findings(state):
    """The number of findings in a folder of proof state: every line but the header."""
    return (state / "shard-0-of-1.log").read_text().count("\n") - 1


def test_a_proof_outlives_a_killed_worker(client, tmp_path):
    killed_marker = tmp_path / "killed"

    # A local class is pickled whole, so the workers need not import this file.
    class KillOneWorker(WorkerPlugin):
        """Kills the first worker to start a fifth task, so the proof is always part-way."""

        name = "kill-one-worker"
        tasks_started = 0

        def transition(self, key, start, finish, **_):
            if finish != "executing":
                return
            self.tasks_started += 1
            if self.tasks_started == 5:
                with suppress(FileExistsError):
                    with killed_marker.open("x") as marker:
                        marker.write(str(os.getpid()))
                    os.kill(os.getpid(), signal.SIGKILL)

    first_workers = set(client.run(os.getpid).values())
    client.register_plugin(KillOneWorker())
    try:
        proof = tilewise.dask.prove(client, **CLAIM, state=tmp_path / "state")
    finally:
        client.unregister_worker_plugin(KillOneWorker.name)

    lost_workers = first_workers - set(client.run(os.getpid).values())
    assert lost_workers == {int(killed_marker.read_text())}
    assert proof == tilewise.prove(**CLAIM)
    assert proof.complete
    assert len(proof.boards) > 1
    assert saved_findings(tmp_path / "state") == proof.tasks


def prove_by_command(state, *flags):
    """The command's answer as JSON, and its notes."""
    program = os.environ.get("TILEWISE_COMMAND", "cargo run -q --locked --")
    claim = "--size {size} --alphabet {alphabet} --at-least {at_least}".format(**CLAIM)
    line = f"{program} prove --json {claim}"
    arguments = [*line.split(), "--state", state, *flags]
    root = Path(__file__).parents[2]
    finished = subprocess.run(arguments, cwd=root, capture_output=True, check=True)
    return json.loads(finished.stdout), finished.stderr.decode()


def test_a_cluster_resumes_the_commands_proof(client, tmp_path):
    half, _ = prove_by_command(tmp_path, "--shard", "0/2")
    whole = tilewise.dask.prove(client, **CLAIM, state=tmp_path)
    assert whole == tilewise.prove(**CLAIM)
    assert 0 < half["tasks"] < whole.tasks
    assert saved_findings(tmp_path) == whole.tasks - half["tasks"]


def test_the_command_resumes_a_clusters_proof(client, tmp_path):
    half = tilewise.dask.prove(client, **CLAIM, state=tmp_path, shard=(1, 2))
    whole, notes = prove_by_command(tmp_path)
    assert 0 < half.tasks < whole["tasks"]
    assert f"resuming with {half.tasks} of" in notes
    boards = tuple(tilewise.Ranked(**board) for board in whole["boards"])
    assert boards == tilewise.prove(**CLAIM).boards
