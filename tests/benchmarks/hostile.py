"""Every hostile shape at its limit, under a memory cap: the CPU time, and its growth from a quarter of the size."""

from tests.operations.capped import KINDS, MEMORY_BYTES, capped_process, cost

# Below this, the ratio of two times is noise.
_MEASURABLE_SECONDS = 0.5


def run():
    for kind, (shapes, _, _) in KINDS.items():
        full, growth, over = {}, {}, []
        for name in shapes:
            with capped_process() as process:
                try:
                    _, quarter, full[name] = (process.submit(cost, kind, name, it).result() for it in (0.001, 0.25, 1))
                except MemoryError:
                    over.append(name)
                    continue
            if full[name].seconds > _MEASURABLE_SECONDS:
                growth[name] = full[name].seconds / quarter.seconds
        slowest = max(full, key=lambda name: full[name].seconds)
        largest = max(full, key=lambda name: full[name].peak_bytes)
        steepest = max(growth, key=growth.get, default=None)
        figures = [
            f"slowest {full[slowest].seconds:.1f} s ({slowest})",
            f"peak {full[largest].peak_bytes / 2**20:.0f} MB ({largest})",
            steepest and f"at most {growth[steepest]:.1f} times as long as at a quarter of the size ({steepest})",
            over and f"OVER THE CAP of {MEMORY_BYTES / 2**20:.0f} MB: {', '.join(over)}",
        ]
        yield f"{len(shapes)} hostile shapes of a {kind}, at its limit", "; ".join(filter(None, figures))


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}", flush=True)
