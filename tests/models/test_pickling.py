import multiprocessing
import pickle

import pytest

import outscope
from outscope.models import load_model, model_names

TEXTS = ["A guard stands at every gate.", "Each cat has a toy."]


@pytest.mark.parametrize("name", [name for name in model_names() if name != "qc-counts"])
def test_every_model_can_be_pickled(name):
    model = load_model(name)
    copy = pickle.loads(pickle.dumps(model))
    assert (type(copy), copy.name) == (type(model), model.name)


def test_a_pipeline_that_was_used_works_in_other_processes(nlp):
    baseline = outscope.load("universal-wide")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for pipeline in (nlp, baseline):
            here = [pipeline(text).to_record() for text in TEXTS]
            assert [each.to_record() for each in pool.map(pipeline, TEXTS, 2)] == here
