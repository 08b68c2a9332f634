import pytest

from outscope.core.errors import InputError
from outscope.core.files import open_output, read_lines


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("kept.txt", "old")]


def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    path, link = tmp_path / "real.txt", tmp_path / "link.txt"
    path.touch(0o600)
    link.symlink_to(path)
    with open_output(link) as file:
        file.write("new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_line_ends_and_byte_order_mark(tmp_path):
    path = tmp_path / "saved.txt"
    path.write_bytes("\ufeffone\r\ntwo\rthree\n".encode())
    assert list(read_lines(path)) == ["one", "two", "three"]


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1), ("utf-16-le", 1)])
def test_other_encodings_are_named(tmp_path, encoding, line):
    path = tmp_path / "saved.txt"
    path.write_text("tea\ncafé\n", encoding=encoding)
    with pytest.raises(InputError, match=f"saved.txt:{line}: this is not UTF-8"):
        list(read_lines(path))


@pytest.mark.parametrize(("name", "advice"), [("a.txt.gz", "unpack"), ("a.DOCX", "plain text")])
def test_other_kinds_of_file_get_their_own_advice(tmp_path, name, advice):
    (tmp_path / name).write_bytes(b"\x8b\0")
    with pytest.raises(InputError, match=advice):
        list(read_lines(tmp_path / name))
