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


class Silence(TypedDict):
    until: int
    message: str


class Rights(TypedDict):
    moderator: NotRequired[bool]
    operator: NotRequired[bool]
    silence: NotRequired[Silence | None]
    no_chat: NotRequired[str | None]
    newcomer: NotRequired[bool]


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
    credit_ms: NotRequired[int]
    paused_ms: NotRequired[int]
    paused_at: NotRequired[int | None]
    held: bool
    held_reason: NotRequired[str | None]
    can_undo: bool
    redo: NotRequired[str | None]
    can_finish: bool
    endgame: Literal["winnable", "unwinnable", "unknown"] | None
    stuck: bool
    board: Board
    legal: NotRequired[Sequence[str] | None]


class GameChange(TypedDict):
    seq: int
    moves: int
    score: int
    credit_ms: NotRequired[int | None]
    ends_at: NotRequired[int | None]
    legal: NotRequired[Sequence[str] | None]


class BoardChange(TypedDict):
    foundations: NotRequired[dict[str, int] | None]
    stock: NotRequired[int | None]
    waste: NotRequired[Sequence[str] | None]
    passes_left: NotRequired[int | None]


class OpenGame(TypedDict):
    code: str
    game: str
    solo: bool
    date: str | None
    tournament: NotRequired[bool]
    challenge: NotRequired[bool]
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
    credit_ms: NotRequired[int]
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
    kind: Literal["race", "daily", "tournament", "challenge"]
    race: int
    phase: Literal["lobby", "countdown", "racing", "finished"]
    host: str | None
    owner: NotRequired[str | None]
    public: NotRequired[bool]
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
    paused_ms: NotRequired[int]
    commitment: str | None
    seed: str | None
    deck: NotRequired[str | None]
    hints: bool
    may_pause: NotRequired[bool]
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
    credit_ms: NotRequired[int]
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
    credit_ms: NotRequired[int]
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
    may_undo: NotRequired[bool]


class Report(TypedDict):
    report: str
    kind: Literal["name", "message", "run", "comment", "room name", "club name", "tournament"]
    at: int
    player: Player
    reporter: Player | None
    note: str | None
    lines: Sequence[ChatLine]
    comment: NotRequired[str | None]
    run: Run | None
    banned_until: int | None
    silenced_until: int | None
    name_now: NotRequired[str | None]
    done: Sequence[LoggedAction]


class Arrival(TypedDict):
    player: Player
    at: int
    banned: Player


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
    description: NotRequired[str | None]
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
    commitment: str | None
    seed: str | None
    void: NotRequired[bool]


class RulingMade(TypedDict):
    action: Literal["start", "pause", "resume", "end", "void", "restore"]
    deal: int
    at: int
    message: str


class Team(TypedDict):
    club: str
    name: str
    place: int
    points: int
    players: int
    counted: Sequence[Player]


class Champion(TypedDict):
    tournament: str
    name: str
    season: int
    ended_at: int
    players: Sequence[Player]
    points: int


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
    next_at: NotRequired[int | None]
    listed: NotRequired[bool]
    team_size: NotRequired[int | None]
    skipped: NotRequired[bool]
    paused: NotRequired[bool]
    notice: NotRequired[str | None]
    rulings: Sequence[RulingMade]


class DealResult(TypedDict):
    game: str | None
    place: int
    points: int
    foundation: int
    time_ms: int | None
    held: NotRequired[bool]
    dropped: bool


class TournamentStanding(TypedDict):
    player: Player
    place: int
    points: int
    wins: int
    time_ms: int
    results: Sequence[DealResult | None]
    disqualified: bool
    tie_break: NotRequired[Literal["wins", "time", "cards"] | None]
    club: NotRequired[str | None]


class SeasonStanding(TypedDict):
    player: Player
    place: int
    points: int
    by_tournament: Sequence[int]


class StreamRow(TypedDict):
    name: str
    face: NotRequired[str]
    bot: bool
    place: int
    status: Literal["waiting", "playing", "won", "resigned", "timed_out"]
    foundation: int
    face_down: int
    time_ms: int | None
    points: int | None
    held: NotRequired[bool]


