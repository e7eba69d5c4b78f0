"""The hot loop, in the subset of Python that Numba compiles.

It works on integers and on the records of `records`, allocates nothing and imports only the
standard library. So the same source runs compiled and, some hundred times slower, as it stands.
It has no exceptions, which need Numba's runtime, and no `:=`, which Numba cannot always type.
"""
