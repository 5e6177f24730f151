"""Import large packages quickly."""

import gc
import sys
import threading
from importlib import import_module
from types import ModuleType

_importing = threading.RLock()


def load(name: str) -> ModuleType:
    """An SDK makes thousands of classes and no garbage, so collecting meanwhile only costs time."""
    if name in sys.modules:
        return import_module(name)
    with _importing:
        collecting = gc.isenabled()
        gc.disable()
        try:
            return import_module(name)
        finally:
            if not gc.get_freeze_count():  # the two make them old without looking at each
                gc.freeze()
                gc.unfreeze()
            if collecting:
                gc.enable()
