import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from fogline.storage.db import backup
from fogline.storage.db.backup import back_up
from fogline.storage.db.engines import StorageError
from tests.support.client import Player
from tests.support.operating import with_plains
from tests.support.postgres import find_binaries, free_port, scratch_database
from tests.support.processes import COLD, Fogline
from tests.support.server import Server


@pytest.fixture
def source(tmp_path):
    with_plains(url := f"sqlite:///{tmp_path / 'live.db'}")
    (tmp_path / "out").mkdir()
    return url


def test_a_backup_of_a_database_in_use_restores_as_documented(server, backend, tmp_path, monkeypatch):
    def explored_at(url):
        with closing(Server(url)) as restored:
            return Player(restored, player.token).states()

    if backend == "postgres":
        monkeypatch.setenv("PATH", str(find_binaries()), prepend=os.pathsep)
    player = server.gm.character()
    player.go("AREA_SWEEP")
    Fogline(tmp_path, COLD, database_url=server.url)("backup", "saved")
    saved = tmp_path / "saved"
    assert (list(tmp_path.iterdir()), saved.stat().st_mode & 0o777) == ([saved], 0o600)
    if backend == "sqlite":
        assert explored_at(f"sqlite:///{shutil.copy(saved, tmp_path / 'restored.db')}") == player.states()
    else:
        with scratch_database(server.url) as url:
            subprocess.run(
                ["pg_restore", "--no-owner", "--single-transaction", "--dbname", url, saved], check=True
            )
            assert explored_at(url) == player.states()


def test_a_file_is_overwritten_only_when_asked(source, tmp_path):
    target = tmp_path / "out" / "saved"
    target.write_text("precious")
    with pytest.raises(StorageError, match="--replace"):
        back_up(source, target)
    assert target.read_text() == "precious"
    back_up(source, target, replace=True)
    assert target.read_bytes().startswith(b"SQLite")


def test_a_file_that_appears_meanwhile_is_not_overwritten(source, tmp_path, monkeypatch):
    target = tmp_path / "out" / "saved"
    monkeypatch.setattr(backup, "_copy_sqlite", lambda *_: target.write_text("precious"))
    with pytest.raises(StorageError, match="already exists"):
        back_up(source, target)
    assert [each.read_text() for each in target.parent.iterdir()] == ["precious"]


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="Only Linux lists a process's open files.")
def test_the_copy_is_closed_before_it_is_renamed_as_windows_demands(source, tmp_path, monkeypatch):
    def replace(partial, target, replace=Path.replace):
        was_open.append(partial in [each.resolve() for each in Path("/proc/self/fd").iterdir()])
        return replace(partial, target)

    was_open = []
    monkeypatch.setattr(Path, "replace", replace)
    back_up(source, tmp_path / "out" / "saved", replace=True)
    assert was_open == [False]


def test_a_target_that_cannot_be_used_is_named(source, tmp_path):
    wrong = {"live.db": "itself", "live.db-wal": "itself", "out": "not a file", "no/saved": "Cannot write"}
    for name, why in wrong.items():
        with pytest.raises(StorageError, match=why):
            back_up(source, tmp_path / name, replace=True)


def test_a_backup_that_fails_leaves_nothing_behind(tmp_path):
    (tmp_path / "junk.db").write_text("not a database" * 100)
    sqlite3.connect(tmp_path / "empty.db").close()
    before = set(tmp_path.iterdir())
    files = [f"sqlite:///{tmp_path / name}" for name in ("junk.db", "empty.db", "absent.db")]
    for url in files:
        with pytest.raises(StorageError):
            back_up(url, tmp_path / "saved")
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    "url", ["postgres://me:s%40cret@127.0.0.1/game", "postgres://me@127.0.0.1/game?password=s%40cret"]
)
def test_pg_dump_is_given_no_password_as_an_argument_and_half_a_dump_is_removed(url, tmp_path, monkeypatch):
    stand_in = tmp_path / "pg_dump"
    stand_in.write_text('#!/bin/sh\necho half\necho "$* | $PGPASSWORD" >&2\nexit 1\n')
    stand_in.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(StorageError) as failed:
        back_up(url, tmp_path / "saved")
    arguments, password = str(failed.value).split(" | ")
    assert ("cret" in arguments, password) == (False, "s@cret")
    assert list(tmp_path.iterdir()) == [stand_in]


def test_serve_refuses_a_database_from_a_newer_version(source, tmp_path):
    with closing(Server(source)) as server:
        server.write(lambda tx: tx.run(text("UPDATE fogline_revision SET version_num = '9999'")))
    refused = Fogline(tmp_path, database_url=source)("serve", "--port", free_port(), fails=True)
    assert "from a newer Fogline" in refused.stderr
