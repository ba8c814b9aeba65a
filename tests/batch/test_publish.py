"""One output through each state that it can be found in."""

import errno
import io
import os
import re
import zipfile
from contextlib import contextmanager
from pathlib import Path

import openpyxl
import pytest

import scorebook
from scorebook.batch import publish
from scorebook.batch.publish import Output
from scorebook.core.problems import problem
from scorebook.core.wording import AS_GIVEN
from tests.events import DATA, changed, event, put, rewritten, run, saved, score


@pytest.fixture(scope="module")
def books():
    return score(event()).content, score(changed(D2="Newcomer")).content


@pytest.fixture
def output(tmp_path, books):
    output = Output(tmp_path / "new folder" / "cup.xlsx")
    assert output.publish(books[0]) == (output, [])
    return output


def contents(output):
    return {
        re.sub(r" \d{4}-\d\d-\d\d \d\d\.\d\d", "", p.name): p.read_bytes()
        for p in output.path.parent.iterdir()
    }


def codes(found):
    return found[0], [note.code for note in found[1]]


@contextmanager
def locked(output):
    """As Windows treats a file that is open in Excel."""

    def refusing(move):
        def moved(source, target):
            if output.path in (source, target):
                raise PermissionError(13, "in use")
            return move(source, target)

        return moved

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "rename"):
            patch.setattr(Path, name, refusing(getattr(Path, name)))
        yield


def edited(content):
    return saved(openpyxl.load_workbook(io.BytesIO(content)))


def test_an_unedited_output_is_replaced_and_found_again(output, books):
    first = output.fingerprint
    assert output.publish(books[1]) == (output, [])
    assert contents(output) == {"cup.xlsx": books[1]}
    assert (output.find(output.fingerprint), output.find(first)) == ((output, []), None)


def test_each_edited_output_is_kept_under_a_name_of_its_own(output, books, monkeypatch):
    monkeypatch.setattr(
        publish.time, "strftime", lambda form, now=publish.time.strftime: now(form, (2027, *[1] * 8))
    )
    for edit in (b"a", b"b", b"c"):
        output.path.write_bytes(edit)
        assert codes(output.publish(books[0])) == (output, ["output-moved"])
    kept = {"cup (kept).xlsx": b"a", "cup (kept no. 2).xlsx": b"b", "cup (kept no. 3).xlsx": b"c"}
    assert contents(output) == {"cup.xlsx": books[0], **kept}


def test_an_edited_output_is_current_only_if_it_opens_and_has_no_spare(output, books):
    fingerprint = output.fingerprint
    output.path.write_bytes(edited(books[0]))
    assert output.find(fingerprint) == (output, [])
    output.spare.path.write_bytes(b"mine")
    assert output.find(fingerprint) is None
    output.spare.path.unlink()
    output.path.write_bytes(books[0][:100])
    assert output.find(fingerprint) is None


def test_a_locked_output_gets_a_spare_that_later_takes_its_place(output, books):
    with locked(output):
        assert codes(output.publish(books[1])) == (output.spare, ["output-locked"])
        fingerprint = output.spare.fingerprint
        assert codes(output.find(fingerprint)) == (output.spare, ["output-locked"])
    assert contents(output) == {"cup.xlsx": books[0], "cup (new).xlsx": books[1]}
    output.path.write_bytes(b"mine")
    assert codes(output.find(fingerprint)) == (output, ["output-moved"])
    assert contents(output) == {"cup.xlsx": books[1], "cup (kept).xlsx": b"mine"}


def test_a_spare_is_removed_or_replaced_only_if_it_is_unedited(output, books):
    for act in (lambda: output.publish(books[0]), lambda: output.find(output.fingerprint)):
        output.spare.path.write_bytes(books[1])
        act()
        assert list(contents(output)) == ["cup.xlsx"]
    output.spare.path.write_bytes(b"mine")
    output.publish(books[0])
    with locked(output):
        assert codes(output.publish(books[1]))[1] == ["output-moved", "output-locked"]
    assert contents(output)["cup (new) (kept).xlsx"] == b"mine"


def test_no_permission_is_not_taken_for_a_lock(output, books):
    output.path.unlink()
    with locked(output), pytest.raises(PermissionError):
        output.publish(books[0])
    assert contents(output) == {}


def test_a_notice_lists_the_errors_and_goes_only_while_it_is_unedited(output):
    problems = [
        problem("file-empty", AS_GIVEN, text="It is empty."),
        problem("in-progress", AS_GIVEN, text="A note."),
    ]
    notice = publish.notice_of(output.path)
    for _ in range(2):
        assert publish.write_notice(output.path, "in.csv", problems, [output]) == []
    assert notice.read_text("utf-8-sig").splitlines()[:4] == [
        "in.csv could not be scored. cup.xlsx is out of date.",
        "",
        "- It is empty.",
        "",
    ]
    publish.remove_notice(output.path)
    assert not notice.exists()
    publish.write_notice(output.path, "in.csv", problems, [output])
    notice.write_bytes(mine := notice.read_bytes().replace(b"empty", b"EMPTY"))
    publish.remove_notice(output.path)
    assert [note.code for note in publish.write_notice(output.path, "in.csv", problems, [output])] == [
        "output-moved"
    ]
    assert contents(output)["cup (problem) (kept).txt"] == mine


