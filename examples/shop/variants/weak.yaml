# The shop as it might have grown: most calls have no fallback, and most services one replica.
# Defaults: one replica, probes, limits, no disruption budget, no retry, no fallback.
frontend:
  replicas: 2
  calls:
    product-catalog: { timeoutMs: 1500 }
    recommendation: { timeoutMs: 2000 }
    ads: { timeoutMs: 1000, fallback: true }
    cart: { timeoutMs: 1500 }
    checkout: { timeoutMs: 3000 }
    assistant: { timeoutMs: 3000 }
product-catalog:
  replicas: 2
  calls:
    currency: { timeoutMs: 1000 }
recommendation:
  replicas: 1
  calls:
    product-catalog: { timeoutMs: 1500 }
ads:
  replicas: 1
cart:
  replicas: 1
  calls:
    cart-store: { timeoutMs: 1000, pool: { size: 5, waitMs: 700 } }
cart-store:
  replicas: 1
checkout:
  replicas: 1
  calls:
    cart: { timeoutMs: 1500 }
    payment: { timeoutMs: 1000 }
    shipping: { timeoutMs: 1000, fallback: true }
    currency: { timeoutMs: 1000 }
    order-queue: { timeoutMs: 1000 }
payment:
  replicas: 1
shipping:
  replicas: 1
  limits: false
currency:
  replicas: 1
order-queue:
  replicas: 1
email:
  replicas: 1
  probes: false
  calls:
    order-queue: { timeoutMs: 1000 }
assistant:
  replicas: 1
  calls:
    model-provider: { timeoutMs: 1000 }
    product-catalog: { timeoutMs: 1500 }
model-provider:
  replicas: 1
