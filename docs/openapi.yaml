openapi: 3.1.0
info:
  title: Faultline
  version: "1"
  description: Written by `npm run docs:api`. It gives the shape of each input; a value out of range is a 400 that names the field and the range.
servers:
  - url: /api/chaos
security:
  - backstageToken: []
paths:
  /setup:
    get:
      tags:
        - Set-up
      summary: Check each cluster, right, runner and source
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SetupReport"
        default:
          $ref: "#/components/responses/Refusal"
  /ranking:
    get:
      tags:
        - Ranking
      summary: A page of the ranking
      parameters:
        - name: limit
          in: query
          required: false
          schema:
            type: number
        - name: model
          in: query
          required: false
          schema:
            enum:
              - chaosrank
              - faultline
        - name: offset
          in: query
          required: false
          schema:
            type: number
        - name: owner
          in: query
          required: false
          schema:
            type: string
        - name: search
          in: query
          required: false
          schema:
            type: string
        - name: system
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  facets:
                    type: object
                    properties:
                      owners:
                        type: array
                        items:
                          $ref: "#/components/schemas/Facet"
                      systems:
                        type: array
                        items:
                          $ref: "#/components/schemas/Facet"
                    required:
                      - owners
                      - systems
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Place"
                  model:
                    $ref: "#/components/schemas/RankingModel"
                  rankedAt:
                    type: string
                  total:
                    description: The places that match the filters.
                    type: number
                  warnings:
                    type: array
                    items:
                      type: string
                required:
                  - facets
                  - items
                  - model
                  - rankedAt
                  - total
                  - warnings
        default:
          $ref: "#/components/responses/Refusal"
  /ranking/service:
    get:
      tags:
        - Ranking
      summary: One service's place, edges and incidents
      parameters:
        - name: entityRef
          in: query
          required: false
          schema:
            type: string
        - name: model
          in: query
          required: false
          schema:
            enum:
              - chaosrank
              - faultline
        - name: service
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServiceRanking"
        default:
          $ref: "#/components/responses/Refusal"
  /topology/graph:
    get:
      tags:
        - Ranking
      summary: The graph of the riskiest services, or of those around one
      parameters:
        - name: around
          in: query
          required: false
          schema:
            description: A service's id.
            type: string
        - name: depth
          in: query
          required: false
          schema:
            type: number
        - name: limit
          in: query
          required: false
          schema:
            type: number
        - name: model
          in: query
          required: false
          schema:
            enum:
              - chaosrank
              - faultline
        - name: owner
          in: query
          required: false
          schema:
            type: string
        - name: system
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Graph"
        default:
          $ref: "#/components/responses/Refusal"
  /topology/gaps:
    get:
      tags:
        - Ranking
      summary: Where the catalog and the traces disagree
      parameters:
        - name: kind
          in: query
          required: false
          schema:
            enum:
              - undeclared-edge
              - unmatched-name
              - unseen-edge
        - name: limit
          in: query
          required: false
          schema:
            type: number
        - name: offset
          in: query
          required: false
          schema:
            type: number
        - name: service
          in: query
          required: false
          schema:
            description: Only gaps that name this service's id.
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GapPage"
        default:
          $ref: "#/components/responses/Refusal"
  /topology/sources:
    get:
      tags:
        - Ranking
      summary: The state of each source
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/SourceStatus"
                required:
                  - items
        default:
          $ref: "#/components/responses/Refusal"
  /topology/refresh:
    post:
      tags:
        - Ranking
      summary: Read every source now
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/SourceStatus"
                required:
                  - items
        default:
          $ref: "#/components/responses/Refusal"
  /topology/uploads/{kind}/{name}:
    put:
      tags:
        - Ranking
      summary: Upload a file as a source
      parameters:
        - name: kind
          in: path
          required: true
          schema:
            $ref: "#/components/schemas/UploadKind"
        - name: name
          in: path
          required: true
          schema:
            type: string
        - name: dateOrder
          in: query
          required: false
          schema:
            enum:
              - day-first
              - month-first
        - name: timeZone
          in: query
          required: false
          schema:
            type: string
      requestBody:
        content:
          application/octet-stream: {}
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SourceStatus"
        default:
          $ref: "#/components/responses/Refusal"
    delete:
      tags:
        - Ranking
      summary: Remove an uploaded file
      parameters:
        - name: kind
          in: path
          required: true
          schema:
            $ref: "#/components/schemas/UploadKind"
        - name: name
          in: path
          required: true
          schema:
            type: string
      responses:
        "204":
          description: Done
        default:
          $ref: "#/components/responses/Refusal"
  /experiments:
    get:
      tags:
        - Experiments
      summary: The experiments that are offered for a service
      parameters:
        - name: entityRef
          in: query
          required: true
          schema:
            type: string
        - name: environment
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  environment:
                    description: The environment that the offers are for.
                    type: string
                  environments:
                    description: Every configured environment, with why the service cannot be drilled there, if so.
                    type: array
                    items:
                      type: object
                      properties:
                        name:
                          type: string
                        problem:
                          type: string
                        type:
                          type: string
                      required:
                        - name
                        - type
                  forbidden:
                    type: string
                  offers:
                    description: The recommended one first.
                    type: array
                    items:
                      $ref: "#/components/schemas/Offer"
                  problem:
                    description: Why nothing is offered, and what to do about it.
                    type: string
                  service:
                    type: string
                  unavailable:
                    type: array
                    items:
                      $ref: "#/components/schemas/UnavailableFault"
                required:
                  - environments
                  - offers
                  - service
                  - unavailable
        default:
          $ref: "#/components/responses/Refusal"
  /previews:
    post:
      tags:
        - Experiments
      summary: An experiment's pre-flight checks, pods and manifest, without running it
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                experiment:
                  type: object
                  properties:
                    blastRadius:
                      type: object
                      properties:
                        environment:
                          type: string
                        maxDurationSeconds:
                          type: number
                        maxErrorRate:
                          description: "The error budget: the drill is aborted when a larger share of users' requests fails."
                          type: number
                        namespace:
                          type: string
                        replicas:
                          anyOf:
                            - enum:
                                - all
                            - type: object
                              properties:
                                count:
                                  type: number
                              required:
                                - count
                            - type: object
                              properties:
                                percent:
                                  type: number
                              required:
                                - percent
                      required:
                        - environment
                        - maxDurationSeconds
                        - maxErrorRate
                        - namespace
                        - replicas
                    fault:
                      anyOf:
                        - type: object
                          properties:
                            body:
                              type: string
                            durationSeconds:
                              type: number
                            percent:
                              type: number
                            retryAfterSeconds:
                              type: number
                            status:
                              type: number
                            type:
                              enum:
                                - http-error
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            container:
                              type: string
                            cores:
                              type: number
                            durationSeconds:
                              type: number
                            loadPercent:
                              type: number
                            type:
                              enum:
                                - cpu-stress
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            container:
                              type: string
                            durationSeconds:
                              type: number
                            megabytes:
                              type: number
                            path:
                              type: string
                            type:
                              enum:
                                - disk-fill
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            container:
                              type: string
                            durationSeconds:
                              type: number
                            percentOfLimit:
                              type: number
                            type:
                              enum:
                                - memory-pressure
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            container:
                              type: string
                            durationSeconds:
                              type: number
                            type:
                              enum:
                                - container-kill
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            intervalSeconds:
                              type: number
                            times:
                              type: number
                            type:
                              enum:
                                - pod-kill
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            jitterMs:
                              type: number
                            latencyMs:
                              type: number
                            type:
                              enum:
                                - latency
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            lossPercent:
                              type: number
                            type:
                              enum:
                                - packet-loss
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            name:
                              type: string
                            type:
                              enum:
                                - application
                          required:
                            - durationSeconds
                            - name
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            type:
                              $ref: "#/components/schemas/ScenarioType"
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            type:
                              enum:
                                - connection-timeout
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            type:
                              enum:
                                - dns-failure
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            type:
                              enum:
                                - partition
                          required:
                            - durationSeconds
                            - type
                        - type: object
                          properties:
                            durationSeconds:
                              type: number
                            type:
                              enum:
                                - pod-failure
                          required:
                            - durationSeconds
                            - type
                    hypothesis:
                      type: object
                      properties:
                        maxP95Ms:
                          type: number
                        maxP99Ms:
                          type: number
                        maxQueueLag:
                          description: Messages waiting, where the signals report them.
                          type: number
                        minSuccessRate:
                          type: number
                        minThroughputShare:
                          description: Successful requests per second, as a share of the baseline's.
                          type: number
                      required:
                        - minSuccessRate
                    runner:
                      description: Without it, the environment's first runner that can do the fault.
                      type: string
                    target:
                      description: Service ids. With a dependency, the fault is on that edge.
                      type: object
                      properties:
                        dependency:
                          type: string
                        service:
                          type: string
                      required:
                        - service
                    workload:
                      type: object
                      properties:
                        peakRps:
                          description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
                          type: number
                        profile:
                          description: "`existing` sends nothing, and relies on traffic that is already there."
                          enum:
                            - adversarial
                            - existing
                            - sawtooth
                            - spike
                            - steady
                        requests:
                          type: array
                          items:
                            type: object
                            properties:
                              body:
                                description: Sent as JSON.
                                type: string
                              expectedStatus:
                                description: Without it, any status below 400 counts as success.
                                type: number
                              headerSet:
                                description: The name of a set of headers in the backend's configuration, which keeps their values.
                                type: string
                              method:
                                enum:
                                  - DELETE
                                  - GET
                                  - HEAD
                                  - PATCH
                                  - POST
                                  - PUT
                              path:
                                type: string
                              service:
                                description: The service that receives it. The environment, never the experiment, knows its address.
                                type: string
                              weight:
                                type: number
                            required:
                              - path
                              - service
                        rps:
                          description: The normal rate, at which the baseline and the recovery run.
                          type: number
                        seed:
                          description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
                          type: number
                      required:
                        - requests
                        - rps
                  required:
                    - blastRadius
                    - fault
                    - hypothesis
                    - target
                    - workload
              required:
                - experiment
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillPreview"
        default:
          $ref: "#/components/responses/Refusal"
  /constraints/schema:
    get:
      tags:
        - Experiments
      summary: The JSON Schema of a constraints document
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
        default:
          $ref: "#/components/responses/Refusal"
  /constraints:
    get:
      tags:
        - Experiments
      summary: A service's constraints, and how its team narrowed them
      parameters:
        - name: entityRef
          in: query
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServiceConstraints"
        default:
          $ref: "#/components/responses/Refusal"
    put:
      tags:
        - Experiments
      summary: Narrow a service's constraints
      parameters:
        - name: entityRef
          in: query
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                narrowing: {}
                revision:
                  type: number
              required:
                - narrowing
                - revision
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServiceConstraints"
        default:
          $ref: "#/components/responses/Refusal"
  /signals/correction:
    put:
      tags:
        - Experiments
      summary: Correct how a service's requests are counted
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                correction:
                  anyOf:
                    - type: "null"
                    - type: object
                      properties:
                        counter:
                          type: string
                        failureValues:
                          description: The values of the status label that are failures. With these, every other value is a success.
                          type: array
                          items:
                            type: string
                        histogram:
                          type: string
                        routeLabel:
                          type: string
                        statusLabel:
                          type: string
                      required:
                        - counter
                environment:
                  type: string
                service:
                  type: string
              required:
                - correction
                - environment
                - service
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CorrectSignalRequest"
        default:
          $ref: "#/components/responses/Refusal"
  /coverage:
    get:
      tags:
        - Experiments
      summary: The cells that drills have covered
      parameters:
        - name: entityRef
          in: query
          required: false
          schema:
            type: string
        - name: environment
          in: query
          required: false
          schema:
            type: string
        - name: owner
          in: query
          required: false
          schema:
            type: string
        - name: system
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Coverage"
        default:
          $ref: "#/components/responses/Refusal"
  /plan:
    get:
      tags:
        - Experiments
      summary: The next experiments, by risk and coverage
      parameters:
        - name: count
          in: query
          required: false
          schema:
            type: number
        - name: entityRef
          in: query
          required: false
          schema:
            type: string
        - name: environment
          in: query
          required: false
          schema:
            type: string
        - name: owner
          in: query
          required: false
          schema:
            type: string
        - name: seed
          in: query
          required: false
          schema:
            type: number
        - name: system
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Plan"
        default:
          $ref: "#/components/responses/Refusal"
  /proposals:
    get:
      tags:
        - Experiments
      summary: A service's proposals
      parameters:
        - name: entityRef
          in: query
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ProposalList"
        default:
          $ref: "#/components/responses/Refusal"
    post:
      tags:
        - Experiments
      summary: Propose an experiment, for a question or for the next cell
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                entityRef:
                  type: string
                environment:
                  type: string
                question:
                  type: string
                seed:
                  type: number
              required:
                - entityRef
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Proposal"
        default:
          $ref: "#/components/responses/Refusal"
  /funnel:
    get:
      tags:
        - Experiments
      summary: How far each proposer's drafts got
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Funnel"
        default:
          $ref: "#/components/responses/Refusal"
  /drills:
    post:
      tags:
        - Drills
      summary: Start a drill. A repeat with the same Idempotency-Key starts no second one
      parameters:
        - name: idempotency-key
          in: header
          required: false
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
                - type: object
                  properties:
                    experiment:
                      type: object
                      properties:
                        blastRadius:
                          type: object
                          properties:
                            environment:
                              type: string
                            maxDurationSeconds:
                              type: number
                            maxErrorRate:
                              description: "The error budget: the drill is aborted when a larger share of users' requests fails."
                              type: number
                            namespace:
                              type: string
                            replicas:
                              anyOf:
                                - enum:
                                    - all
                                - type: object
                                  properties:
                                    count:
                                      type: number
                                  required:
                                    - count
                                - type: object
                                  properties:
                                    percent:
                                      type: number
                                  required:
                                    - percent
                          required:
                            - environment
                            - maxDurationSeconds
                            - maxErrorRate
                            - namespace
                            - replicas
                        fault:
                          anyOf:
                            - type: object
                              properties:
                                body:
                                  type: string
                                durationSeconds:
                                  type: number
                                percent:
                                  type: number
                                retryAfterSeconds:
                                  type: number
                                status:
                                  type: number
                                type:
                                  enum:
                                    - http-error
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                container:
                                  type: string
                                cores:
                                  type: number
                                durationSeconds:
                                  type: number
                                loadPercent:
                                  type: number
                                type:
                                  enum:
                                    - cpu-stress
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                container:
                                  type: string
                                durationSeconds:
                                  type: number
                                megabytes:
                                  type: number
                                path:
                                  type: string
                                type:
                                  enum:
                                    - disk-fill
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                container:
                                  type: string
                                durationSeconds:
                                  type: number
                                percentOfLimit:
                                  type: number
                                type:
                                  enum:
                                    - memory-pressure
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                container:
                                  type: string
                                durationSeconds:
                                  type: number
                                type:
                                  enum:
                                    - container-kill
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                intervalSeconds:
                                  type: number
                                times:
                                  type: number
                                type:
                                  enum:
                                    - pod-kill
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                jitterMs:
                                  type: number
                                latencyMs:
                                  type: number
                                type:
                                  enum:
                                    - latency
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                lossPercent:
                                  type: number
                                type:
                                  enum:
                                    - packet-loss
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                name:
                                  type: string
                                type:
                                  enum:
                                    - application
                              required:
                                - durationSeconds
                                - name
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                type:
                                  $ref: "#/components/schemas/ScenarioType"
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                type:
                                  enum:
                                    - connection-timeout
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                type:
                                  enum:
                                    - dns-failure
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                type:
                                  enum:
                                    - partition
                              required:
                                - durationSeconds
                                - type
                            - type: object
                              properties:
                                durationSeconds:
                                  type: number
                                type:
                                  enum:
                                    - pod-failure
                              required:
                                - durationSeconds
                                - type
                        hypothesis:
                          type: object
                          properties:
                            maxP95Ms:
                              type: number
                            maxP99Ms:
                              type: number
                            maxQueueLag:
                              description: Messages waiting, where the signals report them.
                              type: number
                            minSuccessRate:
                              type: number
                            minThroughputShare:
                              description: Successful requests per second, as a share of the baseline's.
                              type: number
                          required:
                            - minSuccessRate
                        runner:
                          description: Without it, the environment's first runner that can do the fault.
                          type: string
                        target:
                          description: Service ids. With a dependency, the fault is on that edge.
                          type: object
                          properties:
                            dependency:
                              type: string
                            service:
                              type: string
                          required:
                            - service
                        workload:
                          type: object
                          properties:
                            peakRps:
                              description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
                              type: number
                            profile:
                              description: "`existing` sends nothing, and relies on traffic that is already there."
                              enum:
                                - adversarial
                                - existing
                                - sawtooth
                                - spike
                                - steady
                            requests:
                              type: array
                              items:
                                type: object
                                properties:
                                  body:
                                    description: Sent as JSON.
                                    type: string
                                  expectedStatus:
                                    description: Without it, any status below 400 counts as success.
                                    type: number
                                  headerSet:
                                    description: The name of a set of headers in the backend's configuration, which keeps their values.
                                    type: string
                                  method:
                                    enum:
                                      - DELETE
                                      - GET
                                      - HEAD
                                      - PATCH
                                      - POST
                                      - PUT
                                  path:
                                    type: string
                                  service:
                                    description: The service that receives it. The environment, never the experiment, knows its address.
                                    type: string
                                  weight:
                                    type: number
                                required:
                                  - path
                                  - service
                            rps:
                              description: The normal rate, at which the baseline and the recovery run.
                              type: number
                            seed:
                              description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
                              type: number
                          required:
                            - requests
                            - rps
                      required:
                        - blastRadius
                        - fault
                        - hypothesis
                        - target
                        - workload
                    reason:
                      type: string
                    revision:
                      type: string
                  required:
                    - experiment
                - type: object
                  properties:
                    dependency:
                      type: string
                    entityRef:
                      type: string
                    environment:
                      type: string
                    faultType:
                      enum:
                        - agent-killed
                        - application
                        - connection-pool-exhausted
                        - connection-timeout
                        - container-kill
                        - cpu-stress
                        - disk-fill
                        - dns-failure
                        - http-error
                        - latency
                        - llm-malformed-reply
                        - llm-quota-exhausted
                        - llm-rate-limit
                        - llm-timeout
                        - memory-pressure
                        - packet-loss
                        - partition
                        - pod-failure
                        - pod-kill
                        - store-latency
                        - store-unreachable
                        - workflow-deadlock
                    reason:
                      type: string
                    revision:
                      type: string
                  required:
                    - entityRef
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillReport"
        default:
          $ref: "#/components/responses/Refusal"
    get:
      tags:
        - Drills
      summary: List drills
      parameters:
        - name: active
          in: query
          required: false
          schema:
            type: boolean
        - name: entityRef
          in: query
          required: false
          schema:
            type: string
        - name: limit
          in: query
          required: false
          schema:
            type: number
        - name: offset
          in: query
          required: false
          schema:
            type: number
        - name: reaching
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillList"
        default:
          $ref: "#/components/responses/Refusal"
  /drills/{id}:
    get:
      tags:
        - Drills
      summary: A drill's report as it stands
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillReport"
        default:
          $ref: "#/components/responses/Refusal"
  /drills/{id}/report.md:
    get:
      tags:
        - Drills
      summary: The report in Markdown
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            text/markdown:
              schema:
                type: string
        default:
          $ref: "#/components/responses/Refusal"
  /drills/{id}/samples:
    get:
      tags:
        - Drills
      summary: A drill's samples
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
        - name: after
          in: query
          required: false
          schema:
            type: number
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Sample"
                required:
                  - items
        default:
          $ref: "#/components/responses/Refusal"
  /drills/{id}/export:
    get:
      tags:
        - Drills
      summary: The files that faultline diagnose reads
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillExport"
        default:
          $ref: "#/components/responses/Refusal"
  /drills/{id}/stop:
    post:
      tags:
        - Drills
      summary: Stop a drill
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillReport"
        default:
          $ref: "#/components/responses/Refusal"
  /safety:
    get:
      tags:
        - Safety
      summary: Whether drills are halted, and which targets are locked
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SafetyStatus"
        default:
          $ref: "#/components/responses/Refusal"
  /stop-all:
    post:
      tags:
        - Safety
      summary: Stop every drill, and admit no new one
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SafetyStatus"
        default:
          $ref: "#/components/responses/Refusal"
  /stop-all/lift:
    post:
      tags:
        - Safety
      summary: Admit drills again
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SafetyStatus"
        default:
          $ref: "#/components/responses/Refusal"
  /locks/{id}/release:
    post:
      tags:
        - Safety
      summary: Release the lock that a drill's unconfirmed cleanup left
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SafetyStatus"
        default:
          $ref: "#/components/responses/Refusal"
  /findings:
    get:
      tags:
        - Findings
      summary: List findings
      parameters:
        - name: entityRef
          in: query
          required: false
          schema:
            type: string
        - name: limit
          in: query
          required: false
          schema:
            type: number
        - name: offset
          in: query
          required: false
          schema:
            type: number
        - name: owner
          in: query
          required: false
          schema:
            type: string
        - name: status
          in: query
          required: false
          schema:
            enum:
              - accepted
              - closed
              - open
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FindingList"
        default:
          $ref: "#/components/responses/Refusal"
  /findings/{id}/rerun:
    post:
      tags:
        - Findings
      summary: Rerun a finding's drill
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillReport"
        default:
          $ref: "#/components/responses/Refusal"
  /findings/{id}/accept:
    post:
      tags:
        - Findings
      summary: Accept the risk until a date
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                until:
                  type: string
              required:
                - reason
                - until
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Finding"
        default:
          $ref: "#/components/responses/Refusal"
  /findings/{id}/reopen:
    post:
      tags:
        - Findings
      summary: Withdraw that acceptance
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Finding"
        default:
          $ref: "#/components/responses/Refusal"
  /resilience:
    get:
      tags:
        - Findings
      summary: A service's score, passes and tested edges
      parameters:
        - name: entityRef
          in: query
          required: true
          schema:
            type: string
        - name: environment
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  edges:
                    type: array
                    items:
                      $ref: "#/components/schemas/TestedEdge"
                  forbidden:
                    type: string
                  gate:
                    $ref: "#/components/schemas/Gate"
                  passes:
                    description: Newest first.
                    type: array
                    items:
                      $ref: "#/components/schemas/Pass"
                  score:
                    $ref: "#/components/schemas/ResilienceScore"
                  service:
                    type: string
                required:
                  - edges
                  - gate
                  - passes
                  - score
                  - service
        default:
          $ref: "#/components/responses/Refusal"
  /gate:
    get:
      tags:
        - Findings
      summary: Whether a service has a fresh pass and no open finding
      parameters:
        - name: entityRef
          in: query
          required: true
          schema:
            type: string
        - name: environment
          in: query
          required: false
          schema:
            type: string
        - name: revision
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Gate"
        default:
          $ref: "#/components/responses/Refusal"
  /series:
    post:
      tags:
        - Findings
      summary: Test all dependencies, or find a breaking point
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
                - type: object
                  properties:
                    dependency:
                      type: string
                    entityRef:
                      type: string
                    environment:
                      type: string
                    faultType:
                      $ref: "#/components/schemas/GradedFaultType"
                    kind:
                      enum:
                        - breaking-point
                  required:
                    - entityRef
                    - faultType
                    - kind
                - type: object
                  properties:
                    entityRef:
                      type: string
                    environment:
                      type: string
                    kind:
                      enum:
                        - dependencies
                  required:
                    - entityRef
                    - kind
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Series"
        default:
          $ref: "#/components/responses/Refusal"
    get:
      tags:
        - Findings
      summary: The newest series
      parameters:
        - name: entityRef
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Series"
                required:
                  - items
        default:
          $ref: "#/components/responses/Refusal"
  /series/{id}:
    get:
      tags:
        - Findings
      summary: One series
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Series"
        default:
          $ref: "#/components/responses/Refusal"
  /series/{id}/stop:
    post:
      tags:
        - Findings
      summary: Stop a series
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Series"
        default:
          $ref: "#/components/responses/Refusal"
  /schedules:
    get:
      tags:
        - Schedules
      summary: List schedules
      parameters:
        - name: entityRef
          in: query
          required: false
          schema:
            description: The schedules that drill this service or may pick it.
            type: string
        - name: limit
          in: query
          required: false
          schema:
            type: number
        - name: offset
          in: query
          required: false
          schema:
            type: number
        - name: owner
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScheduleList"
        default:
          $ref: "#/components/responses/Refusal"
    post:
      tags:
        - Schedules
      summary: Create a schedule
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                owner:
                  description: A catalog Group.
                  type: string
                recurrence:
                  anyOf:
                    - type: object
                      properties:
                        days:
                          type: array
                          items:
                            $ref: "#/components/schemas/Weekday"
                        kind:
                          enum:
                            - weekly
                        time:
                          type: string
                      required:
                        - days
                        - kind
                        - time
                    - type: object
                      properties:
                        expression:
                          type: string
                        kind:
                          enum:
                            - cron
                      required:
                        - expression
                        - kind
                runs:
                  anyOf:
                    - type: object
                      properties:
                        environment:
                          type: string
                        kind:
                          enum:
                            - riskiest-untested
                      required:
                        - environment
                        - kind
                    - type: object
                      properties:
                        experiment:
                          type: object
                          properties:
                            blastRadius:
                              type: object
                              properties:
                                environment:
                                  type: string
                                maxDurationSeconds:
                                  type: number
                                maxErrorRate:
                                  description: "The error budget: the drill is aborted when a larger share of users' requests fails."
                                  type: number
                                namespace:
                                  type: string
                                replicas:
                                  anyOf:
                                    - enum:
                                        - all
                                    - type: object
                                      properties:
                                        count:
                                          type: number
                                      required:
                                        - count
                                    - type: object
                                      properties:
                                        percent:
                                          type: number
                                      required:
                                        - percent
                              required:
                                - environment
                                - maxDurationSeconds
                                - maxErrorRate
                                - namespace
                                - replicas
                            fault:
                              anyOf:
                                - type: object
                                  properties:
                                    body:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    percent:
                                      type: number
                                    retryAfterSeconds:
                                      type: number
                                    status:
                                      type: number
                                    type:
                                      enum:
                                        - http-error
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    cores:
                                      type: number
                                    durationSeconds:
                                      type: number
                                    loadPercent:
                                      type: number
                                    type:
                                      enum:
                                        - cpu-stress
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    megabytes:
                                      type: number
                                    path:
                                      type: string
                                    type:
                                      enum:
                                        - disk-fill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    percentOfLimit:
                                      type: number
                                    type:
                                      enum:
                                        - memory-pressure
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - container-kill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    intervalSeconds:
                                      type: number
                                    times:
                                      type: number
                                    type:
                                      enum:
                                        - pod-kill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    jitterMs:
                                      type: number
                                    latencyMs:
                                      type: number
                                    type:
                                      enum:
                                        - latency
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    lossPercent:
                                      type: number
                                    type:
                                      enum:
                                        - packet-loss
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    name:
                                      type: string
                                    type:
                                      enum:
                                        - application
                                  required:
                                    - durationSeconds
                                    - name
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      $ref: "#/components/schemas/ScenarioType"
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - connection-timeout
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - dns-failure
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - partition
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - pod-failure
                                  required:
                                    - durationSeconds
                                    - type
                            hypothesis:
                              type: object
                              properties:
                                maxP95Ms:
                                  type: number
                                maxP99Ms:
                                  type: number
                                maxQueueLag:
                                  description: Messages waiting, where the signals report them.
                                  type: number
                                minSuccessRate:
                                  type: number
                                minThroughputShare:
                                  description: Successful requests per second, as a share of the baseline's.
                                  type: number
                              required:
                                - minSuccessRate
                            runner:
                              description: Without it, the environment's first runner that can do the fault.
                              type: string
                            target:
                              description: Service ids. With a dependency, the fault is on that edge.
                              type: object
                              properties:
                                dependency:
                                  type: string
                                service:
                                  type: string
                              required:
                                - service
                            workload:
                              type: object
                              properties:
                                peakRps:
                                  description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
                                  type: number
                                profile:
                                  description: "`existing` sends nothing, and relies on traffic that is already there."
                                  enum:
                                    - adversarial
                                    - existing
                                    - sawtooth
                                    - spike
                                    - steady
                                requests:
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      body:
                                        description: Sent as JSON.
                                        type: string
                                      expectedStatus:
                                        description: Without it, any status below 400 counts as success.
                                        type: number
                                      headerSet:
                                        description: The name of a set of headers in the backend's configuration, which keeps their values.
                                        type: string
                                      method:
                                        enum:
                                          - DELETE
                                          - GET
                                          - HEAD
                                          - PATCH
                                          - POST
                                          - PUT
                                      path:
                                        type: string
                                      service:
                                        description: The service that receives it. The environment, never the experiment, knows its address.
                                        type: string
                                      weight:
                                        type: number
                                    required:
                                      - path
                                      - service
                                rps:
                                  description: The normal rate, at which the baseline and the recovery run.
                                  type: number
                                seed:
                                  description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
                                  type: number
                              required:
                                - requests
                                - rps
                          required:
                            - blastRadius
                            - fault
                            - hypothesis
                            - target
                            - workload
                        kind:
                          enum:
                            - experiment
                      required:
                        - experiment
                        - kind
                timeZone:
                  type: string
                workingHours:
                  description: Without them, it fires at any hour.
                  type: object
                  properties:
                    days:
                      type: array
                      items:
                        $ref: "#/components/schemas/Weekday"
                    from:
                      type: string
                    to:
                      type: string
                  required:
                    - days
                    - from
                    - to
              required:
                - name
                - owner
                - recurrence
                - runs
                - timeZone
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Schedule"
        default:
          $ref: "#/components/responses/Refusal"
  /schedules/{id}:
    get:
      tags:
        - Schedules
      summary: One schedule
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Schedule"
        default:
          $ref: "#/components/responses/Refusal"
    put:
      tags:
        - Schedules
      summary: Change a schedule
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                owner:
                  description: A catalog Group.
                  type: string
                recurrence:
                  anyOf:
                    - type: object
                      properties:
                        days:
                          type: array
                          items:
                            $ref: "#/components/schemas/Weekday"
                        kind:
                          enum:
                            - weekly
                        time:
                          type: string
                      required:
                        - days
                        - kind
                        - time
                    - type: object
                      properties:
                        expression:
                          type: string
                        kind:
                          enum:
                            - cron
                      required:
                        - expression
                        - kind
                revision:
                  type: number
                runs:
                  anyOf:
                    - type: object
                      properties:
                        environment:
                          type: string
                        kind:
                          enum:
                            - riskiest-untested
                      required:
                        - environment
                        - kind
                    - type: object
                      properties:
                        experiment:
                          type: object
                          properties:
                            blastRadius:
                              type: object
                              properties:
                                environment:
                                  type: string
                                maxDurationSeconds:
                                  type: number
                                maxErrorRate:
                                  description: "The error budget: the drill is aborted when a larger share of users' requests fails."
                                  type: number
                                namespace:
                                  type: string
                                replicas:
                                  anyOf:
                                    - enum:
                                        - all
                                    - type: object
                                      properties:
                                        count:
                                          type: number
                                      required:
                                        - count
                                    - type: object
                                      properties:
                                        percent:
                                          type: number
                                      required:
                                        - percent
                              required:
                                - environment
                                - maxDurationSeconds
                                - maxErrorRate
                                - namespace
                                - replicas
                            fault:
                              anyOf:
                                - type: object
                                  properties:
                                    body:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    percent:
                                      type: number
                                    retryAfterSeconds:
                                      type: number
                                    status:
                                      type: number
                                    type:
                                      enum:
                                        - http-error
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    cores:
                                      type: number
                                    durationSeconds:
                                      type: number
                                    loadPercent:
                                      type: number
                                    type:
                                      enum:
                                        - cpu-stress
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    megabytes:
                                      type: number
                                    path:
                                      type: string
                                    type:
                                      enum:
                                        - disk-fill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    percentOfLimit:
                                      type: number
                                    type:
                                      enum:
                                        - memory-pressure
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - container-kill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    intervalSeconds:
                                      type: number
                                    times:
                                      type: number
                                    type:
                                      enum:
                                        - pod-kill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    jitterMs:
                                      type: number
                                    latencyMs:
                                      type: number
                                    type:
                                      enum:
                                        - latency
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    lossPercent:
                                      type: number
                                    type:
                                      enum:
                                        - packet-loss
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    name:
                                      type: string
                                    type:
                                      enum:
                                        - application
                                  required:
                                    - durationSeconds
                                    - name
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      $ref: "#/components/schemas/ScenarioType"
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - connection-timeout
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - dns-failure
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - partition
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - pod-failure
                                  required:
                                    - durationSeconds
                                    - type
                            hypothesis:
                              type: object
                              properties:
                                maxP95Ms:
                                  type: number
                                maxP99Ms:
                                  type: number
                                maxQueueLag:
                                  description: Messages waiting, where the signals report them.
                                  type: number
                                minSuccessRate:
                                  type: number
                                minThroughputShare:
                                  description: Successful requests per second, as a share of the baseline's.
                                  type: number
                              required:
                                - minSuccessRate
                            runner:
                              description: Without it, the environment's first runner that can do the fault.
                              type: string
                            target:
                              description: Service ids. With a dependency, the fault is on that edge.
                              type: object
                              properties:
                                dependency:
                                  type: string
                                service:
                                  type: string
                              required:
                                - service
                            workload:
                              type: object
                              properties:
                                peakRps:
                                  description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
                                  type: number
                                profile:
                                  description: "`existing` sends nothing, and relies on traffic that is already there."
                                  enum:
                                    - adversarial
                                    - existing
                                    - sawtooth
                                    - spike
                                    - steady
                                requests:
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      body:
                                        description: Sent as JSON.
                                        type: string
                                      expectedStatus:
                                        description: Without it, any status below 400 counts as success.
                                        type: number
                                      headerSet:
                                        description: The name of a set of headers in the backend's configuration, which keeps their values.
                                        type: string
                                      method:
                                        enum:
                                          - DELETE
                                          - GET
                                          - HEAD
                                          - PATCH
                                          - POST
                                          - PUT
                                      path:
                                        type: string
                                      service:
                                        description: The service that receives it. The environment, never the experiment, knows its address.
                                        type: string
                                      weight:
                                        type: number
                                    required:
                                      - path
                                      - service
                                rps:
                                  description: The normal rate, at which the baseline and the recovery run.
                                  type: number
                                seed:
                                  description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
                                  type: number
                              required:
                                - requests
                                - rps
                          required:
                            - blastRadius
                            - fault
                            - hypothesis
                            - target
                            - workload
                        kind:
                          enum:
                            - experiment
                      required:
                        - experiment
                        - kind
                timeZone:
                  type: string
                workingHours:
                  description: Without them, it fires at any hour.
                  type: object
                  properties:
                    days:
                      type: array
                      items:
                        $ref: "#/components/schemas/Weekday"
                    from:
                      type: string
                    to:
                      type: string
                  required:
                    - days
                    - from
                    - to
              required:
                - name
                - owner
                - recurrence
                - revision
                - runs
                - timeZone
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Schedule"
        default:
          $ref: "#/components/responses/Refusal"
    delete:
      tags:
        - Schedules
      summary: Delete a schedule
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "204":
          description: Done
        default:
          $ref: "#/components/responses/Refusal"
  /schedules/{id}/pause:
    post:
      tags:
        - Schedules
      summary: Pause a schedule
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Schedule"
        default:
          $ref: "#/components/responses/Refusal"
  /schedules/{id}/resume:
    post:
      tags:
        - Schedules
      summary: Resume a schedule
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Schedule"
        default:
          $ref: "#/components/responses/Refusal"
  /schedules/{id}/firings:
    get:
      tags:
        - Schedules
      summary: A schedule's firings and skips
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Firing"
                required:
                  - items
        default:
          $ref: "#/components/responses/Refusal"
  /schedule-previews:
    post:
      tags:
        - Schedules
      summary: The next firings of a schedule that is not saved yet
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                owner:
                  description: A catalog Group.
                  type: string
                recurrence:
                  anyOf:
                    - type: object
                      properties:
                        days:
                          type: array
                          items:
                            $ref: "#/components/schemas/Weekday"
                        kind:
                          enum:
                            - weekly
                        time:
                          type: string
                      required:
                        - days
                        - kind
                        - time
                    - type: object
                      properties:
                        expression:
                          type: string
                        kind:
                          enum:
                            - cron
                      required:
                        - expression
                        - kind
                runs:
                  anyOf:
                    - type: object
                      properties:
                        environment:
                          type: string
                        kind:
                          enum:
                            - riskiest-untested
                      required:
                        - environment
                        - kind
                    - type: object
                      properties:
                        experiment:
                          type: object
                          properties:
                            blastRadius:
                              type: object
                              properties:
                                environment:
                                  type: string
                                maxDurationSeconds:
                                  type: number
                                maxErrorRate:
                                  description: "The error budget: the drill is aborted when a larger share of users' requests fails."
                                  type: number
                                namespace:
                                  type: string
                                replicas:
                                  anyOf:
                                    - enum:
                                        - all
                                    - type: object
                                      properties:
                                        count:
                                          type: number
                                      required:
                                        - count
                                    - type: object
                                      properties:
                                        percent:
                                          type: number
                                      required:
                                        - percent
                              required:
                                - environment
                                - maxDurationSeconds
                                - maxErrorRate
                                - namespace
                                - replicas
                            fault:
                              anyOf:
                                - type: object
                                  properties:
                                    body:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    percent:
                                      type: number
                                    retryAfterSeconds:
                                      type: number
                                    status:
                                      type: number
                                    type:
                                      enum:
                                        - http-error
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    cores:
                                      type: number
                                    durationSeconds:
                                      type: number
                                    loadPercent:
                                      type: number
                                    type:
                                      enum:
                                        - cpu-stress
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    megabytes:
                                      type: number
                                    path:
                                      type: string
                                    type:
                                      enum:
                                        - disk-fill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    percentOfLimit:
                                      type: number
                                    type:
                                      enum:
                                        - memory-pressure
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    container:
                                      type: string
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - container-kill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    intervalSeconds:
                                      type: number
                                    times:
                                      type: number
                                    type:
                                      enum:
                                        - pod-kill
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    jitterMs:
                                      type: number
                                    latencyMs:
                                      type: number
                                    type:
                                      enum:
                                        - latency
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    lossPercent:
                                      type: number
                                    type:
                                      enum:
                                        - packet-loss
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    name:
                                      type: string
                                    type:
                                      enum:
                                        - application
                                  required:
                                    - durationSeconds
                                    - name
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      $ref: "#/components/schemas/ScenarioType"
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - connection-timeout
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - dns-failure
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - partition
                                  required:
                                    - durationSeconds
                                    - type
                                - type: object
                                  properties:
                                    durationSeconds:
                                      type: number
                                    type:
                                      enum:
                                        - pod-failure
                                  required:
                                    - durationSeconds
                                    - type
                            hypothesis:
                              type: object
                              properties:
                                maxP95Ms:
                                  type: number
                                maxP99Ms:
                                  type: number
                                maxQueueLag:
                                  description: Messages waiting, where the signals report them.
                                  type: number
                                minSuccessRate:
                                  type: number
                                minThroughputShare:
                                  description: Successful requests per second, as a share of the baseline's.
                                  type: number
                              required:
                                - minSuccessRate
                            runner:
                              description: Without it, the environment's first runner that can do the fault.
                              type: string
                            target:
                              description: Service ids. With a dependency, the fault is on that edge.
                              type: object
                              properties:
                                dependency:
                                  type: string
                                service:
                                  type: string
                              required:
                                - service
                            workload:
                              type: object
                              properties:
                                peakRps:
                                  description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
                                  type: number
                                profile:
                                  description: "`existing` sends nothing, and relies on traffic that is already there."
                                  enum:
                                    - adversarial
                                    - existing
                                    - sawtooth
                                    - spike
                                    - steady
                                requests:
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      body:
                                        description: Sent as JSON.
                                        type: string
                                      expectedStatus:
                                        description: Without it, any status below 400 counts as success.
                                        type: number
                                      headerSet:
                                        description: The name of a set of headers in the backend's configuration, which keeps their values.
                                        type: string
                                      method:
                                        enum:
                                          - DELETE
                                          - GET
                                          - HEAD
                                          - PATCH
                                          - POST
                                          - PUT
                                      path:
                                        type: string
                                      service:
                                        description: The service that receives it. The environment, never the experiment, knows its address.
                                        type: string
                                      weight:
                                        type: number
                                    required:
                                      - path
                                      - service
                                rps:
                                  description: The normal rate, at which the baseline and the recovery run.
                                  type: number
                                seed:
                                  description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
                                  type: number
                              required:
                                - requests
                                - rps
                          required:
                            - blastRadius
                            - fault
                            - hypothesis
                            - target
                            - workload
                        kind:
                          enum:
                            - experiment
                      required:
                        - experiment
                        - kind
                timeZone:
                  type: string
                workingHours:
                  description: Without them, it fires at any hour.
                  type: object
                  properties:
                    days:
                      type: array
                      items:
                        $ref: "#/components/schemas/Weekday"
                    from:
                      type: string
                    to:
                      type: string
                  required:
                    - days
                    - from
                    - to
              required:
                - owner
                - recurrence
                - runs
                - timeZone
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SchedulePreview"
        default:
          $ref: "#/components/responses/Refusal"
  /calendar:
    get:
      tags:
        - Schedules
      summary: A team's firings and blackouts
      parameters:
        - name: days
          in: query
          required: false
          schema:
            type: number
        - name: from
          in: query
          required: true
          schema:
            type: string
        - name: owner
          in: query
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Calendar"
        default:
          $ref: "#/components/responses/Refusal"
  /blackouts:
    get:
      tags:
        - Schedules
      summary: List blackout windows
      parameters:
        - name: owner
          in: query
          required: false
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BlackoutList"
        default:
          $ref: "#/components/responses/Refusal"
    post:
      tags:
        - Schedules
      summary: Create a blackout window
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                scope:
                  anyOf:
                    - type: object
                      properties:
                        environment:
                          type: string
                        kind:
                          enum:
                            - environment
                      required:
                        - environment
                        - kind
                    - type: object
                      properties:
                        kind:
                          enum:
                            - organisation
                      required:
                        - kind
                    - type: object
                      properties:
                        kind:
                          enum:
                            - team
                        owner:
                          type: string
                      required:
                        - kind
                        - owner
                window:
                  anyOf:
                    - type: object
                      properties:
                        days:
                          type: array
                          items:
                            $ref: "#/components/schemas/Weekday"
                        from:
                          type: string
                        kind:
                          enum:
                            - weekly
                        timeZone:
                          type: string
                        to:
                          type: string
                      required:
                        - days
                        - from
                        - kind
                        - timeZone
                        - to
                    - type: object
                      properties:
                        end:
                          type: string
                        kind:
                          enum:
                            - once
                        start:
                          type: string
                      required:
                        - end
                        - kind
                        - start
              required:
                - reason
                - scope
                - window
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  createdBy:
                    type: string
                  id:
                    type: string
                  reason:
                    type: string
                  scope:
                    anyOf:
                      - type: object
                        properties:
                          environment:
                            type: string
                          kind:
                            enum:
                              - environment
                        required:
                          - environment
                          - kind
                      - type: object
                        properties:
                          kind:
                            enum:
                              - organisation
                        required:
                          - kind
                      - type: object
                        properties:
                          kind:
                            enum:
                              - team
                          owner:
                            type: string
                        required:
                          - kind
                          - owner
                  window:
                    anyOf:
                      - type: object
                        properties:
                          days:
                            type: array
                            items:
                              $ref: "#/components/schemas/Weekday"
                          from:
                            type: string
                          kind:
                            enum:
                              - weekly
                          timeZone:
                            type: string
                          to:
                            type: string
                        required:
                          - days
                          - from
                          - kind
                          - timeZone
                          - to
                      - type: object
                        properties:
                          end:
                            type: string
                          kind:
                            enum:
                              - once
                          start:
                            type: string
                        required:
                          - end
                          - kind
                          - start
                required:
                  - createdBy
                  - id
                  - reason
                  - scope
                  - window
        default:
          $ref: "#/components/responses/Refusal"
  /blackouts/{id}:
    delete:
      tags:
        - Schedules
      summary: Delete a blackout window
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "204":
          description: Done
        default:
          $ref: "#/components/responses/Refusal"
  /campaign-previews:
    post:
      tags:
        - Campaigns
      summary: The runs that a campaign would have
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                source:
                  anyOf:
                    - type: object
                      properties:
                        campaignId:
                          type: string
                        kind:
                          enum:
                            - repeat
                      required:
                        - campaignId
                        - kind
                    - type: object
                      properties:
                        count:
                          type: number
                        entityRef:
                          type: string
                        environment:
                          type: string
                        kind:
                          enum:
                            - plan
                        owner:
                          type: string
                        seed:
                          type: number
                        system:
                          type: string
                      required:
                        - count
                        - kind
                    - type: object
                      properties:
                        environment:
                          type: string
                        faults:
                          type: array
                          items:
                            $ref: "#/components/schemas/FaultType"
                        kind:
                          enum:
                            - matrix
                        repeats:
                          type: number
                        seed:
                          type: number
                        services:
                          description: Entity references. A bare name is a component's.
                          type: array
                          items:
                            type: string
                        workloads:
                          type: array
                          items:
                            $ref: "#/components/schemas/RateProfile"
                      required:
                        - faults
                        - kind
                        - services
                    - type: object
                      properties:
                        experiments:
                          type: array
                          items:
                            type: object
                            properties:
                              blastRadius:
                                type: object
                                properties:
                                  environment:
                                    type: string
                                  maxDurationSeconds:
                                    type: number
                                  maxErrorRate:
                                    description: "The error budget: the drill is aborted when a larger share of users' requests fails."
                                    type: number
                                  namespace:
                                    type: string
                                  replicas:
                                    anyOf:
                                      - enum:
                                          - all
                                      - type: object
                                        properties:
                                          count:
                                            type: number
                                        required:
                                          - count
                                      - type: object
                                        properties:
                                          percent:
                                            type: number
                                        required:
                                          - percent
                                required:
                                  - environment
                                  - maxDurationSeconds
                                  - maxErrorRate
                                  - namespace
                                  - replicas
                              fault:
                                anyOf:
                                  - type: object
                                    properties:
                                      body:
                                        type: string
                                      durationSeconds:
                                        type: number
                                      percent:
                                        type: number
                                      retryAfterSeconds:
                                        type: number
                                      status:
                                        type: number
                                      type:
                                        enum:
                                          - http-error
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      container:
                                        type: string
                                      cores:
                                        type: number
                                      durationSeconds:
                                        type: number
                                      loadPercent:
                                        type: number
                                      type:
                                        enum:
                                          - cpu-stress
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      container:
                                        type: string
                                      durationSeconds:
                                        type: number
                                      megabytes:
                                        type: number
                                      path:
                                        type: string
                                      type:
                                        enum:
                                          - disk-fill
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      container:
                                        type: string
                                      durationSeconds:
                                        type: number
                                      percentOfLimit:
                                        type: number
                                      type:
                                        enum:
                                          - memory-pressure
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      container:
                                        type: string
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - container-kill
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      intervalSeconds:
                                        type: number
                                      times:
                                        type: number
                                      type:
                                        enum:
                                          - pod-kill
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      jitterMs:
                                        type: number
                                      latencyMs:
                                        type: number
                                      type:
                                        enum:
                                          - latency
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      lossPercent:
                                        type: number
                                      type:
                                        enum:
                                          - packet-loss
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      name:
                                        type: string
                                      type:
                                        enum:
                                          - application
                                    required:
                                      - durationSeconds
                                      - name
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        $ref: "#/components/schemas/ScenarioType"
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - connection-timeout
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - dns-failure
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - partition
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - pod-failure
                                    required:
                                      - durationSeconds
                                      - type
                              hypothesis:
                                type: object
                                properties:
                                  maxP95Ms:
                                    type: number
                                  maxP99Ms:
                                    type: number
                                  maxQueueLag:
                                    description: Messages waiting, where the signals report them.
                                    type: number
                                  minSuccessRate:
                                    type: number
                                  minThroughputShare:
                                    description: Successful requests per second, as a share of the baseline's.
                                    type: number
                                required:
                                  - minSuccessRate
                              runner:
                                description: Without it, the environment's first runner that can do the fault.
                                type: string
                              target:
                                description: Service ids. With a dependency, the fault is on that edge.
                                type: object
                                properties:
                                  dependency:
                                    type: string
                                  service:
                                    type: string
                                required:
                                  - service
                              workload:
                                type: object
                                properties:
                                  peakRps:
                                    description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
                                    type: number
                                  profile:
                                    description: "`existing` sends nothing, and relies on traffic that is already there."
                                    enum:
                                      - adversarial
                                      - existing
                                      - sawtooth
                                      - spike
                                      - steady
                                  requests:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        body:
                                          description: Sent as JSON.
                                          type: string
                                        expectedStatus:
                                          description: Without it, any status below 400 counts as success.
                                          type: number
                                        headerSet:
                                          description: The name of a set of headers in the backend's configuration, which keeps their values.
                                          type: string
                                        method:
                                          enum:
                                            - DELETE
                                            - GET
                                            - HEAD
                                            - PATCH
                                            - POST
                                            - PUT
                                        path:
                                          type: string
                                        service:
                                          description: The service that receives it. The environment, never the experiment, knows its address.
                                          type: string
                                        weight:
                                          type: number
                                      required:
                                        - path
                                        - service
                                  rps:
                                    description: The normal rate, at which the baseline and the recovery run.
                                    type: number
                                  seed:
                                    description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
                                    type: number
                                required:
                                  - requests
                                  - rps
                            required:
                              - blastRadius
                              - fault
                              - hypothesis
                              - target
                              - workload
                        kind:
                          enum:
                            - list
                      required:
                        - experiments
                        - kind
                title:
                  type: string
              required:
                - source
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CampaignPreview"
        default:
          $ref: "#/components/responses/Refusal"
  /campaigns:
    post:
      tags:
        - Campaigns
      summary: Start a campaign
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                source:
                  anyOf:
                    - type: object
                      properties:
                        campaignId:
                          type: string
                        kind:
                          enum:
                            - repeat
                      required:
                        - campaignId
                        - kind
                    - type: object
                      properties:
                        count:
                          type: number
                        entityRef:
                          type: string
                        environment:
                          type: string
                        kind:
                          enum:
                            - plan
                        owner:
                          type: string
                        seed:
                          type: number
                        system:
                          type: string
                      required:
                        - count
                        - kind
                    - type: object
                      properties:
                        environment:
                          type: string
                        faults:
                          type: array
                          items:
                            $ref: "#/components/schemas/FaultType"
                        kind:
                          enum:
                            - matrix
                        repeats:
                          type: number
                        seed:
                          type: number
                        services:
                          description: Entity references. A bare name is a component's.
                          type: array
                          items:
                            type: string
                        workloads:
                          type: array
                          items:
                            $ref: "#/components/schemas/RateProfile"
                      required:
                        - faults
                        - kind
                        - services
                    - type: object
                      properties:
                        experiments:
                          type: array
                          items:
                            type: object
                            properties:
                              blastRadius:
                                type: object
                                properties:
                                  environment:
                                    type: string
                                  maxDurationSeconds:
                                    type: number
                                  maxErrorRate:
                                    description: "The error budget: the drill is aborted when a larger share of users' requests fails."
                                    type: number
                                  namespace:
                                    type: string
                                  replicas:
                                    anyOf:
                                      - enum:
                                          - all
                                      - type: object
                                        properties:
                                          count:
                                            type: number
                                        required:
                                          - count
                                      - type: object
                                        properties:
                                          percent:
                                            type: number
                                        required:
                                          - percent
                                required:
                                  - environment
                                  - maxDurationSeconds
                                  - maxErrorRate
                                  - namespace
                                  - replicas
                              fault:
                                anyOf:
                                  - type: object
                                    properties:
                                      body:
                                        type: string
                                      durationSeconds:
                                        type: number
                                      percent:
                                        type: number
                                      retryAfterSeconds:
                                        type: number
                                      status:
                                        type: number
                                      type:
                                        enum:
                                          - http-error
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      container:
                                        type: string
                                      cores:
                                        type: number
                                      durationSeconds:
                                        type: number
                                      loadPercent:
                                        type: number
                                      type:
                                        enum:
                                          - cpu-stress
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      container:
                                        type: string
                                      durationSeconds:
                                        type: number
                                      megabytes:
                                        type: number
                                      path:
                                        type: string
                                      type:
                                        enum:
                                          - disk-fill
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      container:
                                        type: string
                                      durationSeconds:
                                        type: number
                                      percentOfLimit:
                                        type: number
                                      type:
                                        enum:
                                          - memory-pressure
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      container:
                                        type: string
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - container-kill
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      intervalSeconds:
                                        type: number
                                      times:
                                        type: number
                                      type:
                                        enum:
                                          - pod-kill
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      jitterMs:
                                        type: number
                                      latencyMs:
                                        type: number
                                      type:
                                        enum:
                                          - latency
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      lossPercent:
                                        type: number
                                      type:
                                        enum:
                                          - packet-loss
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      name:
                                        type: string
                                      type:
                                        enum:
                                          - application
                                    required:
                                      - durationSeconds
                                      - name
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        $ref: "#/components/schemas/ScenarioType"
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - connection-timeout
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - dns-failure
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - partition
                                    required:
                                      - durationSeconds
                                      - type
                                  - type: object
                                    properties:
                                      durationSeconds:
                                        type: number
                                      type:
                                        enum:
                                          - pod-failure
                                    required:
                                      - durationSeconds
                                      - type
                              hypothesis:
                                type: object
                                properties:
                                  maxP95Ms:
                                    type: number
                                  maxP99Ms:
                                    type: number
                                  maxQueueLag:
                                    description: Messages waiting, where the signals report them.
                                    type: number
                                  minSuccessRate:
                                    type: number
                                  minThroughputShare:
                                    description: Successful requests per second, as a share of the baseline's.
                                    type: number
                                required:
                                  - minSuccessRate
                              runner:
                                description: Without it, the environment's first runner that can do the fault.
                                type: string
                              target:
                                description: Service ids. With a dependency, the fault is on that edge.
                                type: object
                                properties:
                                  dependency:
                                    type: string
                                  service:
                                    type: string
                                required:
                                  - service
                              workload:
                                type: object
                                properties:
                                  peakRps:
                                    description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
                                    type: number
                                  profile:
                                    description: "`existing` sends nothing, and relies on traffic that is already there."
                                    enum:
                                      - adversarial
                                      - existing
                                      - sawtooth
                                      - spike
                                      - steady
                                  requests:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        body:
                                          description: Sent as JSON.
                                          type: string
                                        expectedStatus:
                                          description: Without it, any status below 400 counts as success.
                                          type: number
                                        headerSet:
                                          description: The name of a set of headers in the backend's configuration, which keeps their values.
                                          type: string
                                        method:
                                          enum:
                                            - DELETE
                                            - GET
                                            - HEAD
                                            - PATCH
                                            - POST
                                            - PUT
                                        path:
                                          type: string
                                        service:
                                          description: The service that receives it. The environment, never the experiment, knows its address.
                                          type: string
                                        weight:
                                          type: number
                                      required:
                                        - path
                                        - service
                                  rps:
                                    description: The normal rate, at which the baseline and the recovery run.
                                    type: number
                                  seed:
                                    description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
                                    type: number
                                required:
                                  - requests
                                  - rps
                            required:
                              - blastRadius
                              - fault
                              - hypothesis
                              - target
                              - workload
                        kind:
                          enum:
                            - list
                      required:
                        - experiments
                        - kind
                title:
                  type: string
              required:
                - source
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Campaign"
        default:
          $ref: "#/components/responses/Refusal"
    get:
      tags:
        - Campaigns
      summary: List campaigns
      parameters:
        - name: limit
          in: query
          required: false
          schema:
            type: number
        - name: offset
          in: query
          required: false
          schema:
            type: number
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CampaignList"
        default:
          $ref: "#/components/responses/Refusal"
  /campaigns/{id}:
    get:
      tags:
        - Campaigns
      summary: A campaign's progress, runs and summary
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Campaign"
        default:
          $ref: "#/components/responses/Refusal"
  /campaigns/{id}/runs.csv:
    get:
      tags:
        - Campaigns
      summary: Its runs as CSV
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            text/csv:
              schema:
                type: string
        default:
          $ref: "#/components/responses/Refusal"
  /campaigns/{id}/comparison:
    get:
      tags:
        - Campaigns
      summary: Compare it with another campaign
      parameters:
        - name: measures
          in: query
          required: false
          schema:
            description: Separated by commas. Fewer measures need less correction.
            type: array
            items:
              $ref: "#/components/schemas/CampaignMeasure"
        - name: seed
          in: query
          required: false
          schema:
            type: number
        - name: with
          in: query
          required: true
          schema:
            type: string
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CampaignComparison"
        default:
          $ref: "#/components/responses/Refusal"
  /campaigns/{id}/pause:
    post:
      tags:
        - Campaigns
      summary: Pause a campaign
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Campaign"
        default:
          $ref: "#/components/responses/Refusal"
  /campaigns/{id}/resume:
    post:
      tags:
        - Campaigns
      summary: Resume a campaign
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Campaign"
        default:
          $ref: "#/components/responses/Refusal"
  /campaigns/{id}/stop:
    post:
      tags:
        - Campaigns
      summary: Stop a campaign
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Campaign"
        default:
          $ref: "#/components/responses/Refusal"
