"""Holding a stand-in to the shape of the installed SDK."""

import functools
import inspect
from types import SimpleNamespace

misuses = []  # Also kept here, since the code under test turns errors into sentences and log lines.


def like(real):
    """Each public method and annotated attribute must be `real`'s too, and each call must fit the real signature."""

    def decorate(fake):
        declared = {name for base in real.__mro__ for name in (*vars(base), *inspect.get_annotations(base))}
        for name in inspect.get_annotations(fake):
            assert name in declared, f"{real.__name__} has no attribute {name}"
        for name, member in list(vars(fake).items()):
            if name == "__aiter__" or not name.startswith("_"):
                assert name in declared, f"{real.__name__} has no {name}"
                if isinstance(member, property):
                    assert not callable(getattr(real, name)), f"{real.__name__}.{name} is a method"
                else:
                    setattr(fake, name, _method(member, getattr(real, name)))
        return fake

    return decorate


class _Aio:
    """Modal's way: `await thing.method.aio()`. The blocking `thing.method()` is left out."""

    def __init__(self, member):
        self._member = member

    def __get__(self, instance, owner):
        return SimpleNamespace(aio=self._member.__get__(instance, owner))


def _method(member, real):
    static = isinstance(member, staticmethod)
    function = member.__func__ if static else member
    aio = inspect.iscoroutinefunction(function) and hasattr(real, "aio")
    real = real.aio if aio else real
    for kind in (inspect.iscoroutinefunction, inspect.isasyncgenfunction):
        assert kind(function) == kind(real) or function.__name__ == "__aiter__", f"{function} differs in {kind}"
    signature = inspect.signature(real)
    first = next(iter(signature.parameters), "")
    assert static == (first != "self"), f"{function} is called on the wrong thing"

    @functools.wraps(function)
    def checked(*arguments, **named):
        try:
            signature.bind(*([None] if first == "cls" else []), *arguments, **named)
        except TypeError as error:
            misuses.append(f"{function.__qualname__}: {error}")
            raise
        return function(*arguments, **named)

    made = staticmethod(checked) if static else checked
    return _Aio(made) if aio else made
