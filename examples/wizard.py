"""A wizard casts until the mana around her runs low, rests, and casts again."""

import ctypes as c
import sys


class Disc(c.Structure):
    _fields_ = [("x", c.c_double), ("y", c.c_double), ("radius", c.c_double), ("polarity", c.c_int32)]


class Cost(c.Structure):
    _fields_ = [("disc", Disc), ("most", c.c_size_t), ("minimum", c.c_size_t)]


mf = c.CDLL("libmanafield.so.0")
mf.mf_advance.argtypes = [c.c_void_p, c.c_double, c.c_uint64, c.c_void_p]

field = c.c_void_p()
error = c.create_string_buffer(512)
if mf.mf_create((sys.argv[1] if len(sys.argv) > 1 else "mana").encode(), None, c.byref(field), error) != 0:
    sys.exit(error.value.decode())
cost = Cost(Disc(800, 450, 100), most=40)
for frame in range(601):  # 20 seconds at 30 frames a second
    got = c.c_size_t()
    if (frame % 15 == 0 if frame < 120 else frame == 600) and mf.mf_spend(field, c.byref(cost), c.byref(got)) == 0:
        print(f"{frame / 30:4.1f} s: a cast at {100 * got.value // cost.most:3}% power")
    mf.mf_advance(field, 1 / 30, 0, None)
mf.mf_destroy(field)
