// Generated from the protocol's schemas by `make types`. Do not edit.

export type ServerMessage =
  | Welcome
  | SiteChanged
  | Games
  | Ok
  | Pong
  | Error
  | Notice
  | Changed
  | PlayerChanged
  | SignedOut
  | Banned
  | RoomSnapshot
  | PacerRuns
  | Debrief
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
  | Moved
  | MovedLean
  | Paused
  | Hint
  | Review
  | Par
  | Waiting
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
  | Starting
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
  | InboxChanged
  | Stats
  | Month
  | Spread;

export interface Protocol {
  ServerMessage?: ServerMessage;
  Requests?: Requests;
  Replies?: Replies;
  Events?: Events;
  RoomEvents?: RoomEvents;
}
/**
 * Who you are, and what this server offers.
 */
export interface Welcome {
  moderator?: boolean;
  operator?: boolean;
  silence?: Silence | null;
  /**
   * Why the site takes no chat, comment or other free text from you, if that is so.
   */
  no_chat?: string | null;
  /**
   * Until you have played a game through, strangers are not shown what you write.
   */
  newcomer?: boolean;
  type: "welcome";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  protocol: number;
  player: Player;
  /**
   * Keep it secret: whoever has it is the player.
   */
  token: string;
  /**
   * What the token is listed as.
   */
  device?: Device | null;
  /**
   * The one that this connection is spoken to in.
   */
  language?: string;
  now: number;
  features: string[];
  limits: Record<string, number>;
  /**
   * Games that `join` resumes.
   */
  games: OpenGame[];
  /**
   * Where other people reach this server, if its operator has said.
   */
  public_url: string | null;
  /**
   * Where its operator wants bugs reported.
   */
  bugs_url?: string | null;
  site_name?: string;
  announcement?: string | null;
  maintenance?: boolean;
}
/**
 * A time in which nothing that you write for others is taken.
 */
export interface Silence {
  until: number;
  message: string;
}
/**
 * Who someone is.
 */
export interface Player {
  id: string;
  /**
   * In a room, a second player of the same name gets a number: `Ada (2)`.
   */
  name: string;
  bot: boolean;
  /**
   * The player has an account at one of the server's sign-in providers.
   */
  signed_in?: boolean;
  /**
   * The name is one that the server made up. Only the player themselves is told.
   */
  unnamed?: boolean;
}
/**
 * The holder of one token.
 */
export interface Device {
  id: string;
  name: string | null;
  added_at: number | null;
  /**
   * When it last said `hello`, to within an hour.
   */
  seen_at: number | null;
}
/**
 * A game that `join` resumes.
 */
export interface OpenGame {
  code: string;
  game: string;
  solo: boolean;
  /**
   * A daily's date.
   */
  date: string | null;
  tournament?: boolean;
  challenge?: boolean;
  rules: Rules;
  starts_at: number;
  ends_at: number | null;
  foundation: number;
  moves: number;
  ranked?: boolean | null;
  /**
   * Whether it counts, and if not why, for the player to read.
   */
  ranked_note?: string | null;
}
/**
 * The rules of a game.
 */
export interface Rules {
  draw: number;
  passes: number | null;
  undo: boolean;
  scoring: "standard" | "vegas";
}
/**
 * The operator's announcement is different, or maintenance has begun or ended.
 */
export interface SiteChanged {
  type: "site_changed";
  announcement: string | null;
  maintenance: boolean;
}
/**
 * Games that `join` resumes.
 */
export interface Games {
  type: "games";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  games: OpenGame[];
}
/**
 * Done, or begun.
 */
export interface Ok {
  type: "ok";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
}
/**
 * The server's clock.
 */
export interface Pong {
  type: "pong";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  now: number;
}
/**
 * A refusal.
 */
export interface Error {
  type: "error";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  code: string;
  /**
   * For a person to read. Its words may change, so a program decides by `code` and `field`.
   */
  message: string;
  /**
   * The request's field that is at fault, if there is just one, such as `name` or `rules.draw`.
   */
  field?: string | null;
  /**
   * What is wrong with that field's value, for a person who typed it: `it must be at most 50`.
   */
  reason?: string | null;
  game?: Game | null;
  retry_after_ms?: number | null;
}
/**
 * A player's own game.
 */
export interface Game {
  id: string;
  /**
   * How many move requests have been accepted.
   */
  seq: number;
  status: "playing" | "won" | "resigned" | "timed_out";
  /**
   * The length of the replay so far.
   */
  moves: number;
  score: number;
  starts_at: number;
  /**
   * Outages and credit put it off.
   */
  ends_at: number | null;
  /**
   * The winning time, with `credit_ms` and `paused_ms` taken off.
   */
  time_ms: number | null;
  /**
   * Its [credit for distance](fairness.md#credit-for-distance) so far.
   */
  credit_ms?: number;
  /**
   * How long its clock has stood still, for [outages](fairness.md#outages) and for pauses that are over.
   */
  paused_ms?: number;
  /**
   * When its player paused it. No move is taken until they go on.
   */
  paused_at?: number | null;
  /**
   * The win [awaits review](fairness.md#runs-that-no-person-could-play).
   */
  held: boolean;
  /**
   * Why, for the player to read.
   */
  held_reason?: string | null;
  can_undo: boolean;
  /**
   * The move that the last undo took back. Make it to redo it.
   */
  redo?: string | null;
  can_finish: boolean;
  /**
   * The verdict behind `can_finish`, once every tableau card is face up.
   */
  endgame: ("winnable" | "unwinnable" | "unknown") | null;
  /**
   * No useful move is left.
   */
  stuck: boolean;
  board: Board;
  /**
   * With `legal_moves`: `draw` and every card move in full.
   */
  legal?: string[] | null;
}
/**
 * What a player sees. Piles list their top card last.
 */
export interface Board {
  tableau: Column[];
  /**
   * The height of each, by suit letter.
   */
  foundations: Record<string, number>;
  stock: number;
  waste: string[];
  /**
   * Recycles still allowed; null is no limit.
   */
  passes_left: number | null;
}
/**
 * One of the seven columns.
 */
export interface Column {
  /**
   * How many cards lie face down.
   */
  down: number;
  up: string[];
}
/**
 * Words from the server's operator, for the player to read.
 */
export interface Notice {
  type: "notice";
  message: string;
}
/**
 * The answer to a request that you [follow](#following) is now different.
 */
export interface Changed {
  type: "changed";
  follow: string;
  /**
   * What that request would get now, which may be an `error`.
   */
  reply: {
    [k: string]: unknown;
  };
}
/**
 * Your player was changed, from another connection or by a moderator.
 */
export interface PlayerChanged {
  moderator?: boolean;
  operator?: boolean;
  silence?: Silence | null;
  /**
   * Why the site takes no chat, comment or other free text from you, if that is so.
   */
  no_chat?: string | null;
  /**
   * Until you have played a game through, strangers are not shown what you write.
   */
  newcomer?: boolean;
  type: "player_changed";
  player: Player;
}
/**
 * This connection's token is void, and the socket closes with 4001. Do not use the token again.
 */
export interface SignedOut {
  type: "signed_out";
  /**
   * The player was `deleted`, or this `device` was signed out.
   */
  reason: string;
  message: string;
}
/**
 * The socket closes with 4002, and `hello` is refused until the ban ends. Keep the token.
 */
export interface Banned {
  type: "banned";
  message: string;
}
/**
 * A whole snapshot. Also an event, when membership, host, settings or phase change.
 */
export interface RoomSnapshot {
  type: "room";
  code: string;
  race: number;
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  room: Room;
  standings: Standing[];
  game: Game | null;
  /**
   * The latest messages, oldest first: in the reply to `join`, and when earlier ones have changed.
   */
  chat?: ChatLine[] | null;
}
/**
 * A room, and its current or last race.
 */
export interface Room {
  code: string;
  kind: "race" | "daily" | "tournament" | "challenge";
  /**
   * Counts from 1. In a tournament, it is the number of the deal.
   */
  race: number;
  phase: "lobby" | "countdown" | "racing" | "finished";
  /**
   * A player's id.
   */
  host: string | null;
  /**
   * The creator, or whom they gave the room to. They are the host whenever they are here.
   */
  owner?: string | null;
  /**
   * Strangers may have come: it is a quick race, or is or was listed.
   */
  public?: boolean;
  /**
   * A quick race. It has no host and no rematch.
   */
  quick?: boolean;
  /**
   * What it is listed as, or a tournament's name.
   */
  name?: string | null;
  /**
   * The id of the club whose members it is for.
   */
  club?: string | null;
  /**
   * In a tournament: how many there are.
   */
  deals?: number | null;
  /**
   * In a tournament: each entrant sends `start` for each deal.
   */
  own_time?: boolean;
  locked?: boolean;
  /**
   * How many players are kept out.
   */
  removed?: number;
  /**
   * Between races. `standings` then still shows the last one.
   */
  seats?: Seat[] | null;
  rules: Rules;
  starts_at: number | null;
  ends_at: number | null;
  /**
   * In a race: how long its clock has stood still for outages.
   */
  paused_ms?: number;
  /**
   * The hex SHA-256 of the seed, from the countdown on.
   */
  commitment: string | null;
  /**
   * Null until nobody can still play the deal for a result.
   */
  seed: string | null;
  /**
   * The card list of [a given deal](rules.md#a-given-deal). If it is set, deal it and not the seed.
   */
  deck?: string | null;
  /**
   * Whether `hint` is allowed.
   */
  hints: boolean;
  /**
   * Whether `pause` is allowed now.
   */
  may_pause?: boolean;
  /**
   * Whether the race counts. It turns false on a solo hint, or if the race ends with no contest.
   */
  ranked: boolean;
  /**
   * The same with its reason, for the player to read.
   */
  ranked_note?: string | null;
  /**
   * Only in a race room.
   */
  settings: Settings | null;
  series?: Series | null;
  /**
   * Between races: everyone who has played a deal of the series, most points first.
   */
  series_table?: SeriesRow[] | null;
  /**
   * A daily's date.
   */
  date?: string | null;
  /**
   * When the next daily opens, or a tournament's next deal.
   */
  next_at?: number | null;
}
/**
 * Someone who is here for the next race: a player, a computer or a ghost.
 */
export interface Seat {
  player: Player;
  away_since: number | null;
  ready: boolean;
  sitting_out: boolean;
}
/**
 * What the next race will be like. The fields are those of `create_room`.
 */
