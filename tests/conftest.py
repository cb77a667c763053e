import os
from contextlib import ExitStack, closing, contextmanager

import pytest
from hypothesis import HealthCheck, settings

from fogline.cli.worker import tune_garbage_collector
from tests.support.documents import roomy_documents
from tests.support.postgres import Cluster, find_binaries, scratch_database
from tests.support.server import Server

POSTGRES = "FOGLINE_TEST_POSTGRES_URL"
STOCK = ", stock executor"
NO_POSTGRES = f"PostgreSQL was not found, so NOTHING WAS TESTED ON IT. Install it, or set {POSTGRES}."

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    for name in [name for name in os.environ if name.startswith("FOGLINE_") and "_TEST_" not in name]:
        del os.environ[name]
    # Parallel workers inherit the variable, and share the one cluster.
    if os.environ.get(POSTGRES) or hasattr(config, "workerinput"):
        return
    if binaries := find_binaries():
        cluster = Cluster(binaries)
        config.add_cleanup(cluster.remove)
        os.environ[POSTGRES] = cluster.url
    elif os.environ.get("CI"):
        raise pytest.UsageError(NO_POSTGRES)


def pytest_collection_finish():
    # As a real server does when it starts. Otherwise a tenth of the run goes on collecting garbage.
    tune_garbage_collector()


def pytest_terminal_summary(terminalreporter):
    if not os.environ.get(POSTGRES):
        terminalreporter.write_sep("!", NO_POSTGRES, red=True, bold=True)


@contextmanager
def new_database(backend, folder):
    if backend == "sqlite":
        yield f"sqlite:///{folder / 'fogline.db'}"
    elif os.environ.get(POSTGRES):
        with scratch_database(os.environ[POSTGRES]) as url:
            yield url
    else:
        pytest.skip(NO_POSTGRES)


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    return request.param


@pytest.fixture
def empty_url(backend, tmp_path):
    with new_database(backend, tmp_path) as url:
        yield url


@pytest.fixture
def postgres_url(tmp_path):
    with new_database("postgres", tmp_path) as url:
        yield url


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """Servers are slow to make and quick to reset, so each is made once."""
    # Reading a document turns on its text alone, so it is done once for all of them.
    made, documents = {}, roomy_documents()
    with ExitStack() as stack:

        def server(backend, name):
            if (backend, name) not in made:
                url = stack.enter_context(
                    new_database(backend.removesuffix(STOCK), tmp_path_factory.mktemp(name))
                )
                compiled = not backend.endswith(STOCK)
                made[backend, name] = stack.enter_context(closing(Server(url, compiled_executor=compiled)))
                made[backend, name].operations._kept = documents
            return made[backend, name].reset()

        yield server


@pytest.fixture
def server(servers, backend):
    """A world of plains, 45 by 30, with the clock stopped."""
    return servers(backend, "server")


@pytest.fixture
def twin(servers, backend):
    return servers(backend, "twin")


@pytest.fixture
def gm(server):
    return server.gm
