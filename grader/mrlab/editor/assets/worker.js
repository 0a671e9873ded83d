// Runs mrlab's own Python on Pyodide, away from the page, which can so end an endless loop.
import { loadPyodide } from "./pyodide/pyodide.mjs";

async function start() {
  const [pyodide, modules] = await Promise.all([
    loadPyodide(),
    fetch("mrlab.json").then((response) => response.json()),
  ]);
  for (const [name, source] of Object.entries(modules)) {
    const path = `${pyodide.FS.cwd()}/mrlab/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, source);
  }
  return pyodide.runPython(`
    import gc, os, sys
    sys.path = [os.getcwd() if entry == "" else entry for entry in sys.path]
    from mrlab.editor.browser.attempt import attempt
    gc.freeze()  # The runner collects after each script, and need not look at all of this.
    attempt
  `);
}

const started = start();

onmessage = async ({ data }) => {
  try {
    const attempt = await started;
    postMessage({ running: true });
    postMessage({ result: JSON.parse(attempt(data)) });
  } catch (error) {
    postMessage({ error: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
