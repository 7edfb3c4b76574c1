import os
from http.client import HTTPException
from urllib.request import urlopen


def dependency_answers(timeout_seconds: float) -> bool:
    url = os.environ["DEPENDENCY_URL"] + "/products/1"
    try:
        with urlopen(url, timeout=timeout_seconds) as reply:
            reply.read()
    except (OSError, HTTPException):
        return False
    return True
