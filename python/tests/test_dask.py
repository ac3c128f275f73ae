"""Work on a Dask cluster gives the answers of one process, even when a worker is lost."""

import json
import os
import signal
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import tilewise
import tilewise.dask

CLAIM = {"size": "2x3", "alphabet": "aelprst", "at_least": 130}
CLUSTER = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
HANG_SECONDS = 180


@pytest.fixture(scope="module")
def client():
    """No client is Dask's default one, so nothing may count on that."""
    with (
        LocalCluster(n_workers=2, **CLUSTER) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def wait_until(condition):
    deadline = time.monotonic() + HANG_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "the cluster has hung"
        time.sleep(0.05)


def executing(client):
    """The number of tasks that the workers' threads are in, cancelled or not."""
    return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())


def test_a_cluster_finds_what_one_process_does(client):
    search = {"size": "3x3", "runs": 5, "seed": 3, "dice": "modern", "dictionary": ["tea", "seat"]}
    shared = tilewise.dask.optimize(client, **search)
    alone = tilewise.optimize(**search)
    assert shared == alone
    assert (shared.runs, shared.runs_at_best) == (5, alone.runs_at_best)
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


def test_a_task_that_kills_every_worker_costs_only_itself(client, monkeypatch):
    prove_share = tilewise.dask._prove_share

    def fatal_on_task_3(tasks, prover):
        if 3 in tasks:
            os.kill(os.getpid(), signal.SIGKILL)
        return prove_share(tasks, prover)

    monkeypatch.setattr(tilewise.dask, "_prove_share", fatal_on_task_3)
    monkeypatch.setattr(tilewise.dask, "MOST_AT_ONCE", 4)
    client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    try:
        with pytest.warns(UserWarning, match="kept dying on 1 of its parts, from number 3"):
            proof = tilewise.dask.prove(client, **CLAIM)
    finally:
        client.run_on_scheduler(
            lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 3)
        )
    assert (proof.complete, proof.tasks_done) == (False, proof.tasks - 1)


def test_a_share_of_a_proof_is_handed_back_when_its_time_is_up(client, monkeypatch):
    monkeypatch.setattr(tilewise.dask, "MOST_AT_ONCE", 2)
    client.wait_for_workers(2)
    halves = tilewise._shares._halves
    handed_back = []

    def record(rest):
        handed_back.extend(rest)
        return halves(rest)

    monkeypatch.setattr(tilewise._shares, "_halves", record)

    def set_share_seconds(seconds):
        import tilewise.dask

        tilewise.dask._SHARE_SECONDS = seconds

    client.run(set_share_seconds, 0)
    try:
        assert tilewise.dask.prove(client, **CLAIM) == tilewise.prove(**CLAIM)
    finally:
        client.run(set_share_seconds, tilewise.dask._SHARE_SECONDS)
    assert handed_back


@pytest.mark.parametrize("error", [KeyboardInterrupt, ValueError])
def test_the_workers_stop_when_the_caller_does(client, error):
    under_way = threading.Event()

    def raise_error(*_):
        raise error

    def interrupt_once_under_way():
        try:
            wait_until(lambda: executing(client) == 2)
            under_way.set()
        finally:
            os.kill(os.getpid(), signal.SIGUSR1)

    client.wait_for_workers(2)
    handler = signal.signal(signal.SIGUSR1, raise_error)
    threading.Thread(target=interrupt_once_under_way).start()
    try:
        # Each share would take days.
        with pytest.raises(error):
            tilewise.dask.playtest(client, "pond", games=10**13)
    finally:
        signal.signal(signal.SIGUSR1, handler)
    assert under_way.is_set()
    wait_until(lambda: executing(client) == 0)


def test_a_cluster_with_no_workers_yet_gets_many_tasks():
    with (
        LocalCluster(n_workers=0, **CLUSTER) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        many_waited = threading.Event()

        def add_a_worker_once_tasks_wait():
            try:
                wait_until(lambda: len(cluster.scheduler.tasks) > 100)
                many_waited.set()
            finally:
                cluster.scale(1)

        threading.Thread(target=add_a_worker_once_tasks_wait).start()
        games = {"games": 300, "seed": 3}
        assert tilewise.dask.playtest(client, "pond", **games) == tilewise.playtest("pond", **games)
        assert many_waited.is_set()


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
