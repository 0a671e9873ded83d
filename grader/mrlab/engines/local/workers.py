"""Runs numbered tasks side by side, with the outcome that running them in turn would have."""

import threading
from collections.abc import Callable


def run_all[T](count: int, workers: int, work: Callable[[int, Callable[[], bool]], T]) -> list[T]:
    """Calls `work(number, abandoned)`. An error abandons the later tasks, and the first is raised.

    Threads are enough: they mostly wait for scripts, which are processes.
    """
    if min(count, workers) <= 1:
        return [work(number, lambda: False) for number in range(count)]
    results: dict[int, T] = {}
    errors: dict[int, BaseException] = {}
    numbers, lock = iter(range(count)), threading.Lock()
    wanted = count  # only tasks below this number still matter

    def serve() -> None:
        nonlocal wanted
        while (number := next(numbers, count)) < wanted:
            try:
                results[number] = work(number, lambda: number >= wanted)  # noqa: B023
            except BaseException as error:
                with lock:
                    errors[number], wanted = error, min(wanted, number)

    threads = [threading.Thread(target=serve) for _ in range(min(count, workers))]
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    except BaseException:  # Ctrl-C
        with lock:
            wanted = 0
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()
        raise
    if errors:
        raise errors[min(errors)]
    return [results[number] for number in range(count)]