export interface Settings {
  rules: Rules;
  seed: string | null;
  deck?: string | null;
  winnable: boolean;
  difficulty: string | null;
  hints: boolean;
  countdown_s: number;
  time_limit_s: number | null;
  finish_grace_s: number | null;
  max_players: number;
  series: number | null;
  open_boards: boolean;
  ranked?: boolean | null;
  /**
   * Whether it counts, and if not why, for the player to read.
   */
  ranked_note?: string | null;
}
/**
 * A run of deals with running points. After the last, the next start begins a new one.
 */
export interface Series {
  deals: number;
  played: number;
}
/**
 * A player's points in a series.
 */
export interface SeriesRow {
  player: Player;
  place: number;
  points: number;
}
/**
 * One player's progress. It has numbers only, because a rival's cards are your hidden ones.
 */
export interface Standing {
  player: Player;
  /**
   * Null before the deal, and for a ghost, a computer or a deleted player.
   */
  game: string | null;
  /**
   * Winners by time, then the rest by foundation cards. Equal results share a place.
   */
  place: number;
  status: "waiting" | "playing" | "won" | "resigned" | "timed_out";
  foundation: number;
  face_down: number;
  moves: number;
  score: number;
  time_ms: number | null;
  /**
   * Once the game is over: what was taken off its time for distance.
   */
  credit_ms?: number;
  /**
   * The player has no connection to the room.
   */
  away?: boolean;
  ready?: boolean;
  /**
   * The win awaits review. Where strangers meet or points are kept, it is placed behind the others.
   */
  held?: boolean;
  held_reason?: string | null;
  /**
   * In a series: a point for each rival beaten, and one for each deal won.
   */
  points?: number | null;
  /**
   * In a `room` event soon after a rated race ends.
   */
  rating_change?: number | null;
  /**
   * On a leaderboard: the deal is not revealed yet, so there is no replay.
   */
  secret?: boolean;
  /**
   * The player joined after the start. Unless they win, they may not `watch` a ranked race.
   */
  late?: boolean;
  /**
   * A moderator struck the result, which puts it last.
   */
  struck?: boolean;
  /**
   * With `timed_out`: it was the host who ended the race, and not the clock.
   */
  cut_short?: boolean;
}
/**
 * Something said in a room.
 */
export interface ChatLine {
  player: Player;
  text: string;
  said_at: number;
  /**
   * Its id, for a `report`.
   */
  line?: string | null;
}
/**
 * How the computers and ghosts of the last race got on.
 */
export interface PacerRuns {
  type: "pacer_runs";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * By player id: steps of `[ms, foundation, face_down]`.
   */
  runs: {
    [k: string]: number[][];
  };
}
/**
 * How your game went.
 */
export interface Debrief {
  type: "debrief";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * The winner or, if that is you, the next best.
   */
  against: Player | null;
  splits: Split[];
  /**
   * It is your fastest ranked win at this draw.
   */
  personal_best: boolean;
  previous_best_ms: number | null;
  /**
   * With this race counted.
   */
  rivals: Rivalry[];
}
/**
 * When two runners first reached a stage, counted from the start. Null is never.
 */
export interface Split {
  /**
   * For the player to read.
   */
  stage: string;
  own_ms: number | null;
  rival_ms: number | null;
}
/**
 * Your record in the races and challenges in which you and a rival both made a move.
 */
export interface Rivalry {
  player: Player;
  won: number;
  lost: number;
  tied: number;
}
/**
 * Your game, at `starts_at` and never before. Who joins later finds it in the `room` reply.
 */
export interface Dealt {
  type: "dealt";
  code: string;
  race: number;
  game: Game;
}
/**
 * Someone's progress changed. Changes are coalesced.
 */
export interface Standings {
  type: "standings";
  code: string;
  race: number;
  standings: Standing[];
  total: number;
}
/**
 * What turns the last `standings` list that this connection was sent into the present one.
 */
export interface StandingsChanged {
  type: "standings_changed";
  code: string;
  race: number;
  /**
   * The new list, in which a number stands for that index of the old. If missing, no row has moved.
   */
  rows?: (number | Standing)[] | null;
  /**
   * Of every row. If missing, each keeps its place.
   */
  places?: number[] | null;
  progress: RowChange[];
  total: number;
  /**
   * If present, this stands for a `room` event, and not for `standings`.
   */
  room?: Room | null;
  /**
   * With `room`.
   */
  game?: Game | null;
}
/**
 * New values for some fields of a Standing.
 */
export interface RowChange {
  /**
   * Its index in the new list.
   */
  row: number;
  status?: ("waiting" | "playing" | "won" | "resigned" | "timed_out") | null;
  foundation?: number | null;
  face_down?: number | null;
  moves?: number | null;
  score?: number | null;
  time_ms?: number | null;
}
/**
 * Someone pressed Finish.
 */
export interface AutoFinish {
  type: "auto_finish";
  code: string;
  race: number;
  player: Player;
  time_ms: number;
  /**
   * How many cards Finish played up.
   */
  cards: number;
}
/**
 * Someone won, by hand or by Finish.
 */
export interface PlayerFinished {
  type: "player_finished";
  code: string;
  race: number;
  player: Player;
  place: number;
  time_ms: number;
  credit_ms?: number;
  moves: number;
  /**
   * The win awaits review.
   */
  held?: boolean;
}
/**
 * Everyone is done, or time is up. Places are final.
 */
export interface RaceEnded {
  type: "race_ended";
  code: string;
  race: number;
  standings: Standing[];
  seed: string;
}
/**
 * This connection is no longer in the room. Do not rejoin unless the player asks.
 */
export interface Removed {
  type: "removed";
  code: string;
  race: number;
  /**
   * `replaced` by a newer connection; by the `host`; `club`, `disqualified`, `ineligible`, `expired` or
   * `cancelled`.
   */
  reason: string;
  message: string;
}
/**
 * Someone said something.
 */
export interface Chat {
  player: Player;
  text: string;
  said_at: number;
  /**
   * Its id, for a `report`.
   */
  line?: string | null;
  type: "chat";
  code: string;
  race: number;
}
/**
 * The board of the player whom you watch.
 */
export interface WatchedBoard {
  type: "board";
  code: string;
  race: number;
  player: Player;
  moves: number;
  score?: number | null;
  board: Board;
}
/**
 * The next daily is open. Unless you are in mid-attempt, its `room` follows, and you are in it.
 */
export interface NewDay {
  type: "new_day";
  code: string;
  race: number;
  date: string;
  next_code: string;
}
/**
 * The move is stored.
 */
export interface Moved {
  type: "moved";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * In full notation: one move, Finish's whole line, or nothing for a repeated request.
   */
  played: string[];
  game: Game;
}
/**
 * The move is stored. It stands for `moved`, and tells what has changed since the last of the two.
 */
export interface MovedLean {
  type: "moved_lean";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  played: string[];
  game: GameChange;
  board: BoardChange;
  /**
   * The columns that changed, by their index in `tableau`.
   */
  columns?: {
    [k: string]: Column;
  } | null;
}
/**
 * New values for fields of a Game. A field that is missing keeps its value.
 */
export interface GameChange {
  seq: number;
  moves: number;
  score: number;
  credit_ms?: number | null;
  ends_at?: number | null;
  legal?: string[] | null;
}
/**
 * New values for fields of a Board. A field that is missing keeps its value.
 */
export interface BoardChange {
  foundations?: {
    [k: string]: number;
  } | null;
  stock?: number | null;
  waste?: string[] | null;
  passes_left?: number | null;
}
/**
 * The game, paused or going again.
 */
export interface Paused {
  type: "paused";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  game: Game;
}
/**
 * A suggestion, made from only what the player has seen.
 */
export interface Hint {
  type: "hint";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * Null when nothing is worth suggesting.
   */
  move: string | null;
  reason: string;
  /**
   * The `game.seq` that it is for.
   */
  seq: number;
}
/**
 * The answer to `review`. Moves that were taken back are left out of account.
 */
export interface Review {
  type: "review";
  game: string;
  /**
   * `winnable`: to the end. `lost`: by one move. `dead`: from the deal.
   */
  verdict: "won" | "winnable" | "lost" | "dead" | "unknown";
  message: string;
  /**
   * How many of the replay's moves lead to the last position known to be winnable.
   */
  index: number | null;
  /**
   * The losing move, `moves[index]`.
   */
  move: string | null;
  /**
   * A move that would have kept the game alive.
   */
  better: string | null;
  /**
   * A winning line from that position.
   */
  line: string[] | null;
  /**
   * Only where the verdict is `lost`.
   */
  lesson?: Lesson | null;
}
/**
 * What a losing move teaches, judged from only the cards that its player had seen.
 */
export interface Lesson {
  cause: "mistake" | "luck";
  /**
   * Which card to chase, what fills an empty column, when to send a card up, or the order of the stock.
   */
  decision: "chase" | "empty_column" | "foundation" | "stock";
  message: string;
  /**
   * For a mistake, the clearly better choice, up to the first new card that it shows.
   */
  wiser: string[] | null;
}
/**
 * The answer to `par`. Every node gives the same.
 */
export interface Par {
  type: "par";
  seed: string;
  deck: string | null;
  draw: number;
  passes: number | null;
  verdict: "winnable" | "unwinnable" | "unknown";
  message: string;
  /**
   * The shortest win that we found. Its length counts as a game's `moves` does.
   */
  line: string[] | null;
}
/**
 * Slow work is under way. It comes after half a second, and then every two.
 */
export interface Waiting {
  type: "waiting";
  /**
   * A `deal` for the room, whose host has sent `start`; your `review`; or a `match`.
   */
  what: string;
  code?: string | null;
  game?: string | null;
  /**
   * How many others share the same search, or wait for the same kind of race.
   */
  others: number;
}
/**
 * A page of a leaderboard. Also an event, for those who watch it.
 */
export interface Leaderboard {
  type: "leaderboard";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  board: string;
  draw: number;
  date: string | null;
  bots: boolean;
  club?: string | null;
  offset: number;
  /**
   * Each player's best.
   */
  entries: (Standing | Rating)[];
  total: number;
  you: Standing | Rating | null;
  /**
   * The operator has reserved it for signed-in players.
   */
  signed_in_only?: boolean;
}
/**
 * A row of a rating leaderboard.
 */
export interface Rating {
  player: Player;
  place: number;
  rating: number;
  races: number;
  /**
   * It rests on too few rivals so far.
   */
  provisional?: boolean;
}
/**
 * A daily challenge, and your part in it.
 */
