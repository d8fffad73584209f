// Recent work: an offer of what earlier servers left, and the whole list in the dialog Open.

import { element, one, recall, remember, toast, write } from "./dom.js";

const TABS = { analyse: "Analyse", play: "Play", steps: "Step through" };
const NEWEST_OFFERED = 2;

export class Recent {
  #offered = [];
  #server = location.pathname.slice(0, 6);

  constructor(link, board) {
    Object.assign(this, { link, board });
    one("#decline").onclick = () => this.#answer(this.#offered);
    one("#forget").onclick = async () => {
      remember("position", null);
      await link.command("forget");
      this.refresh();
    };
  }

  // The keys of the entries that this server need not offer again.
  get #answered() {
    const kept = recall("answered");
    return kept?.server === this.#server ? kept.keys : [];
  }

  #answer(entries) {
    remember("answered", { server: this.#server, keys: [...this.#answered, ...entries.map(({ key }) => key)] });
    this.#showOffer();
    this.board.fit(); // on a narrow screen, the offer took some of its room
  }

  async refresh() {
    const { entries, folder } = await this.link.ask("recent");
    if (!entries) return;
    const text = recall("position"); // a position that is stored in the browser
    if (text) entries.push({ key: "browser", tab: "analyse", title: "The last position in this browser", earlier: true, text });
    this.#offered = entries.filter(({ earlier }) => earlier);
    this.#showOffer();
    one("#recent").hidden = !entries.length;
    one("#recent ul").replaceChildren(...entries.map((entry) => this.#item(entry)));
    write(one("#folder"), `It is kept in ${folder}.`);
  }

  // The newest entries, and the newest of each other tab.
  #showOffer() {
    const answered = this.#answered;
    const open = this.#offered.filter(({ key }) => !answered.includes(key));
    const shown = open.filter((entry, i) => i < NEWEST_OFFERED || entry === open.find(({ tab }) => tab === entry.tab));
    one("#offer").hidden = !shown.length;
    one("#offer ul").replaceChildren(...shown.map((entry) => this.#item(entry)));
  }

  #item(entry) {
    const when = entry.time && new Date(entry.time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const details = element("small", {}, [TABS[entry.tab], when].filter(Boolean).join(" · "));
    const button = element("button", { type: "button", onclick: () => this.#restore(entry) }, element("span", {}, entry.title), details);
    button.dataset.restores = entry.tab;
    return element("li", {}, button);
  }

  async #restore({ key, tab, text }) {
    one("#open-dialog").close();
    const { error } = await (text ? this.link.send("open", { tab }, text) : this.link.send("restore", { key }));
    toast(error ?? "");
    if (error) return;
    if (text) remember("position", null);
    this.#answer(this.#offered.filter((entry) => entry.tab === tab));
  }
}
