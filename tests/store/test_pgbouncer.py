"""PostgreSQL behind a real PgBouncer, which also stands in for a hosted service's TLS."""

import asyncio
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import pytest

from bot.modes.daily.store import settings
from bot.modes.daily.values import Server
from bot.store import open_database
from bot.store.database import StoreError, Unavailable
from tests.e2e.host import opened

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="pgbouncer is not installed")

SETTINGS = """
[databases]
session = {server} pool_mode=session
transaction = {server} pool_mode=transaction pool_size=2
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
client_tls_sslmode = allow
client_tls_key_file = key.pem
client_tls_cert_file = cert.pem
"""
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
    "-subj /CN=pooler -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
)


@pytest.fixture
def folder():
    """Holds the pooler's files. It does not run as root, so another user must be let in."""
    with tempfile.TemporaryDirectory() as name:
        subprocess.run(CERTIFY.split(), cwd=name, check=True, capture_output=True)
        if os.geteuid() == 0:
            for path in (name, Path(name, "key.pem")):
                shutil.chown(path, "nobody")
        yield Path(name)


@pytest.fixture
async def empty_database(postgres_location):
    name = f"test_{secrets.token_hex(8)}"
    connection = await asyncpg.connect(postgres_location)
    await connection.execute(f"CREATE DATABASE {name}")
    yield name
    await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await connection.close()


@pytest.fixture
def pooler(postgres_location, empty_database, folder):
    """A URL that lacks only the database: `session` or `transaction`."""
    direct = urlsplit(postgres_location)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = f"host={direct.hostname} port={direct.port or 5432} dbname={empty_database}"
    (folder / "settings").write_text(SETTINGS.format(server=server, port=port))
    (folder / "users").write_text(f'"{direct.username}" "{direct.password}"\n')
    user = "nobody" if os.geteuid() == 0 else None
    with subprocess.Popen(
        [PGBOUNCER, "settings"], cwd=folder, user=user, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert any("process up" in line for line in process.stderr)
            yield f"postgresql://{direct.username}:{direct.password}@127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.mark.parametrize("mode", ["session", "transaction"])
async def test_writes_and_reads_from_two_processes_all_count(pooler, mode):
    async def add_one(database):
        async with database.write(1) as db:
            await settings.save(db, Server(1, hour=(await settings.load(db, 1)).hour + 1))
        async with database.read() as db:
            return (await settings.load(db, 1)).hour - Server(1).hour

    async with opened(f"{pooler}/{mode}") as first, opened(f"{pooler}/{mode}") as second:
        assert max(await asyncio.gather(*map(add_one, [first, second] * 20))) == 40


async def test_the_time_outs_hold_in_a_transaction_and_are_left_to_no_other_client(pooler):
    query = (
        "SELECT current_setting('lock_timeout'), "
        "current_setting('idle_in_transaction_session_timeout')"
    )
    async with opened(f"{pooler}/transaction") as database:
        async with database.write(1) as db:
            assert tuple(await db.one(query)) == ("3s", "30s")
        async with database.read() as db:
            assert tuple(await db.one(query)) == ("0", "0")


@pytest.mark.parametrize(
    "parameters",
    [
        "sslmode=require&pgbouncer=true&schema=public&connect_timeout=10",
        "sslmode=no-verify",
        "sslmode=verify-full&sslrootcert={certificate}",
        "sslmode=require&channel_binding=require&sslrootcert={certificate}",
    ],
)
async def test_tls(pooler, folder, parameters):
    url = f"{pooler}/transaction?{parameters.format(certificate=folder / 'cert.pem')}"
    async with opened(url) as database, database.read() as db:
        assert "games" in await db.table_names()


async def test_channel_binding_is_replaced_by_a_check_of_the_certificate_and_says_so(
    pooler, folder, monkeypatch, caplog
):
    url = f"{pooler}/transaction?sslmode=require&channel_binding=require"
    with pytest.raises(StoreError, match="certificate failed the check that channel_binding"):
        await open_database(url)

    monkeypatch.setenv("SSL_CERT_FILE", str(folder / "cert.pem"))  # the system now trusts it
    caplog.clear()
    async with opened(url):
        assert "channel_binding=require cannot be done" in caplog.text


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("transaction?options=-c%20work_mem%3Dhunter2", "pooler does not take options"),
        ("transaction?schema=hunter2", "pooler does not take schema"),
        ("transaction?sslrootcert=system", "certificate failed the check that sslrootcert"),
        ("transaction?sslaccept=strict", "certificate failed the check that sslaccept"),
        ("hunter2", "no database of that name"),
    ],
)
async def test_what_the_pooler_refuses_is_named(pooler, rest, message):
    with pytest.raises(StoreError, match=message) as refusal:
        await open_database(f"{pooler}/{rest}")
    assert not isinstance(refusal.value, Unavailable)
    assert "hunter2" not in str(refusal.value)


async def test_a_wrong_password(pooler):
    with pytest.raises(StoreError, match="refused the user or the password"):
        await open_database(pooler.replace("@", "x@") + "/transaction")
