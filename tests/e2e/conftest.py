import pytest

from tests.e2e.host import Host
from tests.e2e.unhurried import start_unhurried


@pytest.fixture
async def idle_host(tmp_path, warm_solver):
    """No bot yet. The solver is compiled first, so that no bot spends its test on that."""
    async with Host(tmp_path, settle=0) as host:
        yield host
    assert "Traceback" not in host.log


@pytest.fixture
async def host(idle_host, monkeypatch):
    return await start_unhurried(idle_host, monkeypatch)
