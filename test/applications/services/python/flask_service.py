import time

from flask import Flask
from prometheus_flask_exporter import PrometheusMetrics

from dependency import dependency_answers

app = Flask(__name__)
PrometheusMetrics(app)


@app.get("/health")
def health() -> str:
    return "ok"


@app.get("/products/<int:number>")
def product(number: int) -> str:
    return f"product {number}"


@app.get("/purchase")
def purchase() -> tuple[str, int]:
    return ("bought", 200) if dependency_answers(1) else ("unavailable", 503)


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
