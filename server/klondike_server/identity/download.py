"""A player's own data, a page at a time. Each feature declares its sections."""

from contextlib import aclosing

import orjson

from klondike_protocol import dicts, requests
from klondike_server.identity.limits import DATA_PAGE_BYTES
from klondike_server.play.presence import Visitor
from klondike_server.records.profiles import Profiles
from klondike_server.runtime.refusal import BadFieldError
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services
from klondike_words import Text


class Download:
    def __init__(self, services: Services, profiles: Profiles) -> None:
        self._players = services.players
        self._features = services.features
        self._profiles = profiles

    async def page(self, visitor: Visitor, request: requests.AskMyData) -> dicts.MyData:
        sections = self._features.data_sections
        names = list(sections)
        name, _, after = (request.cursor or names[0]).partition(":")
        if name not in sections:
            raise BadFieldError("cursor", Text("The field 'cursor' must be the last reply's 'next'."))
        items, size = [], 0
        async with aclosing(sections[name](visitor.player.id, after)) as found:
            async for position, item in found:
                items.append(dict(item))
                if (size := size + len(orjson.dumps(item))) >= DATA_PAGE_BYTES:
                    return {"type": "my_data", "section": name, "items": items, "next": f"{name}:{position}"}
        following = next(iter(names[names.index(name) + 1 :]), None)
        return {"type": "my_data", "section": name, "items": items, "next": following}

    async def player(self, player_id: str, after: str) -> DataItems:
        stored = await self._players.existing(player_id)
        if not after:
            profile = await self._profiles.profile_of(stored)
            record = {
                name: value for name, value in profile.items() if name not in ("type", "player", "recent")
            }
            yield player_id, {**stored.player.view(), **record, **stored.ways_in_view()}

    async def games_in_play(self, player_id: str, after: str) -> DataItems:
        for game in sorted(await self._features.open_games(player_id), key=lambda game: game["game"]):
            if game["game"] > after:
                yield game["game"], game
