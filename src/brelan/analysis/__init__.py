"""Exact odds, solvers and simulators. NumPy and Numba are imported only where they are used."""
