import pytest

from fogline.commands.world import overlays as commands
from fogline.storage import ids
from fogline.storage.world.world import publish
from tests.promise.steps import overlays
from tests.promise.story import Scripted
from tests.promise.twins import BrokenPromise, Twins


@pytest.mark.parametrize("backend", ["sqlite"])
def test_an_edition_for_a_private_change_breaks_the_promise(server, twin, monkeypatch):
    careful = commands._publish

    async def leaky(ctx, published):
        await publish(ctx.tx, await ctx.atlas(), ctx.world.name)
        await careful(ctx, published)

    monkeypatch.setattr(ids, "source", Scripted())
    monkeypatch.setattr(commands, "_publish", leaky)
    with pytest.raises(BrokenPromise, match="atlasEdition"):
        Twins(server, twin, 1, [(overlays.only_some_overlays_are_published, 0)])
