import pytest


@pytest.fixture(params=["sqlite", "postgres", "sqlite, stock executor"])
def backend(request):
    """The promise and the gates hold under both executors."""
    return request.param
