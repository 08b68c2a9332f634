"""Workers, shards and Dask. Every process here is the test's own, and listens on 127.0.0.1."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from outscope.core.errors import InputError, OutscopeError
from outscope.workbench.mining import mine
from outscope.workbench.runner import Runner
from outscope.workbench.shards import Shards

OUTSCOPE = [sys.executable, "-m", "outscope"]
MINE = ["mine", "-", "--lines", "--block-size", "400", "--no-filter", "near-duplicate"]
# Each sentence comes twice, far apart, so that duplicates must be found across chunks.
LINES = [f"Every pupil of class{n % 600} has a desk.\nIt rained.\n" for n in range(1200)]
DUMP, HALF = "".join(LINES), len("".join(LINES[:300]))


@contextmanager
def started(command, **options):
    with subprocess.Popen(list(map(str, command)), text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="module")
def single(run):
    result = run(*MINE, stdin=DUMP)
    assert len(result.stdout.splitlines()) == 600
    return result


def test_a_killed_run_resumes_and_leaves_nothing_behind(run, single, tmp_path):
    output, shards = tmp_path / "out.jsonl", tmp_path / "out.jsonl.shards"
    arguments = [*MINE, "--workers", "2", "--output", output]
    with started([*OUTSCOPE, *arguments], stdin=subprocess.PIPE) as process:
        process.stdin.write(DUMP[:HALF])
        process.stdin.flush()
        wait_for(lambda: len(list(shards.glob("shard-*"))) >= 5)
    assert not output.exists()
    result = run(*arguments, stdin=DUMP)
    assert "Resumed: " in result.stderr and result.stderr.endswith(single.stderr)
    assert output.read_text() == single.stdout
    assert list(tmp_path.iterdir()) == [output]


def test_only_shards_of_the_same_input_and_settings_are_used(tmp_path):
    path, folder = tmp_path / "dump.txt", tmp_path / "shards"

    def reused(**options):
        shards = Shards(folder)
        options |= {"lines": True, "block_size": 1}
        assert list(mine(path, runner=Runner(shards=shards), **options)) == list(
            mine(path, **options)
        )
        return shards.reused

    path.write_text("Each cat has a toy.\nA fox ate every hen.\nAll bees have a queen.\n")
    assert (reused(), reused()) == (0, 3)
    (folder / "shard-00000001.json").write_text('{"version": 1, "ke')
    assert reused() == 2
    path.write_text(path.read_text().replace("cat", "dog"))
    assert reused() == 2
    assert reused(filters=()) == 0


def test_results_before_a_fault_in_the_input_are_given():
    def chunks():
        yield from ([1, 2], [3])
        raise InputError("bad line")

    results = Runner(workers=2).map(sum, chunks())
    assert [next(results), next(results)] == [3, 3]
    with pytest.raises(InputError, match="bad line"):
        next(results)


def test_a_local_worker_that_dies_is_reported():
    with pytest.raises(OutscopeError, match="a worker was killed"):
        list(Runner(workers=2).map(os._exit, [1]))


def test_analyze_prints_the_same_with_workers_and_from_shards(run, tmp_path):
    text = "Each cat has a toy.\n" + "word " * 300 + "\nA fox ate every hen.\nHello.\n"
    arguments = ["analyze", "-f", "-", "--lines", "--format", "jsonl", "--batch-size", "1"]
    alone = run(*arguments, stdin=text)
    spread = run(*arguments, "--workers", "2", "--shards", tmp_path, stdin=text)
    resumed = run(*arguments, "--shards", tmp_path, stdin=text)
    assert (spread.returncode, spread.stdout, spread.stderr) == (1, alone.stdout, alone.stderr)
    assert (resumed.returncode, resumed.stdout) == (1, alone.stdout)
    assert "Resumed: 4 " in resumed.stderr


def test_workers_and_a_scheduler_do_not_go_together():
    with pytest.raises(InputError, match="not both"):
        Runner(workers=2, scheduler="tcp://127.0.0.1:0")


def test_a_cluster_survives_a_killed_worker_and_reports_a_killed_scheduler(single, tmp_path):
    distributed = pytest.importorskip("distributed")
    dask, local = [sys.executable, "-m", "dask"], ["--host", "127.0.0.1", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]  # of the health pages, which stay on
    info, output = tmp_path / "scheduler.json", tmp_path / "out.jsonl"
    with ExitStack() as stack:

        def start(*command, **options):
            options = {"stderr": subprocess.DEVNULL, "cwd": tmp_path, **options}
            return stack.enter_context(started(command, **options))

        scheduler = start(*dask, "scheduler", *local, "--port", 0, "--scheduler-file", info)
        wait_for(lambda: info.exists() and info.read_text().rstrip().endswith("}"))
        address = json.loads(info.read_text())["address"]
        assert address.startswith("tcp://127.0.0.1:")
        worker = [*dask, "worker", address, *local, "--nthreads", 1, "--no-nanny"]
        victim, _ = (start(*worker, "--name", n, "--local-directory", tmp_path) for n in "ab")
        client = stack.enter_context(distributed.Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(2, timeout=180)
        command = [*OUTSCOPE, *MINE, "--scheduler", address, "--output", output]
        process = start(*command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdin.write(DUMP[:HALF])
        process.stdin.flush()
        wait_for(lambda: len(list(tmp_path.glob("out.jsonl.shards/shard-*"))) >= 10)
        # Frozen first, so that when it is killed it holds chunks or uncollected results.
        victim.send_signal(signal.SIGSTOP)
        frozen = next(a for a, w in client.scheduler_info()["workers"].items() if w["name"] == "a")
        process.stdin.write(DUMP[HALF : 2 * HALF])
        process.stdin.flush()
        wait_for(lambda: client.processing()[frozen] or client.has_what()[frozen])
        victim.kill()
        _, stderr = process.communicate(DUMP[2 * HALF :], timeout=180)
        assert (process.returncode, stderr.endswith(single.stderr)) == (0, True)
        assert output.read_text() == single.stdout

        client.close()
        process = start(*command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdin.write(DUMP[:HALF])
        process.stdin.flush()
        wait_for(lambda: list(tmp_path.glob("out.jsonl.shards/shard-*")))
        scheduler.kill()
        _, stderr = process.communicate(DUMP[HALF:], timeout=180)
    assert (process.returncode, "scheduler" in stderr.splitlines()[-1]) == (2, True)
    assert "Traceback" not in stderr
    assert output.read_text() == single.stdout