export interface Daily {
  type: "daily";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  date: string;
  draw: number;
  code: string;
  /**
   * It follows the day of the week. It is null for a day that was dealt before that began.
   */
  difficulty?: ("easy" | "medium" | "hard") | null;
  next_at: number;
  /**
   * The date of the daily that can be started now.
   */
  today?: string | null;
  /**
   * Nobody can play it for a result any more, so its replays and its discussion are open.
   */
  revealed?: boolean;
  /**
   * Null until it is revealed.
   */
  seed?: string | null;
  /**
   * How many are on its leaderboard.
   */
  players: number;
  /**
   * Consecutive dates won, at either draw.
   */
  streak: number;
  best_streak: number;
  attempt: Standing | null;
  /**
   * Your result, without spoilers, to paste to friends.
   */
  share: string | null;
  ranked?: boolean | null;
  /**
   * Whether it counts, and if not why, for the player to read.
   */
  ranked_note?: string | null;
}
/**
 * Past dailies.
 */
export interface Archive {
  type: "archive";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  days: ArchivedDay[];
  total: number;
}
/**
 * A daily whose seed is revealed.
 */
export interface ArchivedDay {
  date: string;
  draw: number;
  seed: string;
}
/**
 * A whole game. Saved to a file, `klondike verify` checks it.
 */
export interface Replay {
  type: "replay";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  game: string;
  seed: string;
  /**
   * The card list of [a given deal](rules.md#a-given-deal). If it is set, deal it and not the seed.
   */
  deck?: string | null;
  commitment: string;
  rules: Rules;
  starts_at: number;
  date: string | null;
  /**
   * With `undo` and `restart`, and with Finish spelled out.
   */
  moves: ReplayMove[];
  result: Standing;
  ranked?: boolean | null;
  /**
   * Whether it counts, and if not why, for the player to read.
   */
  ranked_note?: string | null;
}
/**
 * A move in full notation.
 */
export interface ReplayMove {
  move: string;
  /**
   * By the game's own clock, which has credit and outages taken off.
   */
  at_ms: number;
  /**
   * What the wait before this move earned. It is negative where earlier credit was taken back.
   */
  credit_ms?: number;
  /**
   * Finish played it.
   */
  auto?: boolean;
}
/**
 * A race that has ended.
 */
export interface RaceResult {
  type: "race";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  code: string;
  race: number;
  rules: Rules;
  seed: string;
  /**
   * The card list of [a given deal](rules.md#a-given-deal). If it is set, deal it and not the seed.
   */
  deck?: string | null;
  commitment: string;
  starts_at: number;
  ended_at: number;
  ranked: boolean;
  standings: Standing[];
}
/**
 * A player's record.
 */
export interface Profile {
  type: "profile";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  player: Player;
  games: number;
  wins: number;
  streak: number;
  best_streak: number;
  draws: DrawRecord[];
  recent: RecentGame[];
  /**
   * In the reply to `identify`.
   */
  games_in_play?: number | null;
}
/**
 * A player's ranked record at draw 1 or draw 3.
 */
export interface DrawRecord {
  draw: number;
  best_time_ms: number | null;
  best_game: string | null;
  rating: number | null;
  races: number;
  provisional?: boolean;
}
/**
 * A finished game in a profile.
 */
export interface RecentGame {
  game: string;
  starts_at: number;
  rules: Rules;
  date: string | null;
  status: "won" | "resigned" | "timed_out";
  place: number | null;
  foundation: number;
  time_ms: number | null;
  credit_ms?: number;
  score?: number | null;
  held: boolean;
  has_replay: boolean;
  ranked?: boolean | null;
  /**
   * Whether it counts, and if not why, for the player to read.
   */
  ranked_note?: string | null;
  rating_change?: number | null;
}
/**
 * A page of a player's games.
 */
export interface History {
  type: "history";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  games: RecentGame[];
  offset: number;
  total: number;
}
/**
 * The latest 100 changes to a rating, oldest first.
 */
export interface RatingHistory {
  type: "rating_history";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  steps: RatingStep[];
}
/**
 * What one race did to a rating.
 */
export interface RatingStep {
  at: number;
  game: string;
  /**
   * Afterwards.
   */
  rating: number;
  change: number;
}
/**
 * The player, under the name as it was cleaned.
 */
export interface Renamed {
  type: "renamed";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  player: Player;
}
/**
 * Give it to `hello` on the other device.
 */
export interface LinkCode {
  type: "link_code";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  link_code: string;
  expires_at: number;
}
/**
 * Give it to `hello` on any device. The server keeps only its hash, so it cannot be shown again.
 */
export interface RecoveryKey {
  type: "recovery_key";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  key: string;
}
/**
 * Your devices, and your other ways in.
 */
export interface Devices {
  /**
   * Oldest first.
   */
  devices: Device[];
  /**
   * When the recovery key was made, if there is one.
   */
  recovery_key_at: number | null;
  /**
   * The ids of the providers that the player signs in with.
   */
  logins: string[];
  type: "devices";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
}
/**
 * Where this server's players can sign in. That is done in a browser.
 */
export interface Providers {
  type: "providers";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  providers: Provider[];
}
/**
 * Somewhere to sign in.
 */
export interface Provider {
  id: string;
  name: string;
}
/**
 * A page of your data. Add its items to those of its section.
 */
export interface MyData {
  type: "my_data";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * Such as `player`, `games`, `chat` or `comments`. A revealed game has its `replay`.
   */
  section: string;
  items: {
    [k: string]: unknown;
  }[];
  /**
   * The `cursor` of the next page, if there is one.
   */
  next: string | null;
}
/**
 * Those whose chat you do not hear.
 */
export interface Mutes {
  type: "mutes";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  players: Player[];
}
/**
 * A page of one of a moderator's lists. The other two are empty.
 */
export interface Moderation {
  type: "moderation";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * Oldest first.
   */
  reports: Report[];
  held: Run[];
  arrivals: Arrival[];
  guests_paused_until?: number | null;
  log: LoggedAction[];
  /**
   * The length of each list.
   */
  totals: Record<string, number>;
}
/**
 * An open report, with its evidence.
 */
export interface Report {
  report: string;
  kind: "name" | "message" | "run" | "comment" | "room name" | "club name" | "tournament";
  at: number;
  /**
   * Under the name that they had then.
   */
  player: Player;
  reporter: Player | null;
  note: string | null;
  /**
   * The message, after those that the same player wrote before it.
   */
  lines: ChatLine[];
  /**
   * Its id, for `remove_comment`.
   */
  comment?: string | null;
  run: Run | null;
  banned_until: number | null;
  silenced_until: number | null;
  /**
   * Their name, if it is another by now.
   */
  name_now?: string | null;
  /**
   * What has been done to them since it was made.
   */
  done: LoggedAction[];
}
/**
 * A game that is held or reported.
 */
export interface Run {
  result: Standing;
  /**
   * Null if the game has expired.
   */
  starts_at: number | null;
  struck: boolean;
  date: string | null;
  /**
   * A deal is secret from moderators too, until it is revealed.
   */
  has_replay: boolean;
}
/**
 * Something that a moderator or the operator did.
 */
export interface LoggedAction {
  /**
   * Its id, for `undo_action`.
   */
  action: string;
  /**
   * An `action` of `moderate`, or one of the operator's, such as `appoint`, `announce` or `invite`.
   */
  name: string;
  at: number;
  /**
   * Null for the operator, here and in `undone_by`.
   */
  by: Player | null;
  /**
   * Null if deleted, or if the action is about the whole site.
   */
  player: Player | null;
  target: string;
  old_name: string | null;
  reason: string | null;
  until: number | null;
  undone_at: number | null;
  undone_by: Player | null;
  may_undo?: boolean;
}
/**
 * A new player who came from where a banned one lately did. A school or an office is one such place.
 */
export interface Arrival {
  player: Player;
  at: number;
  banned: Player;
}
/**
 * A game, without its cards.
 */
export interface RunTiming {
  type: "run";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  run: Run;
  /**
   * The time before each request, for the first thousand.
   */
  gaps_ms: number[];
}
/**
 * What is going on, over all nodes, as of a second or two ago. Also an event, for those who watch it.
 */
export interface Live {
  type: "live";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * People who are at a game now.
   */
  playing: number;
  /**
   * With a free seat, between races. The fullest come first.
   */
  open_rooms: PublicRoom[];
  /**
   * Under way. `join` one with `spectate`.
   */
  races: PublicRoom[];
  /**
   * One for each draw, or none while results are unavailable.
   */
  leaders: DailyLeaders[];
}
/**
 * A listed room, or a quick race.
 */
export interface PublicRoom {
  code: string;
  /**
   * Null for a quick race.
   */
  name: string | null;
  host: Player | null;
  rules: Rules;
  /**
   * How many are there.
   */
  players: number;
  /**
   * Of the race under way.
   */
  starts_at: number | null;
}
/**
 * The first few people at one of today's dailies.
 */
export interface DailyLeaders {
  draw: number;
  entries: Standing[];
  total: number;
}
/**
 * A page of a daily's discussion.
 */
export interface Comments {
  type: "comments";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  comments: Comment[];
  offset: number;
  total: number;
  /**
   * You must sign in before you can post.
   */
  needs_sign_in: boolean;
}
/**
 * Something said about a daily.
 */
export interface Comment {
  id: string;
  date: string;
  draw: number;
  player: Player;
  text: string;
  said_at: number;
  game: string | null;
  move: number | null;
}
/**
 * The comment is stored.
 */
export interface Commented {
  type: "comment";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  comment: Comment;
}
/**
 * A club.
 */
export interface ClubPage {
  type: "club";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  club: Club;
  /**
   * For `join_club`, and for the link `/join/INVITE`. Only the owner and the admins are given it.
   */
  invite: string | null;
  /**
   * How many are in its race room.
   */
  in_room: number;
}
/**
 * A standing group of players.
 */
export interface Club {
  id: string;
  name: string;
  description?: string | null;
  open: boolean;
  members: number;
  /**
   * Your own.
   */
  role: ("owner" | "admin" | "member") | null;
}
/**
 * Your clubs, and open ones.
 */
export interface Clubs {
  type: "clubs";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  own: Club[];
  open: Club[];
  /**
   * Of the open ones.
   */
  total: number;
}
/**
 * A page of a club's members.
 */
export interface Members {
  type: "members";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  members: Member[];
  total: number;
  /**
   * For the owner and the admins.
   */
  banned: Player[];
}
/**
 * Someone in a club.
 */
export interface Member {
  player: Player;
  role: "owner" | "admin" | "member";
  joined_at: number;
}
/**
 * A page of a club's history.
 */
export interface ClubRaces {
  type: "club_races";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  races: PastRace[];
  total: number;
}
/**
 * A race in a club's history.
 */
