"""Watching other players' boards."""

from klondike_client import Client, Standing
from klondike_protocol.messages import WatchedBoard


class Onlooker:
    def __init__(self, client: Client, *, is_spectator: bool) -> None:
        self.is_spectator = is_spectator
        self._client = client
        #: The race, and the id of the player who is watched in it.
        self._chosen: tuple[tuple[str, int], str] | None = None
        self._latest: WatchedBoard | None = None

    @property
    def chosen(self) -> str | None:
        room = self._client.room
        is_current = (
            self._chosen and room and room.phase == "racing" and (room.code, room.race) == self._chosen[0]
        )
        return self._chosen[1] if self._chosen and is_current else None

    @property
    def seen(self) -> WatchedBoard | None:
        return self._latest if self._latest and self._latest.player.id == self.chosen else None

    def choices(self) -> list[Standing]:
        """List those whose boards the server would show."""
        client, room = self._client, self._client.room
        if room is None or room.settings is None or room.phase != "racing":
            return []
        own = next((row for row in client.standings if row.player.id == client.player.id), None)
        status = client.game.status if client.game else own and own.status
        is_outsider = client.game is None or bool(own and own.late and status != "won" and room.ranked)
        if status == "playing" or (is_outsider and not room.settings.open_boards):
            return []
        return [row for row in client.standings if row.game and row.status == "playing" and row is not own]

    async def watch(self, player_id: str) -> None:
        await self._client.request("watch", player=player_id)
        room = self._client.room
        self._chosen = ((room.code, room.race), player_id) if room else None

    async def watch_next(self) -> None:
        """Go round the boards, and after the last one back to the standings."""
        following = sorted(row.player.id for row in self.choices() if row.player.id > (self.chosen or ""))
        if following:
            await self.watch(following[0])
        else:
            self._chosen = None

    async def hear(self, event: object) -> None:
        if isinstance(event, WatchedBoard):
            self._latest = event
        elif getattr(event, "connected", False) and self.chosen and self.choices():
            await self.watch(self.chosen)  # the server forgot it with the old connection
