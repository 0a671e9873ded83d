// <mrlab-trace> steps through a Trace (mrlab/streaming/trace.py). Give it one as its `trace`
// property, or as JSON in a child <script>. All text goes in as text nodes, never as markup.
// With the class `quiet`, it leaves the words of a failure to the page around it.
(() => {
  const COLOURS = 6;
  const CARDS = 12; // reducers shown at once
  const SHORT_ROW = 20; // characters
  const SKEW = 1.5; // times an even share
  const MARKS = { "\t": "⇥", "\r": "␍", "\n": "↵", " ": "␣" };
  // Control characters, and spaces wherever one could overlook them.
  const UNSEEN = /([\p{C}\p{Zl}\p{Zp}]|(?! )\p{Zs}|^ | $| (?= )|(?<= ) )/u;

  function h(name, properties, ...children) {
    const [tag, ...classes] = name.split(".");
    const element = Object.assign(document.createElement(tag), properties);
    element.classList.add(...classes.filter(Boolean));
    element.append(...children.flat(Infinity).filter((child) => child || child === ""));
    return element;
  }

  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const figure = (n) => n.toLocaleString("en");
  const many = (n, noun) => `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;
  const numberOf = (task) => Number(task.slice(2));
  const countIn = (lane, key) => lane.counts.find(([place]) => place === key)?.[1] ?? 0;
  const colour = (reducer) => `c${reducer % COLOURS}`;
  const tag = (reducer) => h(`span.tag.${colour(reducer)}`, {}, `Reducer ${reducer}`);

  function visible(text) {
    const mark = (c) => h("span.unseen", {}, MARKS[c] ?? `\\u{${c.codePointAt(0).toString(16)}}`);
    return text.split(UNSEEN).map((part, index) => (index % 2 ? mark(part) : part));
  }

  const keyText = (key) => (key ? visible(key) : h("span.unseen", {}, "(empty key)"));

  /** One job, and the key that is being followed through it. */
  class JobView {
    constructor(job, alone, key) {
      Object.assign(this, { job, alone, key });
      this.ofScriptAlone = alone === "reducer" || alone === "combiner";
    }

    lanes(stage, task) {
      return this.job.lanes.filter((x) => x.stage === stage && (task ?? x.task) === x.task);
    }

    total(stage, task) {
      return sum(this.lanes(stage, task).map((lane) => lane.total));
    }

    /** `lane` is what the stage's figure counts; `role` is who can fail in it. */
    get stages() {
      const { job } = this;
      const script = (role) => h("code", {}, job.scripts[role] ?? `the built-in ${role}`);
      const sorted = {
        name: "Sort",
        lane: "reduce-input",
        says: this.ofScriptAlone
          ? "This check runs one script alone. Its input is sorted, as Hadoop would hand it over."
          : "Each reducer collects its share from every map task, sorted by key. Equal keys " +
            "are now neighbours. Their values come in no promised order." +
            (job.long_keys ? " A box holds the keys that share their first field." : ""),
        draw: () => [this.loads("reduce-input"), this.reducerCards(false)],
      };
      const reduced = {
        name: this.alone === "combiner" ? "Combine" : "Reduce",
        lane: "reduce",
        role: "reducer",
        says: [script("reducer"), " reads the sorted lines one by one, and must notice for " +
          "itself where a key ends. What it prints is the output."],
        draw: () => this.reducerCards(true),
      };
      if (this.ofScriptAlone) return [sorted, reduced];
      const stages = [
        {
          name: "Split",
          lane: "input",
          says: `The input makes ${many(job.map_count, "split")}, each for a map task of its ` +
            "own. A record that crosses a cut goes whole to the split in which it starts.",
          draw: () => this.mapCards("input", (task) => this.column("", "input", task)),
        },
        {
          name: "Map",
          lane: "map",
          role: "mapper",
          says: [script("mapper"), " runs once for each split. Each line that it prints is a " +
            "record: a key, then a value.",
            job.reducers.length || this.alone ? "" : " With no reducer, these are the output."],
          draw: () => this.mapCards("map", (task) => [
            this.pair(this.column("Read", "input", task), this.column("Wrote", "map", task)),
            this.log(task, "mapper"),
          ], true),
        },
      ];
      if (!job.reducers.length) return stages;
      stages.push({
        name: "Partition",
        lane: "partition",
        says: job.reducers.length === 1
          ? "With one reducer, every record goes to it."
          : "A hash of the key picks each record's reducer, so equal keys go to the same one, " +
            "whichever map task wrote them.",
        draw: () => [
          this.loads("partition"),
          this.mapCards("partition", (task) => this.shares(task), job.reducers.length > 2),
        ],
      });
      if (job.scripts.combiner) {
        stages.push({
          name: "Combine",
          lane: "combine",
          role: "combiner",
          says: [script("combiner"), " shrinks each share before it crosses the network. Hadoop " +
            "may run it never, once or several times."],
          draw: () => this.mapCards("combine", (task) => this.combined(task), true),
        });
      }
      return [...stages, sorted, reduced];
    }

    /** The place in `stages` at which the job failed, or -1. */
    get failedAt() {
      const role = this.job.failure?.role;
      return role ? this.stages.findIndex((stage) => stage.role === role) : -1;
    }

    card(task, title, about, body) {
      const failed = this.job.failure?.task === task;
      return h(`section.card.${failed ? "failed" : ""}`, {},
        h("header", {}, h("b", {}, title), failed && h("b.bad", {}, "failed"),
          h("span.faint", {}, about)),
        body);
    }

    mapCards(stage, body, wide) {
      const { maps, map_count: count } = this.job;
      const cards = maps.map(({ task, file, start, length }) => {
        const bytes = length ? `bytes ${figure(start)} to ${figure(start + length - 1)}` : "empty";
        return this.card(task, `Map task ${numberOf(task)}`, [visible(file), `, ${bytes}`],
          body(task));
      });
      return [
        h(`div.cards.${wide ? "wide" : ""}`, {}, cards),
        count > maps.length && h("p.faint", {}, `Not shown: ${many(count - maps.length,
          "more map task")}, with ${many(this.total(stage, ""), "record")} here.`),
      ];
    }

    /** The first few, and any other that failed or that has the followed key. */
    isShown(reducer) {
      const { task } = this.job.reducers[reducer];
      this.homes ??= this.reducersOf(this.key);
      return reducer < CARDS || this.job.failure?.task === task || this.homes.includes(reducer);
    }

    reducersOf(key) {
      const lanes = [...this.lanes("partition"), ...this.lanes("reduce-input")];
      const found = lanes.filter((lane) => countIn(lane, key)).map((lane) => lane.reducer);
      return [...new Set(found)].sort((a, b) => a - b);
    }

    reducerCards(withOutput) {
      const shown = this.job.reducers.filter((_, reducer) => this.isShown(reducer));
      const cards = shown.map(({ task, keys }) => {
        const read = this.column(withOutput ? "Read" : "", "reduce-input", task);
        const body = withOutput
          ? [this.pair(read, this.column("Wrote", "reduce", task)), this.log(task, "reducer")]
          : read;
        const title = this.alone === "combiner" ? "Combiner" : tag(numberOf(task));
        return this.card(task, title, many(keys, "key"), body);
      });
      const rest = this.job.reducers.length - shown.length;
      return [
        h(`div.cards.${withOutput ? this.pairing : ""}`, {}, cards),
        rest > 0 && h("p.faint", {}, `Not shown: ${many(rest, "more reducer")}.`),
      ];
    }

    shares(task) {
      const lanes = this.lanes("partition", task).filter((lane) => this.isShown(lane.reducer));
      if (!lanes.length) return h("p.faint", {}, "No records.");
      return h("div.shares", {}, lanes.map((lane) => this.list(["To ", tag(lane.reducer)], lane)));
    }

    combined(task) {
      const lanes = this.lanes("combine-input", task).filter((x) => this.isShown(x.reducer));
      if (!lanes.length) return h("p.faint", {}, "The combiner did not run here.");
      const pairs = lanes.map((lane) => this.pair(
        this.list(["Read, for ", tag(lane.reducer)], lane),
        this.list("Wrote", this.lanes("combine", task).find((x) => x.reducer === lane.reducer)),
      ));
      return [h(`div.cards.${this.pairing}`, {}, pairs), this.log(task, "combiner")];
    }

    /** Two pairs fit side by side only if their rows are short. */
    get pairing() {
      const lanes = [...this.lanes("reduce-input"), ...this.lanes("reduce")];
      const isLong = ([key, value]) => key.length + value.length > SHORT_ROW;
      return lanes.some((lane) => lane.rows.some(isLong)) ? "wide" : "pairs";
    }

    pair(before, after) {
      return h("div.pair", {}, before, h("div.arrow", { ariaHidden: "true" }, "→"), after);
    }

    log(task, role) {
      const { logs, failure } = this.job;
      const text = logs.find((log) => log[0] === task && log[1] === role)?.[2];
      if (!text || (failure?.task === task && failure.role === role)) return null;
      return h("details", {}, h("summary", {}, "What it wrote to stderr"), h("pre", {}, text));
    }

    column(title, stage, task) {
      return this.list(title, this.lanes(stage, task)[0]);
    }

    list(title, lane) {
      const { rows = [], total = 0, stage } = lane ?? {};
      let body;
      if (!total) body = h("div.none", {}, "nothing");
      else if (!rows.length) body = h("div.none", {}, "none in the sample");
      else if (stage === "input") body = rows.map((row) => this.inputRow(row));
      else if (stage.endsWith("-input")) body = this.groups(lane);
      else body = rows.map((row) => this.row(row));
      const list = h("div.rows", {}, body);
      // A list is one stop for the Tab key; the arrow keys move within it.
      const first = list.querySelector(".on") ?? list.querySelector("button");
      if (first) first.tabIndex = 0;
      const shown = list.querySelectorAll(".record, .line").length;
      const size = shown < total ? `${figure(shown)} of ${figure(total)}` : many(total, "record");
      return h("div.list", {},
        h("div.label", {}, title && h("span", {}, title), h("span.faint", {}, size)),
        list);
    }

    inputRow([key, value]) {
      const text = value ? `${key}\t${value}` : key;
      if (!text) return h("div.line", {}, h("span.unseen", {}, "(empty line)"));
      return h("div.line", {}, visible(text));
    }

    row([key, value, place]) {
      const cells = [h("span.key", {}, keyText(key)), h("span.value", {}, visible(value))];
      if (place === null) return h("div.record", {}, cells);
      const on = place === this.key;
      const properties = { type: "button", value: place, tabIndex: -1, ariaPressed: String(on) };
      return h(`button.record.${on ? "on" : ""}`, properties, cells);
    }

    groups(lane) {
      const groups = [];
      for (const row of lane.rows) {
        if (groups.at(-1)?.[0][2] === row[2]) groups.at(-1).push(row);
        else groups.push([row]);
      }
      const byKey = Map.groupBy(groups, (rows) => rows[0][2]);
      return groups.map((rows) => {
        const place = rows[0][2];
        const own = byKey.get(place);
        const rest = rows === own.at(-1) ? countIn(lane, place) - own.flat().length : 0;
        // Where a group is cut short anyway, three equal rows say as much as twenty.
        const isFourth = (row, n) => [1, 2, 3].every((back) => `${rows[n - back]}` === `${row}`);
        const kept = rows.filter((row, n) => !rest || !isFourth(row, n));
        return h("div.group", {}, kept.map((row) => this.row(row)),
          rest > 0 && h("div.none", {}, `and ${figure(rest + rows.length - kept.length)} more`));
      });
    }

    /** A bar for each reducer's records. */
    loads(stage) {
      const { reducers, failure } = this.job;
      if (reducers.length < 2) return null;
      const sizes = reducers.map(() => 0);
      const followed = [...sizes];
      for (const lane of this.lanes(stage)) {
        sizes[lane.reducer] += lane.total;
        followed[lane.reducer] += countIn(lane, this.key);
      }
      const [all, most] = [sum(sizes), Math.max(...sizes)];
      if (!all) return null;
      const part = (name, n) => h(name, { style: `width: ${(100 * n) / most}%` });
      const bars = sizes.map((size, reducer) => {
        const [key, count = 0] = (stage === "reduce-input" && reducers[reducer].busiest) || [];
        return h("div.load", {}, tag(reducer),
          h(`div.bar.${colour(reducer)}`, {}, part("span", size),
            followed[reducer] > 0 && part("span.followed", followed[reducer])),
          h("span.size", {}, figure(size)),
          h("span.faint", {}, count > 1 &&
            ["busiest key ", h("code", {}, keyText(key)), `: ${figure(count)}`]));
      });
      const ratio = (most * sizes.length) / all;
      return h("section.card.loads", {},
        h("header", {}, h("b", {}, "Records per reducer")),
        h("div.bars", {}, bars),
        ratio >= SKEW && !failure && h("p.skew", {}, h("b", {}, "Skew: "),
          `reducer ${sizes.indexOf(most)} gets ${ratio.toFixed(1)} times an even share. ` +
          "A job ends only when its busiest reducer does."));
    }

    /** What became of the followed key. */
    journey() {
      const { job, key } = this;
      const count = (stage) => sum(this.lanes(stage).map((lane) => countIn(lane, key)));
      const homes = this.reducersOf(key);
      const tags = homes.slice(0, CARDS).map((reducer) => [" ", tag(reducer)]);
      const steps = [!this.ofScriptAlone && `mapped ${many(count("map"), "time")}`];
      if (count("combine-input")) steps.push(`${figure(count("combine"))} after combining`);
      if (homes.length && !this.ofScriptAlone) {
        steps.push(["sent to", tags, homes.length > CARDS && " and others"]);
      }
      if (job.reducers.length) {
        steps.push(`${figure(count("reduce-input"))} read`, `${figure(count("reduce"))} written`);
      }
      return h("span.journey", {}, steps.filter(Boolean).map((step) => h("span", {}, step)));
    }
  }

  class TraceElement extends HTMLElement {
    static h = h; // for the site's editor
    #trace;
    #job = 0;
    #stage = 0;
    #key = null; // a place in the job's `followed`

    constructor() {
      super();
      this.addEventListener("keydown", (event) => this.#pressed(event));
      this.addEventListener("click", (event) => this.#clicked(event));
    }

    connectedCallback() {
      const data = this.querySelector("script");
      if (data) this.trace = JSON.parse(data.textContent);
    }

    /** Opens where the trace failed. A trace that replaces another keeps the reader's place. */
    set trace(trace) {
      const followed = this.#trace?.jobs[this.#job].followed[this.#key];
      this.#trace = trace;
      this.#job = Math.max(0, trace.jobs.findIndex((job) => job.failure));
      this.#follow(followed);
      const { failedAt } = this.#view;
      this.#show(failedAt < 0 ? this.#stage : failedAt);
    }

    get #view() {
      return new JobView(this.#trace.jobs[this.#job], this.#trace.alone, this.#key);
    }

    #follow(text) {
      const place = this.#trace.jobs[this.#job].followed.indexOf(text);
      this.#key = place < 0 ? null : place;
    }

    #openJob(job, stage) {
      const followed = this.#trace.jobs[this.#job].followed[this.#key];
      this.#job = job;
      this.#follow(followed);
      this.#show(stage);
    }

    #step(by) {
      const stage = this.#stage + by;
      if (this.#view.stages[stage]) this.#show(stage);
      else if (this.#trace.jobs[this.#job + by]) this.#openJob(this.#job + by, by > 0 ? 0 : 99);
    }

    #clicked({ target }) {
      const record = target.closest("button.record");
      if (!record) return;
      const place = Number(record.value);
      this.#key = place === this.#key ? null : place;
      // All is drawn anew, but the record stays where it is on the screen.
      const records = () => [...this.querySelectorAll("button.record")];
      const among = (list) => list.filter((other) => other.value === record.value);
      const index = among(records()).indexOf(record);
      const [{ scrollTop }, top] = [record.closest(".rows"), record.getBoundingClientRect().top];
      this.#show(this.#stage);
      const again = among(records())[index];
      if (!again) return;
      again.closest(".rows").scrollTop = scrollTop;
      again.focus({ preventScroll: true });
      scrollBy({ top: again.getBoundingClientRect().top - top, behavior: "instant" });
    }

    #pressed(event) {
      const { key, target } = event;
      if (event.altKey || event.ctrlKey || event.metaKey || target.matches("select")) return;
      const record = target.closest("button.record");
      if (key === "ArrowLeft" || key === "ArrowRight") {
        this.#step(key === "ArrowLeft" ? -1 : 1);
        this.querySelector(".stages [aria-current]").focus();
      } else if (record && (key === "ArrowUp" || key === "ArrowDown")) {
        const records = [...record.closest(".rows").querySelectorAll("button")];
        records[records.indexOf(record) + (key === "ArrowUp" ? -1 : 1)]?.focus();
      } else if (key === "Escape" && this.#key !== null) {
        this.#key = null;
        this.#show(this.#stage);
      } else {
        return;
      }
      event.preventDefault();
    }

    #show(place) {
      const view = this.#view;
      const { stages, failedAt, job } = view;
      this.#stage = Math.min(place, stages.length - 1);
      const stage = stages[this.#stage];
      const focused = this.querySelector(":focus");
      const isCutShort = failedAt >= 0 && this.#stage > failedAt;
      const parts = [
        this.#jobButtons(),
        this.#stageButtons(view),
        h("p.says", {}, stage.says),
        this.#stage === failedAt && !this.matches(".quiet") && h("pre.failure", {}, job.failure.text),
        isCutShort && h("p.failure", {}, `The job failed at ${stages[failedAt].name}, so this ` +
          "stage has only what came before the failure."),
        this.#follower(view),
        stage.draw(),
        job.sampled && h("p.faint.sampled", {}, "This job is large, so the lists show its first " +
          `records and a sample of ${many(job.followed.length, "key")}. Every count is exact.`),
        this.#pager(stages),
      ];
      this.replaceChildren(h("div", {}, parts));
      for (const list of this.querySelectorAll(".rows")) {
        const on = list.querySelector(".on");
        if (on) list.scrollTop = on.offsetTop - list.clientHeight / 3;
      }
      if (focused) {
        const again = focused.name && this.querySelector(`[name="${focused.name}"]:enabled`);
        (again || this.querySelector(".stages [aria-current]")).focus({ preventScroll: true });
      }
    }

    #jobButtons() {
      const { jobs } = this.#trace;
      const buttons = jobs.map((job, place) => h("button", {
        type: "button",
        name: `job${place}`,
        ariaCurrent: place === this.#job ? "true" : null,
        onclick: () => this.#openJob(place, this.#stage),
      }, job.name, job.failure && h("span.bad", {}, " ✗")));
      return jobs.length > 1 &&
        h("nav.jobs", { ariaLabel: "Jobs" }, h("span.faint", {}, "Job"), buttons);
    }

    #stageButtons(view) {
      const { failedAt } = view;
      return h("nav.stages", { ariaLabel: "Stages" }, view.stages.map((stage, place) => h("button", {
        type: "button",
        ariaCurrent: place === this.#stage ? "step" : null,
        onclick: () => this.#show(place),
      }, h("b", {}, stage.name), place === failedAt
        ? h("span.bad", {}, "✗ failed")
        : h("span", {}, many(view.total(stage.lane), "record")))));
    }

    #follower(view) {
      const { followed, long_keys: long } = view.job;
      if (!followed.length) return null;
      const options = followed.map((key, place) => h("option", { selected: place === this.#key },
        key.slice(0, 40) || "(empty key)"));
      const onchange = ({ target }) => {
        this.#key = target.selectedIndex ? target.selectedIndex - 1 : null;
        this.#show(this.#stage);
      };
      return h(`div.follow.${this.#key === null ? "" : "active"}`, {},
        h("label", {}, long ? "Follow a key's first field " : "Follow a key ",
          h("select", { name: "key", onchange }, h("option", {}, "(none)"), options)),
        this.#key === null ? h("span.faint", {}, "or click any record.") : view.journey());
    }

    #pager(stages) {
      const button = (by, label) => {
        const job = this.#trace.jobs[this.#job + by];
        const name = stages[this.#stage + by]?.name ?? (job && `Job ${job.name}`);
        const onclick = () => {
          this.#step(by);
          if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
        };
        return h("button", { type: "button", name: `by${by}`, disabled: !name, onclick },
          label(name ?? ""));
      };
      return h("nav.pager", { ariaLabel: "Next and previous stage" },
        button(-1, (name) => `← ${name}`),
        h("span.faint", {}, "Keys: ← → stages, ↑ ↓ records, Enter follows, Esc lets go"),
        button(1, (name) => `${name} →`));
    }
  }

  customElements.define("mrlab-trace", TraceElement);
})();
