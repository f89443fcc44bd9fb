"""How long things are kept, so that the store does not grow without bound."""

from klondike_server.runtime.clock import DAY

#: A room between races, from its last change; its chat, from the last message.
IDLE_ROOM_MS = 7 * DAY
#: A race with no time limit ends after this long, unless it is solo.
ABANDONED_RACE_MS = 30 * DAY
#: The replay of a game that counts for nothing.
UNRANKED_REPLAY_MS = 30 * DAY
#: A game in the live store once its result is in the database, for its room to show and a backup to find.
RECORDED_GAME_MS = DAY
#: Its progress, which the standings of a room that is still in use need.
RECORDED_PROGRESS_MS = 30 * DAY
#: A player with no result and no solo deal, from their last hello.
IDLE_GUEST_MS = 90 * DAY
#: The marks that stop a change from being made twice. A job is repeated within seconds, not months.
MARKER_MS = 30 * DAY
#: What a deletion needs to find a player's traces, from its last look. It holds only ids.
DELETED_INDEX_MS = DAY
