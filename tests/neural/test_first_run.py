import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from outscope.models import SHIPPED
from outscope.models.neural.base_encoder import matching_base

ANALYZE = ("analyze", "Each cat has a toy.", "--format", "qsd")


@pytest.fixture
def offline(tmp_path):
    """Empty caches, and a hub on a local port where nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield os.environ | {
            "OUTSCOPE_CACHE": str(tmp_path / "cache"),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }


def test_with_no_network_the_message_says_how_to_supply_a_folder(run, offline):
    result = run(*ANALYZE, env=offline)
    assert result.returncode == 2
    assert "set OUTSCOPE_BASE to that folder" in result.stderr


def test_two_first_runs_at_once_from_a_folder_then_one_with_neither(run, offline, nlp, tmp_path):
    with_folder = offline | {"OUTSCOPE_BASE": str(matching_base(nlp.model.card["base"]).folder)}
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: run(*ANALYZE, env=with_folder), range(2)))
    results.append(run(*ANALYZE, env=offline | {"PYTHONPROFILEIMPORTTIME": "1"}))
    assert all("QSD: 1>2" in result.stdout for result in results)
    assert len(list((tmp_path / "cache").rglob("*.onnx"))) == 1
    imported = {line.rpartition("|")[2].strip() for line in results[-1].stderr.splitlines()}
    assert not imported & {"torch", "spacy", "huggingface_hub", "scipy"}


def test_a_wrong_folder_is_named(run, offline, tmp_path):
    result = run(*ANALYZE, env=offline | {"OUTSCOPE_BASE": str(tmp_path)})
    assert (result.returncode, "lacks config.json" in result.stderr) == (2, True)


def test_an_unwritable_cache_names_the_fix(run, tmp_path):
    (tmp_path / "file").touch()
    result = run(*ANALYZE, env=os.environ | {"OUTSCOPE_CACHE": str(tmp_path / "file" / "cache")})
    assert (result.returncode, "Set OUTSCOPE_CACHE" in result.stderr) == (2, True)


def test_shipped_weights_stay_small():
    assert all(path.stat().st_size < 8e6 for path in SHIPPED.rglob("*.safetensors"))
