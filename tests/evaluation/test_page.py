"""The commands of docs/research.md, as they stand there."""

import re
import shutil


def test_from_a_pasted_corpus_to_a_latex_table(root, call, tmp_path, typeset):
    page = (root / "docs" / "research.md").read_text()
    shutil.copytree(root / "docs" / "research", tmp_path, dirs_exist_ok=True)
    printed = ""
    for line in re.findall(r"```sh\noutscope (.*?)\n```", page, re.DOTALL):
        status, shown, said = call(line.replace("\\\n", " "))
        assert status == 0, said
        printed += shown
    assert re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0] in printed
    text = typeset("\\input{figure}\\input{table}\\input{protocol}", "\\usepackage{tikz}")
    assert re.search(r"answers\.jsonl .*\n +\(\.\d{3}\)", text)
    assert "2: every paragraph" in text
    assert "SVM-MC (TR)" in text
