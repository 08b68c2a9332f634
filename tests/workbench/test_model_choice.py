"""A worker answers with the command's model, or not at all."""

import shutil

import pytest

from outscope.core.errors import ModelError, OutscopeError
from outscope.models import SHIPPED
from outscope.workbench import runner
from outscope.workbench.model_choice import ModelChoice
from outscope.workbench.runner import Runner
from outscope.workbench.shards import Shards


def test_another_model_at_the_same_path_gives_no_answer_and_no_shard(tmp_path):
    shutil.copytree(SHIPPED / "hs-bayes", tmp_path / "model")
    choice = ModelChoice.of(str(tmp_path / "model"))
    shutil.copytree(SHIPPED / "am-bayes", tmp_path / "model", dirs_exist_ok=True)
    with pytest.raises(ModelError, match="is not the model that this command started with"):
        list(Runner(workers=2, shards=Shards(tmp_path / "shards")).map(ModelChoice.load, [choice]))
    assert not (tmp_path / "shards").exists()


def test_another_precision_is_refused_and_has_its_own_shards(monkeypatch):
    monkeypatch.delenv("OUTSCOPE_PRECISION", raising=False)
    choice = ModelChoice.of()
    monkeypatch.setenv("OUTSCOPE_PRECISION", "fp32")
    with pytest.raises(ModelError, match="OUTSCOPE_PRECISION"):
        choice.load()
    assert Shards.key(choice, 1) != Shards.key(ModelChoice.of(), 1)


def test_a_models_table_is_part_of_its_stamp(tmp_path):
    lines = (SHIPPED.parent / "constraints" / "triples.csv").read_text().splitlines(keepends=True)
    stamps = set()
    for size in (50, 60):
        (tmp_path / "own.csv").write_text("".join(lines[:size]))
        stamps.add(ModelChoice.of(f"qc-table:{tmp_path}/own.csv").stamp)
    assert len(stamps) == 2


def test_a_worker_of_another_version_is_refused(monkeypatch):
    monkeypatch.setattr(runner, "__version__", "0.0.1")
    with pytest.raises(OutscopeError, match=r"install 0\.0\.1 there too"):
        list(Runner(workers=2).map(sum, [[1]]))
