"""Confines the calling process for good, with Landlock for files and seccomp for everything else.

It runs in the script's process, before any thread starts, and imports nothing of Sumwise.
"""

import ctypes
import errno
import os
import struct

# Each system call's number on x86_64 and on aarch64, which lacks the older ones. A call not listed is refused,
# so there are no sockets, new processes, changes of owner or mode, or ways to reach another process.
_ALLOWED: dict[str, tuple[int, int | None]] = {
    # Files, as far as Landlock lets it
    "read": (0, 63), "write": (1, 64), "close": (3, 57), "lseek": (8, 62), "pread64": (17, 67), "pwrite64": (18, 68),
    "readv": (19, 65), "writev": (20, 66), "stat": (4, None), "fstat": (5, 80), "lstat": (6, None),
    "newfstatat": (262, 79), "statx": (332, 291), "fstatfs": (138, 44), "access": (21, None), "faccessat": (269, 48),
    "faccessat2": (439, 439), "readlink": (89, None), "readlinkat": (267, 78), "getdents64": (217, 61),
    "getcwd": (79, 17), "chdir": (80, 49), "fchdir": (81, 50), "mkdir": (83, None), "mkdirat": (258, 34),
    "rmdir": (84, None), "unlink": (87, None), "unlinkat": (263, 35), "rename": (82, None), "renameat": (264, 38),
    "renameat2": (316, 276), "ftruncate": (77, 46), "fsync": (74, 82), "fdatasync": (75, 83), "fadvise64": (221, 223),
    "dup": (32, 23), "dup2": (33, None), "dup3": (292, 24), "pipe": (22, None), "pipe2": (293, 59), "umask": (95, 166),
    # Memory
    "mprotect": (10, 226), "munmap": (11, 215), "brk": (12, 214), "mremap": (25, 216),
    "msync": (26, 227), "madvise": (28, 233), "mbind": (237, 235), "get_mempolicy": (239, 236),
    "membarrier": (324, 283),
    # Threads, signals and waiting
    "futex": (202, 98), "set_robust_list": (273, 99), "set_tid_address": (218, 96), "rseq": (334, 293),
    "sched_yield": (24, 124), "sched_getaffinity": (204, 123), "getcpu": (309, 168), "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139), "sigaltstack": (131, 132), "restart_syscall": (219, 128),
    "poll": (7, None), "ppoll": (271, 73), "select": (23, None), "pselect6": (270, 72), "nanosleep": (35, 101),
    "clock_nanosleep": (230, 115), "exit": (60, 93), "exit_group": (231, 94),
    # Facts about itself and the time
    "getpid": (39, 172), "getppid": (110, 173), "gettid": (186, 178), "getuid": (102, 174), "geteuid": (107, 175),
    "getgid": (104, 176), "getegid": (108, 177), "uname": (63, 160), "sysinfo": (99, 179), "getrusage": (98, 165),
    "times": (100, 153), "getrlimit": (97, 163), "getrandom": (318, 278), "clock_gettime": (228, 113),
    "clock_getres": (229, 114), "gettimeofday": (96, 169), "time": (201, None),
}  # fmt: skip
_CONDITIONAL: dict[str, tuple[int, int | None]] = {
    "open": (2, None), "openat": (257, 56), "clone": (56, 220), "clone3": (435, 435), "ioctl": (16, 29),
    "fcntl": (72, 25), "kill": (62, 129), "tgkill": (234, 131), "prlimit64": (302, 261), "mmap": (9, 222),
}  # fmt: skip
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # place in the pairs above, audit number

_LOAD, _AND, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_ALLOW, _KILL, _FAIL_WITH = 0x7FFF0000, 0x80000000, 0x00050000
_NUMBER_AT, _ARCHITECTURE_AT, _ARGUMENTS_AT = 0, 4, 16
_CLONE_THREAD = 0x10000
_MAP_PRIVATE, _MAP_TYPE = 0x2, 0xF
_HARMLESS_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)  # TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIO(N)CLEX
_HARMLESS_FCNTLS = (0, 1, 2, 3, 4, 1030)  # duplicate, get and set flags; F_SETOWN could signal another process

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5
_MAKE_DIR, _MAKE_REG, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_RIGHTS_IN_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # later versions have 16

_SET_PDEATHSIG, _SET_SECCOMP, _SET_NO_NEW_PRIVS, _SECCOMP_FILTER, _SIGKILL = 1, 22, 38, 2, 9
_CAPABILITY_VERSION = 0x20080522

