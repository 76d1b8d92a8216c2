"""A stopwatch that keeps its times by name."""

import statistics
import time


class Times(dict):
    def of(self, name, step, repeats=1):
        """Run ``step``, keep the median of its seconds, and return its last result."""
        seconds = []
        for _ in range(repeats):
            start = time.perf_counter()
            result = step()
            seconds.append(time.perf_counter() - start)
        self[name] = statistics.median(seconds)
        return result
