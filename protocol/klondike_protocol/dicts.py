"""The server's messages as typed dicts, which mypy checks and which cost nothing to build.

Generated from the models by: make types
"""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Player(TypedDict):
    id: str
    name: str
    bot: bool
    signed_in: NotRequired[bool]
    unnamed: NotRequired[bool]


class Device(TypedDict):
    id: str
    name: str | None
    added_at: int | None
    seen_at: int | None


class WaysIn(TypedDict):
    devices: Sequence[Device]
    recovery_key_at: int | None
    logins: Sequence[str]


class Provider(TypedDict):
    id: str
    name: str


class Rules(TypedDict):
    draw: int
    passes: int | None
    undo: bool
    scoring: Literal["standard", "vegas"]


class Column(TypedDict):
    down: int
    up: Sequence[str]


class Board(TypedDict):
    tableau: Sequence[Column]
    foundations: dict[str, int]
    stock: int
    waste: Sequence[str]
    passes_left: int | None


class Game(TypedDict):
    id: str
    seq: int
    status: Literal["playing", "won", "resigned", "timed_out"]
    moves: int
    score: int
    starts_at: int
    ends_at: int | None
    time_ms: int | None
    held: bool
    held_reason: NotRequired[str | None]
    can_undo: bool
    can_finish: bool
    endgame: Literal["winnable", "unwinnable", "unknown"] | None
    stuck: bool
    board: Board
    legal: NotRequired[Sequence[str] | None]


class OpenGame(TypedDict):
    code: str
    game: str
    solo: bool
    date: str | None
    tournament: NotRequired[bool]
    rules: Rules
    starts_at: int
    ends_at: int | None
    foundation: int
    moves: int
    ranked: NotRequired[bool | None]
    ranked_note: NotRequired[str | None]


class Lesson(TypedDict):
    cause: Literal["mistake", "luck"]
    decision: Literal["chase", "empty_column", "foundation", "stock"]
    message: str
    wiser: Sequence[str] | None


class Standing(TypedDict):
    player: Player
    game: str | None
    place: int
    status: Literal["waiting", "playing", "won", "resigned", "timed_out"]
    foundation: int
    face_down: int
    moves: int
    score: int
    time_ms: int | None
    away: NotRequired[bool]
    ready: NotRequired[bool]
    held: NotRequired[bool]
    held_reason: NotRequired[str | None]
    points: NotRequired[int | None]
    rating_change: NotRequired[int | None]
    secret: NotRequired[bool]
    late: NotRequired[bool]
    struck: NotRequired[bool]
    cut_short: NotRequired[bool]


class RowChange(TypedDict):
    row: int
    status: NotRequired[Literal["waiting", "playing", "won", "resigned", "timed_out"] | None]
    foundation: NotRequired[int | None]
    face_down: NotRequired[int | None]
    moves: NotRequired[int | None]
    score: NotRequired[int | None]
    time_ms: NotRequired[int | None]


class Settings(TypedDict):
    rules: Rules
    seed: str | None
    deck: NotRequired[str | None]
    seed_warning: NotRequired[str | None]
    winnable: bool
    difficulty: str | None
    hints: bool
    countdown_s: int
    time_limit_s: int | None
    finish_grace_s: int | None
    max_players: int
    series: int | None
    open_boards: bool
    ranked: NotRequired[bool | None]
    ranked_note: NotRequired[str | None]


class Seat(TypedDict):
    player: Player
    away_since: int | None
    ready: bool
    sitting_out: bool


class SeriesRow(TypedDict):
    player: Player
    place: int
    points: int


class Series(TypedDict):
    deals: int
    played: int


class Room(TypedDict):
    code: str
    kind: Literal["race", "daily", "tournament"]
    race: int
    phase: Literal["lobby", "countdown", "racing", "finished"]
    host: str | None
    owner: NotRequired[str | None]
    quick: NotRequired[bool]
    name: NotRequired[str | None]
    club: NotRequired[str | None]
    deals: NotRequired[int | None]
    own_time: NotRequired[bool]
    locked: NotRequired[bool]
    removed: NotRequired[int]
    seats: NotRequired[Sequence[Seat] | None]
    rules: Rules
    starts_at: int | None
    ends_at: int | None
    commitment: str | None
    seed: str | None
    deck: NotRequired[str | None]
    hints: bool
    ranked: bool
    ranked_note: NotRequired[str | None]
    settings: Settings | None
    series: NotRequired[Series | None]
    series_table: NotRequired[Sequence[SeriesRow] | None]
    date: NotRequired[str | None]
    next_at: NotRequired[int | None]


