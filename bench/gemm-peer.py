"""Times cuBLAS through CuPy, without TF32, on the shapes given as JSON on standard input. Prints milliseconds as JSON."""

import json
import sys
import time

import cupy
import cupy.cublas
import numpy

ROUNDS, WARM_UP_SECONDS, MIN_SPAN_MS, MAX_RUNS = 5, 0.7, 0.5, 128


def operand(rows, columns, is_transposed, dtype):
    """Column-major, as BLAS has it, so that CuPy passes it to cuBLAS without a copy."""
    shape = (rows, columns) if is_transposed else (columns, rows)
    stored = cupy.random.uniform(-1, 1, shape, dtype=numpy.float32).astype(dtype)
    return stored if is_transposed else stored.T


def multiplier(shape):
    dtype = numpy.float16 if shape["type"] == "f16" else numpy.float32
    m, n, k = shape["m"], shape["n"], shape["k"]
    a = operand(m, k, shape["transA"] == shape["columnMajor"], dtype)
    b = operand(k, n, shape["transB"] == shape["columnMajor"], dtype)
    if not shape["columnMajor"]:
        a, b, m, n = b.T, a.T, n, m
    c = cupy.empty((m, n), dtype, order="F")
    if dtype == numpy.float16:
        return lambda: cupy.dot(b.T, a.T, out=c.T)
    return lambda: cupy.cublas.gemm("N", "N", a, b, out=c)


def span_ms(multiply, runs):
    """A long kernel goes first, so that the launches queue up behind it and Python's own time does not count."""
    start, end = cupy.cuda.Event(), cupy.cuda.Event()
    if runs > 1:
        for _ in range(4):
            ballast()
    start.record()
    for _ in range(runs):
        multiply()
    end.record()
    end.synchronize()
    return cupy.cuda.get_elapsed_time(start, end) / runs


ballast = multiplier(dict(m=4096, n=4096, k=4096, type="f32", transA=False, transB=False, columnMajor=True))
ballast()
began = time.time()
while time.time() - began < WARM_UP_SECONDS:
    span_ms(ballast, 8)

times = []
for shape in json.load(sys.stdin):
    multiply = multiplier(shape)
    multiply()
    runs = min(MAX_RUNS, int(MIN_SPAN_MS / span_ms(multiply, 2)) + 1)
    times.append(sorted(span_ms(multiply, runs) for _ in range(ROUNDS))[ROUNDS // 2])
print(json.dumps(times))
