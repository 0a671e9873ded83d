// The page's end of the worker, which starts at the first run and again after a stop.
export class Python {
  #worker;
  #end;
  isLoaded = false;

  /** Gives the verdict. `onRunning` is called once Python has loaded. */
  run(request, onRunning) {
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    let problem = "Python could not be loaded. Check your connection, and run again.";
    return new Promise((resolve) => {
      this.#end = resolve;
      this.#worker.onerror = () => this.stop(problem);
      this.#worker.onmessage = ({ data }) => {
        if (data.result) return resolve(data.result);
        if (!data.running) return this.stop(`${problem} (${data.error})`);
        problem = "Python ended in mid-run. It starts anew when you run again.";
        this.isLoaded = true;
        onRunning();
      };
      this.#worker.postMessage(JSON.stringify(request));
    });
  }

  stop(message) {
    this.#worker?.terminate();
    [this.#worker, this.isLoaded] = [undefined, false];
    this.#end?.({ status: "unknown", message });
  }
}