export interface PastRace {
  code: string;
  race: number;
  starts_at: number;
  rules: Rules;
  runners: number;
  podium: Standing[];
}
/**
 * A tournament, with a page of its table. Also an event, for those who watch it.
 */
export interface TournamentPage {
  type: "tournament";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  tournament: Tournament;
  /**
   * Every entrant has a row. A game counts as soon as it ends.
   */
  standings: TournamentStanding[];
  offset: number;
  total: number;
  /**
   * Null unless you are signed up.
   */
  you: TournamentStanding | null;
  may_organise: boolean;
  /**
   * Why you cannot play in it, if that is so.
   */
  barred?: string | null;
  /**
   * For the organiser: those who are disqualified.
   */
  removed: Player[];
  /**
   * The table of a match of club against club.
   */
  teams: Team[];
}
/**
 * A tournament. Its terms are the fields of `create_tournament`.
 */
export interface Tournament {
  id: string;
  name: string;
  phase: "scheduled" | "running" | "finished" | "cancelled";
  organiser: Player | null;
  club: string | null;
  club_name: string | null;
  starts_at: number;
  /**
   * At the latest.
   */
  ends_at: number;
  deals: number;
  rules: Rules;
  time_limit_s: number;
  open_s: number | null;
  break_s: number;
  drop_worst: number;
  entry: "anyone" | "signed_in" | "bots";
  repeat_days: number | null;
  season: number;
  timezone: string;
  timetable: ScheduledDeal[];
  entrants: number;
  /**
   * In a league: its number, from 1.
   */
  edition: number | null;
  /**
   * In a league: the id of the next, once this one has started or was skipped.
   */
  next: string | null;
  /**
   * When that starts.
   */
  next_at?: number | null;
  listed?: boolean;
  team_size?: number | null;
  /**
   * It was cancelled, and its league goes on.
   */
  skipped?: boolean;
  /**
   * The next deal waits for the organiser, until its `opens_at` at the latest.
   */
  paused?: boolean;
  notice?: string | null;
  rulings: RulingMade[];
}
/**
 * One of a tournament's deals. When all start together, it ends as soon as all are done.
 */
export interface ScheduledDeal {
  opens_at: number;
  ends_at: number;
  /**
   * Null while the deal is still being searched for. It does not open before that.
   */
  commitment: string | null;
  /**
   * Null until it has ended.
   */
  seed: string | null;
  /**
   * The organiser has taken it out, so it gives no points.
   */
  void?: boolean;
}
/**
 * Something that the organiser did to a tournament.
 */
export interface RulingMade {
  action: "start" | "pause" | "resume" | "end" | "void" | "restore";
  deal: number;
  at: number;
  message: string;
}
/**
 * A row of a tournament's table. Ties in points go by most wins, least time in them, and most cards.
 */
export interface TournamentStanding {
  player: Player;
  place: number;
  points: number;
  wins: number;
  /**
   * Of the wins that count, together.
   */
  time_ms: number;
  /**
   * For each deal so far. Null until a game with a move in it has ended, and for a deal that is void.
   */
  results: (DealResult | null)[];
  disqualified: boolean;
  /**
   * What puts it ahead of the next row, if that has the same points.
   */
  tie_break?: ("wins" | "time" | "cards") | null;
  /**
   * In a match of club against club: the one that they play for.
   */
  club?: string | null;
}
/**
 * How an entrant did at one deal.
 */
export interface DealResult {
  /**
   * Null for a deleted player.
   */
  game: string | null;
  place: number;
  /**
   * As many as played the deal, less one for each who is placed ahead.
   */
  points: number;
  foundation: number;
  time_ms: number | null;
  /**
   * It is a win that awaits review. Until then it has no time, earns no points and takes nobody's.
   */
  held?: boolean;
  /**
   * It is among the player's worst, and does not count.
   */
  dropped: boolean;
}
/**
 * A club in a match of club against club.
 */
export interface Team {
  club: string;
  name: string;
  place: number;
  /**
   * Those of its best players, together. Ties are broken as between players.
   */
  points: number;
  players: number;
  /**
   * Its best, who count.
   */
  counted: Player[];
}
/**
 * What the organiser's action does or, in a preview, would do.
 */
export interface RulingEffect {
  type: "ruling";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  effect: string;
  /**
   * The first ten of the table afterwards, without any game that is still in play.
   */
  standings: TournamentStanding[];
}
/**
 * A page of a club's past champions.
 */
export interface Champions {
  type: "champions";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  champions: Champion[];
  total: number;
}
/**
 * Who won a season of a league.
 */
export interface Champion {
  /**
   * The season's last.
   */
  tournament: string;
  name: string;
  season: number;
  ended_at: number;
  /**
   * More than one if they tied.
   */
  players: Player[];
  points: number;
}
/**
 * A page of tournaments.
 */
export interface Tournaments {
  type: "tournaments";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  tournaments: Tournament[];
  total: number;
}
/**
 * A league's table: the points of a season's tournaments, added up.
 */
export interface Season {
  type: "season";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * Counts from 1.
   */
  season: number;
  /**
   * Their ids, in order.
   */
  tournaments: string[];
  standings: SeasonStanding[];
  total: number;
  you: SeasonStanding | null;
  /**
   * Once the season is over, with this tournament.
   */
  champion?: Champion | null;
}
/**
 * A row of a league's table.
 */
export interface SeasonStanding {
  player: Player;
  place: number;
  points: number;
  by_tournament: number[];
}
/**
 * Save it with the ending `.ics`.
 */
export interface CalendarFile {
  type: "calendar";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  text: string;
}
/**
 * A deal of a tournament that you have entered is about to open. It comes wherever you are.
 */
export interface Starting {
  type: "starting";
  tournament: string;
  name: string;
  deal: number;
  deals: number;
  opens_at: number;
}
/**
 * The key is your own. It is the same each time, until it is revoked or has been unused for 30 days.
 */
export interface StreamLink {
  type: "stream_link";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  stream: string;
}
/**
 * Those who have a stream link.
 */
export interface StreamLinks {
  type: "stream_links";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  players: Player[];
}
/**
 * The first ten of the present race or deal; between a tournament's deals, of its table.
 */
export interface Stream {
  type: "stream";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  title: string;
  /**
   * The first part of the title.
   */
  name: string;
  /**
   * The rest of it, for a tournament: the deal that it is at.
   */
  state: string | null;
  phase: "lobby" | "countdown" | "racing" | "finished";
  starts_at: number | null;
  now: number;
  rows: StreamRow[];
  total: number;
}
/**
 * A runner, with nothing that leads to their room.
 */
export interface StreamRow {
  name: string;
  /**
   * The end of the player's id, from which their face is drawn.
   */
  face?: string;
  bot: boolean;
  place: number;
  status: "waiting" | "playing" | "won" | "resigned" | "timed_out";
  foundation: number;
  face_down: number;
  time_ms: number | null;
  points: number | null;
  held?: boolean;
}
/**
 * A club's webhooks.
 */
export interface Webhooks {
  type: "webhooks";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  webhooks: Webhook[];
  /**
   * Those that the operator allows.
   */
  hosts: string[];
  /**
   * What signs the posts of a JSON webhook that was just added. It is shown only now.
   */
  secret?: string | null;
}
/**
 * Where a club's news is posted.
 */
export interface Webhook {
  id: string;
  kind: "discord" | "slack" | "json";
  host: string;
  language?: string;
  /**
   * Posts that are yet to be delivered.
   */
  waiting: number;
  delivered_at: number | null;
  failed_at: number | null;
  /**
   * The last, for a person to read.
   */
  failure: string | null;
  /**
   * The other side has said that it is gone, so it is not used again.
   */
  stopped: boolean;
}
/**
 * The site now.
 */
export interface SiteStatus {
  type: "status";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  online: number;
  /**
   * Up to fifty from each node.
   */
  online_players: Player[];
  playing: number;
  /**
   * Null, like the next, while the database is down.
   */
  players_today: number | null;
  games_today: number | null;
  nodes: NodeStatus[];
  health: Check[];
  open_reports: number;
  announcement: string | null;
  maintenance: boolean;
  /**
   * Every node is in maintenance, and no race is in play.
   */
  safe_to_stop: boolean;
}
/**
 * A running server process.
 */
export interface NodeStatus {
  id: string;
  version: string;
  host: string;
  started_at: number;
  online: number;
  /**
   * Its games in play that have a time limit. Any other can wait through a stop.
   */
  playing: number;
}
/**
 * One part of the site's health.
 */
export interface Check {
  /**
   * `nodes`, `store`, `database`, `disk`, `jobs`, `webhooks` or `backup`.
   */
  name: string;
  well: boolean;
  message: string;
}
/**
 * The last 90 days, oldest first.
 */
export interface Activity {
  type: "activity";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  days: DayActivity[];
}
/**
 * The games of one date that are over, and who played them.
 */
export interface DayActivity {
  date: string;
  players: number;
  /**
   * Those of them who had played on an earlier day.
   */
  returning: number;
  games: number;
}
/**
 * Up to fifty players.
 */
export interface FoundPlayers {
  type: "players";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  players: FoundPlayer[];
  more: boolean;
}
/**
 * A player, as the operator sees them.
 */
export interface FoundPlayer {
  id: string;
  /**
   * In a room, a second player of the same name gets a number: `Ada (2)`.
   */
  name: string;
  bot: boolean;
  /**
   * The player has an account at one of the server's sign-in providers.
   */
  signed_in?: boolean;
  /**
   * The name is one that the server made up. Only the player themselves is told.
   */
  unnamed?: boolean;
  moderator: boolean;
  operator: boolean;
  banned_until: number | null;
  silenced_until: number | null;
  seen_at: number | null;
}
/**
 * What the site knows of a player. `history` has their games.
 */
export interface PlayerFile {
  type: "player_file";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  player: FoundPlayer;
  devices: Device[];
  logins: string[];
  /**
   * The label, or else the code, of the one that they came by.
   */
  invitation: string | null;
  /**
   * The latest fifty about them, open or closed.
   */
  reports: Report[];
  actions: LoggedAction[];
}
/**
 * A page of invitations.
 */
export interface Invitations {
  type: "invitations";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  invitations: Invitation[];
  total: number;
}
/**
 * A way in for new members. Its link is `/invite/CODE`.
 */
export interface Invitation {
  code: string;
  label: string | null;
  uses: number;
  used: number;
  expires_at: number;
  revoked: boolean;
  works: boolean;
}
/**
 * Only you can read this.
 */
