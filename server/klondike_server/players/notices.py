"""Word for all of a player's connections, on every node.

A notice is stored, and the channel only says to look. So one that a node did not hear of, or that a
command wrote into a SQLite file, still arrives by the next heartbeat. ``play/directory.py`` delivers them.
"""

import secrets
from dataclasses import dataclass
from typing import Any

from klondike_protocol import dicts
from klondike_server.players import keys
from klondike_server.players.conduct import Decision
from klondike_server.runtime import documents
from klondike_server.runtime.clock import MINUTE
from klondike_server.store import ops
from klondike_server.store.ops import Op

KEPT = 100
_KEPT_MS = MINUTE


@dataclass(frozen=True)
class Notice:
    id: str
    player: str
    event: dict[str, Any] | None
    disconnect: bool
    decision: Decision | None = None


def notify(
    player_id: str,
    event: dicts.Event | None = None,
    *,
    decision: Decision | None = None,
    disconnect: bool = False,
) -> list[Op]:
    """Return what sends a notice, to commit with its cause in the player's partition.

    Each connection is first checked against the stored player, so a notice with no event is enough to
    close those whose token is void.
    """
    notice = Notice(secrets.token_hex(6), player_id, event and dict(event), disconnect, decision)
    log = keys.notices.at(player_id[:2])
    return [
        ops.append(log, documents.encode(notice)),
        ops.trim(log, KEPT),
        ops.expire(log, _KEPT_MS),
        ops.put(keys.last_notice.at(player_id[:2]), notice.id.encode()),
        ops.publish(log, b"grown"),
    ]