class ChatLine(TypedDict):
    player: Player
    text: str
    said_at: int
    line: NotRequired[str | None]


class Split(TypedDict):
    stage: str
    own_ms: int | None
    rival_ms: int | None


class Rivalry(TypedDict):
    player: Player
    won: int
    lost: int
    tied: int


class Rating(TypedDict):
    player: Player
    place: int
    rating: int
    races: int
    provisional: NotRequired[bool]


class RatingStep(TypedDict):
    at: int
    game: str
    rating: int
    change: int


class ReplayMove(TypedDict):
    move: str
    at_ms: int
    auto: NotRequired[bool]


class ArchivedDay(TypedDict):
    date: str
    draw: int
    seed: str


class DrawRecord(TypedDict):
    draw: int
    best_time_ms: int | None
    best_game: str | None
    rating: int | None
    races: int
    provisional: NotRequired[bool]


class RecentGame(TypedDict):
    game: str
    starts_at: int
    rules: Rules
    date: str | None
    status: Literal["won", "resigned", "timed_out"]
    place: int | None
    foundation: int
    time_ms: int | None
    score: NotRequired[int | None]
    held: bool
    has_replay: bool
    ranked: NotRequired[bool | None]
    ranked_note: NotRequired[str | None]
    rating_change: NotRequired[int | None]


class Run(TypedDict):
    result: Standing
    starts_at: int | None
    struck: bool
    date: str | None
    has_replay: bool


class Report(TypedDict):
    report: str
    kind: Literal["name", "message", "run", "comment", "room name", "club name"]
    at: int
    player: Player
    reporter: Player | None
    note: str | None
    lines: Sequence[ChatLine]
    comment: NotRequired[str | None]
    run: Run | None
    banned_until: int | None
    silenced_until: int | None


class LoggedAction(TypedDict):
    action: str
    name: str
    at: int
    by: Player | None
    player: Player | None
    target: str
    old_name: str | None
    reason: str | None
    until: int | None
    undone_at: int | None
    undone_by: Player | None


class PublicRoom(TypedDict):
    code: str
    name: str | None
    host: Player | None
    rules: Rules
    players: int
    starts_at: int | None


class DailyLeaders(TypedDict):
    draw: int
    entries: Sequence[Standing]
    total: int


class Comment(TypedDict):
    id: str
    date: str
    draw: int
    player: Player
    text: str
    said_at: int
    game: str | None
    move: int | None


class Club(TypedDict):
    id: str
    name: str
    open: bool
    members: int
    role: Literal["owner", "admin", "member"] | None


class Member(TypedDict):
    player: Player
    role: Literal["owner", "admin", "member"]
    joined_at: int


class PastRace(TypedDict):
    code: str
    race: int
    starts_at: int
    rules: Rules
    runners: int
    podium: Sequence[Standing]


class ScheduledDeal(TypedDict):
    opens_at: int
    ends_at: int
    commitment: str
    seed: str | None


class Tournament(TypedDict):
    id: str
    name: str
    phase: Literal["scheduled", "running", "finished", "cancelled"]
    organiser: Player | None
    club: str | None
    club_name: str | None
    starts_at: int
    ends_at: int
    deals: int
    rules: Rules
    time_limit_s: int
    open_s: int | None
    break_s: int
    drop_worst: int
    entry: Literal["anyone", "signed_in", "bots"]
    repeat_days: int | None
    season: int
    timezone: str
    timetable: Sequence[ScheduledDeal]
    entrants: int
    edition: int | None
    next: str | None


class DealResult(TypedDict):
    game: str | None
    place: int
    points: int
    foundation: int
    time_ms: int | None
    dropped: bool


class TournamentStanding(TypedDict):
    player: Player
    place: int
    points: int
    wins: int
    time_ms: int
    results: Sequence[DealResult | None]
    disqualified: bool


