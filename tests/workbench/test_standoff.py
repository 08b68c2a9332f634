import json
import subprocess
from zipfile import ZipFile

import pytest

from outscope.core.errors import InputError
from outscope.formats import qsd
from outscope.workbench.standoff import join, labels_of, pool_texts, published_texts

(SENTENCE,) = qsd.loads(
    "[1/ Every café] has [2/ a \\[big\\] sign].\nQSD: 1>2\nVOTES: 1~2=9,1,0\nCHOICE: -"
)
RECORD = {"version": 1, "source": "signs", "file": "a b.txt", "start": 5, "end": 35}


@pytest.fixture
def labels(tmp_path):
    path = tmp_path / "labels.jsonl"
    path.write_text(json.dumps(RECORD | labels_of(SENTENCE)) + "\n")
    return path


def publish(folder, content):
    repository = folder / "repository"
    repository.mkdir()
    (repository / "a b.txt").write_bytes(content)

    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=repository, text=True)

    git("init", "-q")
    git("-c", "core.autocrlf=false", "add", ".")
    git("commit", "-qm", "Text")
    source = {"repository": repository.as_uri(), "commit": git("rev-parse", "HEAD").strip()}
    git("commit", "-qm", "Later", "--allow-empty")
    (folder / "sources.json").write_text(json.dumps({"signs": source}))
    return published_texts(folder / "sources.json", folder / "clones")


def test_the_labels_hold_no_text(labels):
    assert "Every" not in labels.read_text()


def test_text_from_a_repository_and_from_a_pool_gives_the_sentence(labels, tmp_path):
    published = publish(tmp_path, b"\xff.\r\n " + "Every café has\r\n a [big] sign. More".encode())
    (tmp_path / "signs.jsonl").write_text(json.dumps({"text": SENTENCE.text}))
    for texts in (published, pool_texts(tmp_path)):
        (found,) = join(labels, texts)
        assert found.meta["domain"] == "signs"
        assert (found.text, labels_of(found)) == (SENTENCE.text, labels_of(SENTENCE))


def test_text_from_a_package_is_read_from_its_wheel(labels, tmp_path):
    (tmp_path / "sources.json").write_text(json.dumps({"signs": {"package": "signs==1"}}))
    (tmp_path / "signs").mkdir()
    record = json.loads(labels.read_text())
    with ZipFile(tmp_path / "signs" / "signs-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(record["file"], (" " * record["start"] + SENTENCE.text).ljust(record["end"]))
    (found,) = join(labels, published_texts(tmp_path / "sources.json", tmp_path))
    assert found.text == SENTENCE.text


def test_text_that_has_changed_is_refused_with_its_line(labels, tmp_path):
    with pytest.raises(InputError, match="does not hold the text") as caught:
        list(join(labels, publish(tmp_path, b"Something else altogether.")))
    assert caught.value.line == 1


def test_a_draft_gives_the_order_of_one_labelling(labels, tmp_path):
    labels.write_text(json.dumps(json.loads(labels.read_text()) | {"drafts": ["-", "2>1"]}))
    (tmp_path / "signs.jsonl").write_text(json.dumps({"text": SENTENCE.text}))
    found = [next(join(labels, pool_texts(tmp_path), draft)) for draft in (None, 0, 1)]
    assert [str(each.scoping) for each in found] == [str(SENTENCE.scoping), "-", "2>1"]
