"""Runs Triton's autotuner over an f32 GEMM with 384 configs, with its default timing and no cache. Prints JSON.

With a number of seconds as its argument it stops after that long, having tuned a seeded sample of the space.
"""

import itertools
import json
import os
import random
import sys
import tempfile
import time

cache = tempfile.TemporaryDirectory()
os.environ.update(TRITON_CACHE_DIR=cache.name, CUDA_CACHE_DISABLE="1")

import torch
import triton
import triton.language as tl

N, CONFIGS_PER_CALL = 2048, 16
SPACE = itertools.product([16, 32, 64, 128], [16, 32, 64, 128], [16, 32], [2, 4, 8], [1, 2, 3, 4])


@triton.jit
def gemm(a, b, c, N: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    rows = tl.program_id(1) * BM + tl.arange(0, BM)
    columns = tl.program_id(0) * BN + tl.arange(0, BN)
    depths = tl.arange(0, BK)
    total = tl.zeros((BM, BN), tl.float32)
    for k in range(0, N, BK):
        left = tl.load(a + rows[:, None] * N + (k + depths)[None, :])
        right = tl.load(b + (k + depths)[:, None] * N + columns[None, :])
        total = tl.dot(left, right, total, input_precision="ieee")
    tl.store(c + rows[:, None] * N + columns[None, :], total)


def tune(configs):
    triton.autotune(configs=configs, key=[])(gemm)[lambda meta: (N // meta["BN"], N // meta["BM"])](a, b, c, N)
    torch.cuda.synchronize()


a, b = torch.rand(N, N, device="cuda"), torch.rand(N, N, device="cuda")
c = torch.empty_like(a)
configs = [triton.Config({"BM": m, "BN": n, "BK": k}, num_warps=w, num_stages=s) for m, n, k, w, s in SPACE]
random.Random(1).shuffle(configs)
# Triton's own start-up is not counted, as wgtune's runners are warm too.
tune([triton.Config({"BM": 16, "BN": 16, "BK": 64}, num_warps=w) for w in (2, 4)])

limit = float(sys.argv[1]) if len(sys.argv) > 1 else float("inf")
start, done = time.perf_counter(), 0
while done < len(configs) and time.perf_counter() - start < limit:
    tune(configs[done : done + CONFIGS_PER_CALL])
    done += CONFIGS_PER_CALL
seconds = time.perf_counter() - start
assert torch.allclose(c, (a.double() @ b.double()).float(), rtol=1e-4)
print(json.dumps({"version": triton.__version__, "space": len(configs), "configs": done, "seconds": seconds}))