Instruction = tuple[int, int, int, int]


def confine(readable: list[str], scratch: str) -> None:
    machine = os.uname().machine
    if machine not in _ARCHITECTURES or ctypes.sizeof(ctypes.c_long) != 8:
        raise OSError(f"it needs a 64-bit Python on x86_64 or aarch64, and this is {machine}")
    _call("prctl", _SET_PDEATHSIG, _SIGKILL, 0, 0, 0)
    _call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _restrict_files(readable, scratch)
    # Root could otherwise raise its own limits again.
    _call("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))
    program = b"".join(struct.pack("HBBI", *instruction) for instruction in seccomp_filter(machine, os.getpid()))
    held = ctypes.create_string_buffer(program)
    described = struct.pack("HP", len(program) // 8, ctypes.addressof(held))
    try:
        _call("prctl", _SET_SECCOMP, _SECCOMP_FILTER, described, 0, 0)
    except OSError as error:
        raise OSError(f"this kernel does not offer seccomp filters ({error.strerror})") from None


def seccomp_filter(machine: str, pid: int) -> list[Instruction]:
    """The BPF program that decides each system call."""
    place, architecture = _ARCHITECTURES[machine]
    allow, refuse = (_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _FAIL_WITH | errno.EPERM)

    def only_if(argument: int, values: tuple[int, ...], mask: int = 0xFFFFFFFF) -> list[Instruction]:
        tests = [part for value in values for part in ((_JUMP_IF_EQUAL, 0, 1, value), allow)]
        return [(_LOAD, 0, 0, _ARGUMENTS_AT + 8 * argument), (_AND, 0, 0, mask), *tests, refuse]

    # Before its third version, Landlock lets a file that is opened for reading be emptied with O_TRUNC.
    modes = (os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC)
    decisions = {name: [allow] for name in _ALLOWED} | {
        "open": only_if(1, modes, os.O_ACCMODE | os.O_TRUNC),
        "openat": only_if(2, modes, os.O_ACCMODE | os.O_TRUNC),
        "clone": only_if(0, (_CLONE_THREAD,), _CLONE_THREAD),
        # A filter cannot see clone3's flags. This answer makes the C library use clone.
        "clone3": [(_RETURN, 0, 0, _FAIL_WITH | errno.ENOSYS)],
        # What is written through a shared mapping is counted neither as memory nor as writing.
        "mmap": only_if(3, (_MAP_PRIVATE,), _MAP_TYPE),
        "ioctl": only_if(1, _HARMLESS_IOCTLS),
        "fcntl": only_if(1, _HARMLESS_FCNTLS),
        "kill": only_if(0, (pid,)),
        "tgkill": only_if(0, (pid,)),
        "prlimit64": only_if(0, (0,)),
    }
    program = [(_LOAD, 0, 0, _ARCHITECTURE_AT), (_JUMP_IF_EQUAL, 1, 0, architecture), (_RETURN, 0, 0, _KILL)]
    program.append((_LOAD, 0, 0, _NUMBER_AT))
    for name, numbers in (_ALLOWED | _CONDITIONAL).items():
        if (number := numbers[place]) is not None:
            program += [(_JUMP_IF_EQUAL, 0, len(decisions[name]), number), *decisions[name]]
    return [*program, refuse]


def _restrict_files(readable: list[str], scratch: str) -> None:
    try:
        version = _call("syscall", _CREATE_RULESET, 0, 0, 1)
    except OSError as error:
        raise OSError(f"this kernel does not offer Landlock ({error.strerror})") from None
    handled = (1 << _RIGHTS_IN_VERSION.get(version, 16)) - 1
    ruleset = _call("syscall", _CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    grants = {path: _READ_FILE | (_READ_DIR if os.path.isdir(path) else 0) for path in readable}
    grants[os.devnull] = _READ_FILE | _WRITE_FILE | _TRUNCATE
    grants[scratch] = grants[os.devnull] | _READ_DIR | _MAKE_DIR | _MAKE_REG | _REMOVE_DIR | _REMOVE_FILE | _REFER
    for path, rights in grants.items():
        descriptor = os.open(path, os.O_PATH)
        _call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", rights & handled, descriptor), 0)
        os.close(descriptor)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _call(function: str, *arguments: int | bytes) -> int:
    call = getattr(ctypes.CDLL(None, use_errno=True), function)
    result: int = call(*(ctypes.c_long(item) if isinstance(item, int) else item for item in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
