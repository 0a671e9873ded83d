"""What Pyodide runs: Python 3.14, with the standard library alone, no threads and no processes."""
