// The dialogs New, Open and Save. What they offer comes from the server, plugins included.

import { all, capital, download, element, one, toast, write } from "./dom.js";

const NEW_TITLES = { analyse: "An empty board", play: "A new game", steps: "A board for the solver" };

class Dialog {
  constructor(name, link, recent, done) {
    Object.assign(this, { link, recent, done, dialog: one(`#${name}-dialog`) });
    this.form = one("form", this.dialog);
    this.fields = this.form.elements;
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    one("[data-close]", this.form).onclick = () => this.dialog.close();
  }

  open(error = "") {
    this.complain(error);
    if (!this.dialog.open) this.dialog.showModal();
  }

  complain(error) {
    const line = one(".error", this.form);
    if (line) write(line, capital(error));
  }

  // The dialog stays open, with the reason, if the work fails.
  async attempt(work) {
    if (this.form.ariaBusy) return false;
    this.form.ariaBusy = true;
    const { error, names_option } = await work();
    this.form.ariaBusy = null;
    if (error) this.open(error, names_option);
    else {
      this.dialog.close();
      this.done();
    }
    return !error;
  }

  offer({ topology, clue, law }) {
    this.fields.topology.append(...topology.map(({ name }) => new Option(name)));
    const box = ({ name, help }) =>
      element("label", {}, element("input", { type: "checkbox", name: "variant", value: name }), element("b", {}, name), element("span", {}, help));
    one(".rules", this.form).append(element("h3", {}, "Clues"), ...clue.map(box), element("h3", {}, "Laws"), ...law.map(box));
  }

  values(...names) {
    const variant = new FormData(this.form).getAll("variant").join(" ");
    return { variant, ...Object.fromEntries(names.map((name) => [name, this.fields[name].value])) };
  }
}

class New extends Dialog {
  offer(catalogue) {
    super.offer(catalogue);
    const { topology, size, mines } = this.fields;
    topology.value = "grid";
    topology.onchange = () => {
      const { help, sides } = catalogue.topology[topology.selectedIndex];
      write(one("#shape-help"), help);
      write(one("#sides"), sides.length ? capital(sides.join(" × ")) : "Size");
      if ((size.value.match(/\d+/g) ?? []).length !== sides.length) size.value = "";
      size.required = sides.length > 0;
      one("#sizes").hidden = sides.length !== 2;
    };
    topology.onchange();
    this.form.addEventListener("change", () => {
      const { variant } = this.values();
      write(one("#chosen-rules"), variant && `: ${variant.replaceAll(" ", ", ")}`);
    });
    for (const [level, spec] of Object.entries(catalogue.levels)) {
      const onclick = () => ([size.value, mines.value] = spec.split("/"));
      one("#sizes").append(element("button", { type: "button", onclick }, capital(level)));
    }
  }

  open(error) {
    const { tab } = this.link.view;
    write(one("#new-title"), NEW_TITLES[tab]);
    one(".dealt", this.form).hidden = tab === "analyse";
    super.open(error);
  }

  submit() {
    const spec = `${this.fields.topology.value}:${this.fields.size.value.replaceAll(" ", "")}`;
    this.attempt(() => this.link.send("open", { spec, ...this.values("mines", "level", "start", "seed") }));
  }
}

// A file that fails stays chosen, so that it can be read again with other options.
class Open extends Dialog {
  #file = null;
  #prompt = one("#choose").textContent;
  #options = one("#open-dialog details");

  offer(catalogue) {
    super.offer(catalogue);
    this.fields.parser.append(...catalogue.parser.map(({ name }) => new Option(name)));
    one("#choose").onclick = () => one("#file").click();
    one("#file").onchange = ({ target }) => {
      if (target.files.length) this.take(target.files[0]);
      target.value = "";
    };
    one("#all-recent").onclick = () => {
      this.open();
      one("#recent").open = true;
    };
    this.fields.text.oninput = () => this.#choose(null);
    this.fields.text.onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.submit();
  }