class Webhook(TypedDict):
    id: str
    kind: Literal["discord", "slack", "json"]
    host: str
    language: NotRequired[str]
    waiting: int
    delivered_at: int | None
    failed_at: int | None
    failure: str | None
    stopped: bool


class NodeStatus(TypedDict):
    id: str
    version: str
    host: str
    started_at: int
    online: int
    playing: int


class Check(TypedDict):
    name: str
    well: bool
    message: str


class DayActivity(TypedDict):
    date: str
    players: int
    returning: int
    games: int


class FoundPlayer(TypedDict):
    id: str
    name: str
    bot: bool
    signed_in: NotRequired[bool]
    unnamed: NotRequired[bool]
    moderator: bool
    operator: bool
    banned_until: int | None
    silenced_until: int | None
    seen_at: int | None


class Invitation(TypedDict):
    code: str
    label: str | None
    uses: int
    used: int
    expires_at: int
    revoked: bool
    works: bool


class Friend(TypedDict):
    player: Player
    online: bool


class Challenger(TypedDict):
    player: Player
    state: Literal["waiting", "playing", "played", "declined"]
    result: Standing | None
    friend: bool


class Challenge(TypedDict):
    id: str
    draw: int
    ends_at: int
    commitment: str
    seed: str | None
    your_turn: bool
    players: Sequence[Challenger]
    records: Sequence[Rivalry]


class InboxItem(TypedDict):
    id: str
    kind: str
    at: int
    read: bool
    message: str
    player: NotRequired[Player | None]
    challenge: NotRequired[str | None]
    tournament: NotRequired[str | None]
    room: NotRequired[str | None]


class Stretch(TypedDict):
    starts_at: int
    games: int
    wins: int
    median_time_ms: int | None
    moves_over_par: float | None


class DailyDay(TypedDict):
    date: str
    state: Literal["won", "made_up", "tried", "missed", "open", "none"]
    revealed: bool


class Badge(TypedDict):
    month: str
    made_up: bool


class Welcome(TypedDict):
    moderator: NotRequired[bool]
    operator: NotRequired[bool]
    silence: NotRequired[Silence | None]
    no_chat: NotRequired[str | None]
    newcomer: NotRequired[bool]
    type: Literal["welcome"]
    id: NotRequired[int | str | None]
    protocol: int
    player: Player
    token: str
    device: NotRequired[Device | None]
    language: NotRequired[str]
    now: int
    features: Sequence[str]
    limits: dict[str, int]
    games: Sequence[OpenGame]
    public_url: str | None
    bugs_url: NotRequired[str | None]
    site_name: NotRequired[str]
    announcement: NotRequired[str | None]
    maintenance: NotRequired[bool]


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


class MovedLean(TypedDict):
    type: Literal["moved_lean"]
    id: NotRequired[int | str | None]
    played: Sequence[str]
    game: GameChange
    board: BoardChange
    columns: NotRequired[dict[str, Column] | None]


class Paused(TypedDict):
    type: Literal["paused"]
    id: NotRequired[int | str | None]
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
    difficulty: NotRequired[Literal["easy", "medium", "hard"] | None]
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
    arrivals: Sequence[Arrival]
    guests_paused_until: NotRequired[int | None]
    log: Sequence[LoggedAction]
    totals: dict[str, int]


class RunTiming(TypedDict):
    type: Literal["run"]
    id: NotRequired[int | str | None]
    run: Run
    gaps_ms: Sequence[int]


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
    barred: NotRequired[str | None]
    removed: Sequence[Player]
    teams: Sequence[Team]


class RulingEffect(TypedDict):
    type: Literal["ruling"]
    id: NotRequired[int | str | None]
    effect: str
    standings: Sequence[TournamentStanding]


class Champions(TypedDict):
    type: Literal["champions"]
    id: NotRequired[int | str | None]
    champions: Sequence[Champion]
    total: int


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
    champion: NotRequired[Champion | None]


class CalendarFile(TypedDict):
    type: Literal["calendar"]
    id: NotRequired[int | str | None]
    text: str


class StreamLink(TypedDict):
    type: Literal["stream_link"]
    id: NotRequired[int | str | None]
    stream: str


class StreamLinks(TypedDict):
    type: Literal["stream_links"]
    id: NotRequired[int | str | None]
    players: Sequence[Player]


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


