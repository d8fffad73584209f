import pytest

import mswp

BOARD = mswp.Board(mswp.topology("grid:2x1"), {(1, 0)})


class Failing:
    @mswp.hookimpl
    def register_outputs(self, register):
        def halfway(value):
            yield "begun"
            raise ValueError("no more")

        register("halfway", halfway)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (file := tmp_path / "board.txt").write_text("old")
    with pytest.raises(mswp.Error, match="no more"):
        mswp.save(BOARD, file, "halfway", plugins=[Failing])
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "old")]


def test_a_link_and_its_targets_mode_are_kept(tmp_path):
    (target := tmp_path / "real.txt").touch(0o600)
    (link := tmp_path / "link.txt").symlink_to(target)
    mswp.save(BOARD, link)
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("H M\n", 0o600)


def test_the_suffix_picks_the_format(tmp_path):
    mswp.save(BOARD, tmp_path / "board.JSON")
    assert (tmp_path / "board.JSON").read_text() == mswp.render(BOARD, "json")


def test_a_format_that_cannot_hold_a_value_names_those_that_can():
    with pytest.raises(mswp.Error, match=r"moves cannot hold this board \(use: .*rows"):
        mswp.render(BOARD, "moves")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(mswp.Error, match=r"cannot write .*nowhere"):
        mswp.save(BOARD, tmp_path / "nowhere" / "board.txt")


@pytest.mark.parametrize("format", [None, "svg", "rows"])
@pytest.mark.parametrize("name", ["x.pdf", "x.JPG", "x.gif"])
def test_text_is_never_written_under_a_binary_suffix(tmp_path, name, format):
    with pytest.raises(mswp.Error, match=name[1:].lower()):
        mswp.save(BOARD, tmp_path / name, format)
    assert not list(tmp_path.iterdir())


OUTSIDER = """
import errno
import mswp

def full(value):
    raise OSError(errno.ENOSPC, "No space left on device")

@mswp.hookimpl
def register_outputs(register):
    register("small", lambda v: "small", suffixes=".own", default=lambda v: len(v.graph) < 3)
    register("large", lambda v: "large", suffixes=".own", default=lambda v: len(v.graph) >= 3)
    register("ending", lambda s: s.outcome + "\\n", accepts=mswp.Solution, comment="%")
    register("poster", lambda s: b"%PDF", accepts=mswp.Solution, suffixes=".pdf", single=True)
    register("full", full)
"""


@pytest.fixture
def outsider(tmp_path):
    (file := tmp_path / "outsider.py").write_text(OUTSIDER)
    return file


def test_a_default_settles_a_shared_suffix_and_leaves_the_built_in_one(tmp_path, outsider):
    for board, text in (BOARD, "small"), (mswp.Board(mswp.topology("grid:3x1")), "large"):
        mswp.save(board, tmp_path / "x.own", plugins=[outsider])
        assert (tmp_path / "x.own").read_text() == text
    assert mswp.render(BOARD, plugins=[outsider]) == "H M\n"


def test_an_outsider_says_how_several_results_share_a_file(run, tmp_path, boards, outsider):
    board = boards / "small.txt"
    twice = ("solve", board, board, "--plugin", outsider)
    assert run(*twice, "--format", "ending").stdout.count(f"% board {board}\n") == 2
    assert "poster holds one board" in run(*twice, "-o", tmp_path / "x.pdf").stderr
    assert run(*twice, "-o", tmp_path / "{n}.pdf").exit_code == 0
    assert (tmp_path / "2.pdf").read_bytes() == b"%PDF"


def test_a_full_disk_is_no_fault_of_a_plugin(tmp_path, outsider):
    with pytest.raises(mswp.Error, match=r"^cannot write .*x: No space left on device$"):
        mswp.save(BOARD, tmp_path / "x", "full", plugins=[outsider])


@pytest.mark.parametrize("name", ["solve", "analyse", "convert"])
def test_a_suffix_whose_format_cannot_hold_the_value_is_refused(run, tmp_path, name):
    result = run(name, "-", "-o", tmp_path / "out.csv", input="R H M H\n")
    assert "the format csv cannot hold this" in result.stderr
    assert not (tmp_path / "out.csv").exists()
