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
