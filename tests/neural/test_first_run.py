import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import huggingface_hub
import pytest

import outscope
from outscope.core.errors import ModelError
from outscope.models import SHIPPED
from outscope.models.card import read_card
from outscope.models.neural.base_encoder import matching_base

ANALYZE = ("analyze", "Each cat has a toy.", "--format", "qsd")
SMALL = Path(__file__).parent / "card-1"
IDENTITY = read_card(SHIPPED / "default")["base"]


@pytest.fixture
def snapshot(tmp_path):
    """The default's encoder in a hub cache that has its pinned revision, and no `main`."""
    name = "models--" + IDENTITY["name"].replace("/", "--")
    folder = tmp_path / "hub" / name / "snapshots" / IDENTITY["revision"]
    folder.mkdir(parents=True)
    source = matching_base(IDENTITY).folder
    for file in IDENTITY["files"]:
        (folder / file).symlink_to((source / file).resolve())
    return folder


def test_with_no_network_the_message_says_how_to_supply_a_folder(run, offline):
    result = run(*ANALYZE, env=offline)
    assert result.returncode == 2
    assert "set OUTSCOPE_BASE to that folder" in result.stderr


def test_two_first_runs_at_once_from_the_pinned_revision_then_one_without(
    run, offline, snapshot, tmp_path
):
    with ThreadPoolExecutor() as pool:
        results = list(
            pool.map(lambda _: run(*ANALYZE, env=offline | {"HF_HUB_OFFLINE": "1"}), range(2))
        )
    shutil.rmtree(snapshot)
    results.append(run(*ANALYZE, env=offline | {"PYTHONPROFILEIMPORTTIME": "1"}))
    assert all("QSD: 1>2" in result.stdout for result in results)
    assert len(list((tmp_path / "cache").rglob("*.onnx"))) == 1
    imported = {line.rpartition("|")[2].strip() for line in results[-1].stderr.splitlines()}
    assert not imported & {"torch", "spacy", "huggingface_hub", "scipy"}


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_a_later_run_opens_no_socket_and_keeps_no_usage_data(nlp, tmp_path):
    nlp("")
    home, trace = tmp_path / "home", tmp_path / "trace"
    home.mkdir()
    dropped = ("CI", "ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME")
    env = {name: value for name, value in os.environ.items() if name not in dropped}
    env |= {"OUTSCOPE_CACHE": str(outscope.core.files.cache_folder()), "HOME": str(home)}
    strace = ["strace", "-f", "-o", trace, "-e", "trace=socket", "-e", "inject=socket:error=EPERM"]
    command = [*strace, sys.executable, "-m", "outscope", *ANALYZE[:2], "--readings", "2"]
    assert "toy(" in subprocess.check_output(command, env=env, text=True)
    assert "AF_INET" not in trace.read_text()
    assert list(home.rglob("*")) == []


def test_a_changed_tokenizer_is_fetched_again_at_the_pinned_revision(monkeypatch, snapshot):
    whole = {file: (snapshot / file).resolve() for file in IDENTITY["files"]}
    (snapshot / "tokenizer.json").unlink()
    (snapshot / "tokenizer.json").write_text("{}")
    asked = []

    def download(name, file, *, revision, force_download):
        asked.append((revision, force_download))
        (snapshot / file).unlink()
        (snapshot / file).symlink_to(whole[file])
        return snapshot / file

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(
        huggingface_hub, "try_to_load_from_cache", lambda _, file, revision: str(snapshot / file)
    )
    assert matching_base(IDENTITY).folder == snapshot
    assert set(asked) == {(IDENTITY["revision"], True)}


def test_a_folder_with_another_tokenizer_is_refused(snapshot):
    (snapshot / "tokenizer.json").unlink()
    (snapshot / "tokenizer.json").write_text("{}")
    with pytest.raises(ModelError, match=r"does not hold the tokenizer\.json"):
        matching_base(IDENTITY | {"name": str(snapshot)})


@pytest.mark.parametrize("file", ["encoder.onnx", "words.npy", "tokenizer.json"])
def test_a_damaged_cache_mends_itself(monkeypatch, tmp_path, file):
    monkeypatch.setenv("OUTSCOPE_CACHE", str(tmp_path))
    before = outscope.load(SMALL)("Each cat has a toy.")
    (path,) = tmp_path.glob(f"*/{file}")
    path.write_bytes(bytes(path.stat().st_size))
    assert outscope.load(SMALL)("Each cat has a toy.") == before


def test_a_wrong_folder_is_named(run, offline, tmp_path):
    result = run(*ANALYZE, env=offline | {"OUTSCOPE_BASE": str(tmp_path)})
    assert (result.returncode, "lacks config.json" in result.stderr) == (2, True)


def test_an_unwritable_cache_names_the_fix(run, tmp_path):
    (tmp_path / "file").touch()
    result = run(*ANALYZE, env=os.environ | {"OUTSCOPE_CACHE": str(tmp_path / "file" / "cache")})
    assert (result.returncode, "Set OUTSCOPE_CACHE" in result.stderr) == (2, True)


def test_shipped_weights_stay_small():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*.safetensors")) < 30e6
