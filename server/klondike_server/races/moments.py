"""When a room will change with nobody doing anything. Pure."""

from klondike_server.races.room import Phase, Room
from klondike_server.runtime.uptime import PartitionUptime


def settling_moments(room: Room, uptime: PartitionUptime) -> list[int]:
    """Those at which the stored room must be changed."""
    race, deadline = room.running, room.deadline()
    ends_at = uptime.extend(race.starts_at, deadline) if race and deadline else None
    return list(filter(None, (room.host_passes_at(), ends_at)))


def moments_of(room: Room, phase: Phase | None, pacers_shown_at: int, uptime: PartitionUptime) -> list[int]:
    """Those too at which it only looks different."""
    moments, race = settling_moments(room, uptime), room.running
    if race and phase == "countdown":
        moments.append(race.starts_at)
    elif race and (step_ms := race.next_pacer_change(uptime.served_ms(race.starts_at, pacers_shown_at))):
        moments.append(uptime.extend(race.starts_at, race.starts_at + step_ms))
    return moments