export interface Friends {
  type: "friends";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  /**
   * Those who are online come first.
   */
  friends: Friend[];
  /**
   * They have added you, and you have not answered.
   */
  requests: Player[];
  /**
   * You have added them, and they have not added you.
   */
  asked: Player[];
  blocked: Player[];
  appear_offline: boolean;
  take_requests: boolean;
}
/**
 * Someone who has added you, and whom you have added.
 */
export interface Friend {
  player: Player;
  online: boolean;
}
/**
 * A challenge.
 */
export interface ChallengePage {
  type: "challenge";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  challenge: Challenge;
}
/**
 * One secret deal among friends. It counts for no leaderboard and no rating.
 */
export interface Challenge {
  id: string;
  draw: number;
  ends_at: number;
  commitment: string;
  /**
   * Null until all have played, or its week is over.
   */
  seed: string | null;
  your_turn: boolean;
  /**
   * Whoever made it comes first.
   */
  players: Challenger[];
  /**
   * Yours against each of the others. A list of challenges leaves these out.
   */
  records: Rivalry[];
}
/**
 * Someone's part in a challenge.
 */
export interface Challenger {
  player: Player;
  state: "waiting" | "playing" | "played" | "declined";
  /**
   * Null until you have played or declined too.
   */
  result: Standing | null;
  friend: boolean;
}
/**
 * Your challenges.
 */
export interface Challenges {
  type: "challenges";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  challenges: Challenge[];
}
/**
 * Your latest fifty items.
 */
export interface Inbox {
  type: "inbox";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  items: InboxItem[];
  unread: number;
}
/**
 * Something that happened.
 */
export interface InboxItem {
  id: string;
  /**
   * `challenge`, `challenge_result`, `friend_request`, `new_friend`, `invitation`, `tournament` or
   * `decision`.
   */
  kind: string;
  at: number;
  read: boolean;
  message: string;
  /**
   * Whom it is from.
   */
  player?: Player | null;
  challenge?: string | null;
  tournament?: string | null;
  room?: string | null;
}
/**
 * Your inbox has a new item, or some were read. Ask for `inbox`.
 */
export interface InboxChanged {
  type: "inbox_changed";
}
/**
 * A player's figures. A struck win is no win.
 */
export interface Stats {
  type: "stats";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  draw: number;
  games: number;
  wins: number;
  /**
   * Of the wins.
   */
  median_time_ms: number | null;
  /**
   * Of the wins that were played from the first move.
   */
  best_time_ms: number | null;
  /**
   * The mean, over the wins whose par is known. It is searched for when players read their own figures.
   */
  moves_over_par: number | null;
  wins_with_par: number;
  /**
   * Losses of which it is known whether the deal could be won.
   */
  losses_judged: number;
  losses_unwinnable: number;
  /**
   * The games in up to twelve equal runs, oldest first.
   */
  trend: Stretch[];
}
/**
 * A run of a player's games.
 */
export interface Stretch {
  starts_at: number;
  games: number;
  wins: number;
  median_time_ms: number | null;
  /**
   * The mean, over its wins whose par is known.
   */
  moves_over_par: number | null;
}
/**
 * A month of dailies.
 */
export interface Month {
  type: "month";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  days: DailyDay[];
  /**
   * Of all months, latest first.
   */
  badges: Badge[];
}
/**
 * A date, at either draw.
 */
export interface DailyDay {
  date: string;
  /**
   * `open` is today's, and `none` is a date that has had no daily.
   */
  state: "won" | "made_up" | "tried" | "missed" | "open" | "none";
  revealed: boolean;
}
/**
 * A month in which every daily was won.
 */
export interface Badge {
  /**
   * `YYYY-MM`.
   */
  month: string;
  /**
   * Some were won only as make-ups.
   */
  made_up: boolean;
}
/**
 * The winning times on a daily's leaderboard.
 */
export interface Spread {
  type: "spread";
  /**
   * The request's, if it had one.
   */
  id?: number | string | null;
  wins: number;
  step_ms: number;
  /**
   * The wins in each step of time, from zero. The last has all slower ones too.
   */
  counts: number[];
  median_time_ms: number | null;
  /**
   * Your own, if it is among them.
   */
  time_ms: number | null;
  /**
   * How many are slower than yours.
   */
  slower: number;
}
/**
 * Each request, by its type.
 */
export interface Requests {
  hello: Hello;
  ping: Ping;
  games: AskGames;
  unfollow: Unfollow;
  create_room: CreateRoom;
  configure: Configure;
  join: Join;
  join_daily: JoinDaily;
  ready: Ready;
  start: Start;
  new_deal: NewDeal;
  leave: Leave;
  step_out: StepOut;
  remove_player: RemovePlayer;
  readmit: Readmit;
  make_host: MakeHost;
  lock_room: LockRoom;
  free_seats: FreeSeats;
  sit_out: SitOut;
  pacer_runs: AskPacerRuns;
  debrief: AskDebrief;
  end_race: EndRace;
  add_computer: AddComputer;
  chat: Say;
  watch: Watch;
  move: MakeMove;
  resign: Resign;
  pause: Pause;
  hint: AskHint;
  review: AskReview;
  par: AskPar;
  leaderboard: AskLeaderboard;
  daily: AskDaily;
  archive: AskArchive;
  replay: AskReplay;
  race: AskRace;
  profile: AskProfile;
  history: AskHistory;
  rating_history: AskRatingHistory;
  rename: Rename;
  link_code: AskLinkCode;
  recovery_key: AskRecoveryKey;
  identify: Identify;
  devices: AskDevices;
  name_device: NameDevice;
  sign_out: SignOut;
  providers: AskProviders;
  remove_login: RemoveLogin;
  my_data: AskMyData;
  delete_player: DeletePlayer;
  mute: Mute;
  mutes: AskMutes;
  report: MakeReport;
  moderation: AskModeration;
  moderate: Moderate;
  run: AskRun;
  pause_guests: PauseGuests;
  undo_action: UndoAction;
  quick_match: QuickMatch;
  list_room: ListRoom;
  live: AskLive;
  comments: AskComments;
  comment: PostComment;
  delete_comment: DeleteComment;
  create_club: CreateClub;
  join_club: JoinClub;
  club: AskClub;
  clubs: AskClubs;
  members: AskMembers;
  edit_club: EditClub;
  set_role: SetRole;
  leave_club: LeaveClub;
  delete_club: DeleteClub;
  club_room: EnterClubRoom;
  club_races: AskClubRaces;
  create_tournament: CreateTournament;
  edit_tournament: EditTournament;
  cancel_tournament: CancelTournament;
  run_tournament: RunTournament;
  tournament_notice: PostNotice;
  enter_club: EnterClub;
  disqualify: Disqualify;
  join_tournament: JoinTournament;
  tournament: AskTournament;
  tournaments: AskTournaments;
  champions: AskChampions;
  season: AskSeason;
  calendar: AskCalendar;
  stream_link: AskStreamLink;
  stream_links: AskStreamLinks;
  revoke_stream: RevokeStream;
  stream: AskStream;
  webhooks: AskWebhooks;
  add_webhook: AddWebhook;
  try_webhook: TryWebhook;
  remove_webhook: RemoveWebhook;
  status: AskStatus;
  activity: AskActivity;
  players: FindPlayers;
  player_file: AskPlayerFile;
  appoint: Appoint;
  announce: Announce;
  maintenance: SetMaintenance;
  invitations: AskInvitations;
  invite: Invite;
  revoke_invite: RevokeInvite;
  add_friend: AddFriend;
  remove_friend: RemoveFriend;
  block: Block;
  friend_settings: FriendSettings;
  friends: AskFriends;
  invite_friend: InviteFriend;
  challenge: MakeChallenge;
  join_challenge: JoinChallenge;
  decline_challenge: DeclineChallenge;
  read_challenge: AskChallenge;
  challenges: AskChallenges;
  inbox: AskInbox;
  mark_read: ReadInbox;
  stats: AskStats;
  month: AskMonth;
  spread: AskSpread;
  make_up: MakeUp;
}
/**
 * Open the conversation, as a new player or a known one.
 */
export interface Hello {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "hello";
  /**
   * Must be 1.
   */
  protocol: number;
  /**
   * A new player's name. A known player keeps theirs.
   */
  name?: string | null;
  /**
   * From an earlier `welcome`, to be that player again.
   */
  token?: string | null;
  /**
   * From `link_code` on another device, to be that player here too.
   */
  link_code?: string | null;
  /**
   * To be its player here, with a token of this device's own. Case, spaces and dashes do not matter.
   */
  recovery_key?: string | null;
  /**
   * An invitation, or its link. On a site for members, a new player needs one.
   */
  invite?: string | null;
  /**
   * List the legal moves in every Game on this connection.
   */
  legal_moves?: boolean;
  /**
   * Send `standings_changed` in place of most `standings` and `room` events.
   */
  standings_changes?: boolean;
  /**
   * Answer most moves with `moved_lean`, which holds only what changed.
   */
  lean_moves?: boolean;
  /**
   * Make the new player a bot, for good.
   */
  bot?: boolean;
  /**
   * A BCP 47 tag, such as `pt-BR`. Sentences for a person then come in the nearest
   * [language](languages.md).
   */
  language?: string | null;
}
/**
 * Check the connection and read the server's clock. Allowed before `hello`.
 */
export interface Ping {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "ping";
}
/**
 * List the games that can be resumed, as `welcome` does.
 */
export interface AskGames {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "games";
}
/**
 * Stop following.
 */
export interface Unfollow {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "unfollow";
  /**
   * @maxItems 100
   */
  names: string[];
}
/**
 * Make a room, and enter it as its host.
 */
export interface CreateRoom {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  rules?: RulesChoice | null;
  /**
   * The next race's seed. It is dealt as it is, shown from the start and never rated.
   */
  seed?: string | number | null;
  /**
   * In place of a seed, [a deal as text](rules.md#a-given-deal).
   */
  deck?: string | null;
  /**
   * Pick only deals proven winnable under the rules.
   */
  winnable?: boolean;
  /**
   * Pick only winnable deals of this grade.
   */
  difficulty?: ("easy" | "medium" | "hard") | null;
  /**
   * Allow hints. By default they are on in a solo room and off otherwise.
   */
  hints?: boolean | null;
  countdown_s?: number;
  time_limit_s?: number | null;
  /**
   * How long the others have once someone has won.
   */
  finish_grace_s?: number | null;
  /**
   * 1 makes a solo room.
   */
  max_players?: number;
  /**
   * Keep running points over this many deals.
   */
  series?: number | null;
  /**
   * Let spectators watch the boards. That makes races unranked.
   */
  open_boards?: boolean;
  type: "create_room";
  /**
   * A revealed game's id. The first race is on its deal and rules, with its run beside you.
   */
  ghost?: string | null;
  /**
   * The first race is on that game's deal and rules, with the moves that lead there already made.
   */
  retry?: Retry | null;
}
/**
 * Rules. Name only what differs.
 */
