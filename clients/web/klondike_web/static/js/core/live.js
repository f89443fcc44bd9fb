// A screen that stays true while it is open.
//
// A screen is a function from what it reads to what it shows. Whatever it reads through here, the server follows,
// and the function runs again when an answer changes. So no screen chooses what to watch, or when to redraw.

/** @import {Replies, Requests} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Child} from "./dom.js" */
import { Refusal } from "../../kit/connection.js";
import { connection } from "./connection.js";
import { h, sleep } from "./dom.js";
import { draw, keep } from "./draw.js";
import { inPlainWords } from "./notices.js";
import { problemPage } from "./page.js";
import { pager, panel } from "./widgets.js";

/** @typedef {{name: string, type: any, fields: object, answer?: any, asking: Promise<void>, isUsed: boolean}} Subject */

let lastName = 0;

export class Live {
  /** @type {Map<string, Subject>} */
  #subjects = new Map();
  /** @type {Map<string, number>} */
  #offsets = new Map();
  /** @type {Map<string, Element>} */
  #kept = new Map();
  /** @type {Promise<void> | null} */
  #drawing = null;
  #isStale = false;
  #root;
  #view;

  /** @param {{root: HTMLElement, signal: AbortSignal}} visit @param {(live: Live) => Child[] | Promise<Child[]>} view */
  constructor({ root, signal }, view) {
    this.#root = root;
    this.#view = view;
    this.signal = signal;
    connection.on("changed", ({ follow, reply }) => this.#hear(follow, reply), signal);
    connection.on("welcome", () => this.#askAgain(), signal);
    connection.on("acted", () => setTimeout(() => this.#askAgain()), signal); // sooner than the server would say
    connection.on("player_changed", () => this.redraw(), signal);
    addEventListener("preferences", () => this.redraw(), { signal });
    const rest = () => (document.hidden ? this.#unfollow([...this.#subjects.values()]) : this.#askAgain());
    document.addEventListener("visibilitychange", rest, { signal });
    signal.addEventListener("abort", () => this.#unfollow([...this.#subjects.values()]));
  }

  /** Resolve once the screen shows all that is known by now. */
  redraw() {
    this.#isStale = true;
    this.#drawing ??= this.#draw();
    return this.#drawing;
  }

  /**
   * @template {keyof Requests} Type
   * @param {Type} type @param {Fields<Type>} fields @returns {Promise<Replies[Type]>}
   */
  async read(type, fields) {
    const subject = this.#subject(type, fields);
    if (!subject.answer) await subject.asking;
    if (subject.answer.type === "error") throw new Refusal(subject.answer);
    return subject.answer;
  }

  /**
   * Read without waiting. It gives nothing until there is an answer, and nothing for a refusal.
   * @template {keyof Requests} Type
   * @param {Type} type @param {Fields<Type>} fields @returns {Replies[Type] | undefined}
   */
  peek(type, fields) {
    const { answer } = this.#subject(type, fields);
    return answer?.type === "error" ? undefined : answer;
  }

  /** A panel whose failure leaves the rest of the screen. @param {string} title @param {() => Promise<Child[]>} content */
  async panel(title, content) {
    return panel(
      title,
      ...(await content().catch((error) => [h("p", { class: "note" }, inPlainWords(error))])),
    );
  }

  /**
   * A list that is read a page at a time. Past its end, its last page is shown.
   * @param {string} name @param {number} size
   * @param {(offset: number) => Promise<[Child[], number]>} load a page's content, and the whole list's length
   * @returns {Promise<Child[]>}
   */
  async paged(name, size, load) {
    const offset = this.#offsets.get(name) ?? 0;
    const [content, total] = await load(offset);
    if (offset === 0 || offset < total)
      return [...content, pager(offset, size, total, (at) => this.turn(name, at))];
    this.#offsets.set(name, Math.max(Math.ceil(total / size) - 1, 0) * size);
    return this.paged(name, size, load);
  }

  /** @param {string} name of a paged list @param {number} offset */
  turn(name, offset) {
    this.#offsets.set(name, offset);
    return this.redraw();
  }

  /** An element that is made once for each key, and looks after itself. @param {string} key @param {() => Element} make */
  keep(key, make) {
    const element = this.#kept.get(key) ?? make();
    this.#kept.set(key, element);
    return keep(element);
  }

  async #draw() {
    await null; // so that changes which come together are drawn together
    while (this.#isStale && !this.signal.aborted) {
      this.#isStale = false;
      for (const subject of this.#subjects.values()) subject.isUsed = false;
      const content = await this.#content();
      if (this.signal.aborted) break;
      draw(this.#root, ...content);
      const unused = [...this.#subjects].filter(([, subject]) => !subject.isUsed);
      for (const [key] of unused) this.#subjects.delete(key);
      this.#unfollow(unused.map(([, subject]) => subject));
    }
    this.#drawing = null;
  }

  async #content() {
    try {
      return await this.#view(this);
    } catch (error) {
      if (!(error instanceof Refusal)) reportError(error);
      return problemPage(inPlainWords(error));
    }
  }

  /** @param {string} type @param {object} fields */
  #subject(type, fields) {
    const key = JSON.stringify([type, fields]);
    let subject = this.#subjects.get(key);
    if (!subject) {
      subject = { name: String(++lastName), type, fields, asking: Promise.resolve(), isUsed: true };
      subject.asking = this.#ask(subject);
      this.#subjects.set(key, subject);
    }
    subject.isUsed = true;
    return subject;
  }

  /** If the screen is left first, it never ends, and the drawing that waits for it is dropped. @param {Subject} subject */
  async #ask(subject) {
    for (;;) {
      await connection.ready();
      if (this.signal.aborted) await new Promise(() => {});
      try {
        const fields = { ...subject.fields, follow: subject.name };
        return this.#take(subject, await connection.send(subject.type, fields));
      } catch (error) {
        const { code, reply, waitMs } = /** @type {Refusal} */ (error);
        if (code === "disconnected" || code === "rate_limited") await sleep(waitMs);
        else if (subject.answer && code.endsWith("unavailable"))
          return; // the last answer beats none
        else return this.#take(subject, reply);
      }
    }
  }

  #askAgain() {
    if (this.signal.aborted) return;
    for (const subject of this.#subjects.values()) if (subject.answer) this.#ask(subject);
    this.redraw();
  }

  /** @param {string} name @param {object} answer */
  #hear(name, answer) {
    for (const subject of this.#subjects.values()) if (subject.name === name) this.#take(subject, answer);
  }

  /** @param {Subject} subject @param {object} answer */
  #take(subject, answer) {
    subject.answer = answer;
    this.redraw();
  }

  /** @param {Subject[]} subjects */
  #unfollow(subjects) {
    if (subjects.length > 0)
      connection.send("unfollow", { names: subjects.map(({ name }) => name) }).catch(() => {});
  }
}

/** @param {{root: HTMLElement, signal: AbortSignal}} visit @param {(live: Live) => Child[] | Promise<Child[]>} view */
export function showLive(visit, view) {
  return new Live(visit, view).redraw();
}
