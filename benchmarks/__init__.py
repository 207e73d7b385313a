"""Speed and memory, measured beside peers. docs/performance.md has the results and the method."""

import os

# CPU seconds on one thread compare fairly, even on a busy machine.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"