export interface RulesChoice {
  /**
   * Cards turned at a time.
   */
  draw?: 1 | 3;
  /**
   * Trips through the stock in all; null is no limit.
   */
  passes?: number | null;
  /**
   * Whether undo and restart are allowed.
   */
  undo?: boolean;
  scoring?: "standard" | "vegas";
}
/**
 * A position of a revealed game.
 */
export interface Retry {
  game: string;
  /**
   * How many of its replay's moves lead there, as in a `review`.
   */
  index: number;
}
/**
 * Change any settings of `create_room` between races. What is not named stays as it is.
 */
export interface Configure {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  rules?: RulesChoice | null;
  /**
   * The next race's seed. It is dealt as it is, shown from the start and never rated.
   */
  seed?: string | number | null;
  /**
   * In place of a seed, [a deal as text](rules.md#a-given-deal).
   */
  deck?: string | null;
  /**
   * Pick only deals proven winnable under the rules.
   */
  winnable?: boolean;
  /**
   * Pick only winnable deals of this grade.
   */
  difficulty?: ("easy" | "medium" | "hard") | null;
  /**
   * Allow hints. By default they are on in a solo room and off otherwise.
   */
  hints?: boolean | null;
  countdown_s?: number;
  time_limit_s?: number | null;
  /**
   * How long the others have once someone has won.
   */
  finish_grace_s?: number | null;
  /**
   * 1 makes a solo room.
   */
  max_players?: number;
  /**
   * Keep running points over this many deals.
   */
  series?: number | null;
  /**
   * Let spectators watch the boards. That makes races unranked.
   */
  open_boards?: boolean;
  type: "configure";
}
/**
 * Take a seat, or return to one. The reply is a whole snapshot, so this also resyncs.
 */
export interface Join {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "join";
  /**
   * Case, spaces and dashes do not matter.
   */
  code: string;
  /**
   * Listen without taking a seat.
   */
  spectate?: boolean;
}
/**
 * Enter today's daily room, or yesterday's if your attempt there is still running.
 */
export interface JoinDaily {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "join_daily";
  draw?: 1 | 3;
}
/**
 * Mark yourself ready for the next race. The host may start regardless.
 */
export interface Ready {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "ready";
  ready?: boolean;
}
/**
 * Start the next race or, in a daily, a challenge or a tournament in one's own time, your attempt.
 */
export interface Start {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "start";
}
/**
 * Alone in a room: give up the game in play, if any, and start the next.
 */
export interface NewDeal {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "new_deal";
}
/**
 * Give up the seat and a game in play with it, or stop waiting for a quick race.
 */
export interface Leave {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "leave";
}
/**
 * Go out of the room as if disconnected: the seat and the game wait.
 */
export interface StepOut {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "step_out";
}
/**
 * Put a player out of the room until `readmit`, or dismiss a computer.
 */
export interface RemovePlayer {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "remove_player";
  /**
   * The player's id.
   */
  player: string;
}
/**
 * Let a removed player join again.
 */
export interface Readmit {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "readmit";
  /**
   * Everyone by default.
   */
  player?: string | null;
}
/**
 * Give a seated player the host's rights and, if you own it, the room.
 */
export interface MakeHost {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "make_host";
  player: string;
}
/**
 * Give no more seats, except to the owner. Spectators may still come.
 */
export interface LockRoom {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "lock_room";
  locked?: boolean;
}
/**
 * Between races, unseat those who are long gone. They may join again.
 */
export interface FreeSeats {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "free_seats";
}
/**
 * Between races: keep your seat and any rights, but be dealt no game.
 */
export interface SitOut {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "sit_out";
  sitting_out?: boolean;
}
/**
 * Read the runs of a finished race's computers and ghosts, which have no replay.
 */
export interface AskPacerRuns {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "pacer_runs";
}
/**
 * Read how your own game went, once its race has ended.
 */
export interface AskDebrief {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "debrief";
}
/**
 * End the race now. Results that are already decided stand.
 */
export interface EndRace {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "end_race";
}
/**
 * Seat a computer opponent, between races.
 */
export interface AddComputer {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "add_computer";
  level?: "easy" | "medium" | "hard";
}
/**
 * Say something to a race room.
 */
export interface Say {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "chat";
  text: string;
}
/**
 * Follow one player's board through `board` events, once your game is over or if boards are open.
 */
export interface Watch {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "watch";
  /**
   * Null stops watching.
   */
  player: string | null;
}
/**
 * Make a move. It is stored before it is acknowledged.
 */
export interface MakeMove {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "move";
  /**
   * `draw`, `7H t3`, `AS f`, `7H`, `undo`, `restart` or `finish`.
   */
  move: string;
  /**
   * The `game.seq` that the move was made on. With it, sending the move again is safe.
   */
  seq?: number | null;
  /**
   * The id of the game that the move is meant for.
   */
  game?: string | null;
}
/**
 * Give up the game and keep the seat. A `room` event brings the ended game.
 */
export interface Resign {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "resign";
  game?: string | null;
}
/**
 * Stop or restart the clock of a game that you play alone, unranked and with no time limit.
 */
export interface Pause {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "pause";
  paused?: boolean;
  game?: string | null;
}
/**
 * Ask for one good move, where the room allows hints. It makes a solo game unranked, so ask first.
 */
export interface AskHint {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "hint";
}
/**
 * Ask which move lost a game whose deal is revealed. A `review` event answers, in its turn.
 */
export interface AskReview {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "review";
  game: string;
}
/**
 * Ask for a short win of a deal that you know. A `par` event answers your latest request, in its turn.
 */
export interface AskPar {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "par";
  seed?: string | number | null;
  /**
   * In place of a seed, [a deal as text](rules.md#a-given-deal).
   */
  deck?: string | null;
  draw?: 1 | 3;
  passes?: number | null;
}
/**
 * Read a page of a leaderboard.
 */
export interface AskLeaderboard {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * True: also send this reply as an event when it changes, in place of any other of its type. False: stop.
   *
   */
  watch?: boolean | null;
  type: "leaderboard";
  board: "daily" | "fastest" | "fastest_week" | "rating";
  draw?: 1 | 3;
  /**
   * The day, or a day of the week. Today by default.
   */
  date?: string | null;
  /**
   * The bots' board or the people's. By default, that of your own kind.
   */
  bots?: boolean | null;
  /**
   * Only this club's members, placed among themselves.
   */
  club?: string | null;
  /**
   * Only you and your friends, placed among yourselves.
   */
  friends?: boolean;
  offset?: number;
  limit?: number;
}
/**
 * Read the date, your attempt and your streak, without entering the room.
 */
export interface AskDaily {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "daily";
  draw?: 1 | 3;
  /**
   * Today by default, or if that date had no daily.
   */
  date?: string | null;
}
/**
 * List the revealed dailies, newest first. Play one by giving its seed to `create_room`.
 */
export interface AskArchive {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "archive";
  draw?: 1 | 3;
  offset?: number;
  limit?: number;
}
/**
 * Read a game that is over and whose seed is revealed.
 */
export interface AskReplay {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "replay";
  game: string;
}
/**
 * Read how a race ended.
 */
export interface AskRace {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "race";
  code: string;
  race: number;
}
/**
 * Read a player's record.
 */
export interface AskProfile {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "profile";
  /**
   * Your own by default.
   */
  player?: string | null;
}
/**
 * List all of a player's finished games, newest first.
 */
export interface AskHistory {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "history";
  /**
   * List only those older than this game. It is quick at any depth, and `total` is then the page's.
   */
  before?: string | null;
  /**
   * Your own by default.
   */
  player?: string | null;
  offset?: number;
  limit?: number;
}
/**
 * Read how a player's rating has moved.
 */
export interface AskRatingHistory {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "rating_history";
  /**
   * Your own by default.
   */
  player?: string | null;
  draw?: 1 | 3;
}
/**
 * Change your name.
 */
export interface Rename {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "rename";
  name: string;
}
/**
 * Get a code that makes another device this player. It works once, within ten minutes.
 */
export interface AskLinkCode {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "link_code";
}
/**
 * Get a key that makes any device this player, as often as need be. It replaces the last.
 */
export interface AskRecoveryKey {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "recovery_key";
}
/**
 * Read the profile of the player whom `hello` would make you, and spend nothing. Give one field.
 */
export interface Identify {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "identify";
  recovery_key?: string | null;
  link_code?: string | null;
  token?: string | null;
}
/**
 * List your devices. Each token is one.
 */
export interface AskDevices {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "devices";
}
/**
 * Name a device, so that its player can tell it from the others.
 */
export interface NameDevice {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "name_device";
  name: string;
  /**
   * Its id; by default, this one.
   */
  device?: string | null;
}
/**
 * Void a device's token, and close its sockets on every node. The last way in to a player is refused.
 */
export interface SignOut {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "sign_out";
  /**
   * Its id. By default it is this one, and the connection must then say `hello` anew.
   */
  device?: string | null;
}
/**
 * List the sign-in providers.
 */
export interface AskProviders {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "providers";
}
/**
 * Stop signing in with a provider, which frees the account there for another player.
 */
export interface RemoveLogin {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "remove_login";
  provider: string;
}
/**
 * Read all that the server keeps about you, a page at a time.
 */
export interface AskMyData {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "my_data";
  /**
   * The last reply's `next`.
   */
  cursor?: string | null;
}
/**
 * Delete yourself, with your results, replays and chat. The connection must then say `hello` anew.
 */
export interface DeletePlayer {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "delete_player";
}
/**
 * Stop hearing a player's chat, on all your devices. They are not told.
 */
export interface Mute {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "mute";
  player: string;
  muted?: boolean;
}
/**
 * List those whom you have muted.
 */
export interface AskMutes {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "mutes";
}
/**
 * Show the moderators a name, a message, a run or a comment. Give one field besides `note`.
 */
export interface MakeReport {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "report";
  /**
   * For their name.
   */
  player?: string | null;
  /**
   * Of a message in your room.
   */
  line?: string | null;
  game?: string | null;
  comment?: string | null;
  /**
   * The code of a listed room.
   */
  room?: string | null;
  /**
   * The id of a club, for its name and description.
   */
  club?: string | null;
  /**
   * The id of a tournament, for its name and its notice.
   */
  tournament?: string | null;
  note?: string | null;
}
/**
 * Read the open reports, the held runs, new players from where a banned one came, or the log.
 */
