"""`make test` plays a few seeds of each random test, and `make soak` plays many."""

import os


def some_seeds(quick, soak):
    return range(int(os.environ.get("SOAK_SEEDS", soak)) if "SOAK" in os.environ else quick)