  #choose(file) {
    this.#file = file;
    write(one("#choose"), file ? `${file.name} (choose another…)` : this.#prompt);
  }

  // A file or text that was chosen, dropped or pasted.
  take(given) {
    if (!this.dialog.open) this.#resetOptions();
    const isText = typeof given === "string";
    this.#choose(isText ? null : given);
    this.fields.text.value = isText ? given : "";
    this.submit();
  }

  submit() {
    const body = this.#file ?? new Blob([this.fields.text.value]);
    const limit = this.link.parts.catalogue.upload;
    if (!body.size) return this.open(this.#file ? "the file is empty" : "choose a file, or paste some text");
    if (body.size > limit) return this.open(`an upload may have ${limit / 2 ** 20} MiB at most`);
    // Options count only while they are in view.
    const options = this.#options.open ? this.values("parser", "topology", "mines", "symbols", "board") : {};
    const fields = { name: this.#file?.name ?? "", ...options };
    this.attempt(() => this.link.send("open", fields, body));
  }

  #resetOptions() {
    const text = this.fields.text.value;
    this.form.reset();
    this.fields.text.value = text;
    this.#options.open = one("#recent").open = false;
  }

  open(error = "", namesOption = false) {
    if (!this.dialog.open) this.#resetOptions();
    this.#options.open ||= namesOption;
    this.recent.refresh();
    super.open(error);
  }
}

class Save extends Dialog {
  #subjects = {};

  async open(error) {
    if (error) return super.open(error);
    const reply = await this.link.ask("formats");
    if (reply.error) return toast(reply.error);
    this.#subjects = reply.subjects;
    const { subject, format } = this.fields;
    subject.replaceChildren(...Object.keys(reply.subjects).map((name) => new Option(`The ${name}`, name)));
    subject.onchange = () => this.#list();
    format.onchange = () => {
      write(one("#format-help"), this.#format.help);
      write(one("#reopens"), this.#format.reopens ? "This file can be opened again." : "This file is for reading or for other programs: it cannot be opened again.");
    };
    one("#copy").onclick = () => this.#write((file) => this.#copy(file));
    this.#list();
    super.open();
  }

  get #format() {
    return this.#subjects[this.fields.subject.value].find(({ name }) => name === this.fields.format.value);
  }

  #list() {
    const { subject, format } = this.fields;
    const groups = [true, false].map((reopens) => {
      const formats = this.#subjects[subject.value].filter((entry) => entry.reopens === reopens);
      const options = formats.map(({ name, suffix }) => new Option(`${name} (${suffix})`, name));
      return element("optgroup", { label: reopens ? "Can be opened again" : "Cannot be opened again" }, ...options);
    });
    format.replaceChildren(...groups.filter((group) => group.children.length));
    format.value = this.#subjects[subject.value][0].name;
    format.onchange();
  }

  submit() {
    this.#write((file) => download(file, this.fields.subject.value + this.#format.suffix));
  }

  #write(use) {
    this.attempt(async () => {
      const reply = await this.link.ask("file", { subject: this.fields.subject.value, format: this.#format.name });
      return reply.error ? reply : ((await use(reply.file)) ?? {});
    });
  }

  async #copy(file) {
    const type = this.#format.suffix === ".png" ? "image/png" : "text/plain";
    if (type === "text/plain" && /[\0\ufffd]/.test(await file.text())) return { error: "this format is not text: download it" };
    try {
      await navigator.clipboard.write([new ClipboardItem({ [type]: file.slice(0, file.size, type) })]);
      toast("copied", 2000);
    } catch {
      return { error: "the browser does not let this page copy: download it" };
    }
  }
}

// `done` is called when a dialog has done its job.
export function dialogs(link, recent, done) {
  const kinds = Object.entries({ new: New, open: Open, save: Save, help: Dialog });
  const made = Object.fromEntries(kinds.map(([name, Kind]) => [name, new Kind(name, link, recent, done)]));
  for (const button of all("[data-dialog]")) button.onclick = () => made[button.dataset.dialog].open();
  return made;
}