export interface AskModeration {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "moderation";
  list?: "reports" | "held" | "arrivals" | "log";
  offset?: number;
  limit?: number;
}
/**
 * Act on a player who is no moderator. It is logged, and can be undone.
 */
export interface Moderate {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "moderate";
  action:
    | "reset_name"
    | "purge_chat"
    | "silence"
    | "ban"
    | "strike"
    | "strike_all"
    | "release"
    | "close_report"
    | "remove_comment";
  /**
   * The id of the game to `strike` or `release`, of the report or the comment, and else of a player.
   */
  target: string;
  /**
   * How long a `silence` or a `ban` lasts.
   */
  for_s?: number | null;
  /**
   * For the log and the player.
   */
  reason?: string | null;
  /**
   * With `reset_name`: the name that you mean. If they have another by now, nothing is done.
   */
  shown_name?: string | null;
}
/**
 * Read a game's result and the timing of its moves. It shows no card, so the deal may still be secret.
 */
export interface AskRun {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "run";
  game: string;
}
/**
 * For a while, let in no new player who has neither an invitation nor a sign-in.
 */
export interface PauseGuests {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "pause_guests";
  /**
   * 0 ends the pause.
   */
  for_s: number;
}
/**
 * Undo an action in the log.
 */
export interface UndoAction {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "undo_action";
  action: string;
}
/**
 * Wait for a race against whoever else waits. A `room` event and `dealt` follow, and `leave` cancels.
 *
 * It steps out of any room. With a quick race still in play, it leads back to that one.
 */
export interface QuickMatch {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "quick_match";
  draw?: 1 | 3;
}
/**
 * Show the room and its code to everyone, while someone is in it. A stand-in host can only unlist.
 */
export interface ListRoom {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "list_room";
  /**
   * Null makes it private again.
   */
  name: string | null;
}
/**
 * Read what is going on at this server.
 */
export interface AskLive {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * True: also send this reply as an event when it changes, in place of any other of its type. False: stop.
   *
   */
  watch?: boolean | null;
  type: "live";
}
/**
 * Read the discussion of a revealed daily, oldest first, without those whom you have muted.
 */
export interface AskComments {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "comments";
  date: string;
  draw?: 1 | 3;
  offset?: number;
  limit?: number;
}
/**
 * Add to the discussion of a revealed daily. Where the server has a provider, sign in first.
 */
export interface PostComment {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "comment";
  date: string;
  draw?: 1 | 3;
  text: string;
  /**
   * A game of that daily, to point at its replay.
   */
  game?: string | null;
  /**
   * With `game`: how many of its moves lead to the position.
   */
  move?: number | null;
}
/**
 * Delete a comment of your own.
 */
export interface DeleteComment {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "delete_comment";
  comment: string;
}
/**
 * Found a club, as its owner.
 */
export interface CreateClub {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "create_club";
  name: string;
  description?: string | null;
  /**
   * List it, and let anyone see it and join. Otherwise it is by invitation.
   */
  open?: boolean;
}
/**
 * Become a member. Joining again changes nothing.
 */
export interface JoinClub {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * An invitation, or its link.
   */
  invite?: string | null;
  /**
   * Or the id of a club that you can see.
   */
  club?: string | null;
  type: "join_club";
}
/**
 * Read a club, without joining it.
 */
export interface AskClub {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * An invitation, or its link.
   */
  invite?: string | null;
  /**
   * Or the id of a club that you can see.
   */
  club?: string | null;
  type: "club";
}
/**
 * List your own clubs, and a page of the open ones, largest first.
 */
export interface AskClubs {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "clubs";
  offset?: number;
  limit?: number;
}
/**
 * List a club's members, the longest standing first.
 */
export interface AskMembers {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "members";
  offset?: number;
  limit?: number;
}
/**
 * Change a club. What is not named stays as it is.
 */
export interface EditClub {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "edit_club";
  name?: string | null;
  /**
   * Null removes it.
   */
  description?: string | null;
  open?: boolean | null;
  /**
   * Replace the invitation. The old one stops working.
   */
  new_invite?: boolean;
}
/**
 * Change someone's role. Only the owner can make or act on an admin, or hand the club on.
 */
export interface SetRole {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "set_role";
  player: string;
  /**
   * `removed` also lifts a ban. Such a player may join again.
   */
  role: "owner" | "admin" | "member" | "removed" | "banned";
}
/**
 * Stop being a member. An owner first hands the club on, or deletes it.
 */
export interface LeaveClub {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "leave_club";
}
/**
 * Delete a club, with its history and its tournaments.
 */
export interface DeleteClub {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "delete_club";
}
/**
 * Take a seat in the club's race room, which is made if need be.
 */
export interface EnterClubRoom {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "club_room";
}
/**
 * List the races that were run in the club's room, newest first.
 */
export interface AskClubRaces {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "club_races";
  offset?: number;
  limit?: number;
}
/**
 * Schedule a tournament. You are not signed up by this.
 *
 * Its deals are picked and committed to at once or, if they must be searched for, soon after the reply.
 */
export interface CreateTournament {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  deals?: number;
  rules?: RulesChoice | null;
  /**
   * For each game. By default ten minutes when all start together, and else an hour.
   */
  time_limit_s?: number | null;
  /**
   * Each deal in turn is open this long, in one's own time. Without it, all start together.
   */
  open_s?: number | null;
  /**
   * Between deals that all start together.
   */
  break_s?: number;
  /**
   * So many of each player's deals do not count.
   */
  drop_worst?: number;
  entry?: "anyone" | "signed_in" | "bots";
  /**
   * In a club: hold it again after so many days, as a league.
   */
  repeat_days?: number | null;
  /**
   * How many tournaments of a league make a season.
   */
  season?: number;
  /**
   * Show it in the public list, where a newcomer can find it. In a club, only while that is open.
   */
  listed?: boolean;
  /**
   * Make it a match of club against club, in which each club's best so many players count.
   */
  team_size?: number | null;
  /**
   * Whole days keep their hour in this zone. By default it is the server's.
   */
  timezone?: string | null;
  type: "create_tournament";
  name: string;
  starts_at: number;
  /**
   * A club of which you are an admin. Only its members can then enter.
   */
  club?: string | null;
}
/**
 * Change any fields of `create_tournament` but `club`, until five seconds before the start.
 */
export interface EditTournament {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  deals?: number;
  rules?: RulesChoice | null;
  /**
   * For each game. By default ten minutes when all start together, and else an hour.
   */
  time_limit_s?: number | null;
  /**
   * Each deal in turn is open this long, in one's own time. Without it, all start together.
   */
  open_s?: number | null;
  /**
   * Between deals that all start together.
   */
  break_s?: number;
  /**
   * So many of each player's deals do not count.
   */
  drop_worst?: number;
  entry?: "anyone" | "signed_in" | "bots";
  /**
   * In a club: hold it again after so many days, as a league.
   */
  repeat_days?: number | null;
  /**
   * How many tournaments of a league make a season.
   */
  season?: number;
  /**
   * Show it in the public list, where a newcomer can find it. In a club, only while that is open.
   */
  listed?: boolean;
  /**
   * Make it a match of club against club, in which each club's best so many players count.
   */
  team_size?: number | null;
  /**
   * Whole days keep their hour in this zone. By default it is the server's.
   */
  timezone?: string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "edit_tournament";
  name?: string | null;
  starts_at?: number | null;
  /**
   * In a league: a new start moves this tournament alone, and the later ones keep their dates.
   */
  only_this?: boolean;
}
/**
 * Call a tournament off, until five seconds before its start.
 */
export interface CancelTournament {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "cancel_tournament";
  /**
   * In a league: skip this one. Otherwise the league ends.
   */
  only_this?: boolean;
}
/**
 * Step in as the organiser. The entrants are told, and the tournament's page keeps a record of it.
 */
export interface RunTournament {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "run_tournament";
  /**
   * `start` the next deal now, `pause` before it, `resume`, `end` early, `void` a deal, or `restore` one.
   *
   */
  action: "start" | "pause" | "resume" | "end" | "void" | "restore";
  /**
   * The one to `void` or `restore`.
   */
  deal?: number | null;
  /**
   * Only say what it would do.
   */
  preview?: boolean;
}
/**
 * Put the organiser's notice on a tournament's page, in place of any other.
 */
export interface PostNotice {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "tournament_notice";
  /**
   * Null takes it down.
   */
  text: string | null;
}
/**
 * Enter a club in a match of club against club. Whoever has its link then sees the club's name.
 */
export interface EnterClub {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "enter_club";
  club: string;
  /**
   * False takes it out, which the organiser may do too.
   */
  entered?: boolean;
}
/**
 * Put an entrant out, or let them back. Their game stops, their points go, and everyone else's follow.
 */
export interface Disqualify {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "disqualify";
  player: string;
  disqualified?: boolean;
}
/**
 * Sign up, and enter its room. Before the start, `leave` takes that back.
 *
 * Together: `dealt` comes for each deal while you are in the room. In your own time: after `start`.
 */
export interface JoinTournament {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "join_tournament";
  /**
   * In a match of club against club: the one that you play for, if you are in several.
   */
  club?: string | null;
}
/**
 * Read a tournament, with a page of its table.
 */
export interface AskTournament {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * True: also send this reply as an event when it changes, in place of any other of its type. False: stop.
   *
   */
  watch?: boolean | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "tournament";
  offset?: number;
  limit?: number;
}
/**
 * List a club's tournaments, latest first; or, with no club, those that you organise or have entered.
 */
export interface AskTournaments {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "tournaments";
  club?: string | null;
  /**
   * In their place, list the public ones that are yet to end, soonest first.
   */
  listed?: boolean;
  offset?: number;
  limit?: number;
}
/**
 * List the champions of a club's past seasons, latest first.
 */
export interface AskChampions {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "champions";
  offset?: number;
  limit?: number;
}
/**
 * Read a league's season, up to and including this tournament.
 */
export interface AskSeason {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "season";
  offset?: number;
  limit?: number;
}
/**
 * Get a tournament as an iCalendar file.
 */
export interface AskCalendar {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  tournament: string;
  type: "calendar";
  /**
   * Where you reach this server, for the event's link.
   */
  site?: string | null;
}
/**
 * Get the key of the page `/stream/KEY`, which shows standings and lets nobody join.
 */
export interface AskStreamLink {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "stream_link";
  /**
   * By default, it is for the room where you are seated.
   */
  tournament?: string | null;
}
/**
 * List who has made a stream link: everyone for an organiser or a host, and else yourself.
 */
