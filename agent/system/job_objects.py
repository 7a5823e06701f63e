"""Windows Job Objects: a command's whole tree ends with its job, and the job ends with the engine that holds it."""

import sys

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _KILL_ON_JOB_CLOSE = 0x2000
    _EXTENDED_LIMIT_INFORMATION = 9
    _JOB_TERMINATE = 0x0008
    _PROCESS_SET_QUOTA_AND_TERMINATE = 0x0101

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("PerProcessUserTimeLimit", ctypes.c_int64),
            ("PerJobUserTimeLimit", ctypes.c_int64),
            ("LimitFlags", wintypes.DWORD),
            ("MinimumWorkingSetSize", ctypes.c_size_t),
            ("MaximumWorkingSetSize", ctypes.c_size_t),
            ("ActiveProcessLimit", wintypes.DWORD),
            ("Affinity", ctypes.c_size_t),
            ("PriorityClass", wintypes.DWORD),
            ("SchedulingClass", wintypes.DWORD),
        )

    class _ExtendedLimits(ctypes.Structure):
        _fields_ = (
            ("Basic", _BasicLimits),
            ("IoCounters", ctypes.c_uint64 * 6),
            ("MemoryLimitsAndPeaks", ctypes.c_size_t * 4),
        )

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    for _function in (_kernel.CreateJobObjectW, _kernel.OpenJobObjectW, _kernel.OpenProcess):
        _function.restype = wintypes.HANDLE

    _held: dict[str, wintypes.HANDLE] = {}

    def enclose(mark: str, pid: int) -> None:
        """Put a process that has started nothing yet into a new job, which any process can find by the mark."""
        job = _held[mark] = wintypes.HANDLE(_kernel.CreateJobObjectW(None, _name(mark)))
        process = wintypes.HANDLE(_kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, False, pid))
        limits = _ExtendedLimits(_BasicLimits(LimitFlags=_KILL_ON_JOB_CLOSE))
        try:
            size = ctypes.sizeof(limits)
            is_limited = _kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size)
            if not (is_limited and _kernel.AssignProcessToJobObject(job, process)):
                raise ctypes.WinError(ctypes.get_last_error())
        finally:
            _kernel.CloseHandle(process)

    def terminate(mark: str) -> None:
        job = _held.pop(mark, None) or wintypes.HANDLE(_kernel.OpenJobObjectW(_JOB_TERMINATE, False, _name(mark)))
        if job.value:
            _kernel.TerminateJobObject(job, 1)
            _kernel.CloseHandle(job)

    def _name(mark: str) -> str:
        return f"Local\\hermes-desktop-{mark}"
