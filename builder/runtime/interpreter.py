"""One change to Python's WebAssembly, which spares Chromium most of its compiling.

V8 optimises a function on a guess about where its indirect calls go, and throws that code away
when the guess fails. In the interpreter's loop it keeps failing, and each new attempt takes a core
for longer than a figure does. V8 relies on no such guess once a function has a `catch`, so the loop
is given one that never runs.
"""

HEADER_BYTES = 8
CODE_SECTION = 10
# try; if (0) throw tag 0 with 0; end; catch_all; end
IDLE_CATCH = bytes.fromhex("0640 4100 0440 4100 0800 0b 19 0b")


def with_steady_loop(module: bytes) -> bytes:
    at = HEADER_BYTES
    while module[at] != CODE_SECTION:
        at = _sized(module, at + 1).stop
    section = _sized(module, at + 1)
    return module[: at + 1] + _with_size(_patched(module[section])) + module[section.stop :]


def _patched(code: bytes) -> bytes:
    count, at = _number(code, 0)
    bodies = []
    for _ in range(count):
        bodies.append((at, _sized(code, at)))
        at = bodies[-1][1].stop
    # The loop is the longest function.
    at, body = max(bodies, key=lambda found: found[1].stop - found[1].start)
    groups, start = _number(code, body.start)
    for _ in range(groups):  # Of local variables: how many, then one byte for their type.
        start = _number(code, start)[1] + 1
    patched = code[body.start : start] + IDLE_CATCH + code[start : body.stop]
    return code[:at] + _with_size(patched) + code[body.stop :]


def _number(data: bytes, at: int) -> tuple[int, int]:
    """An LEB128 number, and where it ends."""
    if data[at] < 0x80:
        return data[at], at + 1
    higher, end = _number(data, at + 1)
    return higher << 7 | data[at] & 0x7F, end


def _sized(data: bytes, at: int) -> slice:
    size, start = _number(data, at)
    return slice(start, start + size)


def _with_size(content: bytes) -> bytes:
    """The size may be padded to five bytes."""
    digits = [len(content) >> shift & 0x7F for shift in range(0, 35, 7)]
    return bytes([*(digit | 0x80 for digit in digits[:-1]), digits[-1]]) + content
