import time

from fastapi import FastAPI, HTTPException
from prometheus_fastapi_instrumentator import Instrumentator

from dependency import dependency_answers

app = FastAPI()
Instrumentator().instrument(app).expose(app)


@app.get("/health")
def health() -> str:
    return "ok"


@app.get("/products/{number}")
def product(number: int) -> str:
    return f"product {number}"


@app.get("/purchase")
def purchase() -> str:
    if not dependency_answers(1):
        raise HTTPException(503)
    return "bought"


@app.get("/suggestions")
def suggestions() -> str:
    return "personal" if dependency_answers(0.4) else "popular"


@app.get("/slow")
def slow() -> str:
    time.sleep(0.7)
    return "slow"


@app.get("/broken")
def broken() -> str:
    raise RuntimeError("broken")
