// Some files under tabs, in a text area that numbers its lines, colours Python and saves itself.
const { h } = customElements.get("mrlab-trace");

const INDENT = "    ";
const KEYWORDS = "and as assert break class continue def del elif else except False finally for " +
  "from global if import in is lambda None nonlocal not or pass raise return True try while " +
  "with yield";
const TOKEN = new RegExp([
  /(?<comment>#.*)/,
  /(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
  { source: `(?<keyword>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)` },
  /(?<plain>\w+|[^])/,
].map((part) => part.source).join("|"), "g");

/** One element for each line. They lie under the text area, whose own letters are invisible. */
function painted(text, isCode) {
  if (!isCode) return text.split("\n").map((line) => h("div", {}, line));
  const lines = [h("div", {})];
  for (const { 0: token, groups } of text.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    token.split("\n").forEach((part, index) => {
      if (index) lines.push(h("div", {}));
      if (part) lines.at(-1).append(kind === "plain" ? part : h(`span.${kind}`, {}, part));
    });
  }
  return lines;
}

export class Pane {
  #starters;
  #storage;
  #isCode;
  #files = {};
  #current;

  /** `storage` is the start of each file's key in localStorage. */
  constructor(title, starters, storage, isCode) {
    [this.#starters, this.#storage, this.#isCode] = [starters, storage, isCode];
    for (const name of Object.keys(starters)) this.#files[name] = this.#file(name);
    const files = Object.values(this.#files);
    this.reset = h("button.reset", { type: "button", onclick: () => this.#toggleReset() });
    this.warning = h("p.warning", { role: "alert", hidden: true },
      "This browser cannot save your changes. Copy them before you leave the page.");
    this.element = h(`section.pane.${isCode ? "code" : "input"}`, { ariaLabel: title },
      h("div.tabs", {}, h("span.title", {}, title), files.map((file) => file.tab), this.reset),
      files.map((file) => file.sheet), this.warning);
    this.#open(Object.keys(starters)[0]);
    // The same page in another tab must not later save older text over this one's.
    addEventListener("storage", ({ key, newValue }) => {
      const name = key?.startsWith(storage) && key.slice(storage.length);
      if (this.#files[name]) this.#show(name, newValue ?? starters[name]);
    });
  }

  get texts() {
    const entries = Object.entries(this.#files);
    return Object.fromEntries(entries.map(([name, { area }]) => [name, area.value.toWellFormed()]));
  }

  #file(name) {
    const area = h("textarea", {
      ariaLabel: name,
      spellcheck: false,
      autocapitalize: "off",
      autocomplete: "off",
      value: this.#stored((storage) => storage.getItem(this.#storage + name)) ??
        this.#starters[name],
      oninput: () => this.#change(name, area.value),
      onkeydown: (event) => this.#pressed(event, name),
    });
    area.setAttribute("autocorrect", "off");
    const paint = h("div.paint", { ariaHidden: "true" }, painted(area.value, this.#isCode));
    const tab = h("button.tab", { type: "button", onclick: () => this.#open(name) }, name);
    return { area, paint, tab, sheet: h("div.sheet", {}, h("div", {}, paint, area)) };
  }

  /** A browser may forbid storage, or have no room left. */
  #stored(use) {
    try {
      return use(localStorage);
    } catch {
      if (this.warning) this.warning.hidden = false;
      return null;
    }
  }

  #open(name) {
    this.#current = name;
    for (const [other, { tab, sheet }] of Object.entries(this.#files)) {
      tab.ariaPressed = String(other === name);
      sheet.hidden = other !== name;
    }
    const { area, beforeReset } = this.#files[name];
    this.reset.textContent = beforeReset === undefined ? "Reset" : "Undo reset";
    this.reset.title = beforeReset === undefined ? `Put ${name} back as it was at the start` : "";
    this.reset.disabled = beforeReset === undefined && area.value === this.#starters[name];
  }

  #show(name, text, beforeReset) {
    const file = Object.assign(this.#files[name], { beforeReset });
    if (file.area.value !== text) file.area.value = text;
    const lines = new DocumentFragment();
    for (const line of painted(text, this.#isCode)) lines.append(line);
    file.paint.replaceChildren(lines);
    this.#open(this.#current);
  }

  #change(name, text, beforeReset) {
    const key = this.#storage + name;
    // A file that is as it came is not saved, so the reader gets a starter that has been mended.
    this.#stored((storage) =>
      text === this.#starters[name] ? storage.removeItem(key) : storage.setItem(key, text));
    this.#show(name, text, beforeReset);
    this.element.dispatchEvent(new Event("edit", { bubbles: true }));
  }

  #toggleReset() {
    const name = this.#current;
    const { area, beforeReset } = this.#files[name];
    if (beforeReset === undefined) this.#change(name, this.#starters[name], area.value);
    else this.#change(name, beforeReset);
  }

  #pressed(event, name) {
    const file = this.#files[name];
    const { area, isLeaving } = file;
    const { value, selectionStart: start, selectionEnd: end } = area;
    if (event.key !== "Shift") file.isLeaving = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    // Only execCommand keeps the browser's undo history.
    const type = (text) => {
      event.preventDefault();
      document.execCommand(text ? "insertText" : "delete", false, text);
    };
    const lineStart = start && value.lastIndexOf("\n", start - 1) + 1;
    const isTab = event.key === "Tab" && !isLeaving;
    if (!this.#isCode) {
      if (isTab && !event.shiftKey && this.#starters[name].includes("\t")) type("\t");
    } else if (event.key === "Enter") {
      const line = value.slice(lineStart, start);
      type(`\n${line.match(/^[ \t]*/)[0]}${/^[^#]*:\s*$/.test(line) ? INDENT : ""}`);
    } else if (isTab && start === end && !event.shiftKey) {
      type(INDENT);
    } else if (isTab) {
      const lineEnd = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
      const lines = value.slice(lineStart, lineEnd);
      const moved = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
      event.preventDefault();
      if (moved === lines) return;
      area.setSelectionRange(lineStart, lineEnd);
      type(moved);
      const caret = Math.max(lineStart, start + moved.length - lines.length);
      if (start === end) area.setSelectionRange(caret, caret);
      else area.setSelectionRange(lineStart, lineStart + moved.length);
    }
  }
}
