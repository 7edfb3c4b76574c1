openapi: 3.1.0
info:
  title: Faultline
  version: "1"
  description: Written by `npm run docs:api`. A value out of range is a 400 that names the field and the range.
servers:
  - url: /api/chaos
security:
  - backstageToken: []
paths:
  /setup:
    get:
      operationId: getSetup
      tags:
        - setup
      summary: Check each cluster, right, runner and source
      parameters: []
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
      operationId: getRanking
      tags:
        - ranking
      summary: A page of the ranking
      parameters:
        - in: query
          name: model
          schema:
            type: string
            enum:
              - faultline
              - chaosrank
        - in: query
          name: owner
          schema:
            type: string
            maxLength: 300
        - in: query
          name: system
          schema:
            type: string
            maxLength: 300
        - in: query
          name: search
          schema:
            type: string
            maxLength: 300
        - in: query
          name: offset
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 9007199254740991
        - in: query
          name: limit
          schema:
            default: 25
            type: integer
            minimum: 1
            maximum: 1000
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RankingPage"
        default:
          $ref: "#/components/responses/Refusal"
  /ranking/service:
    get:
      operationId: getServiceRanking
      tags:
        - ranking
      summary: One service's place and edges
      parameters:
        - in: query
          name: model
          schema:
            type: string
            enum:
              - faultline
              - chaosrank
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
        - in: query
          name: service
          schema:
            type: string
            maxLength: 300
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
      operationId: getGraph
      tags:
        - ranking
      summary: The graph of the riskiest services, or of those around one
      parameters:
        - in: query
          name: model
          schema:
            type: string
            enum:
              - faultline
              - chaosrank
        - in: query
          name: owner
          schema:
            type: string
            maxLength: 300
        - in: query
          name: system
          schema:
            type: string
            maxLength: 300
        - in: query
          name: around
          schema:
            type: string
            maxLength: 300
          description: A service's id.
        - in: query
          name: depth
          schema:
            default: 1
            type: integer
            minimum: 1
            maximum: 5
        - in: query
          name: neighbours
          schema:
            type: boolean
          description: With an owner or a system, also the services at the other ends of its edges.
        - in: query
          name: limit
          schema:
            default: 40
            type: integer
            minimum: 1
            maximum: 5000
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
      operationId: getGaps
      tags:
        - ranking
      summary: Where the catalog and the traces disagree
      parameters:
        - in: query
          name: kind
          schema:
            type: string
            enum:
              - unmatched-name
              - undeclared-edge
              - unseen-edge
        - in: query
          name: service
          schema:
            type: string
            maxLength: 300
          description: Only gaps that name this service's id.
        - in: query
          name: offset
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 9007199254740991
        - in: query
          name: limit
          schema:
            default: 25
            type: integer
            minimum: 1
            maximum: 1000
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
      operationId: getSources
      tags:
        - ranking
      summary: The state of each source
      parameters: []
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sources"
        default:
          $ref: "#/components/responses/Refusal"
  /topology/refresh:
    post:
      operationId: refreshSources
      tags:
        - ranking
      summary: Read every source now
      parameters: []
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sources"
        default:
          $ref: "#/components/responses/Refusal"
  /topology/uploads/{kind}/{name}:
    put:
      operationId: upload
      tags:
        - ranking
      summary: Upload a file as a source
      parameters:
        - in: path
          name: kind
          schema:
            type: string
            enum:
              - traces
              - async
              - incidents
          required: true
        - in: path
          name: name
          schema:
            type: string
            maxLength: 200
            pattern: ^\P{Cc}+$
          required: true
        - in: query
          name: dateOrder
          schema:
            type: string
            enum:
              - day-first
              - month-first
        - in: query
          name: timeZone
          schema:
            type: string
            maxLength: 100
        - in: query
          name: columns
          schema:
            type: string
            maxLength: 1000
          description: Such as `service=Team, timestamp=Opened`.
        - in: query
          name: severities
          schema:
            type: string
            maxLength: 1000
          description: Such as `Red=critical, Amber=medium`.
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
      operationId: removeUpload
      tags:
        - ranking
      summary: Remove an uploaded file
      parameters:
        - in: path
          name: kind
          schema:
            type: string
            enum:
              - traces
              - async
              - incidents
          required: true
        - in: path
          name: name
          schema:
            type: string
            maxLength: 200
            pattern: ^\P{Cc}+$
          required: true
      responses:
        "204":
          description: Done
        default:
          $ref: "#/components/responses/Refusal"
  /experiments:
    get:
      operationId: getOffers
      tags:
        - experiments
      summary: The experiments that are offered for a service
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Offers"
        default:
          $ref: "#/components/responses/Refusal"
  /previews:
    post:
      operationId: getPreview
      tags:
        - experiments
      summary: An experiment's pre-flight checks, pods and manifest, without running it
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                experiment:
                  $ref: "#/components/schemas/Experiment"
              required:
                - experiment
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillPreview"
        default:
          $ref: "#/components/responses/Refusal"
  /failure-domains:
    get:
      operationId: getFailureDomains
      tags:
        - outages
      summary: The zones and nodes in which the catalog's services run
      parameters: []
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FailureDomainList"
        default:
          $ref: "#/components/responses/Refusal"
  /outage:
    get:
      operationId: getOutage
      tags:
        - outages
      summary: The experiment that loses a node or a zone, on the services that the caller may drill
      parameters:
        - in: query
          name: environment
          schema:
            type: string
            minLength: 1
            maxLength: 253
          required: true
        - in: query
          name: kind
          schema:
            type: string
            enum:
              - node
              - zone
          required: true
        - in: query
          name: name
          schema:
            type: string
            minLength: 1
            maxLength: 253
          required: true
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Outage"
        default:
          $ref: "#/components/responses/Refusal"
  /signals/correction:
    put:
      operationId: correctSignal
      tags:
        - signals
      summary: Correct how a service's requests are counted
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CorrectSignalRequest"
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CorrectSignalRequestOutput"
        default:
          $ref: "#/components/responses/Refusal"
  /constraints/schema:
    get:
      operationId: getConstraintsSchema
      tags:
        - constraints
      summary: The JSON Schema of a constraints document
      parameters: []
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                propertyNames:
                  type: string
                additionalProperties: {}
        default:
          $ref: "#/components/responses/Refusal"
  /constraints:
    get:
      operationId: getConstraints
      tags:
        - constraints
      summary: A service's constraints, and how its team narrowed them
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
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
      operationId: narrowConstraints
      tags:
        - constraints
      summary: Narrow a service's constraints
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NarrowingChange"
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServiceConstraints"
        default:
          $ref: "#/components/responses/Refusal"
  /coverage:
    get:
      operationId: getCoverage
      tags:
        - coverage
      summary: The cells that drills have covered
      parameters:
        - in: query
          name: owner
          schema:
            type: string
            maxLength: 300
        - in: query
          name: system
          schema:
            type: string
            maxLength: 300
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
          description: Only drills there count, and a plan is made for it.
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
      operationId: getPlan
      tags:
        - coverage
      summary: The next experiments, by risk and coverage
      parameters:
        - in: query
          name: owner
          schema:
            type: string
            maxLength: 300
        - in: query
          name: system
          schema:
            type: string
            maxLength: 300
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
          description: Only drills there count, and a plan is made for it.
        - in: query
          name: count
          schema:
            default: 10
            type: integer
            minimum: 1
            maximum: 500
        - in: query
          name: seed
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 4294967295
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Plan"
        default:
          $ref: "#/components/responses/Refusal"
  /experiments/combined:
    get:
      operationId: getCombinedOffers
      tags:
        - proposals
      summary: Experiments of several faults that involve a service
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CombinedOffers"
        default:
          $ref: "#/components/responses/Refusal"
  /proposals:
    get:
      operationId: getProposals
      tags:
        - proposals
      summary: A service's proposals
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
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
      operationId: propose
      tags:
        - proposals
      summary: Propose an experiment, for a question or for the next cell
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ProposalRequest"
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FixProposal"
        default:
          $ref: "#/components/responses/Refusal"
  /funnel:
    get:
      operationId: getFunnel
      tags:
        - proposals
      summary: How far each proposer's drafts got
      parameters: []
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
      operationId: startDrill
      tags:
        - drills
      summary: Start a drill. A repeat with the same Idempotency-Key starts no second one
      parameters:
        - in: header
          name: idempotency-key
          schema:
            type: string
            minLength: 1
            maxLength: 200
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
                - type: object
                  properties:
                    reason:
                      type: string
                      maxLength: 500
                    revision:
                      type: string
                      minLength: 1
                      maxLength: 300
                    experiment:
                      $ref: "#/components/schemas/Experiment"
                  required:
                    - experiment
                  additionalProperties: false
                - type: object
                  properties:
                    reason:
                      type: string
                      maxLength: 500
                    revision:
                      type: string
                      minLength: 1
                      maxLength: 300
                    entityRef:
                      type: string
                      minLength: 1
                      maxLength: 300
                    faultType:
                      type: string
                      enum:
                        - pod-kill
                        - pod-failure
                        - container-kill
                        - cpu-stress
                        - memory-pressure
                        - disk-fill
                        - latency
                        - packet-loss
                        - partition
                        - connection-timeout
                        - dns-failure
                        - http-error
                        - application
                        - store-unreachable
                        - store-latency
                        - connection-pool-exhausted
                        - llm-timeout
                        - llm-rate-limit
                        - llm-quota-exhausted
                        - llm-malformed-reply
                        - agent-killed
                        - workflow-deadlock
                    dependency:
                      type: string
                      maxLength: 253
                    environment:
                      type: string
                      maxLength: 253
                  required:
                    - entityRef
                  additionalProperties: false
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
      operationId: getDrills
      tags:
        - drills
      summary: List drills
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
        - in: query
          name: reaching
          schema:
            type: string
            maxLength: 300
          description: Drills that have this entity in their reach.
        - in: query
          name: team
          schema:
            type: string
          description: Only those of the services of this group, and of the groups below it. With `active=true`, all that reach those services.
        - in: query
          name: active
          schema:
            type: boolean
        - in: query
          name: limit
          schema:
            default: 25
            type: integer
            minimum: 1
            maximum: 200
        - in: query
          name: offset
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 9007199254740991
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
      operationId: getDrill
      tags:
        - drills
      summary: A drill's report as it stands
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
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
      operationId: getMarkdownReport
      tags:
        - drills
      summary: The report in Markdown
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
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
      operationId: getSamples
      tags:
        - drills
      summary: A drill's samples
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
        - in: query
          name: after
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 1000000000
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
  /drills/{id}/stop:
    post:
      operationId: stopDrill
      tags:
        - drills
      summary: Stop a drill
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillReport"
        default:
          $ref: "#/components/responses/Refusal"
  /sweeps/latest:
    get:
      operationId: getLatestSweep
      tags:
        - sweeps
      summary: The last sweep that covered a service
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  report:
                    $ref: "#/components/schemas/DrillReport"
        default:
          $ref: "#/components/responses/Refusal"
  /sweeps/offer:
    get:
      operationId: getSweepOffer
      tags:
        - sweeps
      summary: A service's sweep, ready to be previewed, started or scheduled
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
        - in: query
          name: owner
          schema:
            type: string
          description: "For a schedule: keeps the proxies to this group's services."
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  experiment:
                    $ref: "#/components/schemas/ExperimentOutput"
                  problem:
                    type: string
                  forbidden:
                    type: string
        default:
          $ref: "#/components/responses/Refusal"
  /sweeps:
    post:
      operationId: startSweep
      tags:
        - sweeps
      summary: Start a sweep, which is then read and stopped as a drill
      parameters:
        - in: header
          name: idempotency-key
          schema:
            type: string
            minLength: 1
            maxLength: 200
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StartSweepRequest"
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillReport"
        default:
          $ref: "#/components/responses/Refusal"
  /drills/{id}/export:
    get:
      operationId: getExport
      tags:
        - diagnosis
      summary: The files that faultline diagnose reads
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillExport"
        default:
          $ref: "#/components/responses/Refusal"
  /safety:
    get:
      operationId: getSafety
      tags:
        - safety
      summary: Whether drills are halted, and which targets are locked
      parameters: []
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
      operationId: stopAll
      tags:
        - safety
      summary: Stop every drill, and admit no new one
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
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
      operationId: liftStopAll
      tags:
        - safety
      summary: Admit drills again
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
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
      operationId: releaseLock
      tags:
        - safety
      summary: Release the lock that a drill's unconfirmed cleanup left
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SafetyStatus"
        default:
          $ref: "#/components/responses/Refusal"
  /experiment-files/drills:
    post:
      operationId: startFromFile
      tags:
        - files
      summary: Start an experiment file, or else an entity's offered drill, with some settings changed
      parameters:
        - in: header
          name: idempotency-key
          schema:
            type: string
            minLength: 1
            maxLength: 200
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
                revision:
                  type: string
                  minLength: 1
                  maxLength: 300
                entityRef:
                  type: string
                  minLength: 1
                  maxLength: 300
                faultType:
                  type: string
                  enum:
                    - pod-kill
                    - pod-failure
                    - container-kill
                    - cpu-stress
                    - memory-pressure
                    - disk-fill
                    - latency
                    - packet-loss
                    - partition
                    - connection-timeout
                    - dns-failure
                    - http-error
                    - application
                    - store-unreachable
                    - store-latency
                    - connection-pool-exhausted
                    - llm-timeout
                    - llm-rate-limit
                    - llm-quota-exhausted
                    - llm-malformed-reply
                    - agent-killed
                    - workflow-deadlock
                dependency:
                  type: string
                  maxLength: 253
                environment:
                  type: string
                  maxLength: 253
                file:
                  type: object
                  properties:
                    $schema:
                      type: string
                    version:
                      enum:
                        - 1
                        - "1"
                    description:
                      description: Why it is worth running. The Chaos tab shows it.
                      type: string
                      maxLength: 500
                    target:
                      description: A service, or its calls to one dependency.
                      anyOf:
                        - type: string
                          minLength: 1
                          maxLength: 253
                        - type: object
                          properties:
                            service:
                              type: string
                              minLength: 1
                              maxLength: 253
                            dependency:
                              type: string
                              minLength: 1
                              maxLength: 253
                          required:
                            - service
                          additionalProperties: false
                    fault:
                      description: A type, or a type with its parameters.
                      anyOf:
                        - type: string
                          enum:
                            - pod-kill
                            - pod-failure
                            - container-kill
                            - cpu-stress
                            - memory-pressure
                            - disk-fill
                            - latency
                            - packet-loss
                            - partition
                            - connection-timeout
                            - dns-failure
                            - http-error
                            - application
                            - store-unreachable
                            - store-latency
                            - connection-pool-exhausted
                            - llm-timeout
                            - llm-rate-limit
                            - llm-quota-exhausted
                            - llm-malformed-reply
                            - agent-killed
                            - workflow-deadlock
                            - sweep
                        - oneOf:
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: pod-kill
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                times:
                                  type: integer
                                  minimum: 1
                                  maximum: 20
                                intervalSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: pod-failure
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: container-kill
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                container:
                                  type: string
                                  pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: cpu-stress
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                cores:
                                  type: integer
                                  minimum: 1
                                  maximum: 64
                                loadPercent:
                                  type: integer
                                  minimum: 1
                                  maximum: 100
                                container:
                                  type: string
                                  pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: memory-pressure
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                percentOfLimit:
                                  type: integer
                                  minimum: 1
                                  maximum: 100
                                container:
                                  type: string
                                  pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: disk-fill
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                megabytes:
                                  type: integer
                                  minimum: 1
                                  maximum: 102400
                                path:
                                  type: string
                                  maxLength: 200
                                  pattern: ^(\/[\w-][\w.-]*)+$
                                container:
                                  type: string
                                  pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: latency
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                latencyMs:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                jitterMs:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: packet-loss
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                lossPercent:
                                  type: integer
                                  minimum: 1
                                  maximum: 100
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: partition
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: connection-timeout
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: dns-failure
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: http-error
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                status:
                                  type: integer
                                  minimum: 200
                                  maximum: 599
                                percent:
                                  type: integer
                                  minimum: 1
                                  maximum: 100
                                body:
                                  type: string
                                  maxLength: 2000
                                retryAfterSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: application
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                name:
                                  type: string
                                  pattern: ^[a-z][a-z0-9-]{0,62}$
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  const: sweep
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                faults:
                                  minItems: 1
                                  maxItems: 5
                                  type: array
                                  items:
                                    type: string
                                    enum:
                                      - error
                                      - reset
                                      - hang
                                      - delay
                                      - lost-reply
                                delayMs:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                patienceSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                                maxSetSize:
                                  type: integer
                                  minimum: 1
                                  maximum: 3
                                loseWriteReplies:
                                  type: boolean
                                replay:
                                  type: object
                                  properties:
                                    route:
                                      type: string
                                      maxLength: 2300
                                    faults:
                                      minItems: 1
                                      maxItems: 100
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          from:
                                            type: string
                                            maxLength: 253
                                          to:
                                            type: string
                                            maxLength: 253
                                          kind:
                                            type: string
                                            enum:
                                              - error
                                              - reset
                                              - hang
                                              - delay
                                              - lost-reply
                                          operation:
                                            type: string
                                            maxLength: 300
                                        required:
                                          - from
                                          - to
                                          - kind
                                        additionalProperties: false
                                  required:
                                    - route
                                    - faults
                                  additionalProperties: false
                                callers:
                                  minItems: 1
                                  maxItems: 100
                                  type: array
                                  items:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                              required:
                                - type
                              additionalProperties: false
                            - type: object
                              properties:
                                type:
                                  type: string
                                  enum:
                                    - store-unreachable
                                    - store-latency
                                    - connection-pool-exhausted
                                    - llm-timeout
                                    - llm-rate-limit
                                    - llm-quota-exhausted
                                    - llm-malformed-reply
                                    - agent-killed
                                    - workflow-deadlock
                                durationSeconds:
                                  anyOf:
                                    - type: number
                                    - type: string
                                      pattern: ^\s*\d
                              required:
                                - type
                              additionalProperties: false
                          type: object
                    steps:
                      description: Several faults, in place of target and fault.
                      minItems: 1
                      maxItems: 20
                      type: array
                      items:
                        type: object
                        properties:
                          target:
                            anyOf:
                              - type: string
                                minLength: 1
                                maxLength: 253
                              - type: object
                                properties:
                                  service:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                  dependency:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                required:
                                  - service
                                additionalProperties: false
                          fault:
                            anyOf:
                              - type: string
                                enum:
                                  - pod-kill
                                  - pod-failure
                                  - container-kill
                                  - cpu-stress
                                  - memory-pressure
                                  - disk-fill
                                  - latency
                                  - packet-loss
                                  - partition
                                  - connection-timeout
                                  - dns-failure
                                  - http-error
                                  - application
                                  - store-unreachable
                                  - store-latency
                                  - connection-pool-exhausted
                                  - llm-timeout
                                  - llm-rate-limit
                                  - llm-quota-exhausted
                                  - llm-malformed-reply
                                  - agent-killed
                                  - workflow-deadlock
                                  - sweep
                              - oneOf:
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: pod-kill
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      times:
                                        type: integer
                                        minimum: 1
                                        maximum: 20
                                      intervalSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: pod-failure
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: container-kill
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      container:
                                        type: string
                                        pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: cpu-stress
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      cores:
                                        type: integer
                                        minimum: 1
                                        maximum: 64
                                      loadPercent:
                                        type: integer
                                        minimum: 1
                                        maximum: 100
                                      container:
                                        type: string
                                        pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: memory-pressure
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      percentOfLimit:
                                        type: integer
                                        minimum: 1
                                        maximum: 100
                                      container:
                                        type: string
                                        pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: disk-fill
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      megabytes:
                                        type: integer
                                        minimum: 1
                                        maximum: 102400
                                      path:
                                        type: string
                                        maxLength: 200
                                        pattern: ^(\/[\w-][\w.-]*)+$
                                      container:
                                        type: string
                                        pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: latency
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      latencyMs:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      jitterMs:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: packet-loss
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      lossPercent:
                                        type: integer
                                        minimum: 1
                                        maximum: 100
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: partition
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: connection-timeout
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: dns-failure
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: http-error
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      status:
                                        type: integer
                                        minimum: 200
                                        maximum: 599
                                      percent:
                                        type: integer
                                        minimum: 1
                                        maximum: 100
                                      body:
                                        type: string
                                        maxLength: 2000
                                      retryAfterSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: application
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      name:
                                        type: string
                                        pattern: ^[a-z][a-z0-9-]{0,62}$
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        const: sweep
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      faults:
                                        minItems: 1
                                        maxItems: 5
                                        type: array
                                        items:
                                          type: string
                                          enum:
                                            - error
                                            - reset
                                            - hang
                                            - delay
                                            - lost-reply
                                      delayMs:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      patienceSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                      maxSetSize:
                                        type: integer
                                        minimum: 1
                                        maximum: 3
                                      loseWriteReplies:
                                        type: boolean
                                      replay:
                                        type: object
                                        properties:
                                          route:
                                            type: string
                                            maxLength: 2300
                                          faults:
                                            minItems: 1
                                            maxItems: 100
                                            type: array
                                            items:
                                              type: object
                                              properties:
                                                from:
                                                  type: string
                                                  maxLength: 253
                                                to:
                                                  type: string
                                                  maxLength: 253
                                                kind:
                                                  type: string
                                                  enum:
                                                    - error
                                                    - reset
                                                    - hang
                                                    - delay
                                                    - lost-reply
                                                operation:
                                                  type: string
                                                  maxLength: 300
                                              required:
                                                - from
                                                - to
                                                - kind
                                              additionalProperties: false
                                        required:
                                          - route
                                          - faults
                                        additionalProperties: false
                                      callers:
                                        minItems: 1
                                        maxItems: 100
                                        type: array
                                        items:
                                          type: string
                                          minLength: 1
                                          maxLength: 253
                                    required:
                                      - type
                                    additionalProperties: false
                                  - type: object
                                    properties:
                                      type:
                                        type: string
                                        enum:
                                          - store-unreachable
                                          - store-latency
                                          - connection-pool-exhausted
                                          - llm-timeout
                                          - llm-rate-limit
                                          - llm-quota-exhausted
                                          - llm-malformed-reply
                                          - agent-killed
                                          - workflow-deadlock
                                      durationSeconds:
                                        anyOf:
                                          - type: number
                                          - type: string
                                            pattern: ^\s*\d
                                    required:
                                      - type
                                    additionalProperties: false
                                type: object
                          startAfterSeconds:
                            anyOf:
                              - type: number
                              - type: string
                                pattern: ^\s*\d
                          replicas:
                            $ref: "#/components/schemas/ReplicaBound"
                          domain:
                            $ref: "#/components/schemas/FailureDomain"
                          namespace:
                            type: string
                            minLength: 1
                            maxLength: 253
                          runner:
                            type: string
                            minLength: 1
                            maxLength: 253
                        required:
                          - target
                          - fault
                        additionalProperties: false
                    workload:
                      description: The load that the drill sends.
                      type: object
                      properties:
                        profile:
                          type: string
                          enum:
                            - steady
                            - spike
                            - sawtooth
                            - adversarial
                            - existing
                        rps:
                          type: number
                          minimum: 0
                          maximum: 10000
                        peakRps:
                          type: number
                          exclusiveMinimum: 0
                          maximum: 10000
                        seed:
                          type: integer
                          minimum: 0
                          maximum: 4294967295
                        requests:
                          maxItems: 50
                          type: array
                          items:
                            $ref: "#/components/schemas/WorkloadRequest"
                      additionalProperties: false
                    hypothesis:
                      description: What must stay true. It replaces the usual hypothesis.
                      type: object
                      properties:
                        minSuccessRate:
                          type: number
                          exclusiveMinimum: 0
                          exclusiveMaximum: 1
                        maxP95Ms:
                          anyOf:
                            - type: number
                            - type: string
                              pattern: ^\s*\d
                        maxP99Ms:
                          anyOf:
                            - type: number
                            - type: string
                              pattern: ^\s*\d
                        minThroughputShare:
                          type: number
                          minimum: 0
                          maximum: 1
                        maxQueueLag:
                          type: number
                          minimum: 0
                        maxDrainSeconds:
                          anyOf:
                            - type: number
                            - type: string
                              pattern: ^\s*\d
                      additionalProperties: false
                    blastRadius:
                      description: Where it runs, and the most harm that it may do.
                      type: object
                      properties:
                        environment:
                          type: string
                          minLength: 1
                          maxLength: 253
                        namespace:
                          type: string
                          minLength: 1
                          maxLength: 253
                        replicas:
                          $ref: "#/components/schemas/ReplicaBound"
                        maxDurationSeconds:
                          anyOf:
                            - type: number
                            - type: string
                              pattern: ^\s*\d
                        maxErrorRate:
                          type: number
                          minimum: 0
                          maximum: 1
                      additionalProperties: false
                    runner:
                      type: string
                      minLength: 1
                      maxLength: 253
                  additionalProperties: false
                overrides:
                  default: {}
                  $ref: "#/components/schemas/Overrides"
              additionalProperties: false
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrillReport"
        default:
          $ref: "#/components/responses/Refusal"
  /drills/{id}/experiment-file:
    get:
      operationId: getExperimentFile
      tags:
        - files
      summary: A drill's experiment, as a file to keep in git
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  fileName:
                    type: string
                  text:
                    type: string
                required:
                  - fileName
                  - text
        default:
          $ref: "#/components/responses/Refusal"
  /experiment-files:
    get:
      operationId: getExperimentFolder
      tags:
        - files
      summary: The experiments in the folder that an entity points at
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ExperimentFolder"
        default:
          $ref: "#/components/responses/Refusal"
  /findings:
    get:
      operationId: getFindings
      tags:
        - findings
      summary: List findings
      parameters:
        - in: query
          name: owner
          schema:
            type: string
        - in: query
          name: team
          schema:
            type: string
          description: Only those of the services of this group, and of the groups below it.
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
        - in: query
          name: status
          schema:
            type: string
            enum:
              - open
              - accepted
              - closed
        - in: query
          name: offset
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 1000000000
        - in: query
          name: limit
          schema:
            default: 25
            type: integer
            minimum: 1
            maximum: 200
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
      operationId: rerunFinding
      tags:
        - findings
      summary: Rerun a finding's drill
      parameters:
        - in: path
          name: id
          schema:
            type: string
            pattern: ^[0-9a-f]{32}$
          required: true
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
      operationId: acceptFinding
      tags:
        - findings
      summary: Accept the risk until a date
      parameters:
        - in: path
          name: id
          schema:
            type: string
            pattern: ^[0-9a-f]{32}$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AcceptRequest"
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
      operationId: reopenFinding
      tags:
        - findings
      summary: Withdraw that acceptance
      parameters:
        - in: path
          name: id
          schema:
            type: string
            pattern: ^[0-9a-f]{32}$
          required: true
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
      operationId: getResilience
      tags:
        - findings
      summary: A service's score, passes and tested edges
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resilience"
        default:
          $ref: "#/components/responses/Refusal"
  /gate:
    get:
      operationId: getGate
      tags:
        - findings
      summary: Whether a service meets what its gate requires
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
          required: true
        - in: query
          name: environment
          schema:
            type: string
            maxLength: 253
        - in: query
          name: revision
          schema:
            type: string
            minLength: 1
            maxLength: 300
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Gate"
        default:
          $ref: "#/components/responses/Refusal"
  /findings/{id}/fix-previews:
    post:
      operationId: getFixPreview
      tags:
        - fixes
      summary: The diff or the issue that a finding's fix would be
      parameters:
        - in: path
          name: id
          schema:
            type: string
            pattern: ^[0-9a-f]{32}$
          required: true
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FixPreview"
        default:
          $ref: "#/components/responses/Refusal"
  /findings/{id}/fix:
    post:
      operationId: openFix
      tags:
        - fixes
      summary: Open that pull request or issue, once
      parameters:
        - in: path
          name: id
          schema:
            type: string
            pattern: ^[0-9a-f]{32}$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OpenFix"
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OpenedFix"
        default:
          $ref: "#/components/responses/Refusal"
  /findings/{id}/fix/rerun:
    put:
      operationId: chooseFixRerun
      tags:
        - fixes
      summary: Choose whether the drill reruns by itself after the rollout
      parameters:
        - in: path
          name: id
          schema:
            type: string
            pattern: ^[0-9a-f]{32}$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                rerun:
                  type: boolean
              required:
                - rerun
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FixProgress"
        default:
          $ref: "#/components/responses/Refusal"
  /findings/{id}/proof:
    get:
      operationId: getFindingProof
      tags:
        - fixes
      summary: Before and after, for a finding that a drill closed
      parameters:
        - in: path
          name: id
          schema:
            type: string
            pattern: ^[0-9a-f]{32}$
          required: true
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FindingProof"
        default:
          $ref: "#/components/responses/Refusal"
  /standing:
    get:
      operationId: getStanding
      tags:
        - teams
      summary: A team's score, coverage and open findings, with its subgroups'
      parameters:
        - in: query
          name: team
          schema:
            type: string
          required: true
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TeamStanding"
        default:
          $ref: "#/components/responses/Refusal"
  /trend:
    get:
      operationId: getTrend
      tags:
        - teams
      summary: The score and the open findings by day, of a team, its parent and the catalog
      parameters:
        - in: query
          name: team
          schema:
            type: string
          description: Without it, the whole catalog alone.
        - in: query
          name: days
          schema:
            default: 90
            type: integer
            minimum: 1
            maximum: 400
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Trend"
        default:
          $ref: "#/components/responses/Refusal"
  /series:
    post:
      operationId: startSeries
      tags:
        - series
      summary: Test all dependencies, find a breaking point, or run what a gate lacks
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StartSeriesRequest"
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
      operationId: getSeries
      tags:
        - series
      summary: The newest series
      parameters:
        - in: query
          name: entityRef
          schema:
            type: string
            maxLength: 300
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SeriesList"
        default:
          $ref: "#/components/responses/Refusal"
  /series/{id}:
    get:
      operationId: getOneSeries
      tags:
        - series
      summary: One series
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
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
      operationId: stopSeries
      tags:
        - series
      summary: Stop a series
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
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
      operationId: getSchedules
      tags:
        - schedules
      summary: List schedules
      parameters:
        - in: query
          name: owner
          schema:
            type: string
            minLength: 1
            maxLength: 300
        - in: query
          name: entityRef
          schema:
            type: string
            minLength: 1
            maxLength: 300
          description: The schedules that drill this service or may pick it.
        - in: query
          name: limit
          schema:
            default: 25
            type: integer
            minimum: 1
            maximum: 200
        - in: query
          name: offset
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 1000000000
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
      operationId: createSchedule
      tags:
        - schedules
      summary: Create a schedule
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ScheduleDefinition"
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
      operationId: getSchedule
      tags:
        - schedules
      summary: One schedule
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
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
      operationId: changeSchedule
      tags:
        - schedules
      summary: Change a schedule
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ScheduleChange"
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
      operationId: removeSchedule
      tags:
        - schedules
      summary: Delete a schedule
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      responses:
        "204":
          description: Done
        default:
          $ref: "#/components/responses/Refusal"
  /schedules/{id}/pause:
    post:
      operationId: pauseSchedule
      tags:
        - schedules
      summary: Pause a schedule
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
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
      operationId: resumeSchedule
      tags:
        - schedules
      summary: Resume a schedule
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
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
      operationId: getFirings
      tags:
        - schedules
      summary: A schedule's firings and skips
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FiringList"
        default:
          $ref: "#/components/responses/Refusal"
  /schedule-previews:
    post:
      operationId: getSchedulePreview
      tags:
        - schedules
      summary: The next firings of a schedule that is not saved yet
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SchedulePreviewRequest"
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
      operationId: getCalendar
      tags:
        - schedules
      summary: A team's firings and blackouts
      parameters:
        - in: query
          name: owner
          schema:
            type: string
            minLength: 1
            maxLength: 300
          required: true
        - in: query
          name: from
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
          required: true
        - in: query
          name: days
          schema:
            default: 14
            type: integer
            minimum: 1
            maximum: 42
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
      operationId: getBlackouts
      tags:
        - blackouts
      summary: List blackout windows
      parameters:
        - in: query
          name: owner
          schema:
            type: string
            minLength: 1
            maxLength: 300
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
      operationId: createBlackout
      tags:
        - blackouts
      summary: Create a blackout window
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BlackoutDefinition"
      responses:
        "201":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Blackout"
        default:
          $ref: "#/components/responses/Refusal"
  /blackouts/{id}:
    delete:
      operationId: removeBlackout
      tags:
        - blackouts
      summary: Delete a blackout window
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      responses:
        "204":
          description: Done
        default:
          $ref: "#/components/responses/Refusal"
  /summaries/findings:
    get:
      operationId: getFindingSummaries
      tags:
        - summaries
      summary: Every open and accepted finding, in brief
      parameters:
        - in: query
          name: after
          schema:
            default: ""
            type: string
            maxLength: 400
          description: The `next` of the page before.
        - in: query
          name: limit
          schema:
            default: 200
            type: integer
            minimum: 1
            maximum: 500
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
                      $ref: "#/components/schemas/FindingSummary"
                  next:
                    type: string
                required:
                  - items
        default:
          $ref: "#/components/responses/Refusal"
  /summaries/services:
    get:
      operationId: getServiceSummaries
      tags:
        - summaries
      summary: Every service's score, gate and findings, in brief
      parameters:
        - in: query
          name: after
          schema:
            default: ""
            type: string
            maxLength: 400
          description: The `next` of the page before.
        - in: query
          name: limit
          schema:
            default: 200
            type: integer
            minimum: 1
            maximum: 500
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
                      $ref: "#/components/schemas/ServiceSummary"
                  next:
                    type: string
                required:
                  - items
        default:
          $ref: "#/components/responses/Refusal"
  /campaign-previews:
    post:
      operationId: getCampaignPreview
      tags:
        - campaigns
      summary: The runs that a campaign would have
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StartCampaignRequest"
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
      operationId: startCampaign
      tags:
        - campaigns
      summary: Start a campaign
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StartCampaignRequest"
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
      operationId: getCampaigns
      tags:
        - campaigns
      summary: List campaigns
      parameters:
        - in: query
          name: team
          schema:
            type: string
          description: Only those of the services of this group, and of the groups below it.
        - in: query
          name: offset
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 1000000000
        - in: query
          name: limit
          schema:
            default: 10
            type: integer
            minimum: 1
            maximum: 50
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
      operationId: getCampaign
      tags:
        - campaigns
      summary: A campaign's progress, runs and summary
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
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
      operationId: getCampaignCsv
      tags:
        - campaigns
      summary: Its runs as CSV
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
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
      operationId: getCampaignComparison
      tags:
        - campaigns
      summary: Compare it with another campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
        - in: query
          name: with
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
        - in: query
          name: seed
          schema:
            default: 0
            type: integer
            minimum: 0
            maximum: 4294967295
        - in: query
          name: measures
          schema:
            type: string
            maxLength: 500
          description: Separated by commas. Fewer measures need less correction.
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
      operationId: pauseCampaign
      tags:
        - campaigns
      summary: Pause a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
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
      operationId: resumeCampaign
      tags:
        - campaigns
      summary: Resume a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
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
      operationId: stopCampaign
      tags:
        - campaigns
      summary: Stop a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
            format: uuid
            pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
          required: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 500
              additionalProperties: false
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
  schemas:
    Experiment:
      type: object
      properties:
        target:
          type: object
          properties:
            service:
              type: string
              minLength: 1
              maxLength: 253
            dependency:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - service
          additionalProperties: false
          description: Service ids. With a dependency, the fault is on that edge. Needed unless there are `steps`, and then the first one's.
        fault:
          $ref: "#/components/schemas/Fault"
          description: Needed unless there are `steps`, and then the first one's.
        steps:
          minItems: 1
          maxItems: 20
          type: array
          items:
            $ref: "#/components/schemas/ExperimentStep"
          description: Several faults, in the order in which they start. They may overlap.
        workload:
          $ref: "#/components/schemas/Workload"
        hypothesis:
          $ref: "#/components/schemas/Hypothesis"
        blastRadius:
          $ref: "#/components/schemas/BlastRadius"
        runner:
          type: string
          minLength: 1
          maxLength: 253
          description: Without it, the environment's first runner that can do the fault.
      required:
        - workload
        - hypothesis
        - blastRadius
      additionalProperties: false
    Fault:
      oneOf:
        - type: object
          properties:
            type:
              type: string
              const: pod-kill
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            times:
              default: 1
              type: integer
              minimum: 1
              maximum: 20
            intervalSeconds:
              default: 10
              type: integer
              minimum: 1
              maximum: 600
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: pod-failure
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: container-kill
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            container:
              type: string
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: cpu-stress
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            cores:
              default: 1
              type: integer
              minimum: 1
              maximum: 64
            loadPercent:
              default: 90
              type: integer
              minimum: 1
              maximum: 100
            container:
              type: string
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: memory-pressure
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            percentOfLimit:
              default: 80
              type: integer
              minimum: 1
              maximum: 100
            container:
              type: string
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: disk-fill
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            megabytes:
              default: 100
              type: integer
              minimum: 1
              maximum: 102400
            path:
              type: string
              maxLength: 200
              pattern: ^(\/[\w-][\w.-]*)+$
            container:
              type: string
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: latency
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            latencyMs:
              default: 500
              type: integer
              minimum: 1
              maximum: 60000
            jitterMs:
              default: 0
              type: integer
              minimum: 0
              maximum: 10000
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: packet-loss
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            lossPercent:
              default: 20
              type: integer
              minimum: 1
              maximum: 100
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: partition
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: connection-timeout
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: dns-failure
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: http-error
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            status:
              default: 500
              type: integer
              minimum: 200
              maximum: 599
            percent:
              default: 30
              type: integer
              minimum: 1
              maximum: 100
            body:
              type: string
              maxLength: 2000
            retryAfterSeconds:
              type: integer
              minimum: 0
              maximum: 3600
          required:
            - type
            - durationSeconds
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: application
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            name:
              type: string
              pattern: ^[a-z][a-z0-9-]{0,62}$
          required:
            - type
            - durationSeconds
            - name
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: sweep
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            faults:
              default:
                - error
                - reset
                - hang
                - delay
                - lost-reply
              minItems: 1
              maxItems: 5
              type: array
              items:
                type: string
                enum:
                  - error
                  - reset
                  - hang
                  - delay
                  - lost-reply
            delayMs:
              default: 300
              type: integer
              minimum: 1
              maximum: 60000
            patienceSeconds:
              default: 10
              type: integer
              minimum: 1
              maximum: 120
            maxSetSize:
              default: 3
              type: integer
              minimum: 1
              maximum: 3
            loseWriteReplies:
              default: false
              type: boolean
            replay:
              type: object
              properties:
                route:
                  type: string
                  maxLength: 2300
                faults:
                  minItems: 1
                  maxItems: 100
                  type: array
                  items:
                    type: object
                    properties:
                      from:
                        type: string
                        maxLength: 253
                      to:
                        type: string
                        maxLength: 253
                      kind:
                        type: string
                        enum:
                          - error
                          - reset
                          - hang
                          - delay
                          - lost-reply
                      operation:
                        type: string
                        maxLength: 300
                    required:
                      - from
                      - to
                      - kind
                    additionalProperties: false
              required:
                - route
                - faults
              additionalProperties: false
            callers:
              minItems: 1
              maxItems: 100
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 253
          required:
            - type
            - durationSeconds
            - callers
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              enum:
                - store-unreachable
                - store-latency
                - connection-pool-exhausted
                - llm-timeout
                - llm-rate-limit
                - llm-quota-exhausted
                - llm-malformed-reply
                - agent-killed
                - workflow-deadlock
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
          additionalProperties: false
      type: object
    ExperimentStep:
      type: object
      properties:
        target:
          type: object
          properties:
            service:
              type: string
              minLength: 1
              maxLength: 253
            dependency:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - service
          additionalProperties: false
        fault:
          $ref: "#/components/schemas/Fault"
        startAfterSeconds:
          default: 0
          type: integer
          minimum: 0
          maximum: 3600
          description: Counted from when the first step's fault is live.
        replicas:
          $ref: "#/components/schemas/ReplicaBound"
          description: No more than the blast radius allows, which is the default.
        domain:
          $ref: "#/components/schemas/FailureDomain"
          description: The fault takes all of the target's replicas in this node or zone, and no others.
        namespace:
          type: string
          minLength: 1
          maxLength: 253
          description: For a target outside the blast radius's namespace.
        runner:
          type: string
          minLength: 1
          maxLength: 253
          description: Without it, the experiment's.
      required:
        - target
        - fault
      additionalProperties: false
    ReplicaBound:
      anyOf:
        - type: object
          properties:
            percent:
              type: number
              exclusiveMinimum: 0
              maximum: 100
          required:
            - percent
          additionalProperties: false
        - type: object
          properties:
            count:
              type: integer
              minimum: 1
              maximum: 1000
          required:
            - count
          additionalProperties: false
        - type: string
          const: all
    FailureDomain:
      type: object
      properties:
        kind:
          type: string
          enum:
            - node
            - zone
        name:
          type: string
          minLength: 1
          maxLength: 253
      required:
        - kind
        - name
      additionalProperties: false
      description: "A node or a zone: what fails as one."
    Workload:
      type: object
      properties:
        profile:
          default: steady
          type: string
          enum:
            - steady
            - spike
            - sawtooth
            - adversarial
            - existing
          description: "`existing` sends nothing, and relies on traffic that is already there."
        rps:
          type: number
          minimum: 0
          maximum: 10000
          description: The normal rate, at which the baseline and the recovery run.
        peakRps:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
        seed:
          type: integer
          minimum: 0
          maximum: 4294967295
          description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
        requests:
          maxItems: 50
          type: array
          items:
            $ref: "#/components/schemas/WorkloadRequest"
      required:
        - rps
        - requests
      additionalProperties: false
    WorkloadRequest:
      type: object
      properties:
        service:
          type: string
          minLength: 1
          maxLength: 253
          description: The service that receives it. The environment, never the experiment, knows its address.
        method:
          default: GET
          type: string
          enum:
            - GET
            - HEAD
            - POST
            - PUT
            - PATCH
            - DELETE
            - GRPC
        path:
          type: string
          maxLength: 2000
          pattern: ^\/(?!\/)[!-[\]-~]*$
          description: For gRPC, `/package.Service/Method`. For a script, the path that its `BASE_URL` ends in.
        body:
          type: string
          maxLength: 8192
          description: Sent as JSON, unless `headers` has another content type.
        form:
          type: object
          propertyNames:
            type: string
            minLength: 1
            maxLength: 253
          additionalProperties:
            type: string
            maxLength: 2000
          description: Sent as a browser sends a form.
        headers:
          type: object
          propertyNames:
            type: string
            pattern: ^[\w-]{1,100}$
          additionalProperties:
            type: string
            maxLength: 2000
          description: Headers that are no secret.
        expectedStatus:
          type: integer
          minimum: 0
          maximum: 599
          description: Without it, any status below 400 counts as success. For gRPC it is the code, 0 by default.
        expectedBody:
          type: object
          properties:
            contains:
              type: string
              minLength: 1
              maxLength: 500
            lacks:
              type: string
              minLength: 1
              maxLength: 500
            json:
              type: object
              propertyNames:
                type: string
                minLength: 1
                maxLength: 500
              additionalProperties:
                anyOf:
                  - type: string
                    maxLength: 500
                  - type: number
                  - type: boolean
              description: Values by their path, such as `items.0.id`.
          additionalProperties: false
        weight:
          default: 1
          type: number
          exclusiveMinimum: 0
          maximum: 1000
        headerSet:
          type: string
          minLength: 1
          maxLength: 253
          description: The name of a set of headers in the backend's configuration, which keeps their values and may sign in.
        journey:
          type: string
          minLength: 1
          maxLength: 253
          description: Requests with the same name are sent in order by one user, who keeps cookies and taken values.
        take:
          type: object
          propertyNames:
            type: string
            pattern: ^\w{1,50}$
          additionalProperties:
            type: object
            properties:
              json:
                type: string
                minLength: 1
                maxLength: 500
              header:
                type: string
                minLength: 1
                maxLength: 253
              cookie:
                type: string
                minLength: 1
                maxLength: 253
              after:
                type: string
                minLength: 1
                maxLength: 500
              before:
                type: string
                minLength: 1
                maxLength: 500
            additionalProperties: false
          description: Values of the reply, which later steps of the journey use as `{{name}}`.
        protos:
          minItems: 1
          maxItems: 20
          type: array
          items:
            type: string
            maxLength: 100000
          description: For gRPC without reflection, the texts of .proto files. They serve every request to this service.
        script:
          type: string
          minLength: 1
          maxLength: 253
          description: The name of a k6 script in the backend's configuration, which then sends the whole load.
        writes:
          type: boolean
          description: Lets the script send more than GET and HEAD.
      required:
        - service
        - path
      additionalProperties: false
    Hypothesis:
      type: object
      properties:
        minSuccessRate:
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
        maxP95Ms:
          type: number
          exclusiveMinimum: 0
        maxP99Ms:
          type: number
          exclusiveMinimum: 0
        minThroughputShare:
          type: number
          minimum: 0
          maximum: 1
          description: Successful requests per second, as a share of the baseline's.
        maxQueueLag:
          type: number
          minimum: 0
          description: Messages waiting, where the signals report them.
        maxDrainSeconds:
          type: number
          exclusiveMinimum: 0
          maximum: 3600
          description: How soon after the fault a consumer's backlog must be gone. Without it, 60.
      required:
        - minSuccessRate
      additionalProperties: false
      description: Bounds that must hold at the target's callers and at the entry points.
    BlastRadius:
      type: object
      properties:
        environment:
          type: string
          minLength: 1
          maxLength: 253
        namespace:
          type: string
          minLength: 1
          maxLength: 253
        replicas:
          $ref: "#/components/schemas/ReplicaBound"
        maxDurationSeconds:
          type: integer
          minimum: 1
          maximum: 7200
        maxErrorRate:
          type: number
          minimum: 0
          maximum: 1
      required:
        - environment
        - namespace
        - replicas
        - maxDurationSeconds
        - maxErrorRate
      additionalProperties: false
    CorrectSignalRequest:
      type: object
      properties:
        service:
          type: string
          minLength: 1
          maxLength: 253
        environment:
          type: string
          minLength: 1
          maxLength: 253
        correction:
          anyOf:
            - $ref: "#/components/schemas/SignalCorrection"
            - type: "null"
      required:
        - service
        - environment
        - correction
      additionalProperties: false
      description: The body of `PUT /signals/correction`. A null correction returns to what Faultline finds.
    SignalCorrection:
      type: object
      properties:
        counter:
          type: string
          pattern: ^[a-zA-Z_:][\w:.]{0,254}$
        histogram:
          type: string
          pattern: ^[a-zA-Z_:][\w:.]{0,254}$
        statusLabel:
          type: string
          pattern: ^[a-zA-Z_:][\w:.]{0,254}$
        failureValues:
          minItems: 1
          maxItems: 50
          type: array
          items:
            type: string
            maxLength: 200
          description: The values of the status label that are failures. With these, every other value is a success.
        routeLabel:
          type: string
          pattern: ^[a-zA-Z_:][\w:.]{0,254}$
      required:
        - counter
      additionalProperties: false
      description: An owner's word on how a service's requests are counted. What it leaves out is still found.
    NarrowingChange:
      type: object
      properties:
        narrowing:
          type: object
          properties:
            environments:
              maxItems: 10000
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 253
            namespaces:
              maxItems: 10000
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 253
            faults:
              type: object
              properties:
                pod-kill:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                        times:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 20
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 20
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 20
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 20
                                  multipleOf: 1
                              additionalProperties: false
                        intervalSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                pod-failure:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                container-kill:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                cpu-stress:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                        cores:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 64
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 64
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 64
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 64
                                  multipleOf: 1
                              additionalProperties: false
                        loadPercent:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 100
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                memory-pressure:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                        percentOfLimit:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 100
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                disk-fill:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                        megabytes:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 102400
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 102400
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 102400
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 102400
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                latency:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                        latencyMs:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 60000
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 60000
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 60000
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 60000
                                  multipleOf: 1
                              additionalProperties: false
                        jitterMs:
                          anyOf:
                            - type: number
                              minimum: 0
                              maximum: 10000
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 0
                                  maximum: 10000
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 0
                                  maximum: 10000
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 0
                                  maximum: 10000
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                packet-loss:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                        lossPercent:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 100
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                partition:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                connection-timeout:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                dns-failure:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                http-error:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                        status:
                          anyOf:
                            - type: number
                              minimum: 200
                              maximum: 599
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 200
                                  maximum: 599
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 200
                                  maximum: 599
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 200
                                  maximum: 599
                                  multipleOf: 1
                              additionalProperties: false
                        percent:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 100
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 100
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                application:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                store-unreachable:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                store-latency:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                connection-pool-exhausted:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                llm-timeout:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                llm-rate-limit:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                llm-quota-exhausted:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                llm-malformed-reply:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                agent-killed:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
                workflow-deadlock:
                  anyOf:
                    - type: object
                      properties:
                        durationSeconds:
                          anyOf:
                            - type: number
                              minimum: 1
                              maximum: 3600
                              multipleOf: 1
                            - type: object
                              properties:
                                min:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                max:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                                default:
                                  type: number
                                  minimum: 1
                                  maximum: 3600
                                  multipleOf: 1
                              additionalProperties: false
                      additionalProperties: false
                    - type: "null"
              additionalProperties: false
            workloads:
              type: object
              properties:
                profiles:
                  minItems: 1
                  type: array
                  items:
                    type: string
                    enum:
                      - steady
                      - spike
                      - sawtooth
                      - adversarial
                maxRps:
                  type: number
                  exclusiveMinimum: 0
                  maximum: 10000
                allowWrites:
                  type: boolean
              additionalProperties: false
            blastRadius:
              type: object
              properties:
                replicas:
                  $ref: "#/components/schemas/ReplicaBound"
                maxDurationSeconds:
                  type: integer
                  minimum: 1
                  maximum: 7200
                maxErrorRate:
                  type: number
                  minimum: 0
                  maximum: 1
              additionalProperties: false
          additionalProperties: false
        revision:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: The one that was read.
      required:
        - narrowing
        - revision
      additionalProperties: false
    ProposalRequest:
      type: object
      properties:
        entityRef:
          type: string
          minLength: 1
          maxLength: 300
        question:
          type: string
          minLength: 1
          maxLength: 500
        environment:
          type: string
          maxLength: 253
        seed:
          type: integer
          minimum: 0
          maximum: 4294967295
      required:
        - entityRef
      additionalProperties: false
      description: The body of `POST /proposals`. Without a question, the service's next planned cell is filled.
    StartSweepRequest:
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
        revision:
          type: string
          minLength: 1
          maxLength: 300
        entityRef:
          type: string
          maxLength: 300
        environment:
          type: string
          maxLength: 253
        loseWriteReplies:
          type: boolean
        replay:
          type: object
          properties:
            route:
              type: string
              maxLength: 2300
            faults:
              minItems: 1
              maxItems: 100
              type: array
              items:
                type: object
                properties:
                  from:
                    type: string
                    maxLength: 253
                  to:
                    type: string
                    maxLength: 253
                  kind:
                    type: string
                    enum:
                      - error
                      - reset
                      - hang
                      - delay
                      - lost-reply
                  operation:
                    type: string
                    maxLength: 300
                required:
                  - from
                  - to
                  - kind
                additionalProperties: false
          required:
            - route
            - faults
          additionalProperties: false
      required:
        - entityRef
      additionalProperties: false
    Overrides:
      type: object
      properties:
        delayMs:
          type: integer
          minimum: 1
          maximum: 60000
        durationSeconds:
          type: integer
          minimum: 1
          maximum: 3600
        rps:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        routes:
          minItems: 1
          maxItems: 50
          type: array
          items:
            type: string
            maxLength: 2300
          description: Such as `/cart`, `POST /checkout` or `frontend GET /cart`.
      additionalProperties: false
      description: What the flags of `drill run` set, over a file or an offer.
    AcceptRequest:
      type: object
      properties:
        until:
          type: string
          format: date
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))$
        reason:
          type: string
          minLength: 1
          maxLength: 500
      required:
        - until
        - reason
      additionalProperties: false
      description: The body of `POST /findings/:id/accept`. It lasts to the end of that day in UTC.
    OpenFix:
      type: object
      properties:
        digest:
          type: string
          maxLength: 64
        rerun:
          default: false
          type: boolean
          description: Rerun the drill by itself once the change has rolled out.
      required:
        - digest
      additionalProperties: false
    StartSeriesRequest:
      oneOf:
        - type: object
          properties:
            kind:
              type: string
              const: dependencies
            entityRef:
              type: string
              minLength: 1
              maxLength: 300
            environment:
              type: string
              maxLength: 253
          required:
            - kind
            - entityRef
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: gate
            entityRef:
              type: string
              minLength: 1
              maxLength: 300
            environment:
              type: string
              maxLength: 253
            revision:
              type: string
              minLength: 1
              maxLength: 300
          required:
            - kind
            - entityRef
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: breaking-point
            entityRef:
              type: string
              minLength: 1
              maxLength: 300
            environment:
              type: string
              maxLength: 253
            faultType:
              type: string
              enum:
                - latency
                - packet-loss
                - http-error
                - cpu-stress
                - memory-pressure
                - disk-fill
            dependency:
              type: string
              maxLength: 253
          required:
            - kind
            - entityRef
            - faultType
          additionalProperties: false
      description: The body of `POST /series`.
      type: object
    ScheduleDefinition:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        owner:
          type: string
          minLength: 1
          maxLength: 300
          description: A catalog Group.
        runs:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: experiment
                experiment:
                  $ref: "#/components/schemas/Experiment"
              required:
                - kind
                - experiment
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: riskiest-untested
                environment:
                  type: string
                  minLength: 1
                  maxLength: 253
                entityRef:
                  type: string
                  minLength: 1
                  maxLength: 300
                  description: Only this service. Without it, any that the owner owns.
              required:
                - kind
                - environment
              additionalProperties: false
          type: object
        recurrence:
          $ref: "#/components/schemas/Recurrence"
        timeZone:
          type: string
          maxLength: 64
        workingHours:
          $ref: "#/components/schemas/WeeklyHours"
          description: Without them, it fires at any hour.
      required:
        - name
        - owner
        - runs
        - recurrence
        - timeZone
      additionalProperties: false
      description: The body of `POST /schedules`.
    Recurrence:
      oneOf:
        - type: object
          properties:
            kind:
              type: string
              const: weekly
            days:
              minItems: 1
              maxItems: 7
              type: array
              items:
                type: string
                enum:
                  - mon
                  - tue
                  - wed
                  - thu
                  - fri
                  - sat
                  - sun
            time:
              type: string
              pattern: ^([01]\d|2[0-3]):[0-5]\d$
          required:
            - kind
            - days
            - time
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: cron
            expression:
              type: string
              maxLength: 200
          required:
            - kind
            - expression
          additionalProperties: false
      type: object
    WeeklyHours:
      type: object
      properties:
        days:
          minItems: 1
          maxItems: 7
          type: array
          items:
            type: string
            enum:
              - mon
              - tue
              - wed
              - thu
              - fri
              - sat
              - sun
        from:
          type: string
          pattern: ^([01]\d|2[0-3]):[0-5]\d$
        to:
          type: string
          pattern: ^([01]\d|2[0-3]):[0-5]\d$
      required:
        - days
        - from
        - to
      additionalProperties: false
      description: Begins on each of its days. With `to` at or before `from`, it ends on the following day.
    ScheduleChange:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        owner:
          type: string
          minLength: 1
          maxLength: 300
          description: A catalog Group.
        runs:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: experiment
                experiment:
                  $ref: "#/components/schemas/Experiment"
              required:
                - kind
                - experiment
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: riskiest-untested
                environment:
                  type: string
                  minLength: 1
                  maxLength: 253
                entityRef:
                  type: string
                  minLength: 1
                  maxLength: 300
                  description: Only this service. Without it, any that the owner owns.
              required:
                - kind
                - environment
              additionalProperties: false
          type: object
        recurrence:
          $ref: "#/components/schemas/Recurrence"
        timeZone:
          type: string
          maxLength: 64
        workingHours:
          $ref: "#/components/schemas/WeeklyHours"
          description: Without them, it fires at any hour.
        revision:
          type: integer
          minimum: 0
          maximum: 1000000000
      required:
        - name
        - owner
        - runs
        - recurrence
        - timeZone
        - revision
      additionalProperties: false
      description: The body of `PUT /schedules/:id`, with the revision that was read.
    SchedulePreviewRequest:
      type: object
      properties:
        owner:
          type: string
          minLength: 1
          maxLength: 300
          description: A catalog Group.
        runs:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: experiment
                experiment:
                  $ref: "#/components/schemas/Experiment"
              required:
                - kind
                - experiment
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: riskiest-untested
                environment:
                  type: string
                  minLength: 1
                  maxLength: 253
                entityRef:
                  type: string
                  minLength: 1
                  maxLength: 300
                  description: Only this service. Without it, any that the owner owns.
              required:
                - kind
                - environment
              additionalProperties: false
          type: object
        recurrence:
          $ref: "#/components/schemas/Recurrence"
        timeZone:
          type: string
          maxLength: 64
        workingHours:
          $ref: "#/components/schemas/WeeklyHours"
          description: Without them, it fires at any hour.
      required:
        - owner
        - runs
        - recurrence
        - timeZone
      additionalProperties: false
      description: The body of `POST /schedule-previews`.
    BlackoutDefinition:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 200
        scope:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: organisation
              required:
                - kind
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: environment
                environment:
                  type: string
                  minLength: 1
                  maxLength: 300
              required:
                - kind
                - environment
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: team
                owner:
                  type: string
                  minLength: 1
                  maxLength: 300
              required:
                - kind
                - owner
              additionalProperties: false
          type: object
        window:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: once
                start:
                  type: string
                  format: date-time
                  pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
                end:
                  type: string
                  format: date-time
                  pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
              required:
                - kind
                - start
                - end
              additionalProperties: false
            - type: object
              properties:
                days:
                  minItems: 1
                  maxItems: 7
                  type: array
                  items:
                    type: string
                    enum:
                      - mon
                      - tue
                      - wed
                      - thu
                      - fri
                      - sat
                      - sun
                from:
                  type: string
                  pattern: ^([01]\d|2[0-3]):[0-5]\d$
                to:
                  type: string
                  pattern: ^([01]\d|2[0-3]):[0-5]\d$
                kind:
                  type: string
                  const: weekly
                timeZone:
                  type: string
                  maxLength: 64
              required:
                - days
                - from
                - to
                - kind
                - timeZone
              additionalProperties: false
          type: object
      required:
        - reason
        - scope
        - window
      additionalProperties: false
      description: The body of `POST /blackouts`.
    StartCampaignRequest:
      type: object
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 200
        source:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: plan
                count:
                  type: integer
                  minimum: 1
                  maximum: 250
                owner:
                  type: string
                  minLength: 1
                  maxLength: 300
                system:
                  type: string
                  minLength: 1
                  maxLength: 300
                entityRef:
                  type: string
                  minLength: 1
                  maxLength: 300
                environment:
                  type: string
                  minLength: 1
                  maxLength: 253
                seed:
                  default: 0
                  type: integer
                  minimum: 0
                  maximum: 4294967295
              required:
                - kind
                - count
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: matrix
                faults:
                  minItems: 1
                  maxItems: 22
                  type: array
                  items:
                    type: string
                    enum:
                      - pod-kill
                      - pod-failure
                      - container-kill
                      - cpu-stress
                      - memory-pressure
                      - disk-fill
                      - latency
                      - packet-loss
                      - partition
                      - connection-timeout
                      - dns-failure
                      - http-error
                      - application
                      - store-unreachable
                      - store-latency
                      - connection-pool-exhausted
                      - llm-timeout
                      - llm-rate-limit
                      - llm-quota-exhausted
                      - llm-malformed-reply
                      - agent-killed
                      - workflow-deadlock
                services:
                  minItems: 1
                  maxItems: 25
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 300
                workloads:
                  default:
                    - steady
                  minItems: 1
                  maxItems: 4
                  type: array
                  items:
                    type: string
                    enum:
                      - steady
                      - spike
                      - sawtooth
                      - adversarial
                repeats:
                  default: 1
                  type: integer
                  minimum: 1
                  maximum: 30
                environment:
                  type: string
                  minLength: 1
                  maxLength: 253
                seed:
                  default: 0
                  type: integer
                  minimum: 0
                  maximum: 4294967295
              required:
                - kind
                - faults
                - services
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: list
                experiments:
                  minItems: 1
                  maxItems: 250
                  type: array
                  items:
                    $ref: "#/components/schemas/Experiment"
              required:
                - kind
                - experiments
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: repeat
                campaignId:
                  type: string
                  format: uuid
                  pattern: ^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$
              required:
                - kind
                - campaignId
              additionalProperties: false
          type: object
      required:
        - source
      additionalProperties: false
      description: The body of `POST /campaigns` and of `POST /campaign-previews`.
    SetupReport:
      type: object
      properties:
        checkedAt:
          type: string
          description: ISO 8601.
        groups:
          type: array
          items:
            $ref: "#/components/schemas/SetupGroup"
          description: The portal, the ranking's sources, and then each environment.
        next:
          type: object
          properties:
            group:
              type: string
            check:
              $ref: "#/components/schemas/SetupCheck"
          required:
            - group
            - check
          description: The first failed check that is not optional, and the title of its group.
      required:
        - checkedAt
        - groups
      description: The reply to `GET /setup`.
    SetupGroup:
      type: object
      properties:
        title:
          type: string
        checks:
          type: array
          items:
            $ref: "#/components/schemas/SetupCheck"
        environment:
          type: string
          description: Set in an environment's group.
        signals:
          $ref: "#/components/schemas/SignalDiscovery"
          description: What its source has for the services that were tried.
      required:
        - title
        - checks
    SetupCheck:
      type: object
      properties:
        id:
          type: string
          description: A stable kebab-case name, such as `replicas-ready`.
        passed:
          type: boolean
        message:
          type: string
          description: What was found, as a sentence.
        remedy:
          type: string
          description: What to do about it. Every failed check has one.
        optional:
          type: boolean
          description: Set where drills can run although this check fails.
        broken:
          type: boolean
          description: Set where something is configured but does not work, as against not being configured.
      required:
        - id
        - passed
        - message
    SignalDiscovery:
      type: object
      properties:
        services:
          type: array
          items:
            $ref: "#/components/schemas/ServiceSignal"
        path:
          $ref: "#/components/schemas/FoundMetric"
          description: The callers' own counter of their calls across the faulted path.
        pathMayAppear:
          type: boolean
          description: There is no `path` yet, but a caller's library makes one with its first call.
        timing:
          $ref: "#/components/schemas/SignalTiming"
        waitingFor:
          type: string
          description: Set while more of the baseline would tell more, such as `the collector's next flush`.
      required:
        - services
        - timing
      description: What a source has for the services of a drill.
    ServiceSignal:
      type: object
      properties:
        service:
          type: string
        state:
          type: string
          enum:
            - measured
            - idle
            - unrecognised
            - stale
        message:
          type: string
          description: What was found, or why nothing can be used, as a sentence.
        remedy:
          type: string
        metrics:
          type: array
          items:
            $ref: "#/components/schemas/FoundMetric"
          description: One for each protocol.
        choices:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              isHistogram:
                type: boolean
              labels:
                type: array
                items:
                  type: string
            required:
              - name
              - isHistogram
              - labels
          description: The counters and histograms among which an owner can choose, each with its labels.
        confirmation:
          type: object
          properties:
            sent:
              type: number
            counted:
              type: number
          required:
            - sent
            - counted
          description: The baseline's own requests to the service, and what the counter showed meanwhile.
        correction:
          $ref: "#/components/schemas/SignalCorrectionOutput"
          description: An owner's correction, which is in force.
        synthetic:
          type: boolean
          description: Its requests are the source's own probes.
        mayAppear:
          type: boolean
          description: It has a page or a scrape, so its counters may appear with its first request.
        blocks:
          type: boolean
          description: No drill may rely on it until the cause is removed.
      required:
        - service
        - state
        - message
        - metrics
        - choices
      description: What a source has for one service.
    FoundMetric:
      type: object
      properties:
        counter:
          type: string
        writer:
          type: string
          description: The library or proxy that is known to write it. Absent for one that was found by its shape.
        histogram:
          type: string
        statusLabels:
          type: array
          items:
            type: string
        routeLabels:
          type: array
          items:
            type: string
        peerLabel:
          type: string
        unitMs:
          type: number
          description: Milliseconds in one unit of the histogram.
        matchers:
          type: array
          items:
            type: string
          description: The PromQL matchers that pick the service's series among others'.
      required:
        - counter
        - statusLabels
        - routeLabels
      description: A counter of requests, with the labels by which it is read.
    SignalTiming:
      type: object
      properties:
        windowSeconds:
          type: number
          description: The span of time that one reading covers.
        lagSeconds:
          type: number
          description: "The time between fresh counts: a scrape interval, or a collector's flush."
        delaySeconds:
          type: number
          description: How much older than their timestamps the counts are.
        counted:
          type: boolean
          description: Its counts add up, so no fault is too short to show. Otherwise its readings are moving averages.
        synthetic:
          type: boolean
      required:
        - windowSeconds
        - lagSeconds
    RankingPage:
      type: object
      properties:
        model:
          type: string
          enum:
            - faultline
            - chaosrank
        items:
          type: array
          items:
            $ref: "#/components/schemas/Place"
        total:
          type: number
          description: The places that match the filters.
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
        warnings:
          type: array
          items:
            type: string
        rankedAt:
          type: string
      required:
        - model
        - items
        - total
        - facets
        - warnings
        - rankedAt
    Place:
      type: object
      properties:
        rank:
          type: number
          description: Counts from 1 over the whole ranking, whatever the filter.
        service:
          type: string
          description: The service's id.
        entityRef:
          type: string
        title:
          type: string
        type:
          type: string
        owner:
          type: string
        system:
          type: string
        risk:
          type: number
        blastRadius:
          type: number
          description: In the `faultline` model, the consequence.
        fragility:
          type: number
          description: In the `faultline` model, the likelihood.
        runsAt:
          type: object
          properties:
            namespace:
              type: string
            selector:
              type: string
            id:
              type: string
            host:
              type: string
          description: Where its entity's annotations say that it runs.
        suggestedFault:
          type: string
          enum:
            - pod-kill
            - pod-failure
            - container-kill
            - cpu-stress
            - memory-pressure
            - disk-fill
            - latency
            - packet-loss
            - partition
            - connection-timeout
            - dns-failure
            - http-error
            - application
            - store-unreachable
            - store-latency
            - connection-pool-exhausted
            - llm-timeout
            - llm-rate-limit
            - llm-quota-exhausted
            - llm-malformed-reply
            - agent-killed
            - workflow-deadlock
          description: Absent where no fault can be aimed at it, as with a library.
        suggestedDependency:
          type: string
          description: Set where the suggested fault is on the edge to this dependency.
        confidence:
          $ref: "#/components/schemas/Confidence"
          description: How well the suggested fault is founded.
        reasoning:
          type: string
          description: Why it has this place, in a sentence.
        breakdown:
          type: array
          items:
            $ref: "#/components/schemas/Factor"
      required:
        - rank
        - service
        - risk
        - blastRadius
        - fragility
        - confidence
        - reasoning
        - breakdown
      description: A service's place in the ranking. Every score is from 0 to 1.
    Confidence:
      type: string
      enum:
        - low
        - medium
        - high
    Factor:
      type: object
      properties:
        id:
          type: string
          enum:
            - consequence
            - likelihood
            - uncertainty
            - blast-radius
            - fragility
        label:
          type: string
        value:
          type: number
          description: From 0 to 1. Higher is riskier.
        details:
          type: array
          items:
            type: string
          description: What the value rests on, a sentence each.
      required:
        - id
        - label
        - value
        - details
      description: One line of a place's breakdown.
    Facet:
      type: object
      properties:
        value:
          type: string
        count:
          type: number
      required:
        - value
        - count
      description: An owner or a system, with its number of services under the other filters.
    ServiceRanking:
      type: object
      properties:
        model:
          type: string
          enum:
            - faultline
            - chaosrank
        service:
          type: string
        place:
          anyOf:
            - $ref: "#/components/schemas/Place"
            - type: "null"
          description: Null where the model leaves the service out, as `chaosrank` does one without edges.
        total:
          type: number
          description: The number of places in the ranking.
        dependencies:
          type: array
          items:
            $ref: "#/components/schemas/Neighbour"
        dependents:
          type: array
          items:
            $ref: "#/components/schemas/Neighbour"
        rankedAt:
          type: string
      required:
        - model
        - service
        - place
        - total
        - dependencies
        - dependents
        - rankedAt
    Neighbour:
      type: object
      properties:
        declared:
          type: boolean
        traced:
          type: boolean
        async:
          type: boolean
        calls:
          type: number
        strength:
          $ref: "#/components/schemas/EdgeStrength"
        service:
          type: string
        entityRef:
          type: string
        type:
          type: string
      required:
        - declared
        - traced
        - async
        - calls
        - strength
        - service
      description: The service at the other end of an edge.
    EdgeStrength:
      type: string
      enum:
        - untested
        - hard
        - soft
    Graph:
      type: object
      properties:
        nodes:
          type: array
          items:
            $ref: "#/components/schemas/GraphNode"
        edges:
          type: array
          items:
            $ref: "#/components/schemas/Edge"
        omitted:
          type: object
          properties:
            nodes:
              type: number
            edges:
              type: number
          required:
            - nodes
            - edges
          description: How many of those that were asked for are beyond the limit.
        total:
          type: object
          properties:
            nodes:
              type: number
            edges:
              type: number
          required:
            - nodes
            - edges
          description: Of the whole topology.
        drills:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              title:
                type: string
              targets:
                type: array
                items:
                  type: string
              reach:
                type: array
                items:
                  type: string
            required:
              - id
              - title
              - targets
              - reach
          description: Those that are running, with the ids of the services that they hit and reach.
      required:
        - nodes
        - edges
        - omitted
        - total
        - drills
    GraphNode:
      type: object
      properties:
        id:
          type: string
        entityRef:
          type: string
        title:
          type: string
        type:
          type: string
        owner:
          type: string
        system:
          type: string
        rank:
          type: number
        risk:
          type: number
        hiddenEdges:
          type: number
          description: How many of its edges the reply lacks.
        outside:
          type: boolean
          description: Set where it is only a neighbour of those that match the filter.
      required:
        - id
        - hiddenEdges
    Edge:
      type: object
      properties:
        from:
          type: string
        to:
          type: string
        declared:
          type: boolean
        traced:
          type: boolean
        async:
          type: boolean
        calls:
          type: number
        strength:
          $ref: "#/components/schemas/EdgeStrength"
      required:
        - from
        - to
        - declared
        - traced
        - async
        - calls
        - strength
      description: A dependent (`from`) and its dependency (`to`), by service id.
    GapPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        total:
          type: number
        counts:
          type: object
          propertyNames:
            type: string
            enum:
              - unmatched-name
              - undeclared-edge
              - unseen-edge
          additionalProperties:
            type: number
          required:
            - unmatched-name
            - undeclared-edge
            - unseen-edge
          description: Whatever the filter by kind.
      required:
        - items
        - total
        - counts
    Gap:
      type: object
      properties:
        kind:
          type: string
          enum:
            - unmatched-name
            - undeclared-edge
            - unseen-edge
        service:
          type: string
          description: The unmatched name, or the edge's dependent.
        dependency:
          type: string
        message:
          type: string
          description: A sentence.
        fix:
          type: object
          properties:
            entityRef:
              type: string
              description: The entity whose file is to be edited. Absent where one is to be created.
            instruction:
              type: string
              description: Such as "Add to the catalog file of component:default/cart".
            yaml:
              type: string
          required:
            - instruction
            - yaml
      required:
        - kind
        - service
        - message
        - fix
      description: A place where the catalog and what was observed disagree.
    Sources:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/SourceStatus"
      required:
        - items
      description: The reply to `GET /topology/sources` and `POST /topology/refresh`.
    SourceStatus:
      type: object
      properties:
        kind:
          anyOf:
            - type: string
              const: catalog
            - type: string
              enum:
                - traces
                - async
                - incidents
        name:
          type: string
          description: Its key in the configuration, or the name of the uploaded file.
        type:
          type: string
          description: The provider's type, or `upload`.
        state:
          type: string
          enum:
            - pending
            - fresh
            - stale
            - failed
          description: "`stale`: the last read failed, and earlier data is in use. `failed`: no read has succeeded."
        readAt:
          type:
            - string
            - "null"
          description: When the data in use was read.
        error:
          type: string
          description: Why the last read failed.
        summary:
          type: string
          description: What it holds, such as "12 services, 17 edges".
        warnings:
          type: array
          items:
            type: string
      required:
        - kind
        - name
        - type
        - state
        - readAt
        - summary
        - warnings
    Offers:
      type: object
      properties:
        service:
          type: string
        environment:
          type: string
          description: The environment that the offers are for.
        environments:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              type:
                type: string
              problem:
                type: string
            required:
              - name
              - type
          description: Every configured environment, with why the service cannot be drilled there, if so.
        offers:
          type: array
          items:
            $ref: "#/components/schemas/Offer"
          description: The recommended one first.
        unavailable:
          type: array
          items:
            $ref: "#/components/schemas/UnavailableFault"
        problem:
          type: string
          description: Why nothing is offered, and what to do about it.
        forbidden:
          type: string
          description: Why the caller may not start these.
      required:
        - service
        - environments
        - offers
        - unavailable
      description: The reply to `GET /experiments?entityRef=…&environment=…`.
    Offer:
      type: object
      properties:
        title:
          type: string
          description: Such as "Cut checkout off from payment".
        reason:
          type: string
          description: Why it is worth running.
        recommended:
          type: boolean
        runner:
          type: string
        experiment:
          $ref: "#/components/schemas/ExperimentOutput"
      required:
        - title
        - reason
        - recommended
        - runner
        - experiment
      description: A generated experiment that can be run as it is.
    UnavailableFault:
      type: object
      properties:
        title:
          type: string
        faultType:
          type: string
          enum:
            - pod-kill
            - pod-failure
            - container-kill
            - cpu-stress
            - memory-pressure
            - disk-fill
            - latency
            - packet-loss
            - partition
            - connection-timeout
            - dns-failure
            - http-error
            - application
            - store-unreachable
            - store-latency
            - connection-pool-exhausted
            - llm-timeout
            - llm-rate-limit
            - llm-quota-exhausted
            - llm-malformed-reply
            - agent-killed
            - workflow-deadlock
        dependency:
          type: string
        reason:
          type: string
      required:
        - title
        - faultType
        - reason
      description: A fault that is not offered, and why.
    DrillPreview:
      type: object
      properties:
        title:
          type: string
        experiment:
          $ref: "#/components/schemas/ExperimentOutput"
        runner:
          type: string
        checks:
          type: array
          items:
            $ref: "#/components/schemas/Check"
          description: The drill would be refused if any has failed.
        replicas:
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
          description: The first step's, as are `runner` and `manifest`.
        steps:
          type: array
          items:
            type: object
            properties:
              title:
                type: string
              runner:
                type: string
              replicas:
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
              manifest:
                $ref: "#/components/schemas/FaultManifest"
              isConsumer:
                type: boolean
              limits:
                $ref: "#/components/schemas/PlatformLimits"
            required:
              - title
              - replicas
        reach:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              entityRef:
                type: string
              owner:
                type: string
              role:
                $ref: "#/components/schemas/ReachRole"
              live:
                anyOf:
                  - $ref: "#/components/schemas/Reading"
                  - type: "null"
            required:
              - service
              - role
              - live
        hypothesis:
          type: array
          items:
            type: string
          description: What healthy means, a sentence each.
        guards:
          type: array
          items:
            type: string
          description: What will stop the drill, a sentence each.
        signals:
          $ref: "#/components/schemas/SignalDiscovery"
          description: What the environment's source has for the services in reach, where it tells.
        manifest:
          $ref: "#/components/schemas/FaultManifest"
        workload:
          $ref: "#/components/schemas/WorkloadPreview"
          description: Absent where the drill sends no load.
        loadChoices:
          $ref: "#/components/schemas/LoadChoices"
        alerts:
          $ref: "#/components/schemas/SilencePreview"
          description: Absent where the environment has no Alertmanager.
        notes:
          type: array
          items:
            type: string
        estimatedSeconds:
          type: number
          description: Baseline, fault and the shortest recovery.
        waitsFor:
          type: array
          items:
            $ref: "#/components/schemas/DrillSummary"
          description: Drills with an overlapping reach, behind which this one would wait.
        forbidden:
          type: string
          description: Why the caller may not start it.
      required:
        - title
        - experiment
        - checks
        - replicas
        - reach
        - hypothesis
        - guards
        - notes
        - estimatedSeconds
        - waitsFor
      description: The reply to `POST /previews` with `{ experiment }`.
    Check:
      type: object
      properties:
        id:
          type: string
          description: A stable kebab-case name, such as `replicas-ready`.
        passed:
          type: boolean
        message:
          type: string
          description: What was found, as a sentence.
        remedy:
          type: string
          description: What to do about it. Every failed check has one.
      required:
        - id
        - passed
        - message
      description: The answer of one pre-flight check.
    FaultManifest:
      type: object
      properties:
        format:
          type: string
          enum:
            - yaml
            - json
            - text
        fileName:
          type: string
        text:
          type: string
        usage:
          type: string
          description: How to apply it without the portal.
      required:
        - format
        - fileName
        - text
        - usage
      description: The exact manifest or request that injects a fault. It holds no secret.
    PlatformLimits:
      type: object
      properties:
        environments:
          type: array
          items:
            type: string
        faults:
          type: object
          propertyNames:
            type: string
            enum:
              - pod-kill
              - pod-failure
              - container-kill
              - cpu-stress
              - memory-pressure
              - disk-fill
              - latency
              - packet-loss
              - partition
              - connection-timeout
              - dns-failure
              - http-error
              - application
              - store-unreachable
              - store-latency
              - connection-pool-exhausted
              - llm-timeout
              - llm-rate-limit
              - llm-quota-exhausted
              - llm-malformed-reply
              - agent-killed
              - workflow-deadlock
          additionalProperties:
            type: object
            propertyNames:
              type: string
            additionalProperties:
              type: object
              properties:
                min:
                  type: number
                max:
                  type: number
              required:
                - min
                - max
        workloads:
          type: object
          properties:
            profiles:
              type: array
              items:
                type: string
            maxRps:
              type: number
            allowWrites:
              type: boolean
          required:
            - profiles
            - maxRps
            - allowWrites
        blastRadius:
          type: object
          properties:
            replicas:
              $ref: "#/components/schemas/ReplicaBoundOutput"
            maxDurationSeconds:
              type: number
            maxErrorRate:
              type: number
          required:
            - replicas
            - maxDurationSeconds
            - maxErrorRate
      required:
        - environments
        - faults
        - workloads
        - blastRadius
      description: The platform team's constraints, with nothing left to a default.
    ReachRole:
      type: string
      enum:
        - target
        - caller
        - entry-point
        - dependency
    Reading:
      type: object
      properties:
        requestRate:
          type: number
          description: Requests per second. 0 means that the source is live and saw none.
        errorRate:
          type:
            - number
            - "null"
          description: The share of requests that failed; null without requests.
        p95Ms:
          type:
            - number
            - "null"
        p99Ms:
          type:
            - number
            - "null"
        queueLag:
          type:
            - number
            - "null"
        ageSeconds:
          type: number
          description: How old the newest underlying measurement is.
        requests:
          type: number
          description: The counts behind the rates, where the source has them.
        failures:
          type: number
        p99OverMs:
          type: number
          description: "Where `p99Ms` is an estimate from a histogram: what its buckets prove the p99 to be over."
        meanMs:
          type: number
          description: Set where requests are timed without buckets, so that there is no percentile.
        partial:
          type: boolean
          description: Some of the service's traffic is not in it. It can show harm, but not health.
      required:
        - requestRate
        - errorRate
        - p95Ms
        - p99Ms
        - ageSeconds
      description: "Traffic over a short window. A figure that is unknown is null: never 0, NaN or infinite."
    WorkloadPreview:
      type: object
      properties:
        profile:
          type: string
          enum:
            - steady
            - spike
            - sawtooth
            - adversarial
        sampler:
          type: string
          enum:
            - timevae
            - parametric
            - flat
          description: "`flat` is a steady workload without a seed."
        rps:
          type: array
          items:
            type: number
          description: One rate per second.
        fallback:
          type: string
          description: Why the model was not used.
        profiles:
          type: array
          items:
            type: string
            enum:
              - steady
              - spike
              - sawtooth
              - adversarial
          description: The profiles that the constraints allow.
        scripts:
          type: array
          items:
            $ref: "#/components/schemas/LoadScript"
      required:
        - profile
        - sampler
        - rps
        - profiles
        - scripts
    LoadScript:
      type: object
      properties:
        tool:
          type: string
          enum:
            - locust
            - k6
        fileName:
          type: string
        text:
          type: string
      required:
        - tool
        - fileName
        - text
      description: A workload as a script for another load tool. It holds no secret.
    LoadChoices:
      type: object
      properties:
        receivers:
          type: array
          items:
            type: string
        headerSets:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              services:
                type: array
                items:
                  type: string
            required:
              - name
              - services
        k6Scripts:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              services:
                type: array
                items:
                  type: string
            required:
              - name
              - services
        allowWrites:
          type: boolean
        profile:
          type: string
          enum:
            - steady
            - spike
            - sawtooth
            - adversarial
          description: For a drill that had no load.
        rps:
          type: number
      required:
        - receivers
        - headerSets
        - k6Scripts
        - allowWrites
        - profile
        - rps
      description: What a drill's requests may use, for the services that may receive them.
    SilencePreview:
      type: object
      properties:
        silenced:
          type: array
          items:
            $ref: "#/components/schemas/AlertOutlook"
        paging:
          type: array
          items:
            $ref: "#/components/schemas/AlertOutlook"
        otherRules:
          type: number
          description: How many rules read no series of the reach.
        silences:
          type: array
          items:
            type: string
          description: The matchers of each silence.
        doubts:
          type: array
          items:
            type: string
          description: What could not be found out, and what to do about it.
        failure:
          type: string
          description: Why no silence can be set now. Every alert then pages.
      required:
        - silenced
        - paging
        - otherRules
        - silences
        - doubts
      description: What on-call would and would not hear of a drill.
    AlertOutlook:
      type: object
      properties:
        name:
          type: string
        services:
          type: array
          items:
            type: string
        reason:
          type: string
          description: Why it is not silenced.
      required:
        - name
        - services
      description: The alerts of one name that concern a drill's reach.
    DrillSummary:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
          description: Such as "Cut checkout off from payment".
        entityRef:
          type: string
        service:
          type: string
        environment:
          type: string
        stage:
          $ref: "#/components/schemas/Stage"
        verdict:
          anyOf:
            - $ref: "#/components/schemas/Verdict"
            - type: "null"
          description: Null until the drill ends.
        hypothesisHeld:
          type:
            - boolean
            - "null"
        cleanup:
          $ref: "#/components/schemas/Cleanup"
          description: While a fault may be live, `unconfirmed`. It only locks the target once the stage is `done`.
        summary:
          type: string
          description: What happened and whether everything is clean or, while it runs, what it is doing.
        startedBy:
          type: string
        createdAt:
          type: string
        endedAt:
          type:
            - string
            - "null"
      required:
        - id
        - title
        - entityRef
        - service
        - environment
        - stage
        - verdict
        - hypothesisHeld
        - cleanup
        - summary
        - startedBy
        - createdAt
        - endedAt
    Stage:
      type: string
      enum:
        - queued
        - preflight
        - baseline
        - inject
        - recovery
        - done
    Verdict:
      type: string
      enum:
        - passed
        - failed
        - aborted
        - inconclusive
        - refused
    Cleanup:
      type: string
      enum:
        - not-needed
        - confirmed
        - unconfirmed
    FailureDomainList:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              environment:
                type: string
              domain:
                $ref: "#/components/schemas/FailureDomainOutput"
              services:
                type: number
            required:
              - environment
              - domain
              - services
        problems:
          type: array
          items:
            type: string
          description: Why some may be missing.
      required:
        - items
        - problems
      description: "The reply to `GET /failure-domains`: the zones and nodes in which the catalog's services run."
    Outage:
      type: object
      properties:
        services:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              entityRef:
                type: string
              inside:
                type: array
                items:
                  type: string
              remaining:
                type: number
              faultType:
                type: string
                enum:
                  - pod-failure
                  - pod-kill
              spared:
                type: string
            required:
              - service
              - entityRef
              - inside
              - remaining
        experiment:
          $ref: "#/components/schemas/ExperimentOutput"
          description: A step for each service that is not spared. Absent if all are.
        problems:
          type: array
          items:
            type: string
          description: Why some services may be missing.
      required:
        - services
        - problems
      description: The reply to `GET /outage`.
    ServiceConstraints:
      type: object
      properties:
        platform:
          $ref: "#/components/schemas/PlatformLimits"
        narrowing:
          $ref: "#/components/schemas/Narrowing"
        revision:
          type: number
          description: A `PUT` gives the revision that it read, so that it cannot undo a change that it never saw.
        updatedBy:
          type: string
        updatedAt:
          type: string
        forbidden:
          type: string
          description: Why the caller may not change it.
      required:
        - platform
        - narrowing
        - revision
      description: The reply to `GET` and `PUT /constraints?entityRef=…`.
    Narrowing:
      type: object
      properties:
        environments:
          type: array
          items:
            type: string
        namespaces:
          type: array
          items:
            type: string
        faults:
          type: object
          propertyNames:
            type: string
            enum:
              - pod-kill
              - pod-failure
              - container-kill
              - cpu-stress
              - memory-pressure
              - disk-fill
              - latency
              - packet-loss
              - partition
              - connection-timeout
              - dns-failure
              - http-error
              - application
              - store-unreachable
              - store-latency
              - connection-pool-exhausted
              - llm-timeout
              - llm-rate-limit
              - llm-quota-exhausted
              - llm-malformed-reply
              - agent-killed
              - workflow-deadlock
          additionalProperties:
            type: object
            propertyNames:
              type: string
            additionalProperties:
              $ref: "#/components/schemas/Range"
        workloads:
          type: object
          properties:
            profiles:
              type: array
              items:
                type: string
            maxRps:
              type: number
            allowWrites:
              type: boolean
        blastRadius:
          type: object
          properties:
            replicas:
              $ref: "#/components/schemas/ReplicaBoundOutput"
            maxDurationSeconds:
              type: number
            maxErrorRate:
              type: number
      description: A team's tighter bounds for one service. What it leaves out stays as the platform team set it.
    Range:
      anyOf:
        - type: number
        - type: object
          properties:
            min:
              type: number
            max:
              type: number
            default:
              type: number
      description: One allowed number, or bounds with the value that generated experiments usually take.
    Coverage:
      type: object
      properties:
        entropy:
          $ref: "#/components/schemas/Entropy"
        rows:
          type: array
          items:
            $ref: "#/components/schemas/CoverageRow"
          description: The riskiest first.
        servicesLeftOut:
          type: number
          description: Less risky services that match the filter, beyond the limit on rows.
      required:
        - entropy
        - rows
        - servicesLeftOut
      description: The reply to `GET /coverage`.
    Entropy:
      type: object
      properties:
        bits:
          type: number
          description: −Σ p log₂ p, where p is a cell's share of the drills.
        maxBits:
          type: number
          description: With every cell drilled equally often.
        cells:
          type: number
        coveredCells:
          type: number
        drills:
          type: number
      required:
        - bits
        - maxBits
        - cells
        - coveredCells
        - drills
      description: How evenly drills are spread over the cells.
    CoverageRow:
      type: object
      properties:
        service:
          type: string
        entityRef:
          type: string
        risk:
          type: number
        cells:
          type: array
          items:
            type: object
            properties:
              fault:
                type: string
                enum:
                  - pod-kill
                  - pod-failure
                  - container-kill
                  - cpu-stress
                  - memory-pressure
                  - disk-fill
                  - latency
                  - packet-loss
                  - partition
                  - connection-timeout
                  - dns-failure
                  - http-error
                  - application
                  - store-unreachable
                  - store-latency
                  - connection-pool-exhausted
                  - llm-timeout
                  - llm-rate-limit
                  - llm-quota-exhausted
                  - llm-malformed-reply
                  - agent-killed
                  - workflow-deadlock
              profile:
                type: string
                enum:
                  - steady
                  - spike
                  - sawtooth
                  - adversarial
              drills:
                type: number
              lastPassed:
                type: boolean
            required:
              - fault
              - profile
              - drills
          description: Only the cells that apply to the service and that its constraints allow.
      required:
        - service
        - entityRef
        - risk
        - cells
    Plan:
      type: object
      properties:
        seed:
          type: number
        items:
          type: array
          items:
            $ref: "#/components/schemas/PlannedExperiment"
        skipped:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              reason:
                type: string
            required:
              - service
              - reason
          description: Services that came up, but cannot be drilled now.
      required:
        - seed
        - items
        - skipped
      description: The reply to `GET /plan`.
    PlannedExperiment:
      type: object
      properties:
        cell:
          $ref: "#/components/schemas/Cell"
        entityRef:
          type: string
        title:
          type: string
        reason:
          type: string
          description: Why it comes next.
        experiment:
          $ref: "#/components/schemas/ExperimentOutput"
      required:
        - cell
        - entityRef
        - title
        - reason
        - experiment
    Cell:
      type: object
      properties:
        service:
          type: string
        fault:
          type: string
          enum:
            - pod-kill
            - pod-failure
            - container-kill
            - cpu-stress
            - memory-pressure
            - disk-fill
            - latency
            - packet-loss
            - partition
            - connection-timeout
            - dns-failure
            - http-error
            - application
            - store-unreachable
            - store-latency
            - connection-pool-exhausted
            - llm-timeout
            - llm-rate-limit
            - llm-quota-exhausted
            - llm-malformed-reply
            - agent-killed
            - workflow-deadlock
        profile:
          type: string
          enum:
            - steady
            - spike
            - sawtooth
            - adversarial
      required:
        - service
        - fault
        - profile
      description: One combination of service, fault and workload profile.
    CombinedOffers:
      type: object
      properties:
        offers:
          type: array
          items:
            type: object
            properties:
              title:
                type: string
                description: Such as "Cut checkout off from payment".
              reason:
                type: string
                description: Why it is worth running.
              experiment:
                $ref: "#/components/schemas/ExperimentOutput"
            required:
              - title
              - reason
              - experiment
          description: Those that a sweep found first.
      required:
        - offers
      description: The reply to `GET /experiments/combined?entityRef=…&environment=…`.
    ProposalList:
      type: object
      properties:
        proposer:
          type: string
          description: The one that a new request would go to.
        usesModel:
          type: boolean
          description: Whether a request sends anything out of the backend.
        items:
          type: array
          items:
            $ref: "#/components/schemas/FixProposal"
        forbidden:
          type: string
          description: Why the caller may not ask.
      required:
        - proposer
        - usesModel
        - items
      description: The reply to `GET /proposals?entityRef=…`, newest first.
    FixProposal:
      type: object
      properties:
        id:
          type: string
        entityRef:
          type: string
        question:
          type: string
        createdBy:
          type: string
        createdAt:
          type: string
        seed:
          type: number
        proposer:
          type: string
        title:
          type: string
        chain:
          $ref: "#/components/schemas/CausalChain"
        experiment:
          $ref: "#/components/schemas/ExperimentOutput"
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/Attempt"
        tokens:
          $ref: "#/components/schemas/Tokens"
        notes:
          type: array
          items:
            type: string
        blockers:
          type: array
          items:
            $ref: "#/components/schemas/Check"
      required:
        - id
        - entityRef
        - createdBy
        - createdAt
        - seed
        - proposer
        - title
        - chain
        - experiment
        - attempts
        - tokens
        - notes
        - blockers
      description: What would be opened.
    CausalChain:
      type: object
      properties:
        fault:
          type: string
          description: The fault's type.
        steps:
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
          description: "From the fault towards the users: what each dependent sees of its dependency."
        symptom:
          type: object
          properties:
            service:
              type: string
            description:
              type: string
          required:
            - service
            - description
      required:
        - fault
        - steps
        - symptom
      description: How a fault becomes a symptom.
    Attempt:
      type: object
      properties:
        proposer:
          type: string
        reached:
          anyOf:
            - type: string
              enum:
                - generated
                - well-formed
                - compliant
                - accepted
                - usable
            - type: "null"
          description: How far its draft got. Null if no reply came.
        problems:
          type: array
          items:
            type: string
        tokens:
          $ref: "#/components/schemas/Tokens"
      required:
        - proposer
        - reached
        - problems
        - tokens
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
              unanswered:
                type: number
              stages:
                type: object
                propertyNames:
                  type: string
                  enum:
                    - generated
                    - well-formed
                    - compliant
                    - accepted
                    - usable
                additionalProperties:
                  type: number
                required:
                  - generated
                  - well-formed
                  - compliant
                  - accepted
                  - usable
            required:
              - proposer
              - unanswered
              - stages
        tokens:
          type: object
          properties:
            usedToday:
              type: number
            perDay:
              type: number
          required:
            - usedToday
            - perDay
      required:
        - proposers
        - tokens
      description: The reply to `GET /funnel`.
    DrillReport:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
          description: Such as "Cut checkout off from payment".
        entityRef:
          type: string
        service:
          type: string
        environment:
          type: string
        stage:
          $ref: "#/components/schemas/Stage"
        verdict:
          anyOf:
            - $ref: "#/components/schemas/Verdict"
            - type: "null"
          description: Null until the drill ends.
        hypothesisHeld:
          type:
            - boolean
            - "null"
        cleanup:
          $ref: "#/components/schemas/Cleanup"
          description: While a fault may be live, `unconfirmed`. It only locks the target once the stage is `done`.
        summary:
          type: string
          description: What happened and whether everything is clean or, while it runs, what it is doing.
        startedBy:
          type: string
        createdAt:
          type: string
        endedAt:
          type:
            - string
            - "null"
        experiment:
          $ref: "#/components/schemas/ExperimentOutput"
        reason:
          type: string
          description: Why it was started, in its starter's words.
        stageStartedAt:
          type: string
        stageEndsAt:
          type:
            - string
            - "null"
          description: When the stage is planned to end, or for recovery will end at the latest.
        stopRequested:
          type: boolean
        stopReason:
          anyOf:
            - $ref: "#/components/schemas/StopReason"
            - type: "null"
          description: The first reason to stop.
        stoppedBy:
          type: string
          description: The first person who asked it to stop, also after a guard had.
        preflight:
          type: array
          items:
            $ref: "#/components/schemas/Check"
        injection:
          anyOf:
            - $ref: "#/components/schemas/Injection"
            - type: "null"
          description: The first step's.
        steps:
          type: array
          items:
            $ref: "#/components/schemas/StepReport"
        baseline:
          anyOf:
            - $ref: "#/components/schemas/StageMeasurements"
            - type: "null"
        underChaos:
          anyOf:
            - $ref: "#/components/schemas/StageMeasurements"
            - type: "null"
        traffic:
          anyOf:
            - type: object
              properties:
                requests:
                  type: number
                required:
                  type: number
                enough:
                  type: boolean
                message:
                  type: string
                missingSignal:
                  type: string
              required:
                - requests
                - required
                - enough
                - message
            - type: "null"
          description: Whether enough requests met the fault to tell the hypothesis from its opposite. Of several steps, the one that met fewest.
        signals:
          $ref: "#/components/schemas/SignalDiscovery"
          description: What was found for each service in reach, as the baseline confirmed it.
        routes:
          type: array
          items:
            $ref: "#/components/schemas/RouteResult"
          description: "Those that failed first, and then the busiest: at most 100."
        timeline:
          type: array
          items:
            $ref: "#/components/schemas/TimelinePoint"
        coverage:
          $ref: "#/components/schemas/VerdictCoverage"
        recovery:
          anyOf:
            - type: object
              properties:
                recovered:
                  type: boolean
                seconds:
                  type:
                    - number
                    - "null"
                outstanding:
                  type: array
                  items:
                    type: string
                onlyMissing:
                  type: boolean
                  description: Whether all that is outstanding is missing data.
              required:
                - recovered
                - seconds
                - outstanding
            - type: "null"
        outstanding:
          anyOf:
            - type: object
              properties:
                message:
                  type: string
                remedy:
                  type: string
              required:
                - message
                - remedy
            - type: "null"
          description: "With `unconfirmed` cleanup: what may be left, and how to remove it."
        bounds:
          type: array
          items:
            $ref: "#/components/schemas/Bound"
        degradation:
          anyOf:
            - type: object
              properties:
                successRate:
                  type:
                    - number
                    - "null"
                p95:
                  type:
                    - number
                    - "null"
                p99:
                  type:
                    - number
                    - "null"
                throughput:
                  type:
                    - number
                    - "null"
              required:
                - successRate
                - p95
                - p99
                - throughput
            - type: "null"
          description: The users' change from the baseline, in percent. Positive is worse.
        reach:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              entityRef:
                type: string
              owner:
                type: string
              role:
                $ref: "#/components/schemas/ReachRole"
              state:
                type: string
                enum:
                  - healthy
                  - degraded
                  - no-traffic
                  - unknown
            required:
              - service
              - role
              - state
        diagnosis:
          $ref: "#/components/schemas/Diagnosis"
          description: Present once a drill that injected has ended, unless a shutdown or Stop all cut it short.
        edges:
          type: array
          items:
            $ref: "#/components/schemas/EdgeTest"
          description: What it showed of its edge, or of the edges into its service.
        sweep:
          $ref: "#/components/schemas/SweepResult"
          description: Of a sweep, which has these in place of measurements. It grows while the sweep runs.
        comparison:
          $ref: "#/components/schemas/Comparison"
          description: Present once it has ended, if the same experiment passed or failed before.
        recommendations:
          type: array
          items:
            type: string
        notes:
          type: array
          items:
            type: string
          description: Things that a reader should know, such as a silence that could not be set.
      required:
        - id
        - title
        - entityRef
        - service
        - environment
        - stage
        - verdict
        - hypothesisHeld
        - cleanup
        - summary
        - startedBy
        - createdAt
        - endedAt
        - experiment
        - stageStartedAt
        - stageEndsAt
        - stopRequested
        - stopReason
        - preflight
        - injection
        - baseline
        - underChaos
        - traffic
        - recovery
        - outstanding
        - bounds
        - degradation
        - reach
        - recommendations
        - notes
    StopReason:
      type: object
      properties:
        kind:
          type: string
          enum:
            - guard
            - person
            - stop-all
            - schedule
            - shutdown
            - interrupted
            - error
        rule:
          $ref: "#/components/schemas/GuardRule"
        message:
          type: string
          description: A sentence.
        by:
          type: string
          description: The user or service principal that asked.
        at:
          type: string
        sample:
          $ref: "#/components/schemas/Sample"
          description: The sample that tripped the guard.
      required:
        - kind
        - message
        - at
    GuardRule:
      type: string
      enum:
        - error-budget
        - replicas
        - latency
        - objective
        - signals-dark
        - max-duration
        - step-blocked
    Sample:
      type: object
      properties:
        path:
          anyOf:
            - $ref: "#/components/schemas/Reading"
            - type: "null"
          description: Calls across the faulted path, as their callers saw them.
        replicas:
          anyOf:
            - type: object
              properties:
                ready:
                  type: number
                desired:
                  type: number
                restarts:
                  type: number
                unready:
                  type: array
                  items:
                    type: string
                  description: "While it is scaled up: those of its replicas from before the fault that are not ready."
              required:
                - ready
                - desired
                - restarts
            - type: "null"
        fault:
          anyOf:
            - type: object
              properties:
                status:
                  $ref: "#/components/schemas/FaultStatus"
                affectedReplicas:
                  type: array
                  items:
                    type: string
              required:
                - status
                - affectedReplicas
            - type: "null"
        sequence:
          type: number
          description: Counts from 1 within a drill.
        at:
          type: string
        stage:
          $ref: "#/components/schemas/Stage"
        load:
          anyOf:
            - $ref: "#/components/schemas/Reading"
            - type: "null"
          description: "What the drill's own load saw over the last few seconds: the users' view."
        services:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            anyOf:
              - $ref: "#/components/schemas/Reading"
              - type: "null"
          description: By service id.
        steps:
          type: array
          items:
            type: object
            properties:
              path:
                anyOf:
                  - $ref: "#/components/schemas/Reading"
                  - type: "null"
                description: Calls across the faulted path, as their callers saw them.
              replicas:
                anyOf:
                  - type: object
                    properties:
                      ready:
                        type: number
                      desired:
                        type: number
                      restarts:
                        type: number
                      unready:
                        type: array
                        items:
                          type: string
                        description: "While it is scaled up: those of its replicas from before the fault that are not ready."
                    required:
                      - ready
                      - desired
                      - restarts
                  - type: "null"
              fault:
                anyOf:
                  - type: object
                    properties:
                      status:
                        $ref: "#/components/schemas/FaultStatus"
                      affectedReplicas:
                        type: array
                        items:
                          type: string
                    required:
                      - status
                      - affectedReplicas
                  - type: "null"
              services:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  anyOf:
                    - $ref: "#/components/schemas/Reading"
                    - type: "null"
                description: Of a consumer and its broker, where the backlog is of this step's queues.
            required:
              - path
              - replicas
              - fault
          description: Present where there are several.
      required:
        - path
        - replicas
        - fault
        - sequence
        - at
        - stage
        - load
        - services
      description: Everything measured at one moment of a drill. Null is missing data. The path, replicas and fault are the first step's.
    FaultStatus:
      type: string
      enum:
        - absent
        - pending
        - active
      description: "`absent` covers both a fault that has ended and one that never began."
    Injection:
      type: object
      properties:
        runner:
          type: string
        replicas:
          type: array
          items:
            type: string
        start:
          type: string
        end:
          type:
            - string
            - "null"
          description: When the fault was seen to be gone.
        proven:
          type: boolean
          description: Whether the evidence shows that the fault landed.
        evidence:
          type: array
          items:
            type: object
            properties:
              source:
                type: string
                enum:
                  - runner
                  - path
              landed:
                type: boolean
              message:
                type: string
            required:
              - source
              - landed
              - message
      required:
        - runner
        - replicas
        - start
        - end
        - proven
        - evidence
    StepReport:
      type: object
      properties:
        target:
          type: object
          properties:
            service:
              type: string
              minLength: 1
              maxLength: 253
            dependency:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - service
        fault:
          $ref: "#/components/schemas/FaultOutput"
        startAfterSeconds:
          default: 0
          type: integer
          minimum: 0
          maximum: 3600
          description: Counted from when the first step's fault is live.
        title:
          type: string
        status:
          type: string
          enum:
            - waiting
            - starting
            - live
            - removing
            - removed
            - unconfirmed
            - not-started
        injection:
          anyOf:
            - $ref: "#/components/schemas/Injection"
            - type: "null"
        underChaos:
          anyOf:
            - type: object
              properties:
                start:
                  type: string
                end:
                  type: string
                users:
                  anyOf:
                    - $ref: "#/components/schemas/Measurement"
                    - type: "null"
                  description: The drill's own load or, without one, the entry points.
              required:
                - start
                - end
                - users
            - type: "null"
          description: From just before its fault was seen to be live, until its removal began.
        traffic:
          anyOf:
            - type: object
              properties:
                requests:
                  type: number
                required:
                  type: number
                enough:
                  type: boolean
                message:
                  type: string
                missingSignal:
                  type: string
              required:
                - requests
                - required
                - enough
                - message
            - type: "null"
        hypothesisHeld:
          type:
            - boolean
            - "null"
          description: While its fault was live, whatever other faults were live too.
      required:
        - target
        - fault
        - startAfterSeconds
        - title
        - status
        - injection
        - underChaos
        - traffic
        - hypothesisHeld
      description: One fault of a drill, as planned and as it went.
    Measurement:
      type: object
      properties:
        requests:
          type: number
        requestRate:
          type: number
        successRate:
          type:
            - number
            - "null"
        p95Ms:
          type:
            - number
            - "null"
        p99Ms:
          type:
            - number
            - "null"
        queueLag:
          type:
            - number
            - "null"
        failures:
          type: number
        unknown:
          type: number
          description: Requests whose status could not be read. The success rate is of the others.
        meanMs:
          type: number
        p95Range:
          $ref: "#/components/schemas/LatencyRange"
          description: Set where the percentiles are estimates from a histogram.
        p99Range:
          $ref: "#/components/schemas/LatencyRange"
        countedOver:
          type: object
          properties:
            start:
              type: string
            end:
              type: string
          required:
            - start
            - end
          description: |-
            The span over which a source's counters were read, where that is not the stage. Under chaos it
            is wider: its failures count against the share of its requests that fell within the fault.
      required:
        - requests
        - requestRate
        - successRate
        - p95Ms
        - p99Ms
      description: Traffic over one stage.
    LatencyRange:
      type: object
      properties:
        overMs:
          type: number
        atMostMs:
          type:
            - number
            - "null"
          description: Null beyond the last bucket.
      required:
        - overMs
        - atMostMs
      description: What a histogram proves of a percentile.
    StageMeasurements:
      type: object
      properties:
        start:
          type: string
        end:
          type: string
        users:
          anyOf:
            - $ref: "#/components/schemas/Measurement"
            - type: "null"
          description: The drill's own load or, without one, the entry points.
        path:
          anyOf:
            - $ref: "#/components/schemas/Measurement"
            - type: "null"
        services:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            anyOf:
              - $ref: "#/components/schemas/Measurement"
              - type: "null"
      required:
        - start
        - end
        - users
        - path
        - services
    RouteResult:
      type: object
      properties:
        route:
          type: string
          description: Such as `GET /cart`. Only the method, or empty, where the source does not tell routes apart.
        requests:
          type: number
        failures:
          type: number
        unknown:
          type: number
          description: Requests whose status could not be read. They are neither successes nor failures.
        subject:
          type: string
          description: A service's id, or `users`.
        state:
          type: string
          enum:
            - held
            - failed
            - too-few
            - failing-before
      required:
        - route
        - requests
        - failures
        - unknown
        - subject
        - state
      description: One route under chaos.
    TimelinePoint:
      type: object
      properties:
        start:
          type: string
        end:
          type: string
        underChaos:
          type: boolean
        requests:
          type: number
        failures:
          type: number
        p95Ms:
          type:
            - number
            - "null"
        p99Ms:
          type:
            - number
            - "null"
      required:
        - start
        - end
        - underChaos
        - requests
        - failures
        - p95Ms
        - p99Ms
      description: Users' requests in one stretch of the drill. The stretches of the fault add up to `underChaos.users`.
    VerdictCoverage:
      type: object
      properties:
        traffic:
          type: string
          enum:
            - own-load
            - own-load-and-others
            - existing
          description: Whose requests were judged.
        read:
          type: array
          items:
            type: string
          description: The judged services whose real traffic was read.
        unread:
          type: array
          items:
            type: string
          description: The judged services whose real traffic was not.
        limits:
          type: array
          items:
            type: string
          description: What else it does not speak for, a sentence each.
      required:
        - traffic
        - read
        - unread
        - limits
      description: What a verdict speaks for.
    Bound:
      type: object
      properties:
        kind:
          type: string
          enum:
            - hypothesis
            - blast-radius
        subject:
          type: string
          description: A service's id, or `users`.
        label:
          type: string
          description: Such as "Success rate".
        unit:
          type: string
          enum:
            - share
            - ms
            - count
            - seconds
        limit:
          type: number
        direction:
          type: string
          enum:
            - at-least
            - at-most
        observed:
          type: number
        held:
          type: boolean
        observedIs:
          type: string
          enum:
            - over
            - at-most
          description: Set where `observed` is the edge of a histogram's bucket.
        route:
          type: string
          description: Set where the bound is on one route.
        steps:
          type: array
          items:
            type: number
          description: Set where the figure is of the time for which these steps, counted from 1, were live.
        counts:
          type: object
          properties:
            requests:
              type: number
            failures:
              type: number
            seconds:
              type: number
          required:
            - requests
            - failures
            - seconds
          description: The counts behind an observed share, and the seconds that they span.
      required:
        - kind
        - subject
        - label
        - unit
        - limit
        - direction
        - observed
        - held
      description: An observed figure beside its bound.
    Diagnosis:
      type: object
      properties:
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
        alerts:
          anyOf:
            - $ref: "#/components/schemas/AlertAudit"
            - type: "null"
          description: Also null where the environment has no alerts to read.
      required:
        - detection
        - rootCause
        - spread
        - alerts
      description: What the telemetry of a drill shows. A part is null where it could not be made, and the report's notes say why.
    Detection:
      type: object
      properties:
        detectedAt:
          type:
            - string
            - "null"
          description: When the detector raised its alarm. Null if it never did.
        seconds:
          type:
            - number
            - "null"
          description: Counted from the injection.
        falseAlarms:
          type: number
          description: Alarms before the injection, which no fault explains.
        anomalous:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              seconds:
                type: number
              signals:
                type: array
                items:
                  type: string
            required:
              - service
              - seconds
              - signals
          description: In the order in which they changed, counted from the injection.
        contributions:
          type: array
          items:
            $ref: "#/components/schemas/Contribution"
      required:
        - detectedAt
        - seconds
        - falseAlarms
        - anomalous
        - contributions
    Contribution:
      type: object
      properties:
        kind:
          type: string
          enum:
            - metrics
            - logs
            - traces
        series:
          type: number
          description: How many series it gave. None means that it was absent.
        changed:
          type: number
          description: How many of them changed.
        seconds:
          type:
            - number
            - "null"
          description: The time to detect with this kind alone.
        share:
          type: number
          description: Its share of the evidence against the first suspect, 0 to 1.
      required:
        - kind
        - series
        - changed
        - seconds
        - share
      description: What one kind of signal added to a diagnosis.
    RootCause:
      type: object
      properties:
        ranking:
          type: array
          items:
            $ref: "#/components/schemas/Suspect"
          description: The likeliest origin first. Made without knowledge of the target.
        targetRank:
          type:
            - number
            - "null"
          description: The target's place, from 1. For a fault on an edge, the better of its two ends.
        pointedAtTarget:
          type:
            - boolean
            - "null"
          description: Null where nothing was detected.
        message:
          type: string
      required:
        - ranking
        - targetRank
        - pointedAtTarget
        - message
    Suspect:
      type: object
      properties:
        service:
          type: string
        score:
          type: number
          description: Its share of all the evidence, 0 to 1. It is no probability.
        evidence:
          type: array
          items:
            type: object
            properties:
              kind:
                type: string
                enum:
                  - metrics
                  - logs
                  - traces
              message:
                type: string
            required:
              - kind
              - message
          description: The strongest first, a sentence each.
      required:
        - service
        - score
        - evidence
    Spread:
      type: object
      properties:
        nodes:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              seconds:
                type:
                  - number
                  - "null"
            required:
              - service
              - seconds
          description: "`seconds` counts from the injection, and is null for a service that did not change."
        edges:
          type: array
          items:
            type: object
            properties:
              from:
                type: string
              to:
                type: string
              carried:
                type: boolean
            required:
              - from
              - to
              - carried
          description: "Dependent to dependency. `carried`: the dependency or the calls to it changed, and so did the dependent."
      required:
        - nodes
        - edges
      description: How the failure spread over the services in reach.
    AlertAudit:
      type: object
      properties:
        verdict:
          $ref: "#/components/schemas/AlertVerdict"
        message:
          type: string
          description: A sentence, and another on the replay of a proposed rule.
        secondsToFirstAlert:
          type:
            - number
            - "null"
          description: From the injection to the first alert that fired, and was not firing before.
        harmSeconds:
          type: number
          description: How long users were hurt.
        neededSeconds:
          type:
            - number
            - "null"
          description: How long harm must last for the rules to fire. Null if there is no rule, or they could not be read.
        alerts:
          type: array
          items:
            $ref: "#/components/schemas/AuditedAlert"
        services:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              judgement:
                type: string
                enum:
                  - right
                  - "false"
                  - missing
                  - quiet
            required:
              - service
              - judgement
          description: "`missing`: hurt, with no alert. `quiet`: neither hurt nor alerted."
        proposedRule:
          $ref: "#/components/schemas/ProposedRule"
          description: Set when the verdict is `missed`.
      required:
        - verdict
        - message
        - secondsToFirstAlert
        - harmSeconds
        - neededSeconds
        - alerts
        - services
    AlertVerdict:
      type: string
      enum:
        - alerted
        - missed
        - too-short
        - unharmed
        - unknown
      description: |-
        - `alerted`: users were hurt, and an alert fired.
        - `missed`: users were hurt for longer than the rules need, and none fired.
        - `too-short`: users were hurt and none fired, but the rules need longer.
        - `unharmed`: users were not hurt, so none was due.
        - `unknown`: the alerts could not be read, or one that was firing before may have hidden it.
    AuditedAlert:
      type: object
      properties:
        name:
          type: string
        service:
          type: string
          description: The service in reach that its labels name.
        seconds:
          type:
            - number
            - "null"
          description: From the injection until it fired. Null if it was firing before, or never left pending.
        judgement:
          type: string
          enum:
            - right
            - "false"
            - already-firing
            - pending
          description: "`right`: its service was hurt. `false`: it was not."
        reachedAlertmanager:
          type:
            - boolean
            - "null"
          description: Whether Alertmanager was seen to hold it, silenced or not. Null without an Alertmanager.
      required:
        - name
        - service
        - seconds
        - judgement
        - reachedAlertmanager
    ProposedRule:
      type: object
      properties:
        service:
          type: string
          description: "The service that it watches: the one where users were hurt."
        name:
          type: string
        yaml:
          type: string
          description: One entry of a Prometheus rule group's `rules`.
        condition:
          type: object
          properties:
            figure:
              type: string
              enum:
                - errorRate
                - p95Ms
                - p99Ms
                - absent
            threshold:
              type: number
            windowSeconds:
              type: number
            forSeconds:
              type: number
            intervalSeconds:
              type: number
              exclusiveMinimum: 0
          required:
            - figure
            - threshold
            - windowSeconds
            - forSeconds
            - intervalSeconds
          description: Without it, the rule cannot be replayed. Set only if it reads the series that the drill read.
        proven:
          type: boolean
          description: "Set by Faultline: whether, in a replay, it fired under the fault and was silent in the baseline."
      required:
        - service
        - name
        - yaml
    EdgeTest:
      type: object
      properties:
        dependent:
          type: string
        dependency:
          type: string
        held:
          type: boolean
          description: Whether the dependent kept to the hypothesis on the requests that met the fault.
        requests:
          type: number
          description: About how many of the dependent's requests met the fault.
        failedShare:
          type: number
          description: The share of those that failed, beyond the baseline's failures.
        p99Ms:
          type:
            - number
            - "null"
        message:
          type: string
          description: The figures as a sentence.
        revision:
          type: string
          description: Of the dependent's workload.
        outdated:
          type: boolean
          description: Set on a pass once the dependent's workload has changed.
      required:
        - dependent
        - dependency
        - held
        - requests
        - failedShare
        - p99Ms
        - message
      description: What one drill showed at the dependent of one edge.
    SweepResult:
      type: object
      properties:
        routes:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              breakingSets:
                type: array
                items:
                  type: array
                  items:
                    type: object
                    properties:
                      from:
                        type: string
                      to:
                        type: string
                    required:
                      - from
                      - to
              cells:
                type: array
                items:
                  type: object
                  properties:
                    from:
                      type: string
                    to:
                      type: string
                    state:
                      type: string
                      enum:
                        - held
                        - degraded
                        - broke
                        - not-tested
                    reason:
                      type: string
                    onlyAfter:
                      type: array
                      items:
                        type: object
                        properties:
                          from:
                            type: string
                          to:
                            type: string
                        required:
                          - from
                          - to
                    cases:
                      type: array
                      items:
                        type: object
                        properties:
                          route:
                            type: string
                          faults:
                            type: array
                            items:
                              type: object
                              properties:
                                from:
                                  type: string
                                to:
                                  type: string
                                kind:
                                  type: string
                                  enum:
                                    - error
                                    - reset
                                    - hang
                                    - delay
                                    - lost-reply
                                operation:
                                  type: string
                              required:
                                - from
                                - to
                                - kind
                          outcome:
                            type: string
                            enum:
                              - held
                              - degraded
                              - broke
                          answer:
                            type: string
                          traceId:
                            type: string
                        required:
                          - route
                          - faults
                          - outcome
                          - answer
                          - traceId
                    trace:
                      type: object
                      properties:
                        route:
                          type: string
                        faults:
                          type: array
                          items:
                            type: object
                            properties:
                              from:
                                type: string
                              to:
                                type: string
                              kind:
                                type: string
                                enum:
                                  - error
                                  - reset
                                  - hang
                                  - delay
                                  - lost-reply
                              operation:
                                type: string
                            required:
                              - from
                              - to
                              - kind
                        outcome:
                          type: string
                          enum:
                            - held
                            - degraded
                            - broke
                        answer:
                          type: string
                        traceId:
                          type: string
                        calls:
                          type: array
                          items:
                            type: object
                            properties:
                              to:
                                type: string
                              operation:
                                type: string
                              signature:
                                type: string
                              effect:
                                type: string
                                enum:
                                  - read
                                  - idempotent
                                  - write
                                  - unknown
                              key:
                                type: string
                              reused:
                                type: boolean
                              fault:
                                type: string
                                enum:
                                  - error
                                  - reset
                                  - hang
                                  - delay
                                  - lost-reply
                              delivered:
                                type: boolean
                              end:
                                type: string
                                enum:
                                  - open
                                  - answered
                                  - cut
                                  - abandoned
                                  - outwaited
                              status:
                                type: number
                              grpcStatus:
                                type: number
                              startedAt:
                                type: number
                              durationMs:
                                type: number
                              from:
                                type: string
                            required:
                              - to
                              - operation
                              - signature
                              - effect
                              - delivered
                              - end
                              - startedAt
                              - durationMs
                              - from
                      required:
                        - route
                        - faults
                        - outcome
                        - answer
                        - traceId
                        - calls
                    replay:
                      type: string
                  required:
                    - from
                    - to
                    - state
                    - cases
              problem:
                type: string
            required:
              - name
              - breakingSets
              - cells
        findings:
          type: array
          items:
            type: object
            properties:
              from:
                type: string
              to:
                type: string
              kind:
                type: string
                enum:
                  - hard-dependency
                  - shared-dependency
                  - no-timeout
                  - inverted-timeouts
                  - retry-storm
                  - repeated-write
                  - breaking-set
                  - degraded
                  - retries
              weakness:
                type: boolean
              isNew:
                type: boolean
              title:
                type: string
              evidence:
                type: string
              remedy:
                type: string
              routes:
                type: array
                items:
                  type: string
              usualMs:
                type: number
              attempts:
                type: number
              trace:
                type: object
                properties:
                  route:
                    type: string
                  faults:
                    type: array
                    items:
                      type: object
                      properties:
                        from:
                          type: string
                        to:
                          type: string
                        kind:
                          type: string
                          enum:
                            - error
                            - reset
                            - hang
                            - delay
                            - lost-reply
                        operation:
                          type: string
                      required:
                        - from
                        - to
                        - kind
                  outcome:
                    type: string
                    enum:
                      - held
                      - degraded
                      - broke
                  answer:
                    type: string
                  traceId:
                    type: string
                  calls:
                    type: array
                    items:
                      type: object
                      properties:
                        to:
                          type: string
                        operation:
                          type: string
                        signature:
                          type: string
                        effect:
                          type: string
                          enum:
                            - read
                            - idempotent
                            - write
                            - unknown
                        key:
                          type: string
                        reused:
                          type: boolean
                        fault:
                          type: string
                          enum:
                            - error
                            - reset
                            - hang
                            - delay
                            - lost-reply
                        delivered:
                          type: boolean
                        end:
                          type: string
                          enum:
                            - open
                            - answered
                            - cut
                            - abandoned
                            - outwaited
                        status:
                          type: number
                        grpcStatus:
                          type: number
                        startedAt:
                          type: number
                        durationMs:
                          type: number
                        from:
                          type: string
                      required:
                        - to
                        - operation
                        - signature
                        - effect
                        - delivered
                        - end
                        - startedAt
                        - durationMs
                        - from
                required:
                  - route
                  - faults
                  - outcome
                  - answer
                  - traceId
                  - calls
              replay:
                type: string
            required:
              - from
              - to
              - kind
              - weakness
              - title
              - evidence
              - remedy
              - routes
              - trace
              - replay
        edges:
          type: array
          items:
            type: object
            properties:
              from:
                type: string
              to:
                type: string
              strength:
                type: string
                enum:
                  - hard
                  - soft
                  - untested
              faults:
                type: array
                items:
                  type: object
                  properties:
                    kind:
                      type: string
                      enum:
                        - error
                        - reset
                        - hang
                        - delay
                        - lost-reply
                    requests:
                      type: number
                    failures:
                      type: number
                  required:
                    - kind
                    - requests
                    - failures
              complete:
                type: boolean
            required:
              - from
              - to
              - strength
              - faults
              - complete
        finished:
          type: boolean
          description: Whether it tried all that it meant to, on every route.
        recovered:
          type: boolean
          description: "In a portal: whether the routes were back to normal afterwards."
        counts:
          type: object
          properties:
            cases:
              type: number
              description: Different faults and sets of faults that were run.
            space:
              type: number
              description: "How many there are: each fault on each call, and each set up to the largest size."
            requests:
              type: number
              description: With repeats, and without the control group.
            controls:
              type: number
            controlFailures:
              type: number
          required:
            - cases
            - space
            - requests
            - controls
            - controlFailures
        seconds:
          type: number
        notes:
          type: array
          items:
            type: string
          description: Such as that it had to slow down.
      required:
        - routes
        - findings
        - edges
        - finished
        - counts
        - seconds
        - notes
    Comparison:
      type: object
      properties:
        drillId:
          type: string
        at:
          type: string
        summary:
          type: string
          description: A sentence.
        changes:
          type: array
          items:
            $ref: "#/components/schemas/Change"
      required:
        - drillId
        - at
        - summary
        - changes
      description: A drill beside the previous run of the same experiment that proved something.
    Change:
      type: object
      properties:
        label:
          type: string
        unit:
          type: string
          enum:
            - share
            - ms
            - seconds
        before:
          type: number
        now:
          type: number
        trend:
          type: string
          enum:
            - better
            - worse
            - same
          description: "`same` covers what is within the noise between runs."
      required:
        - label
        - unit
        - before
        - now
        - trend
      description: One figure in the previous run and in this one.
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
      description: The reply to `GET /drills`, newest first.
    DrillExport:
      type: object
      properties:
        files:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: string
        withheldLogs:
          type: array
          items:
            type: string
          description: The services whose log lines are left out, because the caller does not own them.
      required:
        - files
        - withheldLogs
      description: "The reply to `GET /drills/:id/export`: the text of each file of a folder that `faultline diagnose` reads."
    SafetyStatus:
      type: object
      properties:
        halt:
          anyOf:
            - $ref: "#/components/schemas/Halt"
            - type: "null"
          description: Set while Stop all is in force.
        locks:
          type: array
          items:
            $ref: "#/components/schemas/TargetLock"
        mayAdminister:
          type: boolean
          description: Whether the caller may lift Stop all and release locks.
      required:
        - halt
        - locks
        - mayAdminister
      description: The reply to `GET /safety`.
    Halt:
      type: object
      properties:
        by:
          type: string
        at:
          type: string
        reason:
          type: string
      required:
        - by
        - at
    TargetLock:
      type: object
      properties:
        drillId:
          type: string
        service:
          type: string
        entityRef:
          type: string
        environment:
          type: string
        since:
          type: string
        message:
          type: string
        remedy:
          type: string
      required:
        - drillId
        - service
        - entityRef
        - environment
        - since
        - message
        - remedy
      description: A target on which no drill runs, because an earlier fault may still be there.
    ExperimentFolder:
      type: object
      properties:
        folder:
          type: string
          description: As the annotation gives it. Absent where the entity points at none.
        problem:
          type: string
          description: Why the folder could not be read.
        files:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              description:
                type: string
              title:
                type: string
              experiment:
                $ref: "#/components/schemas/ExperimentOutput"
                description: With all that the file left out.
              problem:
                type: string
                description: Why there is none, with the line and the field.
              forbidden:
                type: string
                description: Why the caller may not start it.
            required:
              - name
      required:
        - files
      description: The reply to `GET /experiment-files?entityRef=…&environment=…`.
    FindingList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        total:
          type: number
        counts:
          type: object
          propertyNames:
            type: string
            enum:
              - open
              - accepted
              - closed
          additionalProperties:
            type: number
          required:
            - open
            - accepted
            - closed
          description: Whatever the filter by status.
        owners:
          type: array
          items:
            $ref: "#/components/schemas/Facet"
          description: The owners that have findings of this status, whatever the filter by owner.
      required:
        - items
        - total
        - counts
        - owners
      description: Those from drills first, and then the newest first.
    Finding:
      type: object
      properties:
        title:
          type: string
        evidence:
          type: array
          items:
            type: string
          description: A sentence each.
        remedy:
          type: array
          items:
            type: string
          description: The steps to take, in order.
        fix:
          $ref: "#/components/schemas/Fix"
          description: Absent where the fix is in code, or none is sure to be safe.
        yaml:
          type: string
          description: Such as a proposed alerting rule.
        replay:
          type: string
          description: The command that sends a sweep's case again.
        drill:
          type: object
          properties:
            id:
              type: string
            title:
              type: string
            experiment:
              $ref: "#/components/schemas/ExperimentOutput"
            allReplicas:
              type: boolean
          required:
            - id
            - title
            - experiment
            - allReplicas
          description: Absent where a static check found it.
        id:
          type: string
        kind:
          $ref: "#/components/schemas/FindingKind"
        status:
          type: string
          enum:
            - open
            - accepted
            - closed
        service:
          type: string
        dependency:
          type: string
        entityRef:
          type: string
        owner:
          type: string
        environment:
          type: string
        openedAt:
          type: string
        lastSeenAt:
          type: string
        timesSeen:
          type: number
          description: The drills that showed it since it was opened. A static check counts once.
        acceptance:
          $ref: "#/components/schemas/Acceptance"
          description: It stays after it has run out, when the finding is open again.
        closure:
          type: object
          properties:
            at:
              type: string
            message:
              type: string
            drillId:
              type: string
          required:
            - at
            - message
        callers:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              entityRef:
                type: string
              owner:
                type: string
            required:
              - service
          description: Other services that failed when this one did. The fix is theirs, so their owners see the finding too.
        forbidden:
          type: string
          description: Why the reader may not rerun or accept it.
        issueUrl:
          type: string
          description: Opens a prefilled issue in the entity's tracker.
        fixOffer:
          $ref: "#/components/schemas/FixOffer"
        fixProgress:
          $ref: "#/components/schemas/FixProgress"
      required:
        - title
        - evidence
        - remedy
        - id
        - kind
        - status
        - service
        - entityRef
        - environment
        - openedAt
        - lastSeenAt
        - timesSeen
      description: A weakness of one service in one environment, however often it has been seen.
    Fix:
      oneOf:
        - type: object
          properties:
            type:
              type: string
              const: replicas
            workload:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
                namespace:
                  type: string
                environment:
                  type: string
                chart:
                  type: string
              required:
                - kind
                - name
                - namespace
                - environment
            replicas:
              type: number
            autoscaler:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
              required:
                - kind
                - name
              description: Where one owns the count, its minimum is raised instead.
          required:
            - type
            - workload
            - replicas
        - type: object
          properties:
            type:
              type: string
              const: disruption-budget
            workload:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
                namespace:
                  type: string
                environment:
                  type: string
                chart:
                  type: string
              required:
                - kind
                - name
                - namespace
                - environment
            selector:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
          required:
            - type
            - workload
            - selector
        - type: object
          properties:
            type:
              type: string
              const: spread
            workload:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
                namespace:
                  type: string
                environment:
                  type: string
                chart:
                  type: string
              required:
                - kind
                - name
                - namespace
                - environment
            selector:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
            over:
              type: string
              enum:
                - zones
                - nodes
          required:
            - type
            - workload
            - selector
            - over
        - type: object
          properties:
            type:
              type: string
              const: readiness-probe
            workload:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
                namespace:
                  type: string
                environment:
                  type: string
                chart:
                  type: string
              required:
                - kind
                - name
                - namespace
                - environment
            container:
              type: string
            port:
              type: number
          required:
            - type
            - workload
            - container
            - port
        - type: object
          properties:
            type:
              type: string
              const: grace-period
            workload:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
                namespace:
                  type: string
                environment:
                  type: string
                chart:
                  type: string
              required:
                - kind
                - name
                - namespace
                - environment
            container:
              type: string
            sleepSeconds:
              type: number
              description: How long the container goes on serving before it is told to end.
            seconds:
              type: number
              description: The pod's whole time to end, which includes that.
          required:
            - type
            - workload
            - container
            - sleepSeconds
            - seconds
        - type: object
          properties:
            type:
              type: string
              const: mesh-timeout
            workload:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
                namespace:
                  type: string
                environment:
                  type: string
                chart:
                  type: string
              required:
                - kind
                - name
                - namespace
                - environment
            selector:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
            host:
              type: string
            timeoutMs:
              type: number
          required:
            - type
            - workload
            - selector
            - host
            - timeoutMs
        - type: object
          properties:
            type:
              type: string
              const: mesh-retries
            workload:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
                namespace:
                  type: string
                environment:
                  type: string
                chart:
                  type: string
              required:
                - kind
                - name
                - namespace
                - environment
            selector:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
            host:
              type: string
            retries:
              type: number
              description: After the first attempt.
          required:
            - type
            - workload
            - selector
            - host
            - retries
        - type: object
          properties:
            type:
              type: string
              const: alert-rule
            workload:
              type: object
              properties:
                kind:
                  type: string
                name:
                  type: string
                namespace:
                  type: string
                environment:
                  type: string
                chart:
                  type: string
              required:
                - kind
                - name
                - namespace
                - environment
            name:
              type: string
            yaml:
              type: string
              description: One entry of a Prometheus rule group's `rules`.
            intervalSeconds:
              type: number
              description: How often it was evaluated in its replay.
          required:
            - type
            - workload
            - name
            - yaml
      description: A change of configuration that answers a finding.
      type: object
    FindingKind:
      type: string
      enum:
        - broken-hypothesis
        - no-recovery
        - missed-alert
        - one-replica
        - no-probes
        - no-limits
        - no-budget
        - one-node
        - one-zone
        - hard-dependency
        - shared-dependency
        - no-timeout
        - inverted-timeouts
        - retry-storm
        - repeated-write
    Acceptance:
      type: object
      properties:
        by:
          type: string
        at:
          type: string
        until:
          type: string
        reason:
          type: string
      required:
        - by
        - at
        - until
        - reason
    FixOffer:
      type: object
      properties:
        kind:
          type: string
          enum:
            - pull-request
            - issue
        title:
          type: string
        forbidden:
          type: string
      required:
        - kind
        - title
      description: What the owner can ask for. `forbidden` says why the reader cannot.
    FixProgress:
      type: object
      properties:
        kind:
          type: string
          enum:
            - pull-request
            - issue
        title:
          type: string
        stage:
          type: string
          enum:
            - opening
            - open
            - closed
            - merged
            - deployed
            - unseen
            - proven
            - unproven
          description: |-
            `closed` is without a merge, and an issue that was closed is `merged`. `unseen` stands for
            `deployed` where a rollout cannot be seen. After `unproven`, a drill showed the weakness again.
        by:
          type: string
        number:
          type: number
        url:
          type: string
        createdAt:
          type: string
        mergedAt:
          type: string
          description: When Faultline saw each happen.
        deployedAt:
          type: string
        canRerun:
          type: boolean
          description: Whether the automatic rerun can still be chosen or withdrawn.
        rerunBy:
          type: string
          description: Who chose the automatic rerun.
        rerunDrillId:
          type: string
        problem:
          type: string
          description: What holds it up.
      required:
        - kind
        - title
        - stage
        - by
        - createdAt
        - canRerun
      description: A finding's pull request or issue, on its way to a proof.
    Resilience:
      type: object
      properties:
        service:
          type: string
        score:
          $ref: "#/components/schemas/ResilienceScore"
        gate:
          $ref: "#/components/schemas/Gate"
        passes:
          type: array
          items:
            $ref: "#/components/schemas/Pass"
          description: Newest first.
        edges:
          type: array
          items:
            $ref: "#/components/schemas/TestedEdge"
        forbidden:
          type: string
          description: Why the caller may not rerun, accept or start a series.
      required:
        - service
        - score
        - gate
        - passes
        - edges
      description: The reply to `GET /resilience?entityRef=…`.
    ResilienceScore:
      type: object
      properties:
        value:
          type: number
          description: From 0 to 100.
        details:
          type: array
          items:
            type: string
          description: What it rests on, a sentence each.
      required:
        - value
        - details
    Gate:
      type: object
      properties:
        entityRef:
          type: string
        passed:
          type: boolean
        reasons:
          type: array
          items:
            type: string
          description: Why not, a sentence each.
        basis:
          type: string
          description: Which policies it followed, or that there is none, as sentences.
        policies:
          type: array
          items:
            type: object
            properties:
              entityRef:
                type: string
              file:
                type: string
            required:
              - entityRef
              - file
        requirements:
          type: array
          items:
            $ref: "#/components/schemas/GateRequirement"
        pass:
          anyOf:
            - $ref: "#/components/schemas/Pass"
            - type: "null"
          description: The newest one that is fresh.
        openFindings:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              title:
                type: string
              environment:
                type: string
              remedy:
                type: array
                items:
                  type: string
                description: The steps to take, in order.
            required:
              - id
              - title
              - environment
              - remedy
      required:
        - entityRef
        - passed
        - reasons
        - basis
        - policies
        - requirements
        - pass
        - openFindings
      description: The reply to `GET /gate?entityRef=…&environment=…`.
    GateRequirement:
      type: object
      properties:
        title:
          type: string
          description: Such as "Survives the loss of payment".
        status:
          type: string
          enum:
            - met
            - excused
            - missing
            - failed
          description: "`missing` and `failed` shut the gate."
        detail:
          type: string
        drillId:
          type: string
          description: The drill that `detail` speaks of.
        requiredBy:
          type: array
          items:
            type: string
          description: The entities whose policies ask for it. Every gate asks for those with none.
        canRun:
          type: boolean
          description: Whether a drill could meet it.
      required:
        - title
        - status
        - detail
        - requiredBy
        - canRun
      description: One line of the gate's checklist.
    Pass:
      type: object
      properties:
        drillId:
          type: string
        dependency:
          type: string
        environment:
          type: string
        faultType:
          type: string
        at:
          type: string
        stale:
          type: string
          description: Why it no longer counts, as a clause.
      required:
        - drillId
        - environment
        - faultType
        - at
      description: The latest pass of one fault on one target.
    TestedEdge:
      type: object
      properties:
        dependent:
          type: string
        dependency:
          type: string
        entityRef:
          type: string
          description: Of the service at the other end.
        strength:
          $ref: "#/components/schemas/EdgeStrength"
        test:
          type: object
          properties:
            dependent:
              type: string
            dependency:
              type: string
            held:
              type: boolean
              description: Whether the dependent kept to the hypothesis on the requests that met the fault.
            requests:
              type: number
              description: About how many of the dependent's requests met the fault.
            failedShare:
              type: number
              description: The share of those that failed, beyond the baseline's failures.
            p99Ms:
              type:
                - number
                - "null"
            message:
              type: string
              description: The figures as a sentence.
            revision:
              type: string
              description: Of the dependent's workload.
            outdated:
              type: boolean
              description: Set on a pass once the dependent's workload has changed.
            drillId:
              type: string
            entityRef:
              type: string
              description: The drilled entity, under which the report is.
            faultType:
              type: string
            environment:
              type: string
            at:
              type: string
          required:
            - dependent
            - dependency
            - held
            - requests
            - failedShare
            - p99Ms
            - message
            - drillId
            - faultType
            - environment
            - at
      required:
        - dependent
        - dependency
        - strength
      description: An edge, with the drill on which its strength rests or, while it is untested, the latest one.
    FixPreview:
      anyOf:
        - type: object
          properties:
            kind:
              type: string
              enum:
                - pull-request
                - issue
            title:
              type: string
            body:
              type: string
            repository:
              type: string
            base:
              type: string
            patch:
              type: string
            digest:
              type: string
            canRerun:
              type: boolean
          required:
            - kind
            - title
            - body
            - repository
            - digest
            - canRerun
        - type: object
          properties:
            reason:
              type: string
            patch:
              type: string
          required:
            - reason
    OpenedFix:
      anyOf:
        - $ref: "#/components/schemas/FixProgress"
        - type: object
          properties:
            reason:
              type: string
            patch:
              type: string
          required:
            - reason
    FindingProof:
      type: object
      properties:
        before:
          type: object
          properties:
            id:
              type: string
            verdict:
              anyOf:
                - $ref: "#/components/schemas/Verdict"
                - type: "null"
            hypothesisHeld:
              type:
                - boolean
                - "null"
            summary:
              type: string
            endedAt:
              type:
                - string
                - "null"
          required:
            - id
            - verdict
            - hypothesisHeld
            - summary
            - endedAt
        after:
          type: object
          properties:
            id:
              type: string
            verdict:
              anyOf:
                - $ref: "#/components/schemas/Verdict"
                - type: "null"
            hypothesisHeld:
              type:
                - boolean
                - "null"
            summary:
              type: string
            endedAt:
              type:
                - string
                - "null"
          required:
            - id
            - verdict
            - hypothesisHeld
            - summary
            - endedAt
        changes:
          type: array
          items:
            $ref: "#/components/schemas/Change"
      required:
        - before
        - after
        - changes
      description: The drill that showed a weakness, beside the one that closed its finding.
    TeamStanding:
      type: object
      properties:
        total:
          type: object
          properties:
            services:
              type: number
            score:
              type:
                - number
                - "null"
            cells:
              type: number
            coveredCells:
              type: number
            openFindings:
              type: number
          required:
            - services
            - score
            - cells
            - coveredCells
            - openFindings
        teams:
          type: array
          items:
            type: object
            properties:
              services:
                type: number
              score:
                type:
                  - number
                  - "null"
                description: The mean of their resilience scores. Null without a service.
              cells:
                type: number
              coveredCells:
                type: number
              openFindings:
                type: number
                description: Those that it must fix, whichever team's drill found them.
              owner:
                type: string
            required:
              - services
              - score
              - cells
              - coveredCells
              - openFindings
              - owner
          description: Each of those groups that owns a service, by itself.
        services:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              entityRef:
                type: string
              owner:
                type: string
              place:
                type: object
                properties:
                  rank:
                    type: number
                  risk:
                    type: number
                required:
                  - rank
                  - risk
                description: Absent where the model gives it no place.
              score:
                type: number
              cells:
                type: number
              coveredCells:
                type: number
            required:
              - service
              - entityRef
              - owner
              - score
              - cells
              - coveredCells
          description: The riskiest first.
      required:
        - total
        - teams
        - services
      description: "The reply to `GET /standing?team=…`: a group together with every group below it."
    Trend:
      type: object
      properties:
        from:
          type: string
          description: The first and the last day that was asked for.
        to:
          type: string
        lines:
          type: array
          items:
            type: object
            properties:
              scope:
                type: string
                enum:
                  - team
                  - parent
                  - catalog
              group:
                type: string
                description: It counts with the groups that were below it on each day.
              points:
                type: array
                items:
                  $ref: "#/components/schemas/TrendPoint"
                description: The oldest first. A day on which nothing was recorded is left out.
            required:
              - scope
              - points
      required:
        - from
        - to
        - lines
    TrendPoint:
      type: object
      properties:
        day:
          type: string
        services:
          type: number
        score:
          type:
            - number
            - "null"
          description: The mean of their scores. Null without a service.
        openFindings:
          type: number
      required:
        - day
        - services
        - score
        - openFindings
      description: The last reading of a day in UTC.
    Series:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        entityRef:
          type: string
          description: Absent for a campaign.
        environment:
          type: string
        state:
          type: string
          enum:
            - running
            - finished
            - stopped
        summary:
          type: string
          description: What it found or, while it runs, what it is doing.
        startedBy:
          type: string
        createdAt:
          type: string
        endedAt:
          type:
            - string
            - "null"
        pause:
          type: object
          properties:
            at:
              type: string
            message:
              type: string
          required:
            - at
            - message
          description: While it is set, no further drill is queued.
        resumedAt:
          type: string
        stopping:
          type: boolean
          description: Set from a stop until its drill has been cleaned up.
        plan:
          $ref: "#/components/schemas/SeriesPlan"
        steps:
          type: array
          items:
            $ref: "#/components/schemas/SeriesStep"
      required:
        - id
        - title
        - environment
        - state
        - summary
        - startedBy
        - createdAt
        - endedAt
        - plan
        - steps
      description: Ordinary drills, run one after another on one person's authority.
    SeriesPlan:
      oneOf:
        - $ref: "#/components/schemas/CampaignPlan"
        - type: object
          properties:
            kind:
              type: string
              const: dependencies
            experiments:
              type: array
              items:
                $ref: "#/components/schemas/ExperimentOutput"
              description: The weakest first.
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
            - kind
            - experiments
            - skipped
        - type: object
          properties:
            kind:
              type: string
              const: gate
            revision:
              type: string
              description: What the pipeline has deployed, which each drill is told.
            experiments:
              type: array
              items:
                $ref: "#/components/schemas/ExperimentOutput"
              description: The weakest first.
            skipped:
              type: array
              items:
                type: object
                properties:
                  title:
                    type: string
                  reason:
                    type: string
                required:
                  - title
                  - reason
          required:
            - kind
            - experiments
            - skipped
        - type: object
          properties:
            kind:
              type: string
              const: breaking-point
            experiments:
              type: array
              items:
                $ref: "#/components/schemas/ExperimentOutput"
              description: The weakest first.
          required:
            - kind
            - experiments
      description: All that a series' rule needs, frozen at its start.
      type: object
    CampaignPlan:
      type: object
      properties:
        kind:
          type: string
          const: campaign
        source:
          type: string
          enum:
            - plan
            - matrix
            - list
            - repeat
        experiments:
          type: array
          items:
            $ref: "#/components/schemas/ExperimentOutput"
        skipped:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              reason:
                type: string
            required:
              - service
              - reason
          description: What was asked for, but cannot be run.
      required:
        - kind
        - source
        - experiments
        - skipped
    SeriesStep:
      type: object
      properties:
        title:
          type: string
        drillId:
          type: string
          description: Absent where the drill could not be queued.
        verdict:
          anyOf:
            - $ref: "#/components/schemas/Verdict"
            - type: "null"
          description: Null while it runs.
        hypothesisHeld:
          type:
            - boolean
            - "null"
        summary:
          type: string
        edges:
          type: array
          items:
            $ref: "#/components/schemas/EdgeTest"
        measures:
          $ref: "#/components/schemas/RunMeasures"
          description: Only in a campaign.
      required:
        - title
        - verdict
        - hypothesisHeld
        - summary
    RunMeasures:
      type: object
      properties:
        startedAt:
          type: string
        endedAt:
          type: string
        usable:
          type: boolean
          description: Whether it earned coverage. Only such a run has the figures from `errorRate` to `rootCauseRank`.
        errorRate:
          type:
            - number
            - "null"
          description: The users', under chaos.
        p99Ms:
          type:
            - number
            - "null"
        secondsToRecover:
          type:
            - number
            - "null"
        secondsToDetect:
          type:
            - number
            - "null"
        secondsToAlert:
          type:
            - number
            - "null"
        detector:
          anyOf:
            - $ref: "#/components/schemas/DetectionCounts"
            - type: "null"
        alerts:
          anyOf:
            - $ref: "#/components/schemas/DetectionCounts"
            - type: "null"
        rootCauseRight:
          type:
            - boolean
            - "null"
        rootCauseRank:
          type:
            - number
            - "null"
        findings:
          type: array
          items:
            type: object
            properties:
              key:
                type: string
              kind:
                $ref: "#/components/schemas/DrillFindingKind"
              title:
                type: string
            required:
              - key
              - kind
              - title
        failedChecks:
          type: array
          items:
            $ref: "#/components/schemas/Check"
        guard:
          type: object
          properties:
            rule:
              $ref: "#/components/schemas/GuardRule"
            seconds:
              type: number
          required:
            - rule
            - seconds
          description: Set where a guard stopped it, with the time since the injection.
        noEffect:
          anyOf:
            - type: object
              properties:
                cause:
                  type: string
                  enum:
                    - unnoticed
                    - not-landed
              required:
                - cause
            - type: object
              properties:
                cause:
                  type: string
                  const: little-traffic
                requests:
                  type: number
                required:
                  type: number
              required:
                - cause
                - requests
                - required
          description: Why the fault showed nothing, if so.
      required:
        - startedAt
        - endedAt
        - usable
        - errorRate
        - p99Ms
        - secondsToRecover
        - secondsToDetect
        - secondsToAlert
        - detector
        - alerts
        - rootCauseRight
        - rootCauseRank
        - findings
        - failedChecks
      description: What a campaign keeps of a finished drill. Null is unknown.
    DetectionCounts:
      type: object
      properties:
        truePositives:
          type: number
        falsePositives:
          type: number
        falseNegatives:
          type: number
      required:
        - truePositives
        - falsePositives
        - falseNegatives
    DrillFindingKind:
      type: string
      enum:
        - broken-hypothesis
        - no-recovery
        - missed-alert
    SeriesList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Series"
      required:
        - items
      description: The reply to `GET /series`, newest first.
    ScheduleList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Schedule"
        total:
          type: number
        owner:
          type: string
          description: The group that was asked for, or the service's owner.
        forbidden:
          type: string
          description: Why the caller may not create one for that owner.
        environments:
          type: array
          items:
            type: string
      required:
        - items
        - total
        - environments
      description: The reply to `GET /schedules`, by owner and name.
    Schedule:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        owner:
          type: string
          minLength: 1
          maxLength: 300
          description: A catalog Group.
        runs:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: experiment
                experiment:
                  $ref: "#/components/schemas/ExperimentOutput"
              required:
                - kind
                - experiment
            - type: object
              properties:
                kind:
                  type: string
                  const: riskiest-untested
                environment:
                  type: string
                  minLength: 1
                  maxLength: 253
                entityRef:
                  type: string
                  minLength: 1
                  maxLength: 300
                  description: Only this service. Without it, any that the owner owns.
              required:
                - kind
                - environment
          type: object
        recurrence:
          $ref: "#/components/schemas/RecurrenceOutput"
        timeZone:
          type: string
          maxLength: 64
        workingHours:
          $ref: "#/components/schemas/WeeklyHoursOutput"
          description: Without them, it fires at any hour.
        id:
          type: string
        revision:
          type: number
        title:
          type: string
          description: What it runs, such as "Cut checkout off from payment".
        entityRef:
          type: string
          description: Its service, unless it picks among its owner's.
        authorisedBy:
          type: string
          description: Who last saved or resumed it. It fires on their authority.
        pause:
          anyOf:
            - $ref: "#/components/schemas/Pause"
            - type: "null"
        nextAt:
          type:
            - string
            - "null"
          description: Null while it is paused.
        outlook:
          type: object
          properties:
            skip:
              $ref: "#/components/schemas/Skip"
            firesAt:
              type:
                - string
                - "null"
              description: The first slot that will fire, among those up to `until`.
            until:
              type: string
          required:
            - skip
            - firesAt
            - until
          description: Set where the next slot is going to be skipped.
        lastFiring:
          $ref: "#/components/schemas/Firing"
        mayEdit:
          type: boolean
          description: Whether the caller is in its group, or an administrator.
      required:
        - name
        - owner
        - runs
        - recurrence
        - timeZone
        - id
        - revision
        - title
        - authorisedBy
        - pause
        - nextAt
        - mayEdit
    Pause:
      type: object
      properties:
        kind:
          type: string
          enum:
            - person
            - not-authorised
            - failures
        message:
          type: string
        at:
          type: string
      required:
        - kind
        - message
        - at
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
      type: string
      enum:
        - outside-working-hours
        - blackout
        - open-incident
        - missed
        - still-running
        - stop-all
        - queue-full
        - nothing-to-run
        - not-ready
        - not-authorised
        - forbidden
        - error
    Firing:
      type: object
      properties:
        at:
          type: string
        skip:
          $ref: "#/components/schemas/Skip"
          description: Why it was skipped or, ahead of time, why it will be.
        drill:
          type: object
          properties:
            id:
              type: string
            title:
              type: string
            entityRef:
              type: string
            verdict:
              anyOf:
                - $ref: "#/components/schemas/Verdict"
                - type: "null"
          required:
            - id
            - title
            - entityRef
            - verdict
      required:
        - at
      description: "What became of a slot: a skip or a drill."
    FiringList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Firing"
      required:
        - items
      description: The reply to `GET /schedules/:id/firings`, newest first.
    SchedulePreview:
      type: object
      properties:
        slots:
          type: array
          items:
            $ref: "#/components/schemas/Slot"
        teams:
          type: array
          items:
            type: string
          description: The teams whose blackouts were counted.
      required:
        - slots
        - teams
    Slot:
      type: object
      properties:
        at:
          type: string
        skip:
          $ref: "#/components/schemas/Skip"
          description: Why it was skipped or, ahead of time, why it will be.
      required:
        - at
      description: A time at which a schedule is due.
    Calendar:
      type: object
      properties:
        entries:
          type: array
          items:
            $ref: "#/components/schemas/CalendarEntry"
        blackouts:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              reason:
                type: string
              start:
                type: string
              end:
                type: string
            required:
              - id
              - reason
              - start
              - end
        truncated:
          type: array
          items:
            type: string
          description: The names of schedules with more slots than are listed.
      required:
        - entries
        - blackouts
        - truncated
      description: "The reply to `GET /calendar`: a team's past firings, coming slots and blackouts."
    CalendarEntry:
      type: object
      properties:
        at:
          type: string
        skip:
          $ref: "#/components/schemas/Skip"
          description: Why it was skipped or, ahead of time, why it will be.
        drill:
          type: object
          properties:
            id:
              type: string
            title:
              type: string
            entityRef:
              type: string
            verdict:
              anyOf:
                - $ref: "#/components/schemas/Verdict"
                - type: "null"
          required:
            - id
            - title
            - entityRef
            - verdict
        scheduleId:
          type: string
        name:
          type: string
      required:
        - at
        - scheduleId
        - name
    BlackoutList:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              reason:
                type: string
                minLength: 1
                maxLength: 200
              scope:
                oneOf:
                  - type: object
                    properties:
                      kind:
                        type: string
                        const: organisation
                    required:
                      - kind
                  - type: object
                    properties:
                      kind:
                        type: string
                        const: environment
                      environment:
                        type: string
                        minLength: 1
                        maxLength: 300
                    required:
                      - kind
                      - environment
                  - type: object
                    properties:
                      kind:
                        type: string
                        const: team
                      owner:
                        type: string
                        minLength: 1
                        maxLength: 300
                    required:
                      - kind
                      - owner
                type: object
              window:
                oneOf:
                  - type: object
                    properties:
                      kind:
                        type: string
                        const: once
                      start:
                        type: string
                        format: date-time
                        pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
                      end:
                        type: string
                        format: date-time
                        pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
                    required:
                      - kind
                      - start
                      - end
                  - type: object
                    properties:
                      days:
                        minItems: 1
                        maxItems: 7
                        type: array
                        items:
                          type: string
                          enum:
                            - mon
                            - tue
                            - wed
                            - thu
                            - fri
                            - sat
                            - sun
                      from:
                        type: string
                        pattern: ^([01]\d|2[0-3]):[0-5]\d$
                      to:
                        type: string
                        pattern: ^([01]\d|2[0-3]):[0-5]\d$
                      kind:
                        type: string
                        const: weekly
                      timeZone:
                        type: string
                        maxLength: 64
                    required:
                      - days
                      - from
                      - to
                      - kind
                      - timeZone
                type: object
              id:
                type: string
              createdBy:
                type: string
              mayRemove:
                type: boolean
            required:
              - reason
              - scope
              - window
              - id
              - createdBy
              - mayRemove
        mayAdminister:
          type: boolean
          description: Whether the caller may set them for the organisation and for environments.
        mayCreate:
          type: boolean
          description: Whether the caller may set those, or one for the owner that was asked for.
        environments:
          type: array
          items:
            type: string
      required:
        - items
        - mayAdminister
        - mayCreate
        - environments
      description: The reply to `GET /blackouts`.
    Blackout:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 200
        scope:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: organisation
              required:
                - kind
            - type: object
              properties:
                kind:
                  type: string
                  const: environment
                environment:
                  type: string
                  minLength: 1
                  maxLength: 300
              required:
                - kind
                - environment
            - type: object
              properties:
                kind:
                  type: string
                  const: team
                owner:
                  type: string
                  minLength: 1
                  maxLength: 300
              required:
                - kind
                - owner
          type: object
        window:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: once
                start:
                  type: string
                  format: date-time
                  pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
                end:
                  type: string
                  format: date-time
                  pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
              required:
                - kind
                - start
                - end
            - type: object
              properties:
                days:
                  minItems: 1
                  maxItems: 7
                  type: array
                  items:
                    type: string
                    enum:
                      - mon
                      - tue
                      - wed
                      - thu
                      - fri
                      - sat
                      - sun
                from:
                  type: string
                  pattern: ^([01]\d|2[0-3]):[0-5]\d$
                to:
                  type: string
                  pattern: ^([01]\d|2[0-3]):[0-5]\d$
                kind:
                  type: string
                  const: weekly
                timeZone:
                  type: string
                  maxLength: 64
              required:
                - days
                - from
                - to
                - kind
                - timeZone
          type: object
        id:
          type: string
        createdBy:
          type: string
      required:
        - reason
        - scope
        - window
        - id
        - createdBy
    FindingSummary:
      type: object
      properties:
        id:
          type: string
        kind:
          $ref: "#/components/schemas/FindingKind"
        status:
          type: string
          enum:
            - open
            - accepted
            - closed
        title:
          type: string
        evidence:
          type: array
          items:
            type: string
          description: A sentence each.
        remedy:
          type: array
          items:
            type: string
          description: The steps to take, in order.
        service:
          type: string
        entityRef:
          type: string
        owner:
          type: string
        environment:
          type: string
      required:
        - id
        - kind
        - status
        - title
        - evidence
        - remedy
        - service
        - entityRef
        - environment
    ServiceSummary:
      type: object
      properties:
        entityRef:
          type: string
        score:
          type: number
          description: From 0 to 100.
        gatePassed:
          type: boolean
          description: In all environments together, as `GET /gate` answers.
        openFindings:
          type: number
          description: "As on its tab: its own, and those in which it is a failed caller."
        acceptedFindings:
          type: number
        lastPassAt:
          type:
            - string
            - "null"
          description: Fresh or stale.
        hasSchedule:
          type: boolean
          description: Whether a schedule that is not paused drills it, or may pick it.
      required:
        - entityRef
        - score
        - gatePassed
        - openFindings
        - acceptedFindings
        - lastPassAt
        - hasSchedule
    CampaignPreview:
      type: object
      properties:
        title:
          type: string
        environment:
          type: string
        runs:
          type: array
          items:
            type: object
            properties:
              number:
                type: number
                description: From 1.
              title:
                type: string
              experiment:
                $ref: "#/components/schemas/ExperimentOutput"
            required:
              - number
              - title
              - experiment
        skipped:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              reason:
                type: string
            required:
              - service
              - reason
        faultSeconds:
          type: number
          description: The faults' durations together. Baselines and recoveries come on top.
        forbidden:
          type: string
          description: Why the caller may not start it.
      required:
        - title
        - environment
        - runs
        - skipped
        - faultSeconds
      description: The reply to `POST /campaign-previews`.
    Campaign:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        source:
          type: string
          enum:
            - plan
            - matrix
            - list
            - repeat
        environment:
          type: string
        services:
          type: array
          items:
            type: string
        state:
          type: string
          enum:
            - running
            - pausing
            - paused
            - stopping
            - finished
            - stopped
          description: "`pausing` while the drill that was running at the pause goes on, `stopping` while a stopped one is cleaned up."
        status:
          type: string
          description: What it found or, until it ends, what it is doing.
        startedBy:
          type: string
        createdAt:
          type: string
        endedAt:
          type:
            - string
            - "null"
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
        skipped:
          type: array
          items:
            type: object
            properties:
              service:
                type: string
              reason:
                type: string
            required:
              - service
              - reason
        summary:
          $ref: "#/components/schemas/CampaignSummary"
          description: Of the runs that have ended so far.
        suggestions:
          type: array
          items:
            $ref: "#/components/schemas/ConstraintSuggestion"
      required:
        - id
        - title
        - source
        - environment
        - services
        - state
        - status
        - startedBy
        - createdAt
        - endedAt
        - progress
        - runs
        - skipped
        - summary
        - suggestions
    CampaignRun:
      type: object
      properties:
        number:
          type: number
          description: From 1.
        title:
          type: string
        experiment:
          $ref: "#/components/schemas/ExperimentOutput"
        state:
          type: string
          enum:
            - waiting
            - running
            - done
            - not-run
        drillId:
          type: string
        verdict:
          anyOf:
            - $ref: "#/components/schemas/Verdict"
            - type: "null"
        hypothesisHeld:
          type:
            - boolean
            - "null"
        summary:
          type: string
        measures:
          $ref: "#/components/schemas/RunMeasures"
          description: Present once its drill has ended.
      required:
        - number
        - title
        - experiment
        - state
        - verdict
        - hypothesisHeld
    CampaignSummary:
      type: object
      properties:
        verdicts:
          type: object
          propertyNames:
            $ref: "#/components/schemas/Verdict"
          additionalProperties:
            type: number
          required:
            - passed
            - failed
            - aborted
            - inconclusive
            - refused
        usable:
          type: number
        entropy:
          $ref: "#/components/schemas/Entropy"
          description: Of the usable runs, over the planned cells.
        plannedEntropy:
          $ref: "#/components/schemas/Entropy"
        findings:
          type: array
          items:
            type: object
            properties:
              key:
                type: string
                description: The same for every drill that shows this weakness.
              kind:
                $ref: "#/components/schemas/DrillFindingKind"
              title:
                type: string
              service:
                type: string
              runs:
                type: array
                items:
                  type: number
            required:
              - key
              - kind
              - title
              - service
              - runs
        timeToDetect:
          $ref: "#/components/schemas/TimeSummary"
        timeToAlert:
          $ref: "#/components/schemas/TimeSummary"
        detector:
          $ref: "#/components/schemas/DetectionScores"
        alerts:
          $ref: "#/components/schemas/DetectionScores"
        rootCause:
          type: object
          properties:
            runs:
              type: number
            top1:
              type:
                - number
                - "null"
            top3:
              type:
                - number
                - "null"
          required:
            - runs
            - top1
            - top3
          description: Among the runs where something was detected.
      required:
        - verdicts
        - usable
        - entropy
        - plannedEntropy
        - findings
        - timeToDetect
        - timeToAlert
        - detector
        - alerts
        - rootCause
    TimeSummary:
      type: object
      properties:
        runs:
          type: number
          description: The runs where it happened.
        median:
          type:
            - number
            - "null"
      required:
        - runs
        - median
    DetectionScores:
      type: object
      properties:
        truePositives:
          type: number
        falsePositives:
          type: number
        falseNegatives:
          type: number
        runs:
          type: number
          description: The runs where it is known.
        precision:
          type:
            - number
            - "null"
        recall:
          type:
            - number
            - "null"
        f1:
          type:
            - number
            - "null"
      required:
        - truePositives
        - falsePositives
        - falseNegatives
        - runs
        - precision
        - recall
        - f1
    ConstraintSuggestion:
      type: object
      properties:
        cause:
          type: string
          enum:
            - refused
            - aborted-at-once
            - no-effect
        path:
          type: string
          description: The key in the constraints. Absent where the remedy lies elsewhere.
        value:
          type: number
          description: What to set it to, where the runs give a figure.
        message:
          type: string
        runs:
          type: array
          items:
            type: number
      required:
        - cause
        - message
        - runs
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
      description: The reply to `GET /campaigns`, newest first.
    CampaignHead:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        source:
          type: string
          enum:
            - plan
            - matrix
            - list
            - repeat
        environment:
          type: string
        services:
          type: array
          items:
            type: string
        state:
          type: string
          enum:
            - running
            - pausing
            - paused
            - stopping
            - finished
            - stopped
          description: "`pausing` while the drill that was running at the pause goes on, `stopping` while a stopped one is cleaned up."
        status:
          type: string
          description: What it found or, until it ends, what it is doing.
        startedBy:
          type: string
        createdAt:
          type: string
        endedAt:
          type:
            - string
            - "null"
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
      required:
        - id
        - title
        - source
        - environment
        - services
        - state
        - status
        - startedBy
        - createdAt
        - endedAt
        - progress
    CampaignComparison:
      type: object
      properties:
        campaigns:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              title:
                type: string
              entropyBits:
                type:
                  - number
                  - "null"
            required:
              - id
              - title
              - entropyBits
        seed:
          type: number
        alpha:
          type: number
        tests:
          type: number
          description: The number of tests, by which each p is multiplied.
        measures:
          type: array
          items:
            $ref: "#/components/schemas/MeasureComparison"
        caveats:
          type: array
          items:
            type: string
          description: What a reader should know before trusting it.
      required:
        - campaigns
        - seed
        - alpha
        - tests
        - measures
        - caveats
      description: The reply to `GET /campaigns/:id/comparison`.
    MeasureComparison:
      type: object
      properties:
        measure:
          type: string
          enum:
            - usable
            - hypothesis-held
            - error-rate
            - p99
            - time-to-recover
            - time-to-detect
            - time-to-alert
            - detector-f1
            - alert-f1
            - root-cause
        label:
          type: string
        unit:
          type: string
          enum:
            - share
            - ms
            - seconds
            - score
        centre:
          type: string
          enum:
            - mean
            - median
        better:
          type: string
          enum:
            - higher
            - lower
        values:
          type: array
          prefixItems:
            - type: array
              items:
                type: number
            - type: array
              items:
                type: number
          items: false
          minItems: 2
          maxItems: 2
          description: Of the first campaign's runs and of the second's, leaving out runs where it is unknown.
        test:
          anyOf:
            - type: object
              properties:
                first:
                  $ref: "#/components/schemas/Estimate"
                second:
                  $ref: "#/components/schemas/Estimate"
                difference:
                  $ref: "#/components/schemas/Estimate"
                u:
                  type: number
                  description: Of the second sample.
                method:
                  type: string
                  enum:
                    - exact
                    - asymptotic
                p:
                  type: number
                  description: Two-sided.
                cliffsDelta:
                  $ref: "#/components/schemas/Estimate"
                effect:
                  $ref: "#/components/schemas/EffectSize"
                correctedP:
                  type: number
                significant:
                  type: boolean
              required:
                - first
                - second
                - difference
                - u
                - method
                - p
                - cliffsDelta
                - effect
                - correctedP
                - significant
            - type: "null"
          description: Null where a campaign has no value.
      required:
        - measure
        - label
        - unit
        - centre
        - better
        - values
        - test
    Estimate:
      type: object
      properties:
        value:
          type: number
        interval:
          anyOf:
            - type: array
              prefixItems:
                - type: number
                - type: number
              items: false
              minItems: 2
              maxItems: 2
            - type: "null"
          description: The 95% percentile bootstrap interval. Null where a sample has only one value.
      required:
        - value
        - interval
    EffectSize:
      type: string
      enum:
        - negligible
        - small
        - medium
        - large
    SignalCorrectionOutput:
      type: object
      properties:
        counter:
          type: string
          pattern: ^[a-zA-Z_:][\w:.]{0,254}$
        histogram:
          type: string
          pattern: ^[a-zA-Z_:][\w:.]{0,254}$
        statusLabel:
          type: string
          pattern: ^[a-zA-Z_:][\w:.]{0,254}$
        failureValues:
          minItems: 1
          maxItems: 50
          type: array
          items:
            type: string
            maxLength: 200
          description: The values of the status label that are failures. With these, every other value is a success.
        routeLabel:
          type: string
          pattern: ^[a-zA-Z_:][\w:.]{0,254}$
      required:
        - counter
      description: An owner's word on how a service's requests are counted. What it leaves out is still found.
    ExperimentOutput:
      type: object
      properties:
        target:
          type: object
          properties:
            service:
              type: string
              minLength: 1
              maxLength: 253
            dependency:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - service
          description: Service ids. With a dependency, the fault is on that edge. Needed unless there are `steps`, and then the first one's.
        fault:
          $ref: "#/components/schemas/FaultOutput"
          description: Needed unless there are `steps`, and then the first one's.
        steps:
          minItems: 1
          maxItems: 20
          type: array
          items:
            $ref: "#/components/schemas/ExperimentStepOutput"
          description: Several faults, in the order in which they start. They may overlap.
        workload:
          $ref: "#/components/schemas/WorkloadOutput"
        hypothesis:
          $ref: "#/components/schemas/HypothesisOutput"
        blastRadius:
          $ref: "#/components/schemas/BlastRadiusOutput"
        runner:
          type: string
          minLength: 1
          maxLength: 253
          description: Without it, the environment's first runner that can do the fault.
      required:
        - target
        - fault
        - workload
        - hypothesis
        - blastRadius
    FaultOutput:
      oneOf:
        - type: object
          properties:
            type:
              type: string
              const: pod-kill
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            times:
              default: 1
              type: integer
              minimum: 1
              maximum: 20
            intervalSeconds:
              default: 10
              type: integer
              minimum: 1
              maximum: 600
          required:
            - type
            - durationSeconds
            - times
            - intervalSeconds
        - type: object
          properties:
            type:
              type: string
              const: pod-failure
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
        - type: object
          properties:
            type:
              type: string
              const: container-kill
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            container:
              type: string
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
          required:
            - type
            - durationSeconds
        - type: object
          properties:
            type:
              type: string
              const: cpu-stress
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            cores:
              default: 1
              type: integer
              minimum: 1
              maximum: 64
            loadPercent:
              default: 90
              type: integer
              minimum: 1
              maximum: 100
            container:
              type: string
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
          required:
            - type
            - durationSeconds
            - cores
            - loadPercent
        - type: object
          properties:
            type:
              type: string
              const: memory-pressure
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            percentOfLimit:
              default: 80
              type: integer
              minimum: 1
              maximum: 100
            container:
              type: string
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
          required:
            - type
            - durationSeconds
            - percentOfLimit
        - type: object
          properties:
            type:
              type: string
              const: disk-fill
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            megabytes:
              default: 100
              type: integer
              minimum: 1
              maximum: 102400
            path:
              type: string
              maxLength: 200
              pattern: ^(\/[\w-][\w.-]*)+$
            container:
              type: string
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
          required:
            - type
            - durationSeconds
            - megabytes
        - type: object
          properties:
            type:
              type: string
              const: latency
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            latencyMs:
              default: 500
              type: integer
              minimum: 1
              maximum: 60000
            jitterMs:
              default: 0
              type: integer
              minimum: 0
              maximum: 10000
          required:
            - type
            - durationSeconds
            - latencyMs
            - jitterMs
        - type: object
          properties:
            type:
              type: string
              const: packet-loss
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            lossPercent:
              default: 20
              type: integer
              minimum: 1
              maximum: 100
          required:
            - type
            - durationSeconds
            - lossPercent
        - type: object
          properties:
            type:
              type: string
              const: partition
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
        - type: object
          properties:
            type:
              type: string
              const: connection-timeout
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
        - type: object
          properties:
            type:
              type: string
              const: dns-failure
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
        - type: object
          properties:
            type:
              type: string
              const: http-error
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            status:
              default: 500
              type: integer
              minimum: 200
              maximum: 599
            percent:
              default: 30
              type: integer
              minimum: 1
              maximum: 100
            body:
              type: string
              maxLength: 2000
            retryAfterSeconds:
              type: integer
              minimum: 0
              maximum: 3600
          required:
            - type
            - durationSeconds
            - status
            - percent
        - type: object
          properties:
            type:
              type: string
              const: application
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            name:
              type: string
              pattern: ^[a-z][a-z0-9-]{0,62}$
          required:
            - type
            - durationSeconds
            - name
        - type: object
          properties:
            type:
              type: string
              const: sweep
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
            faults:
              default:
                - error
                - reset
                - hang
                - delay
                - lost-reply
              minItems: 1
              maxItems: 5
              type: array
              items:
                type: string
                enum:
                  - error
                  - reset
                  - hang
                  - delay
                  - lost-reply
            delayMs:
              default: 300
              type: integer
              minimum: 1
              maximum: 60000
            patienceSeconds:
              default: 10
              type: integer
              minimum: 1
              maximum: 120
            maxSetSize:
              default: 3
              type: integer
              minimum: 1
              maximum: 3
            loseWriteReplies:
              default: false
              type: boolean
            replay:
              type: object
              properties:
                route:
                  type: string
                  maxLength: 2300
                faults:
                  minItems: 1
                  maxItems: 100
                  type: array
                  items:
                    type: object
                    properties:
                      from:
                        type: string
                        maxLength: 253
                      to:
                        type: string
                        maxLength: 253
                      kind:
                        type: string
                        enum:
                          - error
                          - reset
                          - hang
                          - delay
                          - lost-reply
                      operation:
                        type: string
                        maxLength: 300
                    required:
                      - from
                      - to
                      - kind
              required:
                - route
                - faults
            callers:
              minItems: 1
              maxItems: 100
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 253
          required:
            - type
            - durationSeconds
            - faults
            - delayMs
            - patienceSeconds
            - maxSetSize
            - loseWriteReplies
            - callers
        - type: object
          properties:
            type:
              type: string
              enum:
                - store-unreachable
                - store-latency
                - connection-pool-exhausted
                - llm-timeout
                - llm-rate-limit
                - llm-quota-exhausted
                - llm-malformed-reply
                - agent-killed
                - workflow-deadlock
            durationSeconds:
              type: integer
              minimum: 1
              maximum: 3600
          required:
            - type
            - durationSeconds
      type: object
    ExperimentStepOutput:
      type: object
      properties:
        target:
          type: object
          properties:
            service:
              type: string
              minLength: 1
              maxLength: 253
            dependency:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - service
        fault:
          $ref: "#/components/schemas/FaultOutput"
        startAfterSeconds:
          default: 0
          type: integer
          minimum: 0
          maximum: 3600
          description: Counted from when the first step's fault is live.
        replicas:
          $ref: "#/components/schemas/ReplicaBoundOutput"
          description: No more than the blast radius allows, which is the default.
        domain:
          $ref: "#/components/schemas/FailureDomainOutput"
          description: The fault takes all of the target's replicas in this node or zone, and no others.
        namespace:
          type: string
          minLength: 1
          maxLength: 253
          description: For a target outside the blast radius's namespace.
        runner:
          type: string
          minLength: 1
          maxLength: 253
          description: Without it, the experiment's.
      required:
        - target
        - fault
        - startAfterSeconds
    ReplicaBoundOutput:
      anyOf:
        - type: object
          properties:
            percent:
              type: number
              exclusiveMinimum: 0
              maximum: 100
          required:
            - percent
        - type: object
          properties:
            count:
              type: integer
              minimum: 1
              maximum: 1000
          required:
            - count
        - type: string
          const: all
    FailureDomainOutput:
      type: object
      properties:
        kind:
          type: string
          enum:
            - node
            - zone
        name:
          type: string
          minLength: 1
          maxLength: 253
      required:
        - kind
        - name
      description: "A node or a zone: what fails as one."
    WorkloadOutput:
      type: object
      properties:
        profile:
          default: steady
          type: string
          enum:
            - steady
            - spike
            - sawtooth
            - adversarial
            - existing
          description: "`existing` sends nothing, and relies on traffic that is already there."
        rps:
          type: number
          minimum: 0
          maximum: 10000
          description: The normal rate, at which the baseline and the recovery run.
        peakRps:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          description: The highest rate. Without it, the profile's own multiple of `rps`, up to the constraints' ceiling.
        seed:
          type: integer
          minimum: 0
          maximum: 4294967295
          description: The same seed gives the same rates. Without one, `steady` is flat and the others use 0.
        requests:
          maxItems: 50
          type: array
          items:
            $ref: "#/components/schemas/WorkloadRequestOutput"
      required:
        - profile
        - rps
        - requests
    WorkloadRequestOutput:
      type: object
      properties:
        service:
          type: string
          minLength: 1
          maxLength: 253
          description: The service that receives it. The environment, never the experiment, knows its address.
        method:
          default: GET
          type: string
          enum:
            - GET
            - HEAD
            - POST
            - PUT
            - PATCH
            - DELETE
            - GRPC
        path:
          type: string
          maxLength: 2000
          pattern: ^\/(?!\/)[!-[\]-~]*$
          description: For gRPC, `/package.Service/Method`. For a script, the path that its `BASE_URL` ends in.
        body:
          type: string
          maxLength: 8192
          description: Sent as JSON, unless `headers` has another content type.
        form:
          type: object
          propertyNames:
            type: string
            minLength: 1
            maxLength: 253
          additionalProperties:
            type: string
            maxLength: 2000
          description: Sent as a browser sends a form.
        headers:
          type: object
          propertyNames:
            type: string
            pattern: ^[\w-]{1,100}$
          additionalProperties:
            type: string
            maxLength: 2000
          description: Headers that are no secret.
        expectedStatus:
          type: integer
          minimum: 0
          maximum: 599
          description: Without it, any status below 400 counts as success. For gRPC it is the code, 0 by default.
        expectedBody:
          type: object
          properties:
            contains:
              type: string
              minLength: 1
              maxLength: 500
            lacks:
              type: string
              minLength: 1
              maxLength: 500
            json:
              type: object
              propertyNames:
                type: string
                minLength: 1
                maxLength: 500
              additionalProperties:
                anyOf:
                  - type: string
                    maxLength: 500
                  - type: number
                  - type: boolean
              description: Values by their path, such as `items.0.id`.
        weight:
          default: 1
          type: number
          exclusiveMinimum: 0
          maximum: 1000
        headerSet:
          type: string
          minLength: 1
          maxLength: 253
          description: The name of a set of headers in the backend's configuration, which keeps their values and may sign in.
        journey:
          type: string
          minLength: 1
          maxLength: 253
          description: Requests with the same name are sent in order by one user, who keeps cookies and taken values.
        take:
          type: object
          propertyNames:
            type: string
            pattern: ^\w{1,50}$
          additionalProperties:
            type: object
            properties:
              json:
                type: string
                minLength: 1
                maxLength: 500
              header:
                type: string
                minLength: 1
                maxLength: 253
              cookie:
                type: string
                minLength: 1
                maxLength: 253
              after:
                type: string
                minLength: 1
                maxLength: 500
              before:
                type: string
                minLength: 1
                maxLength: 500
          description: Values of the reply, which later steps of the journey use as `{{name}}`.
        protos:
          minItems: 1
          maxItems: 20
          type: array
          items:
            type: string
            maxLength: 100000
          description: For gRPC without reflection, the texts of .proto files. They serve every request to this service.
        script:
          type: string
          minLength: 1
          maxLength: 253
          description: The name of a k6 script in the backend's configuration, which then sends the whole load.
        writes:
          type: boolean
          description: Lets the script send more than GET and HEAD.
      required:
        - service
        - method
        - path
        - weight
    HypothesisOutput:
      type: object
      properties:
        minSuccessRate:
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
        maxP95Ms:
          type: number
          exclusiveMinimum: 0
        maxP99Ms:
          type: number
          exclusiveMinimum: 0
        minThroughputShare:
          type: number
          minimum: 0
          maximum: 1
          description: Successful requests per second, as a share of the baseline's.
        maxQueueLag:
          type: number
          minimum: 0
          description: Messages waiting, where the signals report them.
        maxDrainSeconds:
          type: number
          exclusiveMinimum: 0
          maximum: 3600
          description: How soon after the fault a consumer's backlog must be gone. Without it, 60.
      required:
        - minSuccessRate
      description: Bounds that must hold at the target's callers and at the entry points.
    BlastRadiusOutput:
      type: object
      properties:
        environment:
          type: string
          minLength: 1
          maxLength: 253
        namespace:
          type: string
          minLength: 1
          maxLength: 253
        replicas:
          $ref: "#/components/schemas/ReplicaBoundOutput"
        maxDurationSeconds:
          type: integer
          minimum: 1
          maximum: 7200
        maxErrorRate:
          type: number
          minimum: 0
          maximum: 1
      required:
        - environment
        - namespace
        - replicas
        - maxDurationSeconds
        - maxErrorRate
    CorrectSignalRequestOutput:
      type: object
      properties:
        service:
          type: string
          minLength: 1
          maxLength: 253
        environment:
          type: string
          minLength: 1
          maxLength: 253
        correction:
          anyOf:
            - $ref: "#/components/schemas/SignalCorrectionOutput"
            - type: "null"
      required:
        - service
        - environment
        - correction
      description: The body of `PUT /signals/correction`. A null correction returns to what Faultline finds.
    RecurrenceOutput:
      oneOf:
        - type: object
          properties:
            kind:
              type: string
              const: weekly
            days:
              minItems: 1
              maxItems: 7
              type: array
              items:
                type: string
                enum:
                  - mon
                  - tue
                  - wed
                  - thu
                  - fri
                  - sat
                  - sun
            time:
              type: string
              pattern: ^([01]\d|2[0-3]):[0-5]\d$
          required:
            - kind
            - days
            - time
        - type: object
          properties:
            kind:
              type: string
              const: cron
            expression:
              type: string
              maxLength: 200
          required:
            - kind
            - expression
      type: object
    WeeklyHoursOutput:
      type: object
      properties:
        days:
          minItems: 1
          maxItems: 7
          type: array
          items:
            type: string
            enum:
              - mon
              - tue
              - wed
              - thu
              - fri
              - sat
              - sun
        from:
          type: string
          pattern: ^([01]\d|2[0-3]):[0-5]\d$
        to:
          type: string
          pattern: ^([01]\d|2[0-3]):[0-5]\d$
      required:
        - days
        - from
        - to
      description: Begins on each of its days. With `to` at or before `from`, it ends on the following day.
  responses:
    Refusal:
      description: Bad input (400), no right (401, 403), nothing there (404), a conflict (409), or past a limit (413, 429). The message names the cause.
      content:
        application/json:
          schema:
            type: object
            properties:
              error:
                type: object
                properties:
                  name:
                    type: string
                  message:
                    type: string
                required:
                  - name
                  - message
            required:
              - error
  securitySchemes:
    backstageToken:
      type: http
      scheme: bearer
