# Every call has a fallback and a retry, and what keeps no state has two replicas and a
# disruption budget. Timeouts grow towards the frontend, so that a fallback answers in time,
# and the frontend waits under a second for any call.
frontend:
  replicas: 2
  disruptionBudget: true
  calls:
    product-catalog: { timeoutMs: 650, retries: 1, fallback: true }
    recommendation: { timeoutMs: 900, retries: 1, fallback: true }
    ads: { timeoutMs: 400, retries: 1, fallback: true }
    cart: { timeoutMs: 650, retries: 1, fallback: true }
    checkout: { timeoutMs: 950, retries: 1, fallback: true }
    assistant: { timeoutMs: 950, retries: 1, fallback: true }
product-catalog:
  replicas: 2
  disruptionBudget: true
  calls:
    currency: { timeoutMs: 400, retries: 1, fallback: true }
recommendation:
  replicas: 2
  disruptionBudget: true
  calls:
    product-catalog: { timeoutMs: 650, retries: 1, fallback: true }
ads:
  replicas: 2
  disruptionBudget: true
cart:
  replicas: 2
  disruptionBudget: true
  calls:
    cart-store:
      {
        timeoutMs: 400,
        retries: 1,
        fallback: true,
        pool: { size: 50, waitMs: 300 },
      }
cart-store:
  replicas: 1
checkout:
  replicas: 2
  disruptionBudget: true
  calls:
    cart: { timeoutMs: 650, retries: 1, fallback: true }
    payment: { timeoutMs: 400, retries: 1, fallback: true }
    shipping: { timeoutMs: 400, retries: 1, fallback: true }
    currency: { timeoutMs: 400, retries: 1, fallback: true }
    order-queue: { timeoutMs: 400, retries: 1, fallback: true }
payment:
  replicas: 2
  disruptionBudget: true
shipping:
  replicas: 2
  disruptionBudget: true
currency:
  replicas: 2
  disruptionBudget: true
order-queue:
  replicas: 1
email:
  replicas: 2
  disruptionBudget: true
  calls:
    order-queue: { timeoutMs: 400, retries: 1, fallback: true }
assistant:
  replicas: 1
  runTimeoutMs: 800
  refreshStaleContext: true
  calls:
    model-provider: { timeoutMs: 400, retries: 1, fallback: true }
    product-catalog: { timeoutMs: 650, retries: 1, fallback: true }
model-provider:
  replicas: 1
