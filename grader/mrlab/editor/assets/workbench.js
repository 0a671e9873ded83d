// One lab's editor: its code and input, the choices for a run, the verdict and the trace.
import "./viewer.js";
import { Pane } from "./pane.js";
import { Python } from "./python.js";

const { h } = customElements.get("mrlab-trace");
const HOME = new URL(".", import.meta.url);
const STORAGE_FORMAT = 1;
const MOST_TASKS = 8;
const MARKS = { passed: "✓ ", failed: "✗ ", unknown: "" };
const PATIENCE = 4000; // milliseconds, after which a run is said to be long

export async function mount(host) {
  const { lab } = host.dataset;
  // A shadow root keeps the theme's styles out, and a reader's typing from its shortcuts.
  const root = host.attachShadow({ mode: "open" });
  host.addEventListener("keydown", (event) => event.stopPropagation());
  const styles = ["viewer.css", "editor.css"].map((name) => new Promise((onload, onerror) =>
    root.append(h("link", { rel: "stylesheet", href: new URL(name, HOME), onload, onerror }))));
  try {
    const address = new URL(`labs/${encodeURIComponent(lab)}.json`, HOME);
    const [response] = await Promise.all([fetch(address), ...styles]);
    root.append(workbench(lab, await response.json()));
  } catch (error) {
    root.append(h("p", {}, "The editor could not be loaded. Reload the page to try again."));
    throw error;
  }
}

function choice(label, value) {
  const options = Array.from({ length: MOST_TASKS }, (_, index) =>
    h("option", { selected: index + 1 === value }, String(index + 1)));
  return h("label", {}, label, h("select", { ariaLabel: label }, options));
}

function parameter(name, value) {
  return h("label", {}, name, h("input", { type: "number", min: 1, required: true, value }));
}

function told({ status, message, exhibits = [], notes = [] }, lab) {
  return h(`div.verdict.${status}`, {},
    h("p", {}, h("b", {}, MARKS[status], message)),
    exhibits.length > 0 && h("div.exhibits", {}, exhibits.map(([label, lines]) =>
      h("div", {}, h("div.title", {}, label), h("pre", {}, lines.join("\n"))))),
    notes.map((note) => h("p", {}, `Note: ${note}`)),
    status === "passed" && h("p", {}, "Now try other input, splits and reducers. On your own " +
      "machine, ", h("code", {}, `mrlab check ${lab}`), " tries the hard cases."));
}

function workbench(lab, exercise) {
  const storage = `mrlab/${STORAGE_FORMAT}${HOME.pathname}${lab}/`;
  const code = new Pane("Code", exercise.code, `${storage}code/`, true);
  const input = new Pane("Input", exercise.inputs, `${storage}input/`, false);
  const several = Object.keys(exercise.inputs).length > 1;
  const splits = several ? choice("Splits per file", 1) : choice("Splits", 2);
  const reducers = exercise.fixed_reducers === null && choice("Reducers", 2);
  const parameters = Object.entries(exercise.parameters)
    .filter(([name]) => !exercise.counted.includes(name))
    .map(([name, value]) => [name, parameter(name, value)]);
  const numberIn = (label) => Number(label.control.value);

  const python = new Python();
  const run = h("button.run", { type: "submit" }, "Run");
  const stop = h("button.stop", { type: "button", disabled: true }, "Stop");
  const state = h("span.state", { role: "status" });
  const verdict = h("div.result", { role: "status" });
  const trace = h("mrlab-trace.quiet", { hidden: true });
  const form = h("form", {}, code.element,
    h("p.help", {}, "Your changes are saved in this browser. Ctrl+Enter runs. Tab indents; " +
      "Esc, then Tab, leaves."),
    input.element,
    h("div.controls", {}, run, stop, splits, reducers, parameters.map(([, label]) => label), state),
    verdict, trace);

  let isStale = false;
  const markStale = (value) => {
    isStale = value;
    verdict.classList.toggle("stale", value && verdict.hasChildNodes());
  };
  form.addEventListener("edit", () => markStale(true));
  form.addEventListener("edit", () => python.start(), { once: true }); // while the reader types
  form.addEventListener("change", ({ target }) => target.matches(".controls *") && markStale(true));
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  };
  stop.onclick = () => {
    python.stop("Stopped. If your code was running, look for a loop that never ends.");
    run.focus();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!stop.disabled) return;
    [stop.disabled, run.ariaDisabled, isStale] = [false, "true", false];
    state.textContent = python.isLoaded ? "Running…" : "Loading Python…";
    verdict.replaceChildren();
    const chosen = parameters.map(([name, label]) => [name, numberIn(label)]);
    let timer;
    const result = await python.run({
      ...exercise,
      code: code.texts,
      inputs: input.texts,
      splits: numberIn(splits),
      reducers: reducers ? numberIn(reducers) : exercise.fixed_reducers,
      parameters: { ...exercise.parameters, ...Object.fromEntries(chosen) },
    }, () => {
      state.textContent = "Running…";
      timer = setTimeout(() => (state.textContent = "Still running. An endless loop?"), PATIENCE);
    });
    clearTimeout(timer);
    [stop.disabled, run.ariaDisabled, state.textContent] = [true, null, ""];
    verdict.replaceChildren(told(result, lab));
    markStale(isStale);
    trace.hidden = !result.trace;
    if (result.trace) trace.trace = result.trace;
    verdict.scrollIntoView({ block: "nearest" });
  };
  return form;
}
