"""The solver's inner loops, which Numba compiles. They release the GIL, and keep no state between calls."""
