// The page's end of the worker, which starts at first use and again after a stop.
const NOT_LOADED = "Python could not be loaded. Check your connection, and run again.";
const ENDED = "Python ended in mid-run. It starts anew when you run again.";

export class Python {
  #worker;
  #end;
  isLoaded = false;

  start() {
    if (this.#worker) return;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.stop(this.isLoaded ? ENDED : NOT_LOADED);
  }

  /** Gives the verdict. `onRunning` is called once Python has loaded. */
  run(request, onRunning) {
    this.start();
    return new Promise((resolve) => {
      this.#end = resolve;
      this.#worker.onmessage = ({ data }) => {
        if (data.result) {
          resolve(data.result);
        } else if (data.running) {
          this.isLoaded = true;
          onRunning();
        } else {
          this.stop(`${this.isLoaded ? ENDED : NOT_LOADED} (${data.error})`);
        }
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