class SeasonStanding(TypedDict):
    player: Player
    place: int
    points: int
    by_tournament: Sequence[int]


class StreamRow(TypedDict):
    name: str
    bot: bool
    place: int
    status: Literal["waiting", "playing", "won", "resigned", "timed_out"]
    foundation: int
    face_down: int
    time_ms: int | None
    points: int | None


class Webhook(TypedDict):
    id: str
    kind: Literal["discord", "slack", "json"]
    host: str
    waiting: int
    delivered_at: int | None
    failed_at: int | None
    failure: str | None
    stopped: bool


class Welcome(TypedDict):
    type: Literal["welcome"]
    id: NotRequired[int | str | None]
    protocol: int
    player: Player
    token: str
    device: NotRequired[Device | None]
    moderator: NotRequired[bool]
    now: int
    features: Sequence[str]
    limits: dict[str, int]
    games: Sequence[OpenGame]
    public_url: str | None
    bugs_url: NotRequired[str | None]


class Games(TypedDict):
    type: Literal["games"]
    id: NotRequired[int | str | None]
    games: Sequence[OpenGame]


class Ok(TypedDict):
    type: Literal["ok"]
    id: NotRequired[int | str | None]


class Pong(TypedDict):
    type: Literal["pong"]
    id: NotRequired[int | str | None]
    now: int


class Error(TypedDict):
    type: Literal["error"]
    id: NotRequired[int | str | None]
    code: str
    message: str
    field: NotRequired[str | None]
    reason: NotRequired[str | None]
    game: NotRequired[Game | None]
    retry_after_ms: NotRequired[int | None]


class RoomSnapshot(TypedDict):
    type: Literal["room"]
    code: str
    race: int
    id: NotRequired[int | str | None]
    room: Room
    standings: Sequence[Standing]
    game: Game | None
    chat: NotRequired[Sequence[ChatLine] | None]


class PacerRuns(TypedDict):
    type: Literal["pacer_runs"]
    id: NotRequired[int | str | None]
    runs: dict[str, Sequence[Sequence[int]]]


class Debrief(TypedDict):
    type: Literal["debrief"]
    id: NotRequired[int | str | None]
    against: Player | None
    splits: Sequence[Split]
    personal_best: bool
    previous_best_ms: int | None
    rivals: Sequence[Rivalry]


class Moved(TypedDict):
    type: Literal["moved"]
    id: NotRequired[int | str | None]
    played: Sequence[str]
    game: Game


class Hint(TypedDict):
    type: Literal["hint"]
    id: NotRequired[int | str | None]
    move: str | None
    reason: str
    seq: int


class Leaderboard(TypedDict):
    type: Literal["leaderboard"]
    id: NotRequired[int | str | None]
    board: str
    draw: int
    date: str | None
    bots: bool
    club: NotRequired[str | None]
    offset: int
    entries: Sequence[Standing | Rating]
    total: int
    you: Standing | Rating | None
    signed_in_only: NotRequired[bool]


class Daily(TypedDict):
    type: Literal["daily"]
    id: NotRequired[int | str | None]
    date: str
    draw: int
    code: str
    next_at: int
    today: NotRequired[str | None]
    revealed: NotRequired[bool]
    seed: NotRequired[str | None]
    players: int
    streak: int
    best_streak: int
    attempt: Standing | None
    share: str | None
    ranked: NotRequired[bool | None]
    ranked_note: NotRequired[str | None]


class Archive(TypedDict):
    type: Literal["archive"]
    id: NotRequired[int | str | None]
    days: Sequence[ArchivedDay]
    total: int


class Replay(TypedDict):
    type: Literal["replay"]
    id: NotRequired[int | str | None]
    game: str
    seed: str
    deck: NotRequired[str | None]
    commitment: str
    rules: Rules
    starts_at: int
    date: str | None
    moves: Sequence[ReplayMove]
    result: Standing
    ranked: NotRequired[bool | None]
    ranked_note: NotRequired[str | None]


class RaceResult(TypedDict):
    type: Literal["race"]
    id: NotRequired[int | str | None]
    code: str
    race: int
    rules: Rules
    seed: str
    deck: NotRequired[str | None]
    commitment: str
    starts_at: int
    ended_at: int
    ranked: bool
    standings: Sequence[Standing]


