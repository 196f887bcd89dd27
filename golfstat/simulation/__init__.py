"""Batches, and the executors that play them."""

# A process that plays has one core's work, so the libraries' own threads would only get in its way.
ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
