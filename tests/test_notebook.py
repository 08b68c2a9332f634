import nbformat
from nbclient import NotebookClient


def test_the_notebook_makes_a_problem_set(root, tmp_path, typeset):
    notebook = nbformat.read(root / "examples" / "problem-set.ipynb", as_version=4)
    NotebookClient(notebook, timeout=900, startup_timeout=300).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    scoping, readings, last, diagram = (each.data for each in outputs if "data" in each)
    assert all("<svg" in each["image/svg+xml"] for each in (scoping, last, diagram))
    assert scoping["image/svg+xml"] != last["image/svg+xml"]
    assert readings["text/markdown"].count("\\forall") >= 6
    problems, solutions = (typeset(name=name) for name in ("problems", "solutions"))
    assert ("Problem 4" in problems, "∀" in problems) == (True, False)
    assert "There is one guard who stands at every gate." in solutions
    assert all(words in solutions for words in ("∀", "∃", "entails"))
