// The way to the server: commands go out in order, and the parts of the screen come back.

import { toast } from "./dom.js";

const GONE = "the server has gone, so nothing can be changed";

export class Link extends EventTarget {
  parts = {};
  gone = false;
  #queue = Promise.resolve();
  #unanswered = 0;
  #awaited = 0;
  #feed = null;

  // A hidden page lets go of its feed, since a browser opens only six connections to a server.
  watch() {
    const follow = () => (document.hidden ? this.#feed.close() : this.#connect());
    document.addEventListener("visibilitychange", follow);
    this.#connect();
  }

  #connect() {
    this.#feed?.close();
    this.#feed = new EventSource("feed");
    this.#feed.onmessage = (event) => {
      Object.assign(this.parts, JSON.parse(event.data));
      this.gone = false;
      this.dispatchEvent(new Event("news"));
      this.#report();
    };
    this.#feed.onerror = () => {
      this.gone = true;
      this.#report();
    };
  }

  get view() {
    return this.parts.view;
  }

  // "waiting" for the last command to show, "working" on its answers, "ready" or "gone".
  get state() {
    if (this.gone) return "gone";
    if (this.#unanswered || !this.view || this.view.revision < this.#awaited) return "waiting";
    return this.parts.working ? "working" : "ready";
  }

  #report() {
    this.dispatchEvent(new Event("state"));
  }

  // Gives the reply, which has an `error` if nothing was done.
  send(name, fields = {}, body = null) {
    const query = this.#query(fields);
    this.#unanswered++;
    this.#report();
    this.#queue = this.#queue.then(async () => {
      const reply = await this.#fetch(`do/${name}?${query}`, { method: "POST", body });
      this.#awaited = reply.revision ?? this.#awaited;
      this.#unanswered--;
      this.#report();
      return reply;
    });
    return this.#queue;
  }

  // Send, and say so if it failed.
  async command(name, fields) {
    const { error, illegal } = await this.send(name, fields);
    toast(error ?? "", illegal ? 2500 : undefined);
  }

  // Gives JSON, or a file as `{ file }`.
  ask(name, fields = {}) {
    return this.#fetch(`ask/${name}?${this.#query(fields)}`);
  }

  #query(fields) {
    return new URLSearchParams({ tab: this.view?.tab, sheet: this.view?.sheet, ...fields });
  }

  async #fetch(address, options) {
    if (this.gone) return { error: GONE };
    try {
      const response = await fetch(address, options);
      if (!response.ok) return { error: await response.text() };
      const isJson = response.headers.get("content-type") === "application/json";
      return isJson ? await response.json() : { file: await response.blob() };
    } catch {
      return { error: GONE };
    }
  }
}