class Profile(TypedDict):
    type: Literal["profile"]
    id: NotRequired[int | str | None]
    player: Player
    games: int
    wins: int
    streak: int
    best_streak: int
    draws: Sequence[DrawRecord]
    recent: Sequence[RecentGame]
    games_in_play: NotRequired[int | None]


class History(TypedDict):
    type: Literal["history"]
    id: NotRequired[int | str | None]
    games: Sequence[RecentGame]
    offset: int
    total: int


class RatingHistory(TypedDict):
    type: Literal["rating_history"]
    id: NotRequired[int | str | None]
    steps: Sequence[RatingStep]


class Renamed(TypedDict):
    type: Literal["renamed"]
    id: NotRequired[int | str | None]
    player: Player


class LinkCode(TypedDict):
    type: Literal["link_code"]
    id: NotRequired[int | str | None]
    link_code: str
    expires_at: int


class RecoveryKey(TypedDict):
    type: Literal["recovery_key"]
    id: NotRequired[int | str | None]
    key: str


class Devices(TypedDict):
    devices: Sequence[Device]
    recovery_key_at: int | None
    logins: Sequence[str]
    type: Literal["devices"]
    id: NotRequired[int | str | None]


class Providers(TypedDict):
    type: Literal["providers"]
    id: NotRequired[int | str | None]
    providers: Sequence[Provider]


class MyData(TypedDict):
    type: Literal["my_data"]
    id: NotRequired[int | str | None]
    section: str
    items: Sequence[dict[str, Any]]
    next: str | None


class Mutes(TypedDict):
    type: Literal["mutes"]
    id: NotRequired[int | str | None]
    players: Sequence[Player]


class Moderation(TypedDict):
    type: Literal["moderation"]
    id: NotRequired[int | str | None]
    reports: Sequence[Report]
    held: Sequence[Run]
    log: Sequence[LoggedAction]
    totals: dict[str, int]


class Live(TypedDict):
    type: Literal["live"]
    id: NotRequired[int | str | None]
    playing: int
    open_rooms: Sequence[PublicRoom]
    races: Sequence[PublicRoom]
    leaders: Sequence[DailyLeaders]


class Comments(TypedDict):
    type: Literal["comments"]
    id: NotRequired[int | str | None]
    comments: Sequence[Comment]
    offset: int
    total: int
    needs_sign_in: bool


class Commented(TypedDict):
    type: Literal["comment"]
    id: NotRequired[int | str | None]
    comment: Comment


class ClubPage(TypedDict):
    type: Literal["club"]
    id: NotRequired[int | str | None]
    club: Club
    invite: str | None
    in_room: int


class Clubs(TypedDict):
    type: Literal["clubs"]
    id: NotRequired[int | str | None]
    own: Sequence[Club]
    open: Sequence[Club]
    total: int


class Members(TypedDict):
    type: Literal["members"]
    id: NotRequired[int | str | None]
    members: Sequence[Member]
    total: int
    banned: Sequence[Player]


class ClubRaces(TypedDict):
    type: Literal["club_races"]
    id: NotRequired[int | str | None]
    races: Sequence[PastRace]
    total: int


class TournamentPage(TypedDict):
    type: Literal["tournament"]
    id: NotRequired[int | str | None]
    tournament: Tournament
    standings: Sequence[TournamentStanding]
    offset: int
    total: int
    you: TournamentStanding | None
    may_organise: bool


class Tournaments(TypedDict):
    type: Literal["tournaments"]
    id: NotRequired[int | str | None]
    tournaments: Sequence[Tournament]
    total: int


class Season(TypedDict):
    type: Literal["season"]
    id: NotRequired[int | str | None]
    season: int
    tournaments: Sequence[str]
    standings: Sequence[SeasonStanding]
    total: int
    you: SeasonStanding | None


class CalendarFile(TypedDict):
    type: Literal["calendar"]
    id: NotRequired[int | str | None]
    text: str


class StreamLink(TypedDict):
    type: Literal["stream_link"]
    id: NotRequired[int | str | None]
    stream: str