components:
  securitySchemes:
    backstageToken:
      type: http
      scheme: bearer
  responses:
    Refusal:
      description: Bad input (400), no right (401, 403), nothing there (404), a conflict (409), or past a limit (413, 429). The message names the cause.
      content:
        application/json:
          schema:
            type: object
            required:
              - error
            properties:
              error:
                type: object
                required:
                  - name
                  - message
                properties:
                  name:
                    type: string
                  message:
                    type: string
  schemas:
    Acceptance:
      type: object
      properties:
        at:
          type: string
        by:
          type: string
        reason:
          type: string
        until:
          type: string
      required:
        - at
        - by
        - reason
        - until
    AlertAudit:
      type: object
      properties:
        alerts:
          type: array
          items:
            $ref: "#/components/schemas/AuditedAlert"
        harmSeconds:
          description: How long users were hurt.
          type: number
        message:
          description: A sentence.
          type: string
        neededSeconds:
          description: How long harm must last for the rules to fire. Null if there is no rule, or they could not be read.
          anyOf:
            - type: "null"
            - type: number
        proposedRule:
          description: Set when the verdict is `missed`.
          $ref: "#/components/schemas/ProposedRule"
        secondsToFirstAlert:
          description: From the injection to the first alert that fired, and was not firing before.
          anyOf:
            - type: "null"
            - type: number
        services:
          description: "`missing`: hurt, with no alert. `quiet`: neither hurt nor alerted."
          type: array
          items:
            type: object
            properties:
              judgement:
                enum:
                  - "false"
                  - missing
                  - quiet
                  - right
              service:
                type: string
            required:
              - judgement
              - service
        verdict:
          $ref: "#/components/schemas/AlertVerdict"
      required:
        - alerts
        - harmSeconds
        - message
        - neededSeconds
        - secondsToFirstAlert
        - services
        - verdict
    AlertOutlook:
      type: object
      properties:
        name:
          type: string
        reason:
          description: Why it is not silenced.
          type: string
        services:
          type: array
          items:
            type: string
      required:
        - name
        - services
    AlertVerdict:
      enum:
        - alerted
        - missed
        - too-short
        - unharmed
        - unknown
    Attempt:
      type: object
      properties:
        problems:
          type: array
          items:
            type: string
        proposer:
          type: string
        reached:
          description: How far its draft got. Null if no reply came.
          anyOf:
            - enum:
                - accepted
                - compliant
                - generated
                - usable
                - well-formed
            - type: "null"
        tokens:
          $ref: "#/components/schemas/Tokens"
      required:
        - problems
        - proposer
        - reached
        - tokens
    AuditedAlert:
      type: object
      properties:
        judgement:
          description: "`right`: its service was hurt. `false`: it was not."
          enum:
            - already-firing
            - "false"
            - pending
            - right
        name:
          type: string
        reachedAlertmanager:
          description: Whether Alertmanager was seen to hold it, silenced or not. Null without an Alertmanager.
          anyOf:
            - type: boolean
            - type: "null"
        seconds:
          description: From the injection until it fired. Null if it was firing before, or never left pending.
          anyOf:
            - type: "null"
            - type: number
        service:
          description: The service in reach that its labels name.
          type: string
      required:
        - judgement
        - name
        - reachedAlertmanager
        - seconds
        - service
    BlackoutList:
      type: object
      properties:
        environments:
          type: array
          items:
            type: string
        items:
          type: array
          items:
            type: object
            properties:
              createdBy:
                type: string
              id:
                type: string
              mayRemove:
                type: boolean
              reason:
                type: string
              scope:
                anyOf:
                  - type: object
                    properties:
                      environment:
                        type: string
                      kind:
                        enum:
                          - environment
                    required:
                      - environment
                      - kind
                  - type: object
                    properties:
                      kind:
                        enum:
                          - organisation
                    required:
                      - kind
                  - type: object
                    properties:
                      kind:
                        enum:
                          - team
                      owner:
                        type: string
                    required:
                      - kind
                      - owner
              window:
                anyOf:
                  - type: object
                    properties:
                      days:
                        type: array
                        items:
                          $ref: "#/components/schemas/Weekday"
                      from:
                        type: string
                      kind:
                        enum:
                          - weekly
                      timeZone:
                        type: string
                      to:
                        type: string
                    required:
                      - days
                      - from
                      - kind
                      - timeZone
                      - to
                  - type: object
                    properties:
                      end:
                        type: string
                      kind:
                        enum:
                          - once
                      start:
                        type: string
                    required:
                      - end
                      - kind
                      - start
            required:
              - createdBy
              - id
              - mayRemove
              - reason
              - scope
              - window
        mayAdminister:
          description: Whether the caller may set them for the organisation and for environments.
          type: boolean
        mayCreate:
          description: Whether the caller may set those, or one for the owner that was asked for.
          type: boolean
      required:
        - environments
        - items
        - mayAdminister
        - mayCreate
    BlastRadius:
      type: object
      properties:
        environment:
          type: string
        maxDurationSeconds:
          type: number
        maxErrorRate:
          description: "The error budget: the drill is aborted when a larger share of users' requests fails."
          type: number
        namespace:
          type: string
        replicas:
          $ref: "#/components/schemas/ReplicaBound"
      required:
        - environment
        - maxDurationSeconds
        - maxErrorRate
        - namespace
        - replicas
    Bound:
      type: object
      properties:
        counts:
          description: The counts behind an observed share, and the seconds that they span.
          type: object
          properties:
            failures:
              type: number
            requests:
              type: number
            seconds:
              type: number
          required:
            - failures
            - requests
            - seconds
        direction:
          enum:
            - at-least
            - at-most
        held:
          type: boolean
        kind:
          enum:
            - blast-radius
            - hypothesis
        label:
          description: Such as "Success rate".
          type: string
        limit:
          type: number
        observed:
          type: number
        observedIs:
          description: Set where `observed` is the edge of a histogram's bucket.
          enum:
            - at-most
            - over
        route:
          description: Set where the bound is on one route.
          type: string
        subject:
          description: A service's id, or `users`.
          type: string
        unit:
          enum:
            - count
            - ms
            - seconds
            - share
      required:
        - direction
        - held
        - kind
        - label
        - limit
        - observed
        - subject
        - unit
    Calendar:
      type: object
      properties:
        blackouts:
          type: array
          items:
            type: object
            properties:
              end:
                type: string
              id:
                type: string
              reason:
                type: string
              start:
                type: string
            required:
              - end
              - id
              - reason
              - start
        entries:
          type: array
          items:
            $ref: "#/components/schemas/CalendarEntry"
        truncated:
          description: The names of schedules with more slots than are listed.
          type: array
          items:
            type: string
      required:
        - blackouts
        - entries
        - truncated
    CalendarEntry:
      type: object
      properties:
        at:
          type: string
        drill:
          type: object
          properties:
            entityRef:
              type: string
            id:
              type: string
            title:
              type: string
            verdict:
              anyOf:
                - enum:
                    - aborted
                    - failed
                    - inconclusive
                    - passed
                    - refused
                - type: "null"
          required:
            - entityRef
            - id
            - title
            - verdict
        name:
          type: string
        scheduleId:
          type: string
        skip:
          description: Why it was skipped or, ahead of time, why it will be.
          $ref: "#/components/schemas/Skip"
      required:
        - at
        - name
        - scheduleId
    Campaign:
      type: object
      properties:
        createdAt:
          type: string
        endedAt:
          anyOf:
            - type: "null"
            - type: string
        environment:
          type: string
        id:
          type: string
        progress:
          type: object
          properties:
            done:
              type: number
            total:
              type: number
          required:
            - done
            - total
        runs:
          type: array
          items:
            $ref: "#/components/schemas/CampaignRun"
        services:
          type: array
          items:
            type: string
        skipped:
          type: array
          items:
            type: object
            properties:
              reason:
                type: string
              service:
                type: string
            required:
              - reason
              - service
        source:
          enum:
            - list
            - matrix
            - plan
            - repeat
        startedBy:
          type: string
        state:
          description: "`pausing` while the drill that was running at the pause goes on."
          enum:
            - finished
            - paused
            - pausing
            - running
            - stopped
        status:
          description: What it found or, until it ends, what it is doing.
          type: string
        suggestions:
          type: array
          items:
            $ref: "#/components/schemas/ConstraintSuggestion"
        summary:
          description: Of the runs that have ended so far.
          $ref: "#/components/schemas/CampaignSummary"
        title:
          type: string
      required:
        - createdAt
        - endedAt
        - environment
        - id
        - progress
        - runs
        - services
        - skipped
        - source
        - startedBy
        - state
        - status
        - suggestions
        - summary
        - title
    CampaignComparison:
      type: object
      properties:
        alpha:
          type: number
        campaigns:
          type: array
          items:
            type: object
            properties:
              entropyBits:
                anyOf:
                  - type: "null"
                  - type: number
              id:
                type: string
              title:
                type: string
            required:
              - entropyBits
              - id
              - title
        caveats:
          description: What a reader should know before trusting it.
          type: array
          items:
            type: string
        measures:
          type: array
          items:
            $ref: "#/components/schemas/MeasureComparison"
        seed:
          type: number
        tests:
          description: The number of tests, by which each p is multiplied.
          type: number
      required:
        - alpha
        - campaigns
        - caveats
        - measures
        - seed
        - tests
    CampaignHead:
      type: object
      properties:
        createdAt:
          type: string
        endedAt:
          anyOf:
            - type: "null"
            - type: string
        environment:
          type: string
        id:
          type: string
        progress:
          type: object
          properties:
            done:
              type: number
            total:
              type: number
          required:
            - done
            - total
        services:
          type: array
          items:
            type: string
        source:
          enum:
            - list
            - matrix
            - plan
            - repeat
        startedBy:
          type: string
        state:
          description: "`pausing` while the drill that was running at the pause goes on."
          enum:
            - finished
            - paused
            - pausing
            - running
            - stopped
        status:
          description: What it found or, until it ends, what it is doing.
          type: string
        title:
          type: string
      required:
        - createdAt
        - endedAt
        - environment
        - id
        - progress
        - services
        - source
        - startedBy
        - state
        - status
        - title
    CampaignList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/CampaignHead"
        total:
          type: number
      required:
        - items
        - total
    CampaignMeasure:
      enum:
        - alert-f1
        - detector-f1
        - error-rate
        - hypothesis-held
        - p99
        - root-cause
        - time-to-alert
        - time-to-detect
        - time-to-recover
        - usable
    CampaignPlan:
      type: object
      properties:
        experiments:
          type: array
          items:
            $ref: "#/components/schemas/Experiment"
        kind:
          enum:
            - campaign
        skipped:
          description: What was asked for, but cannot be run.
          type: array
          items:
            type: object
            properties:
              reason:
                type: string
              service:
                type: string
            required:
              - reason
              - service
        source:
          enum:
            - list
            - matrix
            - plan
            - repeat
      required:
        - experiments
        - kind
        - skipped
        - source
    CampaignPreview:
      type: object
      properties:
        environment:
          type: string
        faultSeconds:
          description: The faults' durations together. Baselines and recoveries come on top.
          type: number
        forbidden:
          description: Why the caller may not start it.
          type: string
        runs:
          type: array
          items:
            type: object
            properties:
              experiment:
                $ref: "#/components/schemas/Experiment"
              number:
                description: From 1.
                type: number
              title:
                type: string
            required:
              - experiment
              - number
              - title
        skipped:
          type: array
          items:
            type: object
            properties:
              reason:
                type: string
              service:
                type: string
            required:
              - reason
              - service
        title:
          type: string
      required:
        - environment
        - faultSeconds
        - runs
        - skipped
        - title
    CampaignRun:
      type: object
      properties:
        drillId:
          type: string
        experiment:
          $ref: "#/components/schemas/Experiment"
        hypothesisHeld:
          anyOf:
            - type: boolean
            - type: "null"
        measures:
          description: Present once its drill has ended.
          $ref: "#/components/schemas/RunMeasures"
        number:
          description: From 1.
          type: number
        state:
          enum:
            - done
            - not-run
            - running
            - waiting
        summary:
          type: string
        title:
          type: string
        verdict:
          anyOf:
            - enum:
                - aborted
                - failed
                - inconclusive
                - passed
                - refused
            - type: "null"
      required:
        - experiment
        - hypothesisHeld
        - number
        - state
        - title
        - verdict
    CampaignSummary:
      type: object
      properties:
        alerts:
          $ref: "#/components/schemas/DetectionScores"
        detector:
          $ref: "#/components/schemas/DetectionScores"
        entropy:
          description: Of the usable runs, over the planned cells.
          $ref: "#/components/schemas/Entropy"
        findings:
          type: array
          items:
            type: object
            properties:
              key:
                description: The same for every drill that shows this weakness.
                type: string
              kind:
                $ref: "#/components/schemas/DrillFindingKind"
              runs:
                type: array
                items:
                  type: number
              service:
                type: string
              title:
                type: string
            required:
              - key
              - kind
              - runs
              - service
              - title
        plannedEntropy:
          $ref: "#/components/schemas/Entropy"
        rootCause:
          description: Among the runs where something was detected.
          type: object
          properties:
            runs:
              type: number
            top1:
              anyOf:
                - type: "null"
                - type: number
            top3:
              anyOf:
                - type: "null"
                - type: number
          required:
            - runs
            - top1
            - top3
        timeToAlert:
          $ref: "#/components/schemas/TimeSummary"
        timeToDetect:
          $ref: "#/components/schemas/TimeSummary"
        usable:
          type: number
        verdicts:
          type: object
          properties:
            aborted:
              type: number
            failed:
              type: number
            inconclusive:
              type: number
            passed:
              type: number
            refused:
              type: number
          required:
            - aborted
            - failed
            - inconclusive
            - passed
            - refused
      required:
        - alerts
        - detector
        - entropy
        - findings
        - plannedEntropy
        - rootCause
        - timeToAlert
        - timeToDetect
        - usable
        - verdicts
    CausalChain:
      type: object
      properties:
        fault:
          description: The fault's type.
          type: string
        steps:
          description: "From the fault towards the users: what each dependent sees of its dependency."
          type: array
          items:
            type: object
            properties:
              dependency:
                type: string
              dependent:
                type: string
              effect:
                type: string
            required:
              - dependency
              - dependent
              - effect
        symptom:
          type: object
          properties:
            description:
              type: string
            service:
              type: string
          required:
            - description
            - service
      required:
        - fault
        - steps
        - symptom
    Cell:
      type: object
      properties:
        fault:
          $ref: "#/components/schemas/FaultType"
        profile:
          $ref: "#/components/schemas/RateProfile"
        service:
          type: string
      required:
        - fault
        - profile
        - service
    Change:
      type: object
      properties:
        before:
          type: number
        label:
          type: string
        now:
          type: number
        trend:
          description: "`same` covers what is within the noise between runs."
          enum:
            - better
            - same
            - worse
        unit:
          enum:
            - ms
            - seconds
            - share
      required:
        - before
        - label
        - now
        - trend
        - unit
    Check:
      type: object
      properties:
        id:
          description: A stable kebab-case name, such as `replicas-ready`.
          type: string
        message:
          description: What was found, as a sentence.
          type: string
        passed:
          type: boolean
        remedy:
          description: What to do about it. Every failed check has one.
          type: string
      required:
        - id
        - message
        - passed
    Cleanup:
      enum:
        - confirmed
        - not-needed
        - unconfirmed
    Comparison:
      type: object
      properties:
        at:
          type: string
        changes:
          type: array
          items:
            $ref: "#/components/schemas/Change"
        drillId:
          type: string
        summary:
          description: A sentence.
          type: string
      required:
        - at
        - changes
        - drillId
        - summary
    Confidence:
      enum:
        - high
        - low
        - medium
    ConstraintSuggestion:
      type: object
      properties:
        cause:
          enum:
            - aborted-at-once
            - no-effect
            - refused
        message:
          type: string
        path:
          description: The key in the constraints. Absent where the remedy lies elsewhere.
          type: string
        runs:
          type: array
          items:
            type: number
        value:
          description: What to set it to, where the runs give a figure.
          type: number
      required:
        - cause
        - message
        - runs
    Contribution:
      type: object
      properties:
        changed:
          description: How many of them changed.
          type: number
        kind:
          $ref: "#/components/schemas/SignalKind"
        seconds:
          description: The time to detect with this kind alone.
          anyOf:
            - type: "null"
            - type: number
        series:
          description: How many series it gave. None means that it was absent.
          type: number
        share:
          description: Its share of the evidence against the first suspect, 0 to 1.
          type: number
      required:
        - changed
        - kind
        - seconds
        - series
        - share
    CorrectSignalRequest:
      type: object
      properties:
        correction:
          anyOf:
            - $ref: "#/components/schemas/SignalCorrection"
            - type: "null"
        environment:
          type: string
        service:
          type: string
      required:
        - correction
        - environment
        - service
    Coverage:
      type: object
      properties:
        entropy:
          $ref: "#/components/schemas/Entropy"
        rows:
          description: The riskiest first.
          type: array
          items:
            $ref: "#/components/schemas/CoverageRow"
        servicesLeftOut:
          description: Less risky services that match the filter, beyond the limit on rows.
          type: number
      required:
        - entropy
        - rows
        - servicesLeftOut
    CoverageRow:
      type: object
      properties:
        cells:
          description: Only the cells that apply to the service and that its constraints allow.
          type: array
          items:
            type: object
            properties:
              drills:
                type: number
              fault:
                $ref: "#/components/schemas/FaultType"
              lastPassed:
                type: boolean
              profile:
                $ref: "#/components/schemas/RateProfile"
            required:
              - drills
              - fault
              - profile
        entityRef:
          type: string
        risk:
          type: number
        service:
          type: string
      required:
        - cells
        - entityRef
        - risk
        - service
    Detection:
      type: object
      properties:
        anomalous:
          description: In the order in which they changed, counted from the injection.
          type: array
          items:
            type: object
            properties:
              seconds:
                type: number
              service:
                type: string
              signals:
                type: array
                items:
                  type: string
            required:
              - seconds
              - service
              - signals
        contributions:
          type: array
          items:
            $ref: "#/components/schemas/Contribution"
        detectedAt:
          description: When the detector raised its alarm. Null if it never did.
          anyOf:
            - type: "null"
            - type: string
        falseAlarms:
          description: Alarms before the injection, which no fault explains.
          type: number
        seconds:
          description: Counted from the injection.
          anyOf:
            - type: "null"
            - type: number
      required:
        - anomalous
        - contributions
        - detectedAt
        - falseAlarms
        - seconds
    DetectionCounts:
      type: object
      properties:
        falseNegatives:
          type: number
        falsePositives:
          type: number
        truePositives:
          type: number
      required:
        - falseNegatives
        - falsePositives
        - truePositives
    DetectionScores:
      type: object
      properties:
        f1:
          anyOf:
            - type: "null"
            - type: number
        falseNegatives:
          type: number
        falsePositives:
          type: number
        precision:
          anyOf:
            - type: "null"
            - type: number
        recall:
          anyOf:
            - type: "null"
            - type: number
        runs:
          description: The runs where it is known.
          type: number
        truePositives:
          type: number
      required:
        - f1
        - falseNegatives
        - falsePositives
        - precision
        - recall
        - runs
        - truePositives
    Diagnosis:
      type: object
      properties:
        alerts:
          description: Also null where the environment has no alerts to read.
          anyOf:
            - $ref: "#/components/schemas/AlertAudit"
            - type: "null"
        detection:
          anyOf:
            - $ref: "#/components/schemas/Detection"
            - type: "null"
        rootCause:
          anyOf:
            - $ref: "#/components/schemas/RootCause"
            - type: "null"
        spread:
          anyOf:
            - $ref: "#/components/schemas/Spread"
            - type: "null"
      required:
        - alerts
        - detection
        - rootCause
        - spread
    DrillExport:
      type: object
      properties:
        files:
          type: object
          additionalProperties:
            type: string
        withheldLogs:
          description: The services whose log lines are left out, because the caller does not own them.
          type: array
          items:
            type: string
      required:
        - files
        - withheldLogs
    DrillFindingKind:
      enum:
        - broken-hypothesis
        - missed-alert
        - no-recovery
    DrillList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/DrillSummary"
        total:
          type: number
      required:
        - items
        - total
    DrillPreview:
      type: object
      properties:
        alerts:
          description: Absent where the environment has no Alertmanager.
          $ref: "#/components/schemas/SilencePreview"
        checks:
          description: The drill would be refused if any has failed.
          type: array
          items:
            $ref: "#/components/schemas/Check"
        estimatedSeconds:
          description: Baseline, fault and the shortest recovery.
          type: number
        experiment:
          $ref: "#/components/schemas/Experiment"
        guards:
          description: What will stop the drill, a sentence each.
          type: array
          items:
            type: string
        hypothesis:
          description: What healthy means, a sentence each.
          type: array
          items:
            type: string
        manifest:
          $ref: "#/components/schemas/FaultManifest"
        notes:
          type: array
          items:
            type: string
        reach:
          type: array
          items:
            type: object
            properties:
              entityRef:
                type: string
              live:
                anyOf:
                  - $ref: "#/components/schemas/Reading"
                  - type: "null"
              owner:
                type: string
              role:
                $ref: "#/components/schemas/ReachRole"
              service:
                type: string
            required:
              - live
              - role
              - service
        replicas:
          description: The replicas that would be hit, out of how many. With `unknown`, these count addresses.
          type: object
          properties:
            affected:
              type: array
              items:
                type: string
            total:
              type: number
            unknown:
              type: boolean
          required:
            - affected
            - total
        runner:
          type: string
        signals:
          description: What the environment's source has for the services in reach, where it tells.
          $ref: "#/components/schemas/SignalDiscovery"
        title:
          type: string
        waitsFor:
          description: Drills with an overlapping reach, behind which this one would wait.
          type: array
          items:
            $ref: "#/components/schemas/DrillSummary"
        workload:
          description: Absent where the drill sends no load.
          $ref: "#/components/schemas/WorkloadPreview"
      required:
        - checks
        - estimatedSeconds
        - experiment
        - guards
        - hypothesis
        - notes
        - reach
        - replicas
        - title
        - waitsFor
    DrillReport:
      type: object
      properties:
        baseline:
          anyOf:
            - $ref: "#/components/schemas/StageMeasurements"
            - type: "null"
        bounds:
          type: array
          items:
            $ref: "#/components/schemas/Bound"
        cleanup:
          description: While a fault may be live, `unconfirmed`. It only locks the target once the stage is `done`.
          $ref: "#/components/schemas/Cleanup"
        comparison:
          description: Present once it has ended, if the same experiment passed or failed before.
          $ref: "#/components/schemas/Comparison"
        coverage:
          $ref: "#/components/schemas/VerdictCoverage"
        createdAt:
          type: string
        degradation:
          description: The users' change from the baseline, in percent. Positive is worse.
          anyOf:
            - type: "null"
            - type: object
              properties:
                p95:
                  anyOf:
                    - type: "null"
                    - type: number
                p99:
                  anyOf:
                    - type: "null"
                    - type: number
                successRate:
                  anyOf:
                    - type: "null"
                    - type: number
                throughput:
                  anyOf:
                    - type: "null"
                    - type: number
              required:
                - p95
                - p99
                - successRate
                - throughput
        diagnosis:
          description: Present once a drill that injected has ended, unless a shutdown or Stop all cut it short.
          $ref: "#/components/schemas/Diagnosis"
        edges:
          description: What it showed of its edge, or of the edges into its service.
          type: array
          items:
            $ref: "#/components/schemas/EdgeTest"
        endedAt:
          anyOf:
            - type: "null"
            - type: string
        entityRef:
          type: string
        environment:
          type: string
        experiment:
          $ref: "#/components/schemas/Experiment"
        hypothesisHeld:
          anyOf:
            - type: boolean
            - type: "null"
        id:
          type: string
        injection:
          anyOf:
            - $ref: "#/components/schemas/Injection"
            - type: "null"
        notes:
          description: Things that a reader should know, such as a silence that could not be set.
          type: array
          items:
            type: string
        outstanding:
          description: "With `unconfirmed` cleanup: what may be left, and how to remove it."
          anyOf:
            - type: "null"
            - type: object
              properties:
                message:
                  type: string
                remedy:
                  type: string
              required:
                - message
                - remedy
        preflight:
          type: array
          items:
            $ref: "#/components/schemas/Check"
        reach:
          type: array
          items:
            type: object
            properties:
              entityRef:
                type: string
              owner:
                type: string
              role:
                $ref: "#/components/schemas/ReachRole"
              service:
                type: string
              state:
                enum:
                  - degraded
                  - healthy
                  - no-traffic
                  - unknown
            required:
              - role
              - service
              - state
        reason:
          description: Why it was started, in its starter's words.
          type: string
        recommendations:
          type: array
          items:
            type: string
        recovery:
          anyOf:
            - type: "null"
            - type: object
              properties:
                onlyMissing:
                  description: Whether all that is outstanding is missing data.
                  type: boolean
                outstanding:
                  type: array
                  items:
                    type: string
                recovered:
                  type: boolean
                seconds:
                  anyOf:
                    - type: "null"
                    - type: number
              required:
                - outstanding
                - recovered
                - seconds
        routes:
          description: "Those that failed first, and then the busiest: at most 100."
          type: array
          items:
            $ref: "#/components/schemas/RouteResult"
        service:
          type: string
        signals:
          description: What was found for each service in reach, as the baseline confirmed it.
          $ref: "#/components/schemas/SignalDiscovery"
        stage:
          $ref: "#/components/schemas/Stage"
        stageEndsAt:
          description: When the stage is planned to end, or for recovery will end at the latest.
          anyOf:
            - type: "null"
            - type: string
        stageStartedAt:
          type: string
        startedBy:
          type: string
        stopReason:
          anyOf:
            - $ref: "#/components/schemas/StopReason"
            - type: "null"
        stopRequested:
          type: boolean
        summary:
          description: What happened and whether everything is clean or, while it runs, what it is doing.
          type: string
        timeline:
          type: array
          items:
            $ref: "#/components/schemas/TimelinePoint"
        title:
          description: Such as "Cut checkout off from payment".
          type: string
        traffic:
          description: Whether enough requests met the fault to tell the hypothesis from its opposite.
          anyOf:
            - type: "null"
            - type: object
              properties:
                enough:
                  type: boolean
                message:
                  type: string
                missingSignal:
                  description: Set where nothing counts the calls that the fault was to meet.
                  type: string
                requests:
                  type: number
                required:
                  type: number
              required:
                - enough
                - message
                - requests
                - required
        underChaos:
          anyOf:
            - $ref: "#/components/schemas/StageMeasurements"
            - type: "null"
        verdict:
          description: Null until the drill ends.
          anyOf:
            - enum:
                - aborted
                - failed
                - inconclusive
                - passed
                - refused
            - type: "null"
      required:
        - baseline
        - bounds
        - cleanup
        - createdAt
        - degradation
        - endedAt
        - entityRef
        - environment
        - experiment
        - hypothesisHeld
        - id
        - injection
        - notes
        - outstanding
        - preflight
        - reach
        - recommendations
        - recovery
        - service
        - stage
        - stageEndsAt
        - stageStartedAt
        - startedBy
        - stopReason
        - stopRequested
        - summary
        - title
        - traffic
        - underChaos
        - verdict
    DrillSummary:
      type: object
      properties:
        cleanup:
          description: While a fault may be live, `unconfirmed`. It only locks the target once the stage is `done`.
          $ref: "#/components/schemas/Cleanup"
        createdAt:
          type: string
        endedAt:
          anyOf:
            - type: "null"
            - type: string
        entityRef:
          type: string
        environment:
          type: string
        hypothesisHeld:
          anyOf:
            - type: boolean
            - type: "null"
        id:
          type: string
        service:
          type: string
        stage:
          $ref: "#/components/schemas/Stage"
        startedBy:
          type: string
        summary:
          description: What happened and whether everything is clean or, while it runs, what it is doing.
          type: string
        title:
          description: Such as "Cut checkout off from payment".
          type: string
        verdict:
          description: Null until the drill ends.
          anyOf:
            - enum:
                - aborted
                - failed
                - inconclusive
                - passed
                - refused
            - type: "null"
      required:
        - cleanup
        - createdAt
        - endedAt
        - entityRef
        - environment
        - hypothesisHeld
        - id
        - service
        - stage
        - startedBy
        - summary
        - title
        - verdict
    Edge:
      type: object
      properties:
        async:
          type: boolean
        calls:
          type: number
        declared:
          type: boolean
        from:
          type: string
        strength:
          $ref: "#/components/schemas/EdgeStrength"
        to:
          type: string
        traced:
          type: boolean
      required:
        - async
        - calls
        - declared
        - from
        - strength
        - to
        - traced
    EdgeStrength:
      enum:
        - hard
        - soft
        - untested
    EdgeTest:
      type: object
      properties:
        dependency:
          type: string
        dependent:
          type: string
        failedShare:
          description: The share of those that failed, beyond the baseline's failures.
          type: number
        held:
          description: Whether the dependent kept to the hypothesis on the requests that met the fault.
          type: boolean
        message:
          description: The figures as a sentence.
          type: string
        outdated:
          description: Set on a pass once the dependent's workload has changed.
          type: boolean
        p99Ms:
          anyOf:
            - type: "null"
            - type: number
        requests:
          description: About how many of the dependent's requests met the fault.
          type: number
        revision:
          description: Of the dependent's workload.
          type: string
      required:
        - dependency
        - dependent
        - failedShare
        - held
        - message
        - p99Ms
        - requests
    EffectSize:
      enum:
        - large
        - medium
        - negligible
        - small
    Entropy:
      type: object
      properties:
        bits:
          description: −Σ p log₂ p, where p is a cell's share of the drills.
          type: number
        cells:
          type: number
        coveredCells:
          type: number
        drills:
          type: number
        maxBits:
          description: With every cell drilled equally often.
          type: number
      required:
        - bits
        - cells
        - coveredCells
        - drills
        - maxBits
    Estimate:
      type: object
      properties:
        interval:
          description: The 95% percentile bootstrap interval. Null where a sample has only one value.
          anyOf:
            - type: array
              items:
                type: number
            - type: "null"
        value:
          type: number
      required:
        - interval
        - value
    Experiment:
      type: object
      properties:
        blastRadius:
          $ref: "#/components/schemas/BlastRadius"
        fault:
          $ref: "#/components/schemas/Fault"
        hypothesis:
          $ref: "#/components/schemas/Hypothesis"
        runner:
          description: Without it, the environment's first runner that can do the fault.
          type: string
        target:
          description: Service ids. With a dependency, the fault is on that edge.
          type: object
          properties:
            dependency:
              type: string
            service:
              type: string
          required:
            - service
        workload:
          $ref: "#/components/schemas/Workload"
      required:
        - blastRadius
        - fault
        - hypothesis
        - target
        - workload
    Facet:
      type: object
      properties:
        count:
          type: number
        value:
          type: string
      required:
        - count
        - value
    Factor:
      type: object
      properties:
        details:
          description: What the value rests on, a sentence each.
          type: array
          items:
            type: string
        id:
          enum:
            - blast-radius
            - consequence
            - fragility
            - likelihood
            - uncertainty
        label:
          type: string
        value:
          description: From 0 to 1. Higher is riskier.
          type: number
      required:
        - details
        - id
        - label
        - value
    Fault:
      anyOf:
        - type: object
          properties:
            body:
              type: string
            durationSeconds:
              type: number
            percent:
              type: number
            retryAfterSeconds:
              type: number
            status:
              type: number
            type:
              enum:
                - http-error
          required:
            - durationSeconds
            - percent
            - status
            - type
        - type: object
          properties:
            container:
              type: string
            cores:
              type: number
            durationSeconds:
              type: number
            loadPercent:
              type: number
            type:
              enum:
                - cpu-stress
          required:
            - cores
            - durationSeconds
            - loadPercent
            - type
        - type: object
          properties:
            container:
              type: string
            durationSeconds:
              type: number
            megabytes:
              type: number
            path:
              type: string
            type:
              enum:
                - disk-fill
          required:
            - durationSeconds
            - megabytes
            - type
        - type: object
          properties:
            container:
              type: string
            durationSeconds:
              type: number
            percentOfLimit:
              type: number
            type:
              enum:
                - memory-pressure
          required:
            - durationSeconds
            - percentOfLimit
            - type
        - type: object
          properties:
            container:
              type: string
            durationSeconds:
              type: number
            type:
              enum:
                - container-kill
          required:
            - durationSeconds
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            intervalSeconds:
              type: number
            times:
              type: number
            type:
              enum:
                - pod-kill
          required:
            - durationSeconds
            - intervalSeconds
            - times
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            jitterMs:
              type: number
            latencyMs:
              type: number
            type:
              enum:
                - latency
          required:
            - durationSeconds
            - jitterMs
            - latencyMs
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            lossPercent:
              type: number
            type:
              enum:
                - packet-loss
          required:
            - durationSeconds
            - lossPercent
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            name:
              type: string
            type:
              enum:
                - application
          required:
            - durationSeconds
            - name
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            type:
              $ref: "#/components/schemas/ScenarioType"
          required:
            - durationSeconds
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            type:
              enum:
                - connection-timeout
          required:
            - durationSeconds
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            type:
              enum:
                - dns-failure
          required:
            - durationSeconds
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            type:
              enum:
                - partition
          required:
            - durationSeconds
            - type
        - type: object
          properties:
            durationSeconds:
              type: number
            type:
              enum:
                - pod-failure
          required:
            - durationSeconds
            - type
    FaultManifest:
      type: object
      properties:
        fileName:
          type: string
        format:
          enum:
            - json
            - text
            - yaml
        text:
          type: string
        usage:
          description: How to apply it without the portal.
          type: string
      required:
        - fileName
        - format
        - text
        - usage
    FaultStatus:
      enum:
        - absent
        - active
        - pending
    FaultType:
      enum:
        - agent-killed
        - application
        - connection-pool-exhausted
        - connection-timeout
        - container-kill
        - cpu-stress
        - disk-fill
        - dns-failure
        - http-error
        - latency
        - llm-malformed-reply
        - llm-quota-exhausted
        - llm-rate-limit
        - llm-timeout
        - memory-pressure
        - packet-loss
        - partition
        - pod-failure
        - pod-kill
        - store-latency
        - store-unreachable
        - workflow-deadlock
    Finding:
      type: object
      properties:
        acceptance:
          description: It stays after it has run out, when the finding is open again.
          $ref: "#/components/schemas/Acceptance"
        closure:
          type: object
          properties:
            at:
              type: string
            drillId:
              type: string
            message:
              type: string
          required:
            - at
            - message
        dependency:
          type: string
        drill:
          description: Absent where a static check found it.
          type: object
          properties:
            allReplicas:
              type: boolean
            experiment:
              $ref: "#/components/schemas/Experiment"
            id:
              type: string
            title:
              type: string
          required:
            - allReplicas
            - experiment
            - id
            - title
        entityRef:
          type: string
        environment:
          type: string
        evidence:
          description: A sentence each.
          type: array
          items:
            type: string
        id:
          type: string
        issueUrl:
          description: Opens a prefilled issue in the entity's tracker.
          type: string
        kind:
          $ref: "#/components/schemas/FindingKind"
        lastSeenAt:
          type: string
        openedAt:
          type: string
        owner:
          type: string
        remedy:
          description: The steps to take, in order.
          type: array
          items:
            type: string
        service:
          type: string
        status:
          $ref: "#/components/schemas/FindingStatus"
        timesSeen:
          description: The drills that showed it since it was opened. A static check counts once.
          type: number
        title:
          type: string
        yaml:
          description: Such as a proposed alerting rule.
          type: string
      required:
        - entityRef
        - environment
        - evidence
        - id
        - kind
        - lastSeenAt
        - openedAt
        - remedy
        - service
        - status
        - timesSeen
        - title
    FindingKind:
      enum:
        - broken-hypothesis
        - missed-alert
        - no-budget
        - no-limits
        - no-probes
        - no-recovery
        - one-replica
    FindingList:
      type: object
      properties:
        counts:
          description: Whatever the filter by status.
          type: object
          properties:
            accepted:
              type: number
            closed:
              type: number
            open:
              type: number
          required:
            - accepted
            - closed
            - open
        items:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        owners:
          description: The owners that have findings of this status, whatever the filter by owner.
          type: array
          items:
            $ref: "#/components/schemas/Facet"
        total:
          type: number
      required:
        - counts
        - items
        - owners
        - total
    FindingStatus:
      enum:
        - accepted
        - closed
        - open
    Firing:
      type: object
      properties:
        at:
          type: string
        drill:
          type: object
          properties:
            entityRef:
              type: string
            id:
              type: string
            title:
              type: string
            verdict:
              anyOf:
                - enum:
                    - aborted
                    - failed
                    - inconclusive
                    - passed
                    - refused
                - type: "null"
          required:
            - entityRef
            - id
            - title
            - verdict
        skip:
          description: Why it was skipped or, ahead of time, why it will be.
          $ref: "#/components/schemas/Skip"
      required:
        - at
    FoundMetric:
      type: object
      properties:
        counter:
          type: string
        histogram:
          type: string
        matchers:
          description: The PromQL matchers that pick the service's series among others'.
          type: array
          items:
            type: string
        peerLabel:
          type: string
        routeLabels:
          type: array
          items:
            type: string
        statusLabels:
          type: array
          items:
            type: string
        unitMs:
          description: Milliseconds in one unit of the histogram.
          type: number
        writer:
          description: The library or proxy that is known to write it. Absent for one that was found by its shape.
          type: string
      required:
        - counter
        - routeLabels
        - statusLabels
    Funnel:
      type: object
      properties:
        proposers:
          type: array
          items:
            type: object
            properties:
              proposer:
                type: string
              stages:
                type: object
                properties:
                  accepted:
                    type: number
                  compliant:
                    type: number
                  generated:
                    type: number
                  usable:
                    type: number
                  well-formed:
                    type: number
                required:
                  - accepted
                  - compliant
                  - generated
                  - usable
                  - well-formed
              unanswered:
                type: number
            required:
              - proposer
              - stages
              - unanswered
        tokens:
          type: object
          properties:
            perDay:
              type: number
            usedToday:
              type: number
          required:
            - perDay
            - usedToday
      required:
        - proposers
        - tokens
    Gap:
      type: object
      properties:
        dependency:
          type: string
        fix:
          type: object
          properties:
            entityRef:
              description: The entity whose file is to be edited. Absent where one is to be created.
              type: string
            instruction:
              description: Such as "Add to the catalog file of component:default/cart".
              type: string
            yaml:
              type: string
          required:
            - instruction
            - yaml
        kind:
          $ref: "#/components/schemas/GapKind"
        message:
          description: A sentence.
          type: string
        service:
          description: The unmatched name, or the edge's dependent.
          type: string
      required:
        - fix
        - kind
        - message
        - service
    GapKind:
      enum:
        - undeclared-edge
        - unmatched-name
        - unseen-edge
    GapPage:
      type: object
      properties:
        counts:
          description: Whatever the filter by kind.
          type: object
          properties:
            undeclared-edge:
              type: number
            unmatched-name:
              type: number
            unseen-edge:
              type: number
          required:
            - undeclared-edge
            - unmatched-name
            - unseen-edge
        items:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        total:
          type: number
      required:
        - counts
        - items
        - total
    Gate:
      type: object
      properties:
        entityRef:
          type: string
        openFindings:
          type: array
          items:
            type: object
            properties:
              environment:
                type: string
              id:
                type: string
              remedy:
                description: The steps to take, in order.
                type: array
                items:
                  type: string
              title:
                type: string
            required:
              - environment
              - id
              - remedy
              - title
        pass:
          description: The newest one that is fresh.
          anyOf:
            - $ref: "#/components/schemas/Pass"
            - type: "null"
        passed:
          type: boolean
        reasons:
          description: Why not, a sentence each.
          type: array
          items:
            type: string
      required:
        - entityRef
        - openFindings
        - pass
        - passed
        - reasons
    GradedFaultType:
      enum:
        - cpu-stress
        - disk-fill
        - http-error
        - latency
        - memory-pressure
        - packet-loss
    Graph:
      type: object
      properties:
        edges:
          type: array
          items:
            $ref: "#/components/schemas/Edge"
        nodes:
          type: array
          items:
            $ref: "#/components/schemas/GraphNode"
        omitted:
          description: How many were left out to keep it readable.
          type: object
          properties:
            edges:
              type: number
            nodes:
              type: number
          required:
            - edges
            - nodes
      required:
        - edges
        - nodes
        - omitted
    GraphNode:
      type: object
      properties:
        entityRef:
          type: string
        id:
          type: string
        owner:
          type: string
        rank:
          type: number
        risk:
          type: number
        title:
          type: string
        type:
          type: string
      required:
        - id
    GuardRule:
      enum:
        - error-budget
        - latency
        - max-duration
        - objective
        - replicas
        - signals-dark
    Halt:
      type: object
      properties:
        at:
          type: string
        by:
          type: string
        reason:
          type: string
      required:
        - at
        - by
    Hypothesis:
      type: object
      properties:
        maxP95Ms:
          type: number
        maxP99Ms:
          type: number
        maxQueueLag:
          description: Messages waiting, where the signals report them.
          type: number
        minSuccessRate:
          type: number
        minThroughputShare:
          description: Successful requests per second, as a share of the baseline's.
          type: number
      required:
        - minSuccessRate
    Injection:
      type: object
      properties:
        end:
          description: When the fault was seen to be gone.
          anyOf:
            - type: "null"
            - type: string
        evidence:
          type: array
          items:
            type: object
            properties:
              landed:
                type: boolean
              message:
                type: string
              source:
                enum:
                  - path
                  - runner
            required:
              - landed
              - message
              - source
        proven:
          description: Whether the evidence shows that the fault landed.
          type: boolean
        replicas:
          type: array
          items:
            type: string
        runner:
          type: string
        start:
          type: string
      required:
        - end
        - evidence
        - proven
        - replicas
        - runner
        - start
    LatencyRange:
      type: object
      properties:
        atMostMs:
          description: Null beyond the last bucket.
          anyOf:
            - type: "null"
            - type: number
        overMs:
          type: number
      required:
        - atMostMs
        - overMs
    LoadScript:
      type: object
      properties:
        fileName:
          type: string
        text:
          type: string
        tool:
          enum:
            - k6
            - locust
      required:
        - fileName
        - text
        - tool
    MeasureComparison:
      type: object
      properties:
        better:
          enum:
            - higher
            - lower
        centre:
          enum:
            - mean
            - median
        label:
          type: string
        measure:
          $ref: "#/components/schemas/CampaignMeasure"
        test:
          description: Null where a campaign has no value.
          anyOf:
            - type: "null"
            - type: object
              properties:
                cliffsDelta:
                  $ref: "#/components/schemas/Estimate"
                correctedP:
                  type: number
                difference:
                  $ref: "#/components/schemas/Estimate"
                effect:
                  $ref: "#/components/schemas/EffectSize"
                first:
                  $ref: "#/components/schemas/Estimate"
                method:
                  enum:
                    - asymptotic
                    - exact
                p:
                  description: Two-sided.
                  type: number
                second:
                  $ref: "#/components/schemas/Estimate"
                significant:
                  type: boolean
                u:
                  description: Of the second sample.
                  type: number
              required:
                - cliffsDelta
                - correctedP
                - difference
                - effect
                - first
                - method
                - p
                - second
                - significant
                - u
        unit:
          enum:
            - ms
            - score
            - seconds
            - share
        values:
          description: Of the first campaign's runs and of the second's, leaving out runs where it is unknown.
          type: array
          items:
            type: array
            items:
              type: number
      required:
        - better
        - centre
        - label
        - measure
        - test
        - unit
        - values
    Measurement:
      type: object
      properties:
        countedOver:
          description: |-
            The span over which a source's counters were read, where that is not the stage. Under chaos it
            is wider: its failures count against the share of its requests that fell within the fault.
          type: object
          properties:
            end:
              type: string
            start:
              type: string
          required:
            - end
            - start
        failures:
          type: number
        meanMs:
          type: number
        p95Ms:
          anyOf:
            - type: "null"
            - type: number
        p95Range:
          description: Set where the percentiles are estimates from a histogram.
          $ref: "#/components/schemas/LatencyRange"
        p99Ms:
          anyOf:
            - type: "null"
            - type: number
        p99Range:
          $ref: "#/components/schemas/LatencyRange"
        queueLag:
          anyOf:
            - type: "null"
            - type: number
        requestRate:
          type: number
        requests:
          type: number
        successRate:
          anyOf:
            - type: "null"
            - type: number
        unknown:
          description: Requests whose status could not be read. The success rate is of the others.
          type: number
      required:
        - p95Ms
        - p99Ms
        - requestRate
        - requests
        - successRate
    Narrowing:
      type: object
      properties:
        blastRadius:
          type: object
          properties:
            maxDurationSeconds:
              type: number
            maxErrorRate:
              type: number
            replicas:
              anyOf:
                - enum:
                    - all
                - type: object
                  properties:
                    count:
                      type: number
                  required:
                    - count
                - type: object
                  properties:
                    percent:
                      type: number
                  required:
                    - percent
        environments:
          type: array
          items:
            type: string
        faults:
          type: object
          properties:
            agent-killed:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            application:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            connection-pool-exhausted:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            connection-timeout:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            container-kill:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            cpu-stress:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            disk-fill:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            dns-failure:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            http-error:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            latency:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            llm-malformed-reply:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            llm-quota-exhausted:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            llm-rate-limit:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            llm-timeout:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            memory-pressure:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            packet-loss:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            partition:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            pod-failure:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            pod-kill:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            store-latency:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            store-unreachable:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
            workflow-deadlock:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Range"
        namespaces:
          type: array
          items:
            type: string
        workloads:
          type: object
          properties:
            allowWrites:
              type: boolean
            maxRps:
              type: number
            profiles:
              type: array
              items:
                type: string
    Neighbour:
      type: object
      properties:
        async:
          type: boolean
        calls:
          type: number
        declared:
          type: boolean
        entityRef:
          type: string
        service:
          type: string
        strength:
          $ref: "#/components/schemas/EdgeStrength"
        traced:
          type: boolean
        type:
          type: string
      required:
        - async
        - calls
        - declared
        - service
        - strength
        - traced
    Offer:
      type: object
      properties:
        experiment:
          $ref: "#/components/schemas/Experiment"
        reason:
          description: Why it is worth running.
          type: string
        recommended:
          type: boolean
        runner:
          type: string
        title:
          description: Such as "Cut checkout off from payment".
          type: string
      required:
        - experiment
        - reason
        - recommended
        - runner
        - title
    Pass:
      type: object
      properties:
        at:
          type: string
        dependency:
          type: string
        drillId:
          type: string
        environment:
          type: string
        faultType:
          type: string
        stale:
          description: Why it no longer counts, as a clause.
          type: string
      required:
        - at
        - drillId
        - environment
        - faultType
    Pause:
      type: object
      properties:
        at:
          type: string
        kind:
          enum:
            - failures
            - not-authorised
            - person
        message:
          type: string
      required:
        - at
        - kind
        - message
    Place:
      type: object
      properties:
        blastRadius:
          description: In the `faultline` model, the consequence.
          type: number
        breakdown:
          type: array
          items:
            $ref: "#/components/schemas/Factor"
        confidence:
          description: How well the suggested fault is founded.
          $ref: "#/components/schemas/Confidence"
        entityRef:
          type: string
        fragility:
          description: In the `faultline` model, the likelihood.
          type: number
        owner:
          type: string
        rank:
          description: Counts from 1 over the whole ranking, whatever the filter.
          type: number
        reasoning:
          description: Why it has this place, in a sentence.
          type: string
        risk:
          type: number
        service:
          description: The service's id.
          type: string
        suggestedDependency:
          description: Set where the suggested fault is on the edge to this dependency.
          type: string
        suggestedFault:
          $ref: "#/components/schemas/FaultType"
        system:
          type: string
        title:
          type: string
        type:
          type: string
      required:
        - blastRadius
        - breakdown
        - confidence
        - fragility
        - rank
        - reasoning
        - risk
        - service
        - suggestedFault
    Plan:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/PlannedExperiment"
        seed:
          type: number
        skipped:
          description: Services that came up, but cannot be drilled now.
          type: array
          items:
            type: object
            properties:
              reason:
                type: string
              service:
                type: string
            required:
              - reason
              - service
      required:
        - items
        - seed
        - skipped
    PlannedExperiment:
      type: object
      properties:
        cell:
          $ref: "#/components/schemas/Cell"
        entityRef:
          type: string
        experiment:
          $ref: "#/components/schemas/Experiment"
        reason:
          description: Why it comes next.
          type: string
        title:
          type: string
      required:
        - cell
        - entityRef
        - experiment
        - reason
        - title
    PlatformLimits:
      type: object
      properties:
        blastRadius:
          type: object
          properties:
            maxDurationSeconds:
              type: number
            maxErrorRate:
              type: number
            replicas:
              $ref: "#/components/schemas/ReplicaBound"
          required:
            - maxDurationSeconds
            - maxErrorRate
            - replicas
        environments:
          type: array
          items:
            type: string
        faults:
          type: object
          properties:
            agent-killed:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            application:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            connection-pool-exhausted:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            connection-timeout:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            container-kill:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            cpu-stress:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            disk-fill:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            dns-failure:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            http-error:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            latency:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            llm-malformed-reply:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            llm-quota-exhausted:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            llm-rate-limit:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            llm-timeout:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            memory-pressure:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            packet-loss:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            partition:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            pod-failure:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            pod-kill:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            store-latency:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            store-unreachable:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
            workflow-deadlock:
              type: object
              additionalProperties:
                type: object
                properties:
                  max:
                    type: number
                  min:
                    type: number
                required:
                  - max
                  - min
        workloads:
          type: object
          properties:
            allowWrites:
              type: boolean
            maxRps:
              type: number
            profiles:
              type: array
              items:
                type: string
          required:
            - allowWrites
            - maxRps
            - profiles
      required:
        - blastRadius
        - environments
        - faults
        - workloads
    Proposal:
      type: object
      properties:
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/Attempt"
        blockers:
          description: What pre-flight would refuse it for. Empty if it is usable.
          type: array
          items:
            $ref: "#/components/schemas/Check"
        chain:
          $ref: "#/components/schemas/CausalChain"
        createdAt:
          type: string
        createdBy:
          type: string
        entityRef:
          type: string
        experiment:
          description: Always within the constraints as they stood.
          $ref: "#/components/schemas/Experiment"
        id:
          type: string
        notes:
          type: array
          items:
            type: string
        proposer:
          description: Whose draft this is.
          type: string
        question:
          type: string
        seed:
          type: number
        title:
          type: string
        tokens:
          $ref: "#/components/schemas/Tokens"
      required:
        - attempts
        - blockers
        - chain
        - createdAt
        - createdBy
        - entityRef
        - experiment
        - id
        - notes
        - proposer
        - seed
        - title
        - tokens
    ProposalList:
      type: object
      properties:
        forbidden:
          description: Why the caller may not ask.
          type: string
        items:
          type: array
          items:
            $ref: "#/components/schemas/Proposal"
        proposer:
          description: The one that a new request would go to.
          type: string
        usesModel:
          description: Whether a request sends anything out of the backend.
          type: boolean
      required:
        - items
        - proposer
        - usesModel
    ProposedRule:
      type: object
      properties:
        name:
          type: string
        service:
          description: "The service that it watches: the one where users were hurt."
          type: string
        yaml:
          description: One entry of a Prometheus rule group's `rules`.
          type: string
      required:
        - name
        - service
        - yaml
    Range:
      anyOf:
        - type: number
        - type: object
          properties:
            default:
              type: number
            max:
              type: number
            min:
              type: number
    RankingModel:
      enum:
        - chaosrank
        - faultline
    RateProfile:
      enum:
        - adversarial
        - sawtooth
        - spike
        - steady
    ReachRole:
      enum:
        - caller
        - dependency
        - entry-point
        - target
    Reading:
      type: object
      properties:
        ageSeconds:
          description: How old the newest underlying measurement is.
          type: number
        errorRate:
          description: The share of requests that failed; null without requests.
          anyOf:
            - type: "null"
            - type: number
        failures:
          type: number
        meanMs:
          description: Set where requests are timed without buckets, so that there is no percentile.
          type: number
        p95Ms:
          anyOf:
            - type: "null"
            - type: number
        p99Ms:
          anyOf:
            - type: "null"
            - type: number
        p99OverMs:
          description: "Where `p99Ms` is an estimate from a histogram: what its buckets prove the p99 to be over."
          type: number
        partial:
          description: Some of the service's traffic is not in it. It can show harm, but not health.
          type: boolean
        queueLag:
          anyOf:
            - type: "null"
            - type: number
        requestRate:
          description: Requests per second. 0 means that the source is live and saw none.
          type: number
        requests:
          description: The counts behind the rates, where the source has them.
          type: number
      required:
        - ageSeconds
        - errorRate
        - p95Ms
        - p99Ms
        - requestRate
    Recurrence:
      anyOf:
        - type: object
          properties:
            days:
              type: array
              items:
                $ref: "#/components/schemas/Weekday"
            kind:
              enum:
                - weekly
            time:
              type: string
          required:
            - days
            - kind
            - time
        - type: object
          properties:
            expression:
              type: string
            kind:
              enum:
                - cron
          required:
            - expression
            - kind
    ReplicaBound:
      anyOf:
        - enum:
            - all
        - type: object
          properties:
            count:
              type: number
          required:
            - count
        - type: object
          properties:
            percent:
              type: number
          required:
            - percent
    ResilienceScore:
      type: object
      properties:
        details:
          description: What it rests on, a sentence each.
          type: array
          items:
            type: string
        value:
          description: From 0 to 100.
          type: number
      required:
        - details
        - value
    RootCause:
      type: object
      properties:
        message:
          type: string
        pointedAtTarget:
          description: Null where nothing was detected.
          anyOf:
            - type: boolean
            - type: "null"
        ranking:
          description: The likeliest origin first. Made without knowledge of the target.
          type: array
          items:
            $ref: "#/components/schemas/Suspect"
        targetRank:
          description: The target's place, from 1. For a fault on an edge, the better of its two ends.
          anyOf:
            - type: "null"
            - type: number
      required:
        - message
        - pointedAtTarget
        - ranking
        - targetRank
    RouteResult:
      type: object
      properties:
        failures:
          type: number
        requests:
          type: number
        route:
          description: Such as `GET /cart`. Only the method, or empty, where the source does not tell routes apart.
          type: string
        state:
          enum:
            - failed
            - failing-before
            - held
            - too-few
        subject:
          description: A service's id, or `users`.
          type: string
        unknown:
          description: Requests whose status could not be read. They are neither successes nor failures.
          type: number
      required:
        - failures
        - requests
        - route
        - state
        - subject
        - unknown
    RunFinding:
      type: object
      properties:
        key:
          description: The same for every drill that shows this weakness.
          type: string
        kind:
          $ref: "#/components/schemas/DrillFindingKind"
        title:
          type: string
      required:
        - key
        - kind
        - title
    RunMeasures:
      type: object
      properties:
        alerts:
          anyOf:
            - $ref: "#/components/schemas/DetectionCounts"
            - type: "null"
        detector:
          anyOf:
            - $ref: "#/components/schemas/DetectionCounts"
            - type: "null"
        endedAt:
          type: string
        errorRate:
          description: The users', under chaos.
          anyOf:
            - type: "null"
            - type: number
        failedChecks:
          type: array
          items:
            $ref: "#/components/schemas/Check"
        findings:
          type: array
          items:
            $ref: "#/components/schemas/RunFinding"
        guard:
          description: Set where a guard stopped it, with the time since the injection.
          type: object
          properties:
            rule:
              $ref: "#/components/schemas/GuardRule"
            seconds:
              type: number
          required:
            - rule
            - seconds
        noEffect:
          description: Why the fault showed nothing, if so.
          anyOf:
            - type: object
              properties:
                cause:
                  enum:
                    - little-traffic
                requests:
                  type: number
                required:
                  type: number
              required:
                - cause
                - requests
                - required
            - type: object
              properties:
                cause:
                  enum:
                    - not-landed
                    - unnoticed
              required:
                - cause
        p99Ms:
          anyOf:
            - type: "null"
            - type: number
        rootCauseRank:
          anyOf:
            - type: "null"
            - type: number
        rootCauseRight:
          anyOf:
            - type: boolean
            - type: "null"
        secondsToAlert:
          anyOf:
            - type: "null"
            - type: number
        secondsToDetect:
          anyOf:
            - type: "null"
            - type: number
        secondsToRecover:
          anyOf:
            - type: "null"
            - type: number
        startedAt:
          type: string
        usable:
          description: Whether it earned coverage. Only such a run has the figures from `errorRate` to `rootCauseRank`.
          type: boolean
      required:
        - alerts
        - detector
        - endedAt
        - errorRate
        - failedChecks
        - findings
        - p99Ms
        - rootCauseRank
        - rootCauseRight
        - secondsToAlert
        - secondsToDetect
        - secondsToRecover
        - startedAt
        - usable
    SafetyStatus:
      type: object
      properties:
        halt:
          description: Set while Stop all is in force.
          anyOf:
            - $ref: "#/components/schemas/Halt"
            - type: "null"
        locks:
          type: array
          items:
            $ref: "#/components/schemas/TargetLock"
        mayAdminister:
          description: Whether the caller may lift Stop all and release locks.
          type: boolean
      required:
        - halt
        - locks
        - mayAdminister
    Sample:
      type: object
      properties:
        at:
          type: string
        fault:
          anyOf:
            - type: "null"
            - type: object
              properties:
                affectedReplicas:
                  type: array
                  items:
                    type: string
                status:
                  $ref: "#/components/schemas/FaultStatus"
              required:
                - affectedReplicas
                - status
        load:
          description: "What the drill's own load saw over the last few seconds: the users' view."
          anyOf:
            - $ref: "#/components/schemas/Reading"
            - type: "null"
        path:
          description: Calls across the faulted path, as their callers saw them.
          anyOf:
            - $ref: "#/components/schemas/Reading"
            - type: "null"
        replicas:
          anyOf:
            - type: "null"
            - type: object
              properties:
                desired:
                  type: number
                ready:
                  type: number
                restarts:
                  type: number
              required:
                - desired
                - ready
                - restarts
        sequence:
          description: Counts from 1 within a drill.
          type: number
        services:
          description: By service id.
          type: object
          additionalProperties:
            anyOf:
              - $ref: "#/components/schemas/Reading"
              - type: "null"
        stage:
          $ref: "#/components/schemas/Stage"
      required:
        - at
        - fault
        - load
        - path
        - replicas
        - sequence
        - services
        - stage
    ScenarioType:
      enum:
        - agent-killed
        - connection-pool-exhausted
        - llm-malformed-reply
        - llm-quota-exhausted
        - llm-rate-limit
        - llm-timeout
        - store-latency
        - store-unreachable
        - workflow-deadlock
    Schedule:
      type: object
      properties:
        authorisedBy:
          description: Who last saved or resumed it. It fires on their authority.
          type: string
        entityRef:
          description: The service of a fixed experiment.
          type: string
        id:
          type: string
        lastFiring:
          $ref: "#/components/schemas/Firing"
        mayEdit:
          description: Whether the caller is in its group, or an administrator.
          type: boolean
        name:
          type: string
        nextAt:
          description: Null while it is paused.
          anyOf:
            - type: "null"
            - type: string
        owner:
          description: A catalog Group.
          type: string
        pause:
          anyOf:
            - $ref: "#/components/schemas/Pause"
            - type: "null"
        recurrence:
          $ref: "#/components/schemas/Recurrence"
        revision:
          type: number
        runs:
          anyOf:
            - type: object
              properties:
                environment:
                  type: string
                kind:
                  enum:
                    - riskiest-untested
              required:
                - environment
                - kind
            - type: object
              properties:
                experiment:
                  $ref: "#/components/schemas/Experiment"
                kind:
                  enum:
                    - experiment
              required:
                - experiment
                - kind
        timeZone:
          type: string
        title:
          description: What it runs, such as "Cut checkout off from payment".
          type: string
        workingHours:
          description: Without them, it fires at any hour.
          $ref: "#/components/schemas/WeeklyHours"
      required:
        - authorisedBy
        - id
        - mayEdit
        - name
        - nextAt
        - owner
        - pause
        - recurrence
        - revision
        - runs
        - timeZone
        - title
    ScheduleList:
      type: object
      properties:
        environments:
          type: array
          items:
            type: string
        forbidden:
          description: Why the caller may not create one for that owner.
          type: string
        items:
          type: array
          items:
            $ref: "#/components/schemas/Schedule"
        owner:
          description: The group that was asked for, or the service's owner.
          type: string
        total:
          type: number
      required:
        - environments
        - items
        - total
    SchedulePreview:
      type: object
      properties:
        slots:
          type: array
          items:
            $ref: "#/components/schemas/Slot"
        teams:
          description: The teams whose blackouts were counted.
          type: array
          items:
            type: string
      required:
        - slots
        - teams
    Series:
      type: object
      properties:
        createdAt:
          type: string
        endedAt:
          anyOf:
            - type: "null"
            - type: string
        entityRef:
          description: Absent for a campaign.
          type: string
        environment:
          type: string
        id:
          type: string
        pause:
          description: While it is set, no further drill is queued.
          type: object
          properties:
            at:
              type: string
            message:
              type: string
          required:
            - at
            - message
        plan:
          $ref: "#/components/schemas/SeriesPlan"
        resumedAt:
          type: string
        startedBy:
          type: string
        state:
          enum:
            - finished
            - running
            - stopped
        steps:
          type: array
          items:
            $ref: "#/components/schemas/SeriesStep"
        summary:
          description: What it found or, while it runs, what it is doing.
          type: string
        title:
          type: string
      required:
        - createdAt
        - endedAt
        - environment
        - id
        - plan
        - startedBy
        - state
        - steps
        - summary
        - title
    SeriesPlan:
      anyOf:
        - $ref: "#/components/schemas/CampaignPlan"
        - type: object
          properties:
            experiments:
              description: The weakest first.
              type: array
              items:
                $ref: "#/components/schemas/Experiment"
            kind:
              enum:
                - breaking-point
          required:
            - experiments
            - kind
        - type: object
          properties:
            experiments:
              type: array
              items:
                $ref: "#/components/schemas/Experiment"
            kind:
              enum:
                - dependencies
            skipped:
              type: array
              items:
                type: object
                properties:
                  dependency:
                    type: string
                  reason:
                    type: string
                required:
                  - dependency
                  - reason
          required:
            - experiments
            - kind
            - skipped
    SeriesStep:
      type: object
      properties:
        drillId:
          description: Absent where the drill could not be queued.
          type: string
        edges:
          type: array
          items:
            $ref: "#/components/schemas/EdgeTest"
        hypothesisHeld:
          anyOf:
            - type: boolean
            - type: "null"
        measures:
          description: Only in a campaign.
          $ref: "#/components/schemas/RunMeasures"
        summary:
          type: string
        title:
          type: string
        verdict:
          description: Null while it runs.
          anyOf:
            - enum:
                - aborted
                - failed
                - inconclusive
                - passed
                - refused
            - type: "null"
      required:
        - hypothesisHeld
        - summary
        - title
        - verdict
    ServiceConstraints:
      type: object
      properties:
        forbidden:
          description: Why the caller may not change it.
          type: string
        narrowing:
          $ref: "#/components/schemas/Narrowing"
        platform:
          $ref: "#/components/schemas/PlatformLimits"
        revision:
          description: A `PUT` gives the revision that it read, so that it cannot undo a change that it never saw.
          type: number
        updatedAt:
          type: string
        updatedBy:
          type: string
      required:
        - narrowing
        - platform
        - revision
    ServiceRanking:
      type: object
      properties:
        dependencies:
          type: array
          items:
            $ref: "#/components/schemas/Neighbour"
        dependents:
          type: array
          items:
            $ref: "#/components/schemas/Neighbour"
        model:
          $ref: "#/components/schemas/RankingModel"
        place:
          description: Null where the model leaves the service out, as `chaosrank` does one without edges.
          anyOf:
            - $ref: "#/components/schemas/Place"
            - type: "null"
        rankedAt:
          type: string
        service:
          type: string
        total:
          description: The number of places in the ranking.
          type: number
      required:
        - dependencies
        - dependents
        - model
        - place
        - rankedAt
        - service
        - total
    ServiceSignal:
      type: object
      properties:
        blocks:
          description: No drill may rely on it until the cause is removed.
          type: boolean
        choices:
          description: The counters and histograms among which an owner can choose, each with its labels.
          type: array
          items:
            type: object
            properties:
              isHistogram:
                type: boolean
              labels:
                type: array
                items:
                  type: string
              name:
                type: string
            required:
              - isHistogram
              - labels
              - name
        confirmation:
          description: The baseline's own requests to the service, and what the counter showed meanwhile.
          type: object
          properties:
            counted:
              type: number
            sent:
              type: number
          required:
            - counted
            - sent
        correction:
          description: An owner's correction, which is in force.
          $ref: "#/components/schemas/SignalCorrection"
        mayAppear:
          description: It has a page or a scrape, so its counters may appear with its first request.
          type: boolean
        message:
          description: What was found, or why nothing can be used, as a sentence.
          type: string
        metrics:
          description: One for each protocol.
          type: array
          items:
            $ref: "#/components/schemas/FoundMetric"
        remedy:
          type: string
        service:
          type: string
        state:
          $ref: "#/components/schemas/SignalState"
        synthetic:
          description: Its requests are the source's own probes.
          type: boolean
      required:
        - choices
        - message
        - metrics
        - service
        - state
    SetupCheck:
      type: object
      properties:
        id:
          description: A stable kebab-case name, such as `replicas-ready`.
          type: string
        message:
          description: What was found, as a sentence.
          type: string
        optional:
          description: Set where drills can run although this check fails.
          type: boolean
        passed:
          type: boolean
        remedy:
          description: What to do about it. Every failed check has one.
          type: string
      required:
        - id
        - message
        - passed
    SetupGroup:
      type: object
      properties:
        checks:
          type: array
          items:
            $ref: "#/components/schemas/SetupCheck"
        environment:
          description: Set in an environment's group.
          type: string
        signals:
          description: What its source has for the services that were tried.
          $ref: "#/components/schemas/SignalDiscovery"
        title:
          type: string
      required:
        - checks
        - title
    SetupReport:
      type: object
      properties:
        checkedAt:
          description: ISO 8601.
          type: string
        groups:
          description: The portal, the ranking's sources, and then each environment.
          type: array
          items:
            $ref: "#/components/schemas/SetupGroup"
        next:
          description: The first failed check that is not optional, and the title of its group.
          type: object
          properties:
            check:
              $ref: "#/components/schemas/SetupCheck"
            group:
              type: string
          required:
            - check
            - group
      required:
        - checkedAt
        - groups
    SignalCorrection:
      type: object
      properties:
        counter:
          type: string
        failureValues:
          description: The values of the status label that are failures. With these, every other value is a success.
          type: array
          items:
            type: string
        histogram:
          type: string
        routeLabel:
          type: string
        statusLabel:
          type: string
      required:
        - counter
    SignalDiscovery:
      type: object
      properties:
        path:
          description: The callers' own counter of their calls across the faulted path.
          $ref: "#/components/schemas/FoundMetric"
        pathMayAppear:
          description: There is no `path` yet, but a caller's library makes one with its first call.
          type: boolean
        services:
          type: array
          items:
            $ref: "#/components/schemas/ServiceSignal"
        timing:
          $ref: "#/components/schemas/SignalTiming"
        waitingFor:
          description: Set while more of the baseline would tell more, such as `the collector's next flush`.
          type: string
      required:
        - services
        - timing
    SignalKind:
      enum:
        - logs
        - metrics
        - traces
    SignalState:
      enum:
        - idle
        - measured
        - stale
        - unrecognised
    SignalTiming:
      type: object
      properties:
        counted:
          description: Its counts add up, so no fault is too short to show. Otherwise its readings are moving averages.
          type: boolean
        delaySeconds:
          description: How much older than their timestamps the counts are.
          type: number
        lagSeconds:
          description: "The time between fresh counts: a scrape interval, or a collector's flush."
          type: number
        synthetic:
          type: boolean
        windowSeconds:
          description: The span of time that one reading covers.
          type: number
      required:
        - lagSeconds
        - windowSeconds
    SilencePreview:
      type: object
      properties:
        doubts:
          description: What could not be found out, and what to do about it.
          type: array
          items:
            type: string
        otherRules:
          description: How many rules read no series of the reach.
          type: number
        paging:
          type: array
          items:
            $ref: "#/components/schemas/AlertOutlook"
        silenced:
          type: array
          items:
            $ref: "#/components/schemas/AlertOutlook"
        silences:
          description: The matchers of each silence.
          type: array
          items:
            type: string
      required:
        - doubts
        - otherRules
        - paging
        - silenced
        - silences
    Skip:
      type: object
      properties:
        kind:
          $ref: "#/components/schemas/SkipKind"
        message:
          type: string
      required:
        - kind
        - message
    SkipKind:
      enum:
        - blackout
        - error
        - missed
        - not-authorised
        - nothing-to-run
        - open-incident
        - outside-working-hours
        - queue-full
        - still-running
        - stop-all
    Slot:
      type: object
      properties:
        at:
          type: string
        skip:
          description: Why it was skipped or, ahead of time, why it will be.
          $ref: "#/components/schemas/Skip"
      required:
        - at
    SourceStatus:
      type: object
      properties:
        error:
          description: Why the last read failed.
          type: string
        kind:
          enum:
            - async
            - catalog
            - incidents
            - traces
        name:
          description: Its key in the configuration, or the name of the uploaded file.
          type: string
        readAt:
          description: When the data in use was read.
          anyOf:
            - type: "null"
            - type: string
        state:
          description: "`stale`: the last read failed, and earlier data is in use. `failed`: no read has succeeded."
          enum:
            - failed
            - fresh
            - pending
            - stale
        summary:
          description: What it holds, such as "12 services, 17 edges".
          type: string
        type:
          description: The provider's type, or `upload`.
          type: string
        warnings:
          type: array
          items:
            type: string
      required:
        - kind
        - name
        - readAt
        - state
        - summary
        - type
        - warnings
    Spread:
      type: object
      properties:
        edges:
          description: "Dependent to dependency. `carried`: the dependency or the calls to it changed, and so did the dependent."
          type: array
          items:
            type: object
            properties:
              carried:
                type: boolean
              from:
                type: string
              to:
                type: string
            required:
              - carried
              - from
              - to
        nodes:
          description: "`seconds` counts from the injection, and is null for a service that did not change."
          type: array
          items:
            type: object
            properties:
              seconds:
                anyOf:
                  - type: "null"
                  - type: number
              service:
                type: string
            required:
              - seconds
              - service
      required:
        - edges
        - nodes
    Stage:
      enum:
        - baseline
        - done
        - inject
        - preflight
        - queued
        - recovery
    StageMeasurements:
      type: object
      properties:
        end:
          type: string
        path:
          anyOf:
            - $ref: "#/components/schemas/Measurement"
            - type: "null"
        services:
          type: object
          additionalProperties:
            anyOf:
              - $ref: "#/components/schemas/Measurement"
              - type: "null"
        start:
          type: string
        users:
          description: The drill's own load or, without one, the entry points.
          anyOf:
            - $ref: "#/components/schemas/Measurement"
            - type: "null"
      required:
        - end
        - path
        - services
        - start
        - users
    StopReason:
      type: object
      properties:
        at:
          type: string
        by:
          description: The user or service principal that asked.
          type: string
        kind:
          enum:
            - error
            - guard
            - interrupted
            - person
            - schedule
            - shutdown
            - stop-all
        message:
          description: A sentence.
          type: string
        rule:
          enum:
            - error-budget
            - latency
            - max-duration
            - objective
            - replicas
            - signals-dark
        sample:
          description: The sample that tripped the guard.
          $ref: "#/components/schemas/Sample"
      required:
        - at
        - kind
        - message
    Suspect:
      type: object
      properties:
        evidence:
          description: The strongest first, a sentence each.
          type: array
          items:
            type: object
            properties:
              kind:
                $ref: "#/components/schemas/SignalKind"
              message:
                type: string
            required:
              - kind
              - message
        score:
          description: Its share of all the evidence, 0 to 1. It is no probability.
          type: number
        service:
          type: string
      required:
        - evidence
        - score
        - service
    TargetLock:
      type: object
      properties:
        drillId:
          type: string
        entityRef:
          type: string
        environment:
          type: string
        message:
          type: string
        remedy:
          type: string
        service:
          type: string
        since:
          type: string
      required:
        - drillId
        - entityRef
        - environment
        - message
        - remedy
        - service
        - since
    TestedEdge:
      type: object
      properties:
        dependency:
          type: string
        dependent:
          type: string
        entityRef:
          description: Of the service at the other end.
          type: string
        strength:
          $ref: "#/components/schemas/EdgeStrength"
        test:
          type: object
          properties:
            at:
              type: string
            dependency:
              type: string
            dependent:
              type: string
            drillId:
              type: string
            entityRef:
              description: The drilled entity, under which the report is.
              type: string
            environment:
              type: string
            failedShare:
              description: The share of those that failed, beyond the baseline's failures.
              type: number
            faultType:
              type: string
            held:
              description: Whether the dependent kept to the hypothesis on the requests that met the fault.
              type: boolean
            message:
              description: The figures as a sentence.
              type: string
            outdated:
              description: Set on a pass once the dependent's workload has changed.
              type: boolean
            p99Ms:
              anyOf:
                - type: "null"
                - type: number
            requests:
              description: About how many of the dependent's requests met the fault.
              type: number
            revision:
              description: Of the dependent's workload.
              type: string
          required:
            - at
            - dependency
            - dependent
            - drillId
            - environment
            - failedShare
            - faultType
            - held
            - message
            - p99Ms
            - requests
      required:
        - dependency
        - dependent
        - strength
    TimeSummary:
      type: object
      properties:
        median:
          anyOf:
            - type: "null"
            - type: number
        runs:
          description: The runs where it happened.
          type: number
      required:
        - median
        - runs
    TimelinePoint:
      type: object
      properties:
        end:
          type: string
        failures:
          type: number
        p95Ms:
          anyOf:
            - type: "null"
            - type: number
        p99Ms:
          anyOf:
            - type: "null"
            - type: number
        requests:
          type: number
        start:
          type: string
        underChaos:
          type: boolean
      required:
        - end
        - failures
        - p95Ms
        - p99Ms
        - requests
        - start
        - underChaos
    Tokens:
      type: object
      properties:
        input:
          type: number
        output:
          type: number
      required:
        - input
        - output
    UnavailableFault:
      type: object
      properties:
        dependency:
          type: string
        faultType:
          $ref: "#/components/schemas/FaultType"
        reason:
          type: string
        title:
          type: string
      required:
        - faultType
        - reason
        - title
    UploadKind:
      enum:
        - async
        - incidents
        - traces
    VerdictCoverage:
      type: object
      properties:
        limits:
          description: What else it does not speak for, a sentence each.
          type: array
          items:
            type: string
        read:
          description: The judged services whose real traffic was read.
          type: array
          items:
            type: string
        traffic:
          description: Whose requests were judged.
          enum:
            - existing
            - own-load
            - own-load-and-others
        unread:
          description: The judged services whose real traffic was not.
          type: array
          items:
            type: string
      required:
        - limits
        - read
        - traffic
        - unread
    Weekday:
      enum:
        - fri
        - mon
        - sat
        - sun
        - thu
        - tue
        - wed
    WeeklyHours:
      type: object
      properties:
        days:
          type: array
          items:
            $ref: "#/components/schemas/Weekday"
        from:
          type: string
        to:
          type: string
      required:
        - days
        - from
        - to
    Workload:
      type: object
      properties:
        peakRps:
          description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
          type: number
        profile:
          description: "`existing` sends nothing, and relies on traffic that is already there."
          enum:
            - adversarial
            - existing
            - sawtooth
            - spike
            - steady
        requests:
          type: array
          items:
            $ref: "#/components/schemas/WorkloadRequest"
        rps:
          description: The normal rate, at which the baseline and the recovery run.
          type: number
        seed:
          description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
          type: number
      required:
        - profile
        - requests
        - rps
    WorkloadPreview:
      type: object
      properties:
        fallback:
          description: Why the model was not used.
          type: string
        profile:
          $ref: "#/components/schemas/RateProfile"
        profiles:
          description: The profiles that the constraints allow.
          type: array
          items:
            $ref: "#/components/schemas/RateProfile"
        rps:
          description: One rate per second.
          type: array
          items:
            type: number
        sampler:
          description: "`flat` is a steady workload without a seed."
          enum:
            - flat
            - parametric
            - timevae
        scripts:
          type: array
          items:
            $ref: "#/components/schemas/LoadScript"
      required:
        - profile
        - profiles
        - rps
        - sampler
        - scripts
    WorkloadRequest:
      type: object
      properties:
        body:
          description: Sent as JSON.
          type: string
        expectedStatus:
          description: Without it, any status below 400 counts as success.
          type: number
        headerSet:
          description: The name of a set of headers in the backend's configuration, which keeps their values.
          type: string
        method:
          enum:
            - DELETE
            - GET
            - HEAD
            - PATCH
            - POST
            - PUT
        path:
          type: string
        service:
          description: The service that receives it. The environment, never the experiment, knows its address.
          type: string
        weight:
          type: number
      required:
        - method
        - path
        - service
        - weight
