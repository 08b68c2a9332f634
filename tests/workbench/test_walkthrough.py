"""The commands of docs/walkthrough.md, run as they stand there."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx

from outscope.formats import qsd
from outscope.workbench.stats import describe


def open_and_stop(command, **options):
    """The annotation server, on a free port instead of its usual one."""
    arguments = [*shlex.split(command), "--port", "0"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, **options) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stderr)
            address = next(filter(None, found))[0]
            return httpx.get(address, timeout=60, trust_env=False).raise_for_status().text
        finally:
            server.send_signal(signal.SIGTERM)


def test_the_page_goes_from_a_dump_to_a_model(root, tmp_path):
    shutil.copytree(root / "docs" / "walkthrough", tmp_path, dirs_exist_ok=True)
    blocks = re.findall(r"```sh\n(.*?)```", (root / "docs" / "walkthrough.md").read_text(), re.S)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": tmp_path, "env": {**os.environ, "PATH": path}, "encoding": "utf-8"}
    printed = {}
    for command in "".join(blocks).splitlines():
        name = command.split()[1]
        if name == "annotate":
            printed[name] = open_and_stop(command, **options)
            continue
        shell = ["bash", "-o", "pipefail", "-c", command]
        result = subprocess.run(shell, capture_output=True, **options)
        assert result.returncode == 0, f"{command}\n{result.stderr}"
        printed[name] = result.stdout

    assert len((tmp_path / "mined.jsonl").read_text().splitlines()) == 31
    assert "<html" in printed["annotate"].lower()
    labelled, train, test, augmented = (
        list(qsd.load(tmp_path / f"{name}.qsd"))
        for name in ("labelled", "data/train", "data/test", "data/augmented")
    )
    assert describe(labelled)["labelled"] == 31
    (size,) = set(describe(train + test)["cells"].values())
    assert size >= 5
    assert len(augmented) > len(train)
    assert {each.group for each in augmented}.isdisjoint(each.group for each in test)
    assert f"{len(test)} sentences" in printed["evaluate"]
    assert "[2/ every door]" in printed["analyze"]
