import pytest

from tests.e2e.host import Host


@pytest.fixture
async def idle_host(tmp_path, warm_solver):
    """No bot yet. The solver is compiled first, so that no bot spends its test on that."""
    async with Host(tmp_path, settle=0) as host:
        yield host
    assert "Traceback" not in host.log


@pytest.fixture
async def host(idle_host):
    await idle_host.start()
    return idle_host
