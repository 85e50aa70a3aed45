"""cuRAND's uniform u32 rates, as one JSON line for each generator. Usage: python3 bench/rng-curand.py BYTES"""
import json
import statistics
import sys
import time

import cupy
from cupy_backends.cuda.libs import curand

# The values of curandRngType_t.
GENERATORS = {"philox4x32_10": 161, "xorwow": 101, "mrg32k3a": 121, "mtgp32": 141, "mt19937": 142}
WARM_UP_SECONDS = 0.4
RUNS = 21


def median_ms(kind, out):
    generator = curand.createGenerator(kind)
    curand.setPseudoRandomGeneratorSeed(generator, 0)

    def generate():
        curand.generate(generator, out.data.ptr, out.size)

    # The first call seeds the streams. The next ones raise the GPU's clock.
    generate()
    cupy.cuda.Device().synchronize()
    end = time.perf_counter() + WARM_UP_SECONDS
    while time.perf_counter() < end:
        generate()
        cupy.cuda.Device().synchronize()

    # The runs are queued back to back, so no span waits for Python.
    events = [cupy.cuda.Event() for _ in range(RUNS + 1)]
    for event in events:
        generate()
        event.record()
    events[-1].synchronize()
    curand.destroyGenerator(generator)
    return statistics.median(cupy.cuda.get_elapsed_time(start, stop) for start, stop in zip(events, events[1:]))


def main():
    out = cupy.empty(int(sys.argv[1]) // 4, dtype=cupy.uint32)
    for name, kind in GENERATORS.items():
        try:
            print(json.dumps([name, out.nbytes / median_ms(kind, out) / 1e6]), flush=True)
        except curand.CURANDError as error:
            print(f"{name}: {error}", file=sys.stderr)


main()
