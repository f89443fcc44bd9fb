/**
 * The shapes of the protocol that this client reads. `/schema/server.json` is the authority.
 *
 * @typedef {{id: string, name: string, bot: boolean}} Player
 * @typedef {{draw: number, passes: number | null, undo: boolean, scoring: string}} Rules
 * @typedef {{
 *   tableau: {down: number, up: string[]}[], foundations: Record<string, number>,
 *   stock: number, waste: string[], passes_left: number | null
 * }} Board
 * @typedef {{
 *   id: string, seq: number, status: string, moves: number, score: number, starts_at: number,
 *   ends_at: number | null, time_ms: number | null, held: boolean, can_undo: boolean,
 *   can_finish: boolean, endgame: string | null, stuck: boolean, board: Board
 * }} Game
 * @typedef {{
 *   player: Player, game: string | null, place: number, status: string, foundation: number,
 *   face_down: number, moves: number, score: number, time_ms: number | null, away?: boolean,
 *   ready?: boolean, held?: boolean, points?: number, rating?: number, races?: number
 * }} Standing
 * @typedef {{
 *   rules: Rules, seed: string | null, winnable: boolean, difficulty: string | null, hints: boolean,
 *   time_limit_s: number | null, finish_grace_s: number | null, max_players: number,
 *   series: number | null, open_boards: boolean
 * }} Settings
 * @typedef {{
 *   code: string, kind: string, race: number, phase: string, host: string | null, rules: Rules,
 *   starts_at: number | null, ends_at: number | null, commitment: string | null, seed: string | null,
 *   hints: boolean, ranked: boolean, settings: Settings | null, date?: string, next_at?: number,
 *   series?: {deals: number, played: number} | null
 * }} Room
 * @typedef {{player: Player, text: string}} ChatLine
 * @typedef {{
 *   game: string, seed: string, commitment: string, rules: Rules, date: string | null,
 *   moves: {move: string, at_ms: number}[], result: Standing
 * }} Replay
 * @typedef {{type: string} & Record<string, any>} Message
 *
 * @typedef {{root: HTMLElement, signal: AbortSignal, part: string, query: URLSearchParams}} Visit
 *   One visit to a screen. Its signal fires when the player leaves.
 */
export {};
