"""The game master's moderation. All of it needs ADMIN."""

from fogline.client.calls import call
from fogline.client.models import Hex
from fogline.client.session import Session


class Moderation(Session):
    """The client's methods for moderation."""

    @call
    async def strike_name(
        self, text: str, hex: Hex | None = None, *, idempotency_key: str | None = None
    ) -> int:
        """Takes a name off every chart, and returns how many charts had it. Needs ADMIN.

        With `hex`, the name is removed only where it names something on that hex.
        """
        done = await self.mutate(
            "strikeName", {"text": text, "hex": hex}, "struck", idempotency_key=idempotency_key
        )
        return int(done["struck"])

    @call
    async def remove_text(
        self, *, id: str | None = None, text: str | None = None, idempotency_key: str | None = None
    ) -> int:
        """Removes what a player wrote, and returns the number of places it was removed from. Needs ADMIN.

        Give `id` to remove all the writing on one thing, or `text` to remove that text everywhere.
        """
        done = await self.mutate(
            "removeText", {"id": id, "text": text}, "removed", idempotency_key=idempotency_key
        )
        return int(done["removed"])

    @call
    async def withdraw_entry(self, entry_id: str, *, idempotency_key: str | None = None) -> None:
        """Destroys an archive entry's chart, and rebuilds the archive's map without it. Needs ADMIN."""
        await self.mutate("withdrawEntry", {"entryId": entry_id}, idempotency_key=idempotency_key)

    @call
    async def disband_guild(self, guild_id: str, *, idempotency_key: str | None = None) -> None:
        """Ends a guild, and destroys its archive. Needs ADMIN."""
        await self.mutate("disbandGuild", {"guildId": guild_id}, idempotency_key=idempotency_key)

    @call
    async def rename_site(
        self, hex: Hex, name: str, *, in_atlas: bool = False, idempotency_key: str | None = None
    ) -> None:
        """Renames the site on a hex, which keeps its place. Needs ADMIN."""
        given = {"hex": hex, "name": name, "inAtlas": in_atlas}
        await self.mutate("editSite", given, idempotency_key=idempotency_key)