export interface AskStreamLinks {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "stream_links";
  /**
   * By default, it is for the room where you are seated.
   */
  tournament?: string | null;
}
/**
 * Stop stream links from working. An organiser or a host may revoke anyone's, and others their own.
 */
export interface RevokeStream {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "revoke_stream";
  /**
   * By default, it is for the room where you are seated.
   */
  tournament?: string | null;
  /**
   * Whose link. By default, all that you may revoke.
   */
  player?: string | null;
}
/**
 * Read what that page shows.
 */
export interface AskStream {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "stream";
  /**
   * Its key.
   */
  stream: string;
}
/**
 * List a club's webhooks.
 */
export interface AskWebhooks {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "webhooks";
}
/**
 * Have the club's tournaments and daily results posted to an address, which is never shown again.
 */
export interface AddWebhook {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "add_webhook";
  /**
   * Of a Discord or Slack webhook, or any other for signed JSON, on a host that the operator allows.
   */
  url: string;
  /**
   * Where you reach this server, for links, unless the operator has said.
   */
  site?: string | null;
  /**
   * Of its posts. By default, that of this connection.
   */
  language?: string | null;
}
/**
 * Queue a trial post.
 */
export interface TryWebhook {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "try_webhook";
  webhook: string;
}
/**
 * Forget a webhook.
 */
export interface RemoveWebhook {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address.
   */
  club: string;
  type: "remove_webhook";
  webhook: string;
}
/**
 * Read who is online, today's figures and the site's health.
 */
export interface AskStatus {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "status";
}
/**
 * Read the players and games of each of the last 90 days.
 */
export interface AskActivity {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "activity";
}
/**
 * Find players by part of a name, whatever its case and accents, or by the end of an id.
 */
export interface FindPlayers {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "players";
  /**
   * Without it, the moderators and operators are listed.
   */
  text?: string | null;
}
/**
 * Read a player's devices, reports and sanctions.
 */
export interface AskPlayerFile {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "player_file";
  player: string;
}
/**
 * Make a player a moderator, or end that.
 */
export interface Appoint {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "appoint";
  player: string;
  moderator?: boolean;
}
/**
 * Tell everyone who is connected, and show a banner to those who come.
 */
export interface Announce {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "announce";
  /**
   * Null takes the banner down.
   */
  message: string | null;
  for_s?: number;
}
/**
 * In maintenance no new game starts, and those in play finish.
 */
export interface SetMaintenance {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "maintenance";
  on: boolean;
}
/**
 * List the invitations, newest first.
 */
export interface AskInvitations {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "invitations";
  offset?: number;
  limit?: number;
}
/**
 * Make an invitation. The reply holds only that one.
 */
export interface Invite {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "invite";
  uses?: number;
  for_s?: number;
  label?: string | null;
}
/**
 * Stop an invitation from working. Those who have used it stay.
 */
export interface RevokeInvite {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "revoke_invite";
  invite: string;
}
/**
 * Ask to be friends, or agree to. Two who have added each other are friends.
 */
export interface AddFriend {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "add_friend";
  player: string;
}
/**
 * End a friendship, take back your request, or decline theirs. They are not told and cannot ask again.
 */
export interface RemoveFriend {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "remove_friend";
  player: string;
}
/**
 * Remove a player as a friend, and hear nothing more of them in your inbox. They are not told.
 */
export interface Block {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "block";
  player: string;
  blocked?: boolean;
}
/**
 * Change what is named.
 */
export interface FriendSettings {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "friend_settings";
  appear_offline?: boolean | null;
  /**
   * False: only those whom you add can become your friends, and nobody else's request is shown.
   */
  take_requests?: boolean | null;
}
/**
 * List your friends, and the requests to and from you.
 */
export interface AskFriends {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "friends";
}
/**
 * Invite a friend into the room where you are seated.
 */
export interface InviteFriend {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "invite_friend";
  player: string;
}
/**
 * Challenge friends to one secret deal, which each of you plays once within a week.
 */
export interface MakeChallenge {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "challenge";
  /**
   * @minItems 1
   * @maxItems 8
   */
  players:
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string];
  draw?: 1 | 3;
}
/**
 * Enter a challenge's room. Then send `start`, as in a daily.
 */
export interface JoinChallenge {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  challenge: string;
  type: "join_challenge";
}
/**
 * Say that you will not play it, so that nobody waits for you.
 */
export interface DeclineChallenge {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  challenge: string;
  type: "decline_challenge";
}
/**
 * Read a challenge.
 */
export interface AskChallenge {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  /**
   * Its id, or its address. The id is also its room's code.
   */
  challenge: string;
  type: "read_challenge";
}
/**
 * List your challenges: those that wait for you, and then the latest.
 */
export interface AskChallenges {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "challenges";
  limit?: number;
}
/**
 * Read what has happened, newest first.
 */
export interface AskInbox {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "inbox";
}
/**
 * Mark items as read, on all your devices.
 */
export interface ReadInbox {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "mark_read";
  /**
   * Their ids. By default, all.
   */
  items?: string[] | null;
}
/**
 * Read a player's figures at one draw, over the games that their profile counts.
 */
export interface AskStats {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "stats";
  /**
   * You by default.
   */
  player?: string | null;
  draw?: 1 | 3;
}
/**
 * Read how a player did at a month's dailies, and their badges.
 */
export interface AskMonth {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "month";
  /**
   * You by default.
   */
  player?: string | null;
  /**
   * Any day of the month. Today by default.
   */
  date?: string | null;
}
/**
 * Read how a daily's winning times are spread.
 */
export interface AskSpread {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  /**
   * A name of your own, under which to [follow](#following) the answer.
   */
  follow?: string | null;
  type: "spread";
  draw?: 1 | 3;
  /**
   * Today by default.
   */
  date?: string | null;
}
/**
 * Enter a room of your own with a revealed daily, and then send `start`. It is unranked, and is in no
 * streak.
 */
export interface MakeUp {
  /**
   * An integer or short text, which the reply repeats.
   */
  id?: number | string | null;
  type: "make_up";
  date: string;
  draw?: 1 | 3;
}
/**
 * The reply to each type of request, unless it is refused.
 */
export interface Replies {
  hello: Welcome;
  ping: Pong;
  games: Games;
  unfollow: Ok;
  create_room: RoomSnapshot;
  configure: RoomSnapshot;
  join: RoomSnapshot;
  join_daily: RoomSnapshot;
  ready: Ok;
  start: Ok;
  new_deal: Ok;
  leave: Ok;
  step_out: Ok;
  remove_player: Ok;
  readmit: Ok;
  make_host: Ok;
  lock_room: Ok;
  free_seats: Ok;
  sit_out: Ok;
  pacer_runs: PacerRuns;
  debrief: Debrief;
  end_race: Ok;
  add_computer: Ok;
  chat: Ok;
  watch: Ok;
  move: Moved;
  resign: Ok;
  pause: Paused;
  hint: Hint;
  review: Ok;
  par: Ok;
  leaderboard: Leaderboard;
  daily: Daily;
  archive: Archive;
  replay: Replay;
  race: RaceResult;
  profile: Profile;
  history: History;
  rating_history: RatingHistory;
  rename: Renamed;
  link_code: LinkCode;
  recovery_key: RecoveryKey;
  identify: Profile;
  devices: Devices;
  name_device: Ok;
  sign_out: Ok;
  providers: Providers;
  remove_login: Ok;
  my_data: MyData;
  delete_player: Ok;
  mute: Mutes;
  mutes: Mutes;
  report: Ok;
  moderation: Moderation;
  moderate: Ok;
  run: RunTiming;
  pause_guests: Ok;
  undo_action: Ok;
  quick_match: Ok;
  list_room: Ok;
  live: Live;
  comments: Comments;
  comment: Commented;
  delete_comment: Ok;
  create_club: ClubPage;
  join_club: ClubPage;
  club: ClubPage;
  clubs: Clubs;
  members: Members;
  edit_club: ClubPage;
  set_role: Ok;
  leave_club: Ok;
  delete_club: Ok;
  club_room: RoomSnapshot;
  club_races: ClubRaces;
  create_tournament: TournamentPage;
  edit_tournament: TournamentPage;
  cancel_tournament: Ok;
  run_tournament: RulingEffect;
  tournament_notice: Ok;
  enter_club: Ok;
  disqualify: Ok;
  join_tournament: RoomSnapshot;
  tournament: TournamentPage;
  tournaments: Tournaments;
  champions: Champions;
  season: Season;
  calendar: CalendarFile;
  stream_link: StreamLink;
  stream_links: StreamLinks;
  revoke_stream: Ok;
  stream: Stream;
  webhooks: Webhooks;
  add_webhook: Webhooks;
  try_webhook: Webhooks;
  remove_webhook: Webhooks;
  status: SiteStatus;
  activity: Activity;
  players: FoundPlayers;
  player_file: PlayerFile;
  appoint: Ok;
  announce: Ok;
  maintenance: Ok;
  invitations: Invitations;
  invite: Invitations;
  revoke_invite: Ok;
  add_friend: Ok;
  remove_friend: Ok;
  block: Ok;
  friend_settings: Ok;
  friends: Friends;
  invite_friend: Ok;
  challenge: ChallengePage;
  join_challenge: RoomSnapshot;
  decline_challenge: Ok;
  read_challenge: ChallengePage;
  challenges: Challenges;
  inbox: Inbox;
  mark_read: Ok;
  stats: Stats;
  month: Month;
  spread: Spread;
  make_up: RoomSnapshot;
}
/**
 * Each event, by its type.
 */
export interface Events {
  room: RoomSnapshot;
  leaderboard: Leaderboard;
  live: Live;
  tournament: TournamentPage;
  site_changed: SiteChanged;
  notice: Notice;
  changed: Changed;
  player_changed: PlayerChanged;
  signed_out: SignedOut;
  banned: Banned;
  dealt: Dealt;
  standings: Standings;
  standings_changed: StandingsChanged;
  auto_finish: AutoFinish;
  player_finished: PlayerFinished;
  race_ended: RaceEnded;
  removed: Removed;
  chat: Chat;
  board: WatchedBoard;
  new_day: NewDay;
  review: Review;
  par: Par;
  waiting: Waiting;
  starting: Starting;
  inbox_changed: InboxChanged;
}
/**
 * The events that name a room.
 */
export interface RoomEvents {
  room: RoomSnapshot;
  dealt: Dealt;
  standings: Standings;
  standings_changed: StandingsChanged;
  auto_finish: AutoFinish;
  player_finished: PlayerFinished;
  race_ended: RaceEnded;
  removed: Removed;
  chat: Chat;
  board: WatchedBoard;
  new_day: NewDay;
}
