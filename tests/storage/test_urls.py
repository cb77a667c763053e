"""URLs that `psql` opens."""

import asyncio
import os
import shutil
import socket
import subprocess
from urllib.parse import quote

import pytest
from sqlalchemy import make_url, text

from fogline.storage.db.backup import back_up
from fogline.storage.db.database import Database
from fogline.storage.db.engines import Outage, StorageError
from fogline.storage.db.urls import read_url
from tests.support.hosting import Relay, changed, pgbouncer
from tests.support.postgres import find_binaries, free_port


async def ask(url, expression="1"):
    database = Database(url)
    try:
        return (await database.rows(text(f"SELECT {expression}")))[0][0]
    finally:
        await database.close()


def with_hosts(url, hosts):
    return changed(url, host="HOSTS", port=1).replace("HOSTS:1", hosts)


@pytest.mark.parametrize(
    ("url", "options"),
    [
        ("postgres://", {}),
        ("postgresql+asyncpg://h/d", {"host": "h", "dbname": "d"}),
        ("postgres://a:1,b,[::1]:3", {"host": "a,b,::1", "port": "1,,3"}),
        ("postgres://%2Frun%2Fpg:5/d", {"host": "/run/pg", "port": "5", "dbname": "d"}),
        ("postgres://h:5?user=me@there&host=/run", {"host": "/run", "port": "5", "user": "me@there"}),
        ("postgres://me@there:p%40@h", {"user": "me@there", "password": "p@", "host": "h"}),
        ("postgres://u:1/a?#@b@h/d", {"user": "u", "password": "1/a?#@b", "host": "h", "dbname": "d"}),
        ("postgres://u:a?b=c@h/d", {"user": "u", "password": "a?b=c", "host": "h", "dbname": "d"}),
    ],
)
def test_a_url_stands_for_libpqs_options(url, options):
    assert read_url(url) == options


@pytest.mark.parametrize(
    "option",
    [
        "gssencmode=require",
        "connect_timeout=soon",
        "keepalives_idle=1.5",
        "channel_binding=always",
        "channel_binding=require&sslmode=disable",
        "sslrootcert=system&sslmode=require",
        "sslrootcert=/no/such.crt&sslmode=verify-ca",
        "sslcert=/no/such.crt",
        "require_auth=scram-sha-256",
        "hostaddr=127.0.0.1&sslmode=verify-full",
        "port=1,2",
        "port=70000",
    ],
)
def test_an_option_that_cannot_be_honoured_is_named(option):
    with pytest.raises(StorageError, match=f"`{option.partition('=')[0]}") as raised:
        Database(f"postgres://me:hunter2@127.0.0.1/game?{option}")
    assert "hunter2" not in str(raised.value)


def test_options_are_honoured(postgres_url):
    async def run():
        assert (
            await ask(url, "current_setting('application_name') || current_setting('work_mem')") == "fog5MB"
        )
        driver = await Database(url).backend.connect_to_listen()
        wire = driver._transport.get_extra_info("socket")
        assert wire.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert wire.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 7
        driver.terminate()

    url = (
        f"{postgres_url}?connect_timeout=30&keepalives=1&keepalives_idle=9&keepalives_interval=7&keepalives_count=2"
        "&tcp_user_timeout=90000&gssencmode=disable&channel_binding=prefer&sslcompression=0&client_encoding=auto"
        "&fallback_application_name=fog&options=-c%20work_mem%3D5MB"
    )
    asyncio.run(run())


def test_hosts_that_are_down_or_silent_are_passed_over(postgres_url):
    async def run():
        silent, sound = await Relay(postgres_url).start(), await Relay(postgres_url).start()
        silent.silent = True
        hosts = ",".join(f"127.0.0.1:{port}" for port in (free_port(), silent.port, sound.port))
        assert await ask(with_hosts(postgres_url, hosts) + "?connect_timeout=2") == 1
        for relay in (silent, sound):
            await relay.close()

    asyncio.run(run())


def test_a_socket_in_a_percent_encoded_folder_opens_and_is_backed_up(postgres_url, tmp_path, monkeypatch):
    async def run():
        relay = await Relay(postgres_url).start(tmp_path / ".s.PGSQL.5")
        url = with_hosts(postgres_url, f"{quote(str(tmp_path), safe='')}:5")
        assert await ask(url, "current_database()") == make_url(postgres_url).database
        await asyncio.to_thread(back_up, url, tmp_path / "saved")
        await relay.close()

    monkeypatch.setenv("PATH", str(find_binaries()), prepend=os.pathsep)
    asyncio.run(run())
    assert (tmp_path / "saved").read_bytes().startswith(b"PGDMP")


@pytest.mark.skipif(not shutil.which("openssl"), reason="It takes openssl to make a certificate.")
def test_channel_binding_and_the_systems_roots_need_a_server_that_proves_itself(
    postgres_url, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    neon = "?sslmode=require&channel_binding=require"
    with pgbouncer(postgres_url, tls=key.read_text() + certificate.read_text()) as url:
        with pytest.raises(Outage, match=r"certificate verify failed.*channel_binding"):
            asyncio.run(ask(url + neon))
        with pytest.raises(Outage, match="certificate verify failed"):
            asyncio.run(ask(url + "?sslrootcert=system"))
        assert asyncio.run(ask(f"{url}{neon}&sslrootcert={certificate}")) == 1
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert [asyncio.run(ask(url + query)) for query in (neon, "?sslrootcert=system")] == [1, 1]