class Stream(TypedDict):
    type: Literal["stream"]
    id: NotRequired[int | str | None]
    title: str
    name: str
    state: str | None
    phase: Literal["lobby", "countdown", "racing", "finished"]
    starts_at: int | None
    now: int
    rows: Sequence[StreamRow]
    total: int


class Webhooks(TypedDict):
    type: Literal["webhooks"]
    id: NotRequired[int | str | None]
    webhooks: Sequence[Webhook]
    hosts: Sequence[str]
    secret: NotRequired[str | None]


class Notice(TypedDict):
    type: Literal["notice"]
    message: str


class PlayerChanged(TypedDict):
    type: Literal["player_changed"]
    player: Player


class SignedOut(TypedDict):
    type: Literal["signed_out"]
    reason: str
    message: str


class Banned(TypedDict):
    type: Literal["banned"]
    message: str


class Dealt(TypedDict):
    type: Literal["dealt"]
    code: str
    race: int
    game: Game


class Standings(TypedDict):
    type: Literal["standings"]
    code: str
    race: int
    standings: Sequence[Standing]
    total: int


class StandingsChanged(TypedDict):
    type: Literal["standings_changed"]
    code: str
    race: int
    rows: NotRequired[Sequence[int | Standing] | None]
    places: NotRequired[Sequence[int] | None]
    progress: Sequence[RowChange]
    total: int
    room: NotRequired[Room | None]
    game: NotRequired[Game | None]


class AutoFinish(TypedDict):
    type: Literal["auto_finish"]
    code: str
    race: int
    player: Player
    time_ms: int
    cards: int


class PlayerFinished(TypedDict):
    type: Literal["player_finished"]
    code: str
    race: int
    player: Player
    place: int
    time_ms: int
    moves: int


class RaceEnded(TypedDict):
    type: Literal["race_ended"]
    code: str
    race: int
    standings: Sequence[Standing]
    seed: str


class Removed(TypedDict):
    type: Literal["removed"]
    code: str
    race: int
    reason: str
    message: str


class Chat(TypedDict):
    player: Player
    text: str
    said_at: int
    line: NotRequired[str | None]
    type: Literal["chat"]
    code: str
    race: int


class WatchedBoard(TypedDict):
    type: Literal["board"]
    code: str
    race: int
    player: Player
    moves: int
    score: NotRequired[int | None]
    board: Board


class NewDay(TypedDict):
    type: Literal["new_day"]
    code: str
    race: int
    date: str
    next_code: str


class Review(TypedDict):
    type: Literal["review"]
    game: str
    verdict: Literal["won", "winnable", "lost", "dead", "unknown"]
    message: str
    index: int | None
    move: str | None
    better: str | None
    line: Sequence[str] | None
    lesson: NotRequired[Lesson | None]


class Par(TypedDict):
    type: Literal["par"]
    seed: str
    deck: str | None
    draw: int
    passes: int | None
    verdict: Literal["winnable", "unwinnable", "unknown"]
    message: str
    line: Sequence[str] | None


class Waiting(TypedDict):
    type: Literal["waiting"]
    what: str
    code: NotRequired[str | None]
    game: NotRequired[str | None]
    others: int


Reply: TypeAlias = (
    Welcome
    | Games
    | Ok
    | Pong
    | Error
    | RoomSnapshot
    | PacerRuns
    | Debrief
    | Moved
    | Hint
    | Leaderboard
    | Daily
    | Archive
    | Replay
    | RaceResult
    | Profile
    | History
    | RatingHistory
    | Renamed
    | LinkCode
    | RecoveryKey
    | Devices
    | Providers
    | MyData
    | Mutes
    | Moderation
    | Live
    | Comments
    | Commented
    | ClubPage
    | Clubs
    | Members
    | ClubRaces
    | TournamentPage
    | Tournaments
    | Season
    | CalendarFile
    | StreamLink
    | Stream
    | Webhooks
)
Event: TypeAlias = (
    Notice
    | PlayerChanged
    | SignedOut
    | Banned
    | Dealt
    | Standings
    | StandingsChanged
    | AutoFinish
    | PlayerFinished
    | RaceEnded
    | Removed
    | Chat
    | WatchedBoard
    | NewDay
    | Review
    | Par
    | Waiting
)
Message: TypeAlias = Reply | Event