@pytest.mark.parametrize("names", [("Cup", "Cup (new)"), ("Cup (new)", "Cup")])
def test_an_output_with_the_name_of_anothers_spare_is_left_alone(tmp_path, names):
    put(tmp_path, "input/a.xlsx", event())
    put(tmp_path, "input/settings.xlsx", {"Settings": [["Season", names[0]], ["Circuit", names[1]]]})
    run(tmp_path)
    assert "3 unchanged" in run(tmp_path).stdout
    assert {"Cup.xlsx", "Cup (new).xlsx"} <= {path.name for path in (tmp_path / "output").iterdir()}


@pytest.mark.skipif(os.name == "nt", reason="Windows itself locks an open file")
@pytest.mark.parametrize("name", ["~$cup.xlsx", ".~lock.cup.xlsx#"])
def test_an_output_with_a_lock_file_is_not_replaced_under_its_reader(output, books, name):
    lock = put(output.path.parent, name, b"")
    written, notes = output.publish(books[1])
    assert (written, output.path.read_bytes(), name in notes[0].message) == (output.spare, books[0], True)
    lock.unlink()
    assert (output.find(written.fingerprint), contents(output)) == ((output, []), {"cup.xlsx": books[1]})


def as_sharepoint_leaves_it(content, *, lists_them=True):
    changes = {
        "[Content_Types].xml": (
            b"</Types>",
            b'<Override PartName="/customXml/itemProps1.xml" ContentType="a"/>',
        ),
        "xl/_rels/workbook.xml.rels": (
            b"</Relationships>",
            b'<Relationship Id="x" Target="../customXml/item1.xml"/>',
        ),
        "docProps/custom.xml": (b"</Properties>", b'<property name="Id"><a>%s</a></property>' % (b"c" * 64)),
    }
    for part, (end, entry) in changes.items() if lists_them else ():
        content = rewritten(content, part, lambda xml, end=end, entry=entry: xml.replace(end, entry + end))
    with zipfile.ZipFile(changed_file := io.BytesIO(content), "a") as archive:
        for name in ("customXml/item1.xml", "customXml/_rels/item1.xml.rels", "[trash]/0000.dat"):
            archive.writestr(name, "<a/>")
    return changed_file.getvalue()


def test_the_parts_that_sharepoint_adds_are_no_edit(output, books):
    released = (DATA / "release-1.2.0/output/weekend-scored.xlsx").read_bytes()
    for content in (as_sharepoint_leaves_it(books[0]), as_sharepoint_leaves_it(released, lists_them=False)):
        output.path.write_bytes(content)
        assert (output.publish(books[1]), list(contents(output))) == ((output, []), ["cup.xlsx"])
    output.path.write_bytes(as_sharepoint_leaves_it(edited(books[0])))
    assert codes(output.publish(books[1])) == (output, ["output-moved"])


@pytest.mark.parametrize(
    "line", [["Also write", "htlm"], ["Also write", "html", "jsn"], ["Aslo write", "html"], ["Page", "html"]]
)
def test_an_error_in_a_setting_neither_removes_the_page_nor_leaves_it_behind(tmp_path, line):
    put(tmp_path, "input/cup.xlsx", {"Results": event(), "Settings": [["Also write", "html"]]})
    run(tmp_path)
    put(tmp_path, "input/cup.xlsx", {"Results": changed(D2="Newcomer"), "Settings": [line]})
    page = tmp_path / "output/cup-scored.html"
    assert (run(tmp_path).returncode, b"Newcomer" in page.read_bytes()) == (1, True)
    (tmp_path / "output/.scorebook-record.json").unlink()
    run(tmp_path)
    assert page.exists()
    put(tmp_path, "input/cup.xlsx", event())
    run(tmp_path)
    assert not page.exists()


@pytest.mark.skipif(os.name == "nt", reason="It needs fcntl")
@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_share_with_no_locks_is_still_written_to(tmp_path, monkeypatch, code):
    def refuse(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", refuse)
    put(tmp_path, "input/cup.xlsx", event())
    put(tmp_path, "output/.scorebook.lock", b"")  # An earlier run's.
    assert [run(tmp_path, "--force").returncode for _ in range(2)] == [0, 0]
    assert (tmp_path / "output/cup-scored.xlsx").exists()


def test_an_input_that_may_not_be_read_may_be_open_in_excel(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    cup = put(tmp_path, "cup.xlsx", event())
    monkeypatch.setattr(Path, "read_bytes", refuse)
    with pytest.raises(scorebook.InvalidResults, match=r"OneDrive.*open in Excel"):
        scorebook.score_event(cup)
