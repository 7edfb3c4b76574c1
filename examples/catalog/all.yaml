# The example shop. No entity names a namespace, so each is found wherever the shop runs.
apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: shop
  title: Shop
  description: A small online shop to run drills on
spec:
  owner: shop-engineering
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: frontend
  description: What shoppers call
  annotations:
    backstage.io/kubernetes-id: frontend
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: website
  lifecycle: experimental
  owner: team-storefront
  system: shop
  providesApis:
    - shop-api
  consumesApis:
    - products-api
  dependsOn:
    - component:recommendation
    - component:ads
    - component:cart
    - component:checkout
    - component:assistant
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: ads
  description: Picks a product to advertise
  annotations:
    backstage.io/kubernetes-id: ads
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: product-catalog
  description: Lists products at local prices
  annotations:
    backstage.io/kubernetes-id: product-catalog
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-discovery
  system: shop
  providesApis:
    - products-api
  consumesApis:
    - currency-api
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: recommendation
  description: Suggests products
  annotations:
    backstage.io/kubernetes-id: recommendation
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-discovery
  system: shop
  consumesApis:
    - products-api
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: cart
  description: Keeps each shopper's cart
  annotations:
    backstage.io/kubernetes-id: cart
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-orders
  system: shop
  dependsOn:
    - resource:cart-store
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: cart-store
  description: The key-value store behind the carts
  annotations:
    backstage.io/kubernetes-id: cart-store
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: database
  owner: team-orders
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: checkout
  description: Prices carts and places orders
  annotations:
    backstage.io/kubernetes-id: checkout
    faultline/experiments: chaos/checkout
    faultline/gate-policy: chaos/checkout/gate.yaml
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-orders
  system: shop
  consumesApis:
    - currency-api
  dependsOn:
    - component:cart
    - component:payment
    - component:shipping
    - resource:order-queue
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: order-queue
  description: Orders that wait for their confirmation
  annotations:
    backstage.io/kubernetes-id: order-queue
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: queue
  owner: team-orders
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: payment
  description: Charges for orders
  annotations:
    backstage.io/kubernetes-id: payment
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-payments
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: currency
  description: Gives exchange rates over gRPC
  annotations:
    backstage.io/kubernetes-id: currency
    faultline/protocol: grpc
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-payments
  system: shop
  providesApis:
    - currency-api
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: shipping
  description: Quotes delivery
  annotations:
    backstage.io/kubernetes-id: shipping
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-fulfilment
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: email
  description: Confirms the orders in the queue
  annotations:
    backstage.io/kubernetes-id: email
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: service
  lifecycle: experimental
  owner: team-fulfilment
  system: shop
  dependsOn:
    - resource:order-queue
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: assistant
  description: An agent that answers questions about products
  annotations:
    backstage.io/kubernetes-id: assistant
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: ai-agent
  lifecycle: experimental
  owner: team-assistant
  system: shop
  consumesApis:
    - products-api
  dependsOn:
    - resource:model-provider
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: model-provider
  description: Stands in for a language model's API
  annotations:
    backstage.io/kubernetes-id: model-provider
    faultline/protocol: http
    faultline/max-p99-ms: '3000'
spec:
  type: llm-provider
  owner: team-assistant
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: shop-api
  description: The shop's public routes
spec:
  type: openapi
  lifecycle: experimental
  owner: team-storefront
  system: shop
  definition: |
    openapi: 3.0.3
    info: { title: Shop, version: '1' }
    paths:
      /:
        get:
          summary: The home page
          responses:
            '200': { description: Products with suggestions and an advertisement }
      /products/{id}:
        get:
          summary: A product's page
          parameters:
            - { name: id, in: path, required: true, schema: { type: string }, example: kettle }
          responses:
            '200': { description: The product with suggestions and an advertisement }
            '404': { description: There is no such product }
      /cart:
        parameters:
          - { name: user, in: query, schema: { type: string, default: guest } }
        get:
          summary: Show the cart
          responses:
            '200': { description: The cart }
        post:
          summary: Add a product to the cart
          requestBody:
            required: true
            content:
              application/json:
                schema:
                  type: object
                  required: [productId]
                  properties:
                    productId: { type: string }
                    quantity: { type: integer, default: 1 }
                example: { productId: mug }
          responses:
            '200': { description: The changed cart }
      /checkout:
        parameters:
          - { name: user, in: query, schema: { type: string, default: guest } }
        get:
          summary: Price the cart
          responses:
            '200': { description: The total and the ways to pay }
        post:
          summary: Place an order
          responses:
            '200': { description: The order }
      /assistant:
        get:
          summary: Ask the assistant
          parameters:
            - { name: question, in: query, required: true, schema: { type: string }, example: kettle }
          responses:
            '200': { description: Its answer }
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: products-api
  description: Products and their prices
spec:
  type: openapi
  lifecycle: experimental
  owner: team-discovery
  system: shop
  definition: |
    openapi: 3.0.3
    info: { title: Products, version: '1' }
    paths:
      /products:
        get:
          summary: List the products
          responses:
            '200': { description: The products }
      /products/{id}:
        get:
          summary: Show a product
          parameters:
            - { name: id, in: path, required: true, schema: { type: string }, example: kettle }
          responses:
            '200': { description: The product }
            '404': { description: There is no such product }
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: currency-api
  description: Exchange rates
spec:
  type: grpc
  lifecycle: experimental
  owner: team-payments
  system: shop
  definition: |
    syntax = "proto3";
    package shop;
    service Currency { rpc GetRate(RateRequest) returns (Rate); }
    message RateRequest { string currency = 1; }
    message Rate { string currency = 1; double rate = 2; }
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: shop-engineering
  description: Every team that builds the shop
spec:
  type: department
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-storefront
  description: The pages and their advertisements
spec:
  type: team
  parent: shop-engineering
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-discovery
  description: Products and suggestions
spec:
  type: team
  parent: shop-engineering
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-orders
  description: Carts and checkout
spec:
  type: team
  parent: shop-engineering
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-payments
  description: Payments and exchange rates
spec:
  type: team
  parent: shop-engineering
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-fulfilment
  description: Delivery and confirmations
spec:
  type: team
  parent: shop-engineering
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-assistant
  description: The shopping assistant
spec:
  type: team
  parent: shop-engineering
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: platform
  description: Runs the portal and sets the constraints
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-analytics
  description: Owns nothing in the shop
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: guest
  description: In every team of the shop, so that any drill can be tried
spec:
  profile:
    displayName: Guest
  memberOf:
    - platform
    - team-storefront
    - team-discovery
    - team-orders
    - team-payments
    - team-fulfilment
    - team-assistant
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: outsider
  description: May watch and stop the shop's drills, but not start them
spec:
  profile:
    displayName: Outsider
  memberOf:
    - team-analytics