class SiteStatus(TypedDict):
    type: Literal["status"]
    id: NotRequired[int | str | None]
    online: int
    online_players: Sequence[Player]
    playing: int
    players_today: int | None
    games_today: int | None
    nodes: Sequence[NodeStatus]
    health: Sequence[Check]
    open_reports: int
    announcement: str | None
    maintenance: bool
    safe_to_stop: bool


class Activity(TypedDict):
    type: Literal["activity"]
    id: NotRequired[int | str | None]
    days: Sequence[DayActivity]


class FoundPlayers(TypedDict):
    type: Literal["players"]
    id: NotRequired[int | str | None]
    players: Sequence[FoundPlayer]
    more: bool


class PlayerFile(TypedDict):
    type: Literal["player_file"]
    id: NotRequired[int | str | None]
    player: FoundPlayer
    devices: Sequence[Device]
    logins: Sequence[str]
    invitation: str | None
    reports: Sequence[Report]
    actions: Sequence[LoggedAction]


class Invitations(TypedDict):
    type: Literal["invitations"]
    id: NotRequired[int | str | None]
    invitations: Sequence[Invitation]
    total: int


class Friends(TypedDict):
    type: Literal["friends"]
    id: NotRequired[int | str | None]
    friends: Sequence[Friend]
    requests: Sequence[Player]
    asked: Sequence[Player]
    blocked: Sequence[Player]
    appear_offline: bool
    take_requests: bool


class ChallengePage(TypedDict):
    type: Literal["challenge"]
    id: NotRequired[int | str | None]
    challenge: Challenge


class Challenges(TypedDict):
    type: Literal["challenges"]
    id: NotRequired[int | str | None]
    challenges: Sequence[Challenge]


class Inbox(TypedDict):
    type: Literal["inbox"]
    id: NotRequired[int | str | None]
    items: Sequence[InboxItem]
    unread: int


class Stats(TypedDict):
    type: Literal["stats"]
    id: NotRequired[int | str | None]
    draw: int
    games: int
    wins: int
    median_time_ms: int | None
    best_time_ms: int | None
    moves_over_par: float | None
    wins_with_par: int
    losses_judged: int
    losses_unwinnable: int
    trend: Sequence[Stretch]


class Month(TypedDict):
    type: Literal["month"]
    id: NotRequired[int | str | None]
    days: Sequence[DailyDay]
    badges: Sequence[Badge]


class Spread(TypedDict):
    type: Literal["spread"]
    id: NotRequired[int | str | None]
    wins: int
    step_ms: int
    counts: Sequence[int]
    median_time_ms: int | None
    time_ms: int | None
    slower: int


class SiteChanged(TypedDict):
    type: Literal["site_changed"]
    announcement: str | None
    maintenance: bool


class Notice(TypedDict):
    type: Literal["notice"]
    message: str


class Changed(TypedDict):
    type: Literal["changed"]
    follow: str
    reply: dict[str, Any]


class PlayerChanged(TypedDict):
    moderator: NotRequired[bool]
    operator: NotRequired[bool]
    silence: NotRequired[Silence | None]
    no_chat: NotRequired[str | None]
    newcomer: NotRequired[bool]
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
    credit_ms: NotRequired[int]
    moves: int
    held: NotRequired[bool]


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


class Starting(TypedDict):
    type: Literal["starting"]
    tournament: str
    name: str
    deal: int
    deals: int
    opens_at: int


class InboxChanged(TypedDict):
    type: Literal["inbox_changed"]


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
    | MovedLean
    | Paused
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
    | RunTiming
    | Live
    | Comments
    | Commented
    | ClubPage
    | Clubs
    | Members
    | ClubRaces
    | TournamentPage
    | RulingEffect
    | Champions
    | Tournaments
    | Season
    | CalendarFile
    | StreamLink
    | StreamLinks
    | Stream
    | Webhooks
    | SiteStatus
    | Activity
    | FoundPlayers
    | PlayerFile
    | Invitations
    | Friends
    | ChallengePage
    | Challenges
    | Inbox
    | Stats
    | Month
    | Spread
)
Event: TypeAlias = (
    SiteChanged
    | Notice
    | Changed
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
    | Starting
    | InboxChanged
)
Message: TypeAlias = Reply | Event
