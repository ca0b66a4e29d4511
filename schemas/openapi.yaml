openapi: 3.1.0
info:
  title: Dejaplan
  version: "1"
  description: >-
    The dashboard's answers as JSON. Each covers only the repositories in which the token's owner has
    triage rights or more. No call changes anything. Fields may be added, but are never renamed or removed.
servers:
  - url: /api/v1
security:
  - github: []
paths:
  /overview:
    get:
      operationId: getOverview
      summary: "What needs a maintainer, and how Dejaplan is doing"
      parameters:
        - $ref: "#/components/parameters/repo"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Overview"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /review:
    get:
      operationId: listReview
      summary: "The suggestions on open reports, those that would help the most first"
      parameters:
        - {name: links, in: query, schema: {type: boolean}, description: List the links that no maintainer has checked instead}
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/per_page"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /issues:
    get:
      operationId: searchIssues
      summary: "A page of the issues that a query selects, with facets"
      parameters:
        - {name: facet, in: query, schema: {type: string}, description: The field whose facet is to have all its values}
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/per_page"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Results"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /issues.json:
    get:
      operationId: exportJSON
      summary: All the issues that a query selects
      parameters:
        - $ref: "#/components/parameters/q"
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Report"}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /issues.csv:
    get:
      operationId: exportCSV
      summary: The same as CSV
      parameters:
        - $ref: "#/components/parameters/q"
      responses:
        "200": {description: OK, content: {text/csv: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /issues/{owner}/{repo}/{number}:
    get:
      operationId: getIssue
      summary: "One issue, and why Dejaplan said what it did"
      parameters:
        - {name: owner, in: path, required: true, schema: {type: string}}
        - {name: repo, in: path, required: true, schema: {type: string}}
        - {name: number, in: path, required: true, schema: {type: integer}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Issue"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /waiting:
    get:
      operationId: listWaiting
      summary: "The issues that wait for a maintainer, and what they would get"
      parameters:
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/per_page"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Waiting"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /bugs:
    get:
      operationId: listBugs
      summary: The bugs that have reports or a signature
      parameters:
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/repo"
        - {name: catalog, in: query, schema: {type: boolean}, description: "Only those that are in the catalog, or only the others"}
        - {name: sort, in: query, schema: {enum: [size, growth, latest], default: size}}
        - {name: growing, in: query, schema: {type: boolean, default: false}}
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/per_page"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Bugs"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /bugs/{id}:
    get:
      operationId: getCataloguedBug
      summary: "The bug of a signature, with its history and its file"
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/repo"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/BugPage"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /bugs/{owner}/{repo}/{number}:
    get:
      operationId: getBug
      summary: "The bug that an issue belongs to, with its history"
      parameters:
        - {name: owner, in: path, required: true, schema: {type: string}}
        - {name: repo, in: path, required: true, schema: {type: string}}
        - {name: number, in: path, required: true, schema: {type: integer}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/BugPage"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /clusters:
    get:
      operationId: listClusters
      summary: The bugs that the catalog lacks
      parameters:
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/repo"
        - {name: sort, in: query, schema: {enum: [size, growth, latest], default: size}}
        - {name: growing, in: query, schema: {type: boolean, default: false}}
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/per_page"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Clusters"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /signatures:
    get:
      operationId: listSignatures
      summary: "The bugs in the catalog, each with the fix of its first record"
      parameters:
        - {name: q, in: query, schema: {type: string}, description: "Words that the id, the title or the main thread must all have"}
        - $ref: "#/components/parameters/repo"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Signatures"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /signatures/{id}:
    get:
      operationId: getSignature
      summary: "One entry, with its file and history"
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/repo"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SignatureDetail"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /try:
    post:
      operationId: try
      summary: "Decide a text or backtest a draft, with no effect"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Trial"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TrialResult"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /status:
    get:
      operationId: getStatus
      summary: "Problems, repositories, catalog, queues and failed jobs"
      parameters:
        - $ref: "#/components/parameters/repo"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: {$ref: "#/components/responses/Failure"}
components:
  securitySchemes:
    github: {type: http, scheme: bearer, description: A person's GitHub token}
  parameters:
    q: {name: q, in: query, description: A query as on the Issues page, example: "verdict:regression since:30d", schema: {type: string, maxLength: 1000}}
    repo: {name: repo, in: query, description: Only this OWNER/NAME, schema: {type: string}}
    page: {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
    per_page: {name: per_page, in: query, schema: {type: integer, minimum: 1, maximum: 100}}
  responses:
    Failure:
      description: >-
        400 for a bad query or parameter, 401 without a good token, 403 with no repository or a closed dashboard,
        404 for what does not exist or may not be seen, 413 or 422 for a trial that cannot be run,
        429 after many bad tokens, and 502 if GitHub does not answer.
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
  schemas:
    Verdict: {enum: [none, new, known, fixed, regression]}
    Class: {type: string, examples: [inconsistent_final_plan, inconsistent_result, invalid_plan, invalid_result, missing_state, crash, value_conversion, state_upgrade, identity], description: Which error it is. More may be added.}
    Failure:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Message"}
    Message:
      type: object
      required: [message]
      properties:
        message: {type: string}
        query: {$ref: "#/components/schemas/Fault"}
    Fault:
      description: "A mistake in a query, and its place in characters from 0"
      type: object
      required: [message, start, end]
      properties:
        message: {type: string}
        start: {type: integer}
        end: {type: integer}
    Figure:
      description: "A number of issues, and the query that lists them"
      type: object
      required: [count, query]
      properties:
        count: {type: integer}
        query: {type: string}
    List:
      description: "A figure, with its first five issues"
      type: object
      required: [count, query, issues]
      properties:
        count: {type: integer}
        query: {type: string}
        issues: {type: array, items: {$ref: "#/components/schemas/Report"}}
    Report:
      description: An issue as lists show it
      type: object
      required: [repo, number, title, created_at, state, verdict, mentioned, signature, duplicate_of, fix, held, judged, provider, version, cli, cli_version, resources, attributes, violations, relations, frames]
      properties:
        repo: {type: string}
        number: {type: integer}
        title: {type: string}
        created_at: {type: string, format: date-time}
        state: {enum: [open, closed]}
        verdict: {$ref: "#/components/schemas/Verdict"}
        mentioned: {type: boolean, description: It names the error without showing it}
        signature: {type: [string, "null"]}
        duplicate_of: {type: [integer, "null"]}
        fix: {$ref: "#/components/schemas/Fix"}
        held: {type: [string, "null"], description: Why it does not show its decision}
        judged: {enum: [agreement, disagreement, miss, null]}
        provider: {type: [string, "null"]}
        version: {type: [string, "null"]}
        cli: {enum: [terraform, opentofu, null]}
        cli_version: {type: [string, "null"]}
        resources: {type: array, items: {type: string}}
        attributes: {type: array, items: {type: string}}
        violations: {type: array, items: {type: string}}
        relations: {type: array, items: {type: string}}
        frames: {type: array, items: {type: string}, description: The functions of its crashes}
    Results:
      type: object
      required: [page, per_page, total, query, sort, issues, facets, doubts]
      properties:
        page: {type: integer}
        per_page: {type: integer}
        total: {type: integer, description: The count on all pages}
        query: {type: string}
        sort: {type: string}
        issues: {type: array, items: {$ref: "#/components/schemas/Report"}}
        facets: {type: array, items: {$ref: "#/components/schemas/Facet"}}
        doubts: {type: array, items: {$ref: "#/components/schemas/Doubt"}}
    Doubt:
      description: "A probable slip in a valid query, such as a value that nothing has"
      type: object
      required: [message, start, end, instead]
      properties:
        message: {type: string}
        start: {type: integer, description: Counts characters from 0}
        end: {type: integer}
        instead: {type: string, description: "The query with the slip corrected, or empty"}
    Facet:
      description: The six commonest values of a field
      type: object
      required: [field, values, more]
      properties:
        more: {type: integer, description: How many values are left out}
        field: {type: string}
        values: {type: array, items: {$ref: "#/components/schemas/FacetValue"}}
    FacetValue:
      type: object
      required: [value, count, term]
      properties:
        value: {type: string}
        count: {type: integer}
        term: {type: string, description: What to add to the query}
    Bucket:
      description: "The reports of one week, month or release line"
      type: object
      required: [count, query, name, verdicts]
      properties:
        count: {type: integer}
        query: {type: string}
        name: {type: string, description: "A Monday, a month or MAJOR.MINOR"}
        verdicts: {type: object, additionalProperties: {type: integer}}
        fixes: {type: array, items: {type: string}}
    Overview:
      type: object
      required: [problems, review, regressions, shipped, growing, approvals, waiting, mentioned, weeks, coverage, precision, answers]
      properties:
        problems: {type: array, items: {$ref: "#/components/schemas/Problem"}}
        review: {$ref: "#/components/schemas/Review", description: The first three suggestions}
        regressions: {$ref: "#/components/schemas/List"}
        shipped: {$ref: "#/components/schemas/List", description: Open issues whose fix has been released}
        growing: {$ref: "#/components/schemas/Clusters"}
        approvals: {$ref: "#/components/schemas/List"}
        waiting: {$ref: "#/components/schemas/Figure"}
        mentioned: {$ref: "#/components/schemas/List"}
        weeks: {type: array, items: {$ref: "#/components/schemas/Bucket"}}
        coverage: {$ref: "#/components/schemas/Coverage"}
        precision: {$ref: "#/components/schemas/Precision"}
        answers: {$ref: "#/components/schemas/Answers"}
    Problem:
      type: object
      required: [kind, summary, remedy]
      properties:
        remedy: {type: string}
        kind: {type: string}
        repo: {type: string}
        summary: {type: string}
        detail: {type: string}
    Coverage:
      description: Of the last 90 days
      type: object
      required: [reports, catalogued, share]
      properties:
        reports: {$ref: "#/components/schemas/Figure"}
        catalogued: {$ref: "#/components/schemas/Figure"}
        share: {type: [number, "null"]}
    Precision:
      type: object
      required: [agreed, disagreed, missed, unreviewed, share]
      properties:
        agreed: {$ref: "#/components/schemas/Figure"}
        disagreed: {$ref: "#/components/schemas/Figure"}
        missed: {$ref: "#/components/schemas/Figure"}
        unreviewed: {$ref: "#/components/schemas/Figure"}
        share: {type: [number, "null"], description: "Agreed, out of agreed and disagreed"}
    Answers:
      description: "From filing to comment, for the issues of the last 90 days"
      type: object
      required: [answered, median_seconds, p90_seconds]
      properties:
        answered: {$ref: "#/components/schemas/Figure"}
        median_seconds: {type: [number, "null"]}
        p90_seconds: {type: [number, "null"]}
    Bugs:
      type: object
      required: [page, per_page, total, sort, bugs, doubts]
      properties:
        page: {type: integer}
        per_page: {type: integer}
        total: {type: integer, description: The count on all pages}
        sort: {type: string}
        bugs: {type: array, items: {$ref: "#/components/schemas/Bug"}}
        doubts: {type: array, items: {$ref: "#/components/schemas/Doubt"}}
    Bug:
      type: object
      required: [id, title, signature, records, first, size, open, regressions, recent, before, growing, weeks, last_at, first_version, burst, proposal]
      properties:
        id: {type: string, description: "What follows /bugs/: its signature's id, or else its original as OWNER/NAME/NUMBER"}
        title: {type: string}
        signature: {oneOf: [{$ref: "#/components/schemas/CatalogEntry"}, {type: "null"}]}
        records: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Record"}, description: First the one that most reports have}
        first: {oneOf: [{$ref: "#/components/schemas/Report"}, {type: "null"}]}
        size: {$ref: "#/components/schemas/Figure"}
        open: {$ref: "#/components/schemas/Figure"}
        regressions: {$ref: "#/components/schemas/Figure"}
        recent: {$ref: "#/components/schemas/Figure", description: The last 30 days}
        before: {$ref: "#/components/schemas/Figure", description: The 30 before those}
        growing: {type: boolean}
        weeks: {type: array, items: {type: integer}, description: Reports in each of the last 26}
        last_at: {type: [string, "null"], format: date-time}
        first_version: {type: [string, "null"], description: The lowest that a report states}
        burst: {oneOf: [{$ref: "#/components/schemas/Burst"}, {type: "null"}]}
        proposal: {oneOf: [{$ref: "#/components/schemas/Request"}, {type: "null"}]}
    BugPage:
      type: object
      required: [id, title, signature, records, first, size, open, regressions, recent, before, growing, weeks, last_at, first_version, burst, proposal, timeline, lines, latest, file, precision]
      properties:
        id: {type: string, description: "What follows /bugs/: its signature's id, or else its original as OWNER/NAME/NUMBER"}
        title: {type: string}
        signature: {oneOf: [{$ref: "#/components/schemas/CatalogEntry"}, {type: "null"}]}
        records: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Record"}, description: First the one that most reports have}
        first: {oneOf: [{$ref: "#/components/schemas/Report"}, {type: "null"}]}
        size: {$ref: "#/components/schemas/Figure"}
        open: {$ref: "#/components/schemas/Figure"}
        regressions: {$ref: "#/components/schemas/Figure"}
        recent: {$ref: "#/components/schemas/Figure", description: The last 30 days}
        before: {$ref: "#/components/schemas/Figure", description: The 30 before those}
        growing: {type: boolean}
        weeks: {type: array, items: {type: integer}, description: Reports in each of the last 26}
        last_at: {type: [string, "null"], format: date-time}
        first_version: {type: [string, "null"], description: The lowest that a report states}
        burst: {oneOf: [{$ref: "#/components/schemas/Burst"}, {type: "null"}]}
        proposal: {oneOf: [{$ref: "#/components/schemas/Request"}, {type: "null"}]}
        timeline: {type: array, items: {$ref: "#/components/schemas/Bucket"}}
        lines: {type: array, items: {$ref: "#/components/schemas/Bucket"}}
        latest: {$ref: "#/components/schemas/List"}
        file: {oneOf: [{$ref: "#/components/schemas/File"}, {type: "null"}]}
        precision: {oneOf: [{$ref: "#/components/schemas/Precision"}, {type: "null"}]}
    CatalogEntry:
      description: A bug's signature. Its fix and workaround are in the bug's records.
      type: object
      required: [id, title, canonical, unconfirmed, muted]
      properties:
        id: {type: string}
        title: {type: string}
        canonical: {type: string}
        unconfirmed: {type: boolean}
        muted: {type: boolean}
    Record:
      description: What some of a bug's reporters are told. A bug has several if its threads add different things, as in two repositories.
      type: object
      required: [learned, reports]
      properties:
        learned: {$ref: "#/components/schemas/Learned"}
        reports: {type: array, items: {$ref: "#/components/schemas/IssueName"}}
    IssueName:
      type: object
      required: [repo, number]
      properties:
        repo: {type: string}
        number: {type: integer}
    Clusters:
      type: object
      required: [page, per_page, total, sort, clusters]
      properties:
        page: {type: integer}
        per_page: {type: integer}
        total: {type: integer, description: The count on all pages}
        sort: {type: string}
        clusters: {type: array, items: {$ref: "#/components/schemas/Cluster"}}
        doubts: {type: array, items: {$ref: "#/components/schemas/Doubt"}}
    Cluster:
      type: object
      required: [first, size, open, recent, before, growing, weeks, last_at, first_version, burst, learned, proposal]
      properties:
        first: {$ref: "#/components/schemas/Report"}
        size: {$ref: "#/components/schemas/Figure"}
        open: {$ref: "#/components/schemas/Figure"}
        recent: {$ref: "#/components/schemas/Figure", description: The last 30 days}
        before: {$ref: "#/components/schemas/Figure", description: The 30 before those}
        growing: {type: boolean}
        weeks: {type: array, items: {type: integer}, description: Reports in each of the last 26}
        last_at: {type: string, format: date-time}
        first_version: {type: [string, "null"], description: The lowest that a report states}
        burst: {oneOf: [{$ref: "#/components/schemas/Burst"}, {type: "null"}]}
        learned: {$ref: "#/components/schemas/Learned"}
        proposal: {oneOf: [{$ref: "#/components/schemas/Request"}, {type: "null"}]}
    Burst:
      type: object
      required: [count, query, line]
      properties:
        count: {type: integer}
        query: {type: string}
        line: {type: string}
    Request:
      description: A command that was given on the dashboard
      type: object
      required: [at, person, command, state, answer]
      properties:
        at: {type: string, format: date-time}
        person: {type: string}
        command: {type: string}
        state: {enum: [waiting, started, done, refused]}
        answer: {type: string}
    Decision:
      description: "As \"bot classify --json\" prints it"
      type: object
      required: [repo, number, cli, providers, last_good, diagnostics, other_errors, mentioned, verdict, signature, canonical, duplicate_of, related, similar, fix, suggestions, first_aid, labels, comment, reasons]
      properties:
        repo: {type: [string, "null"]}
        number: {type: [integer, "null"]}
        cli: {oneOf: [{$ref: "#/components/schemas/CLI"}, {type: "null"}]}
        providers: {type: object, additionalProperties: {type: string}}
        last_good: {type: object, additionalProperties: {type: string}, description: "By provider, the last version that the report says worked"}
        first_aid: {type: array, maxItems: 3, items: {$ref: "#/components/schemas/Step"}}
        diagnostics: {type: array, items: {$ref: "#/components/schemas/Diagnostic"}}
        other_errors: {type: array, items: {$ref: "#/components/schemas/OtherError"}}
        mentioned: {type: boolean}
        verdict: {$ref: "#/components/schemas/Verdict"}
        signature: {type: [string, "null"]}
        canonical: {type: [string, "null"]}
        duplicate_of: {type: [integer, "null"]}
        related: {type: array, items: {type: integer}}
        similar: {type: array, maxItems: 3, items: {type: integer}}
        fix: {$ref: "#/components/schemas/Fix"}
        suggestions: {type: array, items: {$ref: "#/components/schemas/Suggestion"}, description: Best first}
        labels: {type: array, items: {type: string}}
        comment: {type: [string, "null"]}
        reasons: {type: array, items: {type: string}}
    Step:
      type: object
      required: [id, text]
      properties:
        id: {type: string}
        text: {type: string, description: Markdown}
    CLI:
      type: object
      required: [name, version]
      properties:
        name: {enum: [terraform, opentofu]}
        version: {type: string}
    Diagnostic:
      type: object
      required: [class, provider, resource_type, attribute, violation, relation, follow_on, frame, diagnosis]
      properties:
        class: {$ref: "#/components/schemas/Class"}
        provider: {type: [string, "null"]}
        resource_type: {type: [string, "null"]}
        attribute: {type: string}
        violation: {type: string}
        relation: {type: [string, "null"]}
        follow_on: {type: boolean}
        frame: {$ref: "#/components/schemas/Frame"}
        diagnosis: {$ref: "#/components/schemas/Diagnosis"}
    Frame:
      description: A crash's first frame in the provider's own code
      type: [object, "null"]
      required: [function, file, line]
      properties:
        function: {type: string}
        file: {type: [string, "null"]}
        line: {type: [integer, "null"]}
    Diagnosis:
      type: object
      required: [cause, remedy]
      properties:
        cause: {type: string}
        remedy: {type: string}
    OtherError:
      type: object
      required: [kind, resource_type, attribute]
      properties:
        kind: {type: string}
        resource_type: {type: [string, "null"]}
        attribute: {type: [string, "null"]}
    Finding:
      description: A diagnostic with the reporter's own names and values
      type: object
      required: [class, provider, resource_type, attribute, violation, relation, follow_on, frame, diagnosis, address, change, was, now]
      properties:
        class: {$ref: "#/components/schemas/Class"}
        provider: {type: [string, "null"]}
        resource_type: {type: [string, "null"]}
        attribute: {type: string}
        violation: {type: string}
        relation: {type: [string, "null"]}
        follow_on: {type: boolean}
        frame: {$ref: "#/components/schemas/Frame"}
        diagnosis: {$ref: "#/components/schemas/Diagnosis"}
        address: {type: string}
        change: {type: string}
        was: {type: [string, "null"]}
        now: {type: [string, "null"]}
    Attempt:
      description: How one signature fared
      type: object
      required: [signature, title, conditions]
      properties:
        signature: {type: string}
        title: {type: string}
        conditions: {type: array, items: {$ref: "#/components/schemas/Condition"}}
    Condition:
      type: object
      required: [name, wanted, seen, holds]
      properties:
        name: {type: string}
        wanted: {type: string}
        seen: {type: string}
        holds: {type: boolean}
    Fix:
      description: A bug's fix, from a maintainer's command, its signature or the tracker
      type: [object, "null"]
      required: [version, issue, evidence, basis]
      properties:
        version: {type: [string, "null"], description: Null while the fix is merged and not released}
        issue: {type: integer, description: The issue that it fixes}
        evidence: {type: string, description: The address at which to check it}
        basis: {enum: [command, signature, comment, notes_name_change, notes_name_issue, tag_has_commit, merged, notes_name_attribute]}
        tool: {enum: [terraform, opentofu], description: Present if the version is not the provider's}
        unconfirmed: {type: boolean, description: Present if the signature says that the fix is only likely}
    Suggestion:
      description: What a maintainer could confirm. Reporters are not told.
      type: object
      required: [kind, evidence, command]
      properties:
        kind: {enum: [duplicate, fix, workaround]}
        issue: {type: integer, description: "For a duplicate, the original"}
        version: {type: string, description: "For a fix, the release"}
        evidence: {type: string, description: The address at which to check it}
        command: {type: string, description: The comment that accepts it}
    Learned:
      description: A bug's fix and workaround. A maintainer's command outranks the catalog, and the catalog the tracker.
      type: object
      required: [fix, outranked, hint, catalog_says, workaround, outranked_workaround, last_good, suggestions]
      properties:
        fix: {$ref: "#/components/schemas/Fix", description: The one in force}
        fixed_in: {type: object, additionalProperties: {type: array, items: {type: string}}, description: "All its releases, by provider, terraform or opentofu"}
        outranked: {$ref: "#/components/schemas/Fix", description: One of a lower rank that names other releases}
        catalog_says: {type: [string, "null"], description: "The signature's fixed_in, where those two disagree"}
        hint: {$ref: "#/components/schemas/Fix", description: The suggestion of a release whose notes name the same attribute}
        workaround: {$ref: "#/components/schemas/Workaround"}
        outranked_workaround: {$ref: "#/components/schemas/Workaround", description: One that the catalog's take the place of}
        catalog_workarounds: {type: array, items: {$ref: "#/components/schemas/CatalogWorkaround"}, description: "For one issue, only those that fit its configuration"}
        last_good: {type: [string, "null"]}
        suggestions: {type: array, items: {$ref: "#/components/schemas/Suggestion"}, description: Best first}
    Workaround:
      description: One from a maintainer's command or comment
      type: [object, "null"]
      required: [issue, url, maintainer, confirmed, text]
      properties:
        issue: {type: integer}
        url: {type: string}
        maintainer: {type: boolean, description: A maintainer gave it}
        confirmed: {type: boolean, description: A maintainer accepted it by its address}
        text: {type: string, description: "The Markdown of a maintainer's command, or empty"}
    CatalogWorkaround:
      type: object
      required: [text]
      properties:
        config: {type: array, items: {type: string}, description: The features that a reporter's configuration must have}
        text: {type: string, description: Markdown}
    Related:
      type: object
      required: [issue, evidence]
      properties:
        issue: {$ref: "#/components/schemas/Report"}
        evidence: {type: array, items: {$ref: "#/components/schemas/Evidence"}}
    Evidence:
      type: object
      required: [says, points]
      properties:
        says: {type: string}
        points: {type: integer}
    Explanation:
      type: object
      required: [decision, versions, worked_in, errors, other_errors, match, near_misses, similar, related, learned, labels, comment]
      properties:
        decision: {$ref: "#/components/schemas/Decision"}
        versions: {type: string, description: A summary of those stated}
        worked_in: {type: string, description: "As in \"acme worked in 3.28.2, fails in 3.29.1\", or empty"}
        errors: {type: array, items: {$ref: "#/components/schemas/Finding"}, description: "The first ten diagnostics, with their values"}
        other_errors: {type: array, items: {type: string}}
        match: {oneOf: [{$ref: "#/components/schemas/Attempt"}, {type: "null"}]}
        near_misses: {type: array, items: {$ref: "#/components/schemas/Attempt"}}
        similar: {type: array, items: {$ref: "#/components/schemas/Report"}}
        related: {type: array, items: {$ref: "#/components/schemas/Related"}}
        learned: {$ref: "#/components/schemas/Learned"}
        labels: {type: array, items: {type: string}, description: Under the names that the repository gives them}
        comment: {type: string, description: "Markdown, or empty"}
        withheld: {type: string, description: "Why the repository's mode would not have these written at once, if that is so"}
    Shown:
      description: "Dejaplan's labels and comment, as it last saw them on GitHub"
      type: object
      required: [labels, removed_labels, comment]
      properties:
        labels: {type: array, items: {type: string}}
        removed_labels: {type: array, items: {type: string}, description: Those that a person took off}
        comment: {type: string, description: "Markdown, or empty"}
    Issue:
      type: object
      required: [repo, number, title, author, created_at, closed, body, follow_ups, decision, versions, worked_in, errors, other_errors, match, near_misses, similar, related, learned, labels, comment, on_github, held, posted, overruled, corrected, ignored, bug, cluster, occurrences, log, requests]
      properties:
        repo: {type: string}
        number: {type: integer}
        title: {type: string}
        author: {type: string}
        created_at: {type: string, format: date-time}
        closed: {type: boolean}
        body: {type: string}
        follow_ups: {type: array, items: {type: string}}
        decision: {$ref: "#/components/schemas/Decision"}
        versions: {type: string, description: A summary of those stated}
        worked_in: {type: string, description: "As in \"acme worked in 3.28.2, fails in 3.29.1\", or empty"}
        errors: {type: array, items: {$ref: "#/components/schemas/Finding"}, description: "The first ten diagnostics, with their values"}
        other_errors: {type: array, items: {type: string}}
        match: {oneOf: [{$ref: "#/components/schemas/Attempt"}, {type: "null"}]}
        near_misses: {type: array, items: {$ref: "#/components/schemas/Attempt"}}
        similar: {type: array, items: {$ref: "#/components/schemas/Report"}}
        related: {type: array, items: {$ref: "#/components/schemas/Related"}}
        learned: {$ref: "#/components/schemas/Learned"}
        labels: {type: array, items: {type: string}, description: Under the names that the repository gives them}
        comment: {type: string, description: "Markdown, or empty"}
        on_github: {$ref: "#/components/schemas/Shown"}
        held: {type: [string, "null"]}
        posted: {type: boolean}
        overruled: {type: boolean, description: A person deleted or rewrote the comment}
        corrected: {type: boolean}
        ignored: {type: boolean}
        bug: {type: [string, "null"], description: The id of its bug}
        cluster: {$ref: "#/components/schemas/List"}
        occurrences: {type: integer, description: Comments by others that show an error}
        log: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        requests: {type: array, items: {$ref: "#/components/schemas/Request"}}
    Entry:
      description: "A write by Dejaplan, or a person's command or judgement"
      type: object
      required: [at, kind, detail]
      properties:
        at: {type: string, format: date-time}
        kind: {type: string}
        person: {type: string}
        detail: {type: string}
        cause: {type: string}
        outcome: {enum: [unknown, done, refused]}
        error: {type: string}
    Review:
      type: object
      required: [page, per_page, total, query, suggestions, links, questions, doubts]
      properties:
        page: {type: integer}
        per_page: {type: integer}
        total: {type: integer, description: The count on all pages}
        query: {type: string}
        suggestions: {type: integer, description: How many suggestions the query selects}
        links: {type: integer, description: How many unchecked links it selects}
        questions: {type: array, items: {$ref: "#/components/schemas/Question"}}
        doubts: {type: array, items: {$ref: "#/components/schemas/Doubt"}}
    Question:
      type: object
      required: [repo, number, id, question, title, suggestion, reports, helps]
      properties:
        repo: {type: string}
        number: {type: integer, description: The issue on which to give the suggestion's command}
        id: {type: string, description: "Its page is /review/OWNER/NAME/NUMBER/ID. It changes with the evidence."}
        question: {type: string}
        title: {type: string, description: That issue's}
        suggestion: {$ref: "#/components/schemas/Suggestion"}
        reports: {type: array, items: {type: integer}, description: The open reports that it is about}
        helps: {type: integer, description: How many of those a yes would help}
    Waiting:
      type: object
      required: [page, per_page, total, query, issues]
      properties:
        page: {type: integer}
        per_page: {type: integer}
        total: {type: integer, description: The count on all pages}
        query: {type: string}
        issues: {type: array, items: {$ref: "#/components/schemas/Preview"}}
        doubts: {type: array, items: {$ref: "#/components/schemas/Doubt"}}
    Preview:
      type: object
      required: [issue, labels, remove_labels, comment, obstacle]
      properties:
        issue: {$ref: "#/components/schemas/Report"}
        labels: {type: array, items: {type: string}, description: The labels that would be added}
        remove_labels: {type: array, items: {type: string}}
        comment: {type: string, description: "The comment that would be posted or edited, or empty"}
        obstacle: {type: string, description: "Why it cannot be applied, or empty"}
    Signatures:
      type: object
      required: [revision, signatures]
      properties:
        revision: {type: string}
        signatures: {type: array, items: {$ref: "#/components/schemas/Signature"}}
    Signature:
      type: object
      required: [id, title, canonical, unconfirmed, muted, fixed_in, fix_unconfirmed, reports, regressions, weeks, idle, last_at, precision]
      properties:
        id: {type: string}
        title: {type: string}
        canonical: {type: string}
        unconfirmed: {type: boolean}
        muted: {type: boolean}
        fixed_in: {type: object, additionalProperties: {type: array, items: {type: string}}, description: "By provider, terraform or opentofu"}
        fix_unconfirmed: {type: boolean}
        reports: {$ref: "#/components/schemas/Figure"}
        regressions: {$ref: "#/components/schemas/Figure"}
        weeks: {type: array, items: {type: integer}, description: Reports in each of the last 26}
        idle: {type: boolean}
        last_at: {type: [string, "null"], format: date-time}
        precision: {$ref: "#/components/schemas/Precision"}
    SignatureDetail:
      type: object
      required: [id, title, canonical, unconfirmed, muted, fixed_in, fix_unconfirmed, reports, regressions, weeks, idle, last_at, precision, workaround, file, timeline, lines, latest]
      properties:
        id: {type: string}
        title: {type: string}
        canonical: {type: string}
        unconfirmed: {type: boolean}
        muted: {type: boolean}
        fixed_in: {type: object, additionalProperties: {type: array, items: {type: string}}, description: "By provider, terraform or opentofu"}
        fix_unconfirmed: {type: boolean}
        reports: {$ref: "#/components/schemas/Figure"}
        regressions: {$ref: "#/components/schemas/Figure"}
        weeks: {type: array, items: {type: integer}, description: Reports in each of the last 26}
        idle: {type: boolean}
        last_at: {type: [string, "null"], format: date-time}
        precision: {$ref: "#/components/schemas/Precision"}
        workaround: {type: string}
        file: {$ref: "#/components/schemas/File"}
        timeline: {type: array, items: {$ref: "#/components/schemas/Bucket"}}
        lines: {type: array, items: {$ref: "#/components/schemas/Bucket"}}
        latest: {$ref: "#/components/schemas/List"}
    File:
      type: object
      required: [path, source, own, repo, branch]
      properties:
        path: {type: string}
        source: {type: string}
        own: {type: boolean, description: It is in the catalog repository}
        repo: {type: string}
        branch: {type: string}
    Trial:
      description: At least one of text and signature
      type: object
      properties:
        text: {type: string, description: An issue or a log}
        repo: {type: string, description: Where it is taken to be filed}
        signature: {type: string, description: "A draft, as YAML"}
        id: {type: string, description: The entry that the draft replaces}
    TrialResult:
      type: object
      required: [report, mistakes, backtest]
      properties:
        report: {oneOf: [{$ref: "#/components/schemas/Explanation"}, {type: "null"}]}
        mistakes: {type: array, items: {$ref: "#/components/schemas/Mistake"}}
        backtest: {oneOf: [{$ref: "#/components/schemas/Backtest"}, {type: "null"}]}
    Mistake:
      type: object
      required: [path, line, message]
      properties:
        path: {type: string}
        line: {type: integer}
        message: {type: string}
    Backtest:
      type: object
      required: [tried, complete, groups, example]
      properties:
        tried: {type: integer}
        complete: {type: boolean}
        groups: {type: array, items: {$ref: "#/components/schemas/EffectGroup"}}
        example: {$ref: "#/components/schemas/Explanation"}
    EffectGroup:
      type: object
      required: [kind, count, effects]
      properties:
        kind: {enum: [contradicts, gains, loses, moves, changes_verdict]}
        count: {type: integer}
        effects: {type: array, items: {$ref: "#/components/schemas/Effect"}, description: The first 100}
    Effect:
      type: object
      required: [kind, repo, number, before, after]
      properties:
        kind: {type: string}
        repo: {type: string}
        number: {type: integer}
        before: {$ref: "#/components/schemas/Outcome"}
        after: {$ref: "#/components/schemas/Outcome"}
    Outcome:
      type: object
      required: [verdict]
      properties:
        verdict: {$ref: "#/components/schemas/Verdict"}
        signature: {type: string}
    Status:
      type: object
      required: [healthy, problems, paused, catalog, repositories, queues, failed_jobs]
      properties:
        healthy: {type: boolean, description: There are no problems}
        problems: {type: array, items: {$ref: "#/components/schemas/Problem"}}
        paused: {type: boolean}
        catalog: {$ref: "#/components/schemas/Catalog"}
        repositories: {type: array, items: {$ref: "#/components/schemas/Repository"}}
        queues: {type: array, items: {$ref: "#/components/schemas/Queue"}}
        failed_jobs: {type: array, items: {$ref: "#/components/schemas/FailedJob"}, description: The latest 50}
    Catalog:
      type: object
      required: [revision, repository, problem]
      properties:
        revision: {type: string}
        repository: {type: string}
        problem: {type: string}
    Repository:
      type: object
      required: [name, private, archived, suspended, mode, settings_problem, signatures_problem, import, held, overall, signatures, rate_limit, limited_until]
      properties:
        name: {type: string}
        private: {type: boolean}
        archived: {type: boolean}
        suspended: {type: boolean}
        mode: {enum: [observe, label, approve, comment]}
        settings_problem: {type: string}
        signatures_problem: {type: string}
        import: {oneOf: [{$ref: "#/components/schemas/Import"}, {type: "null"}]}
        held: {type: object, additionalProperties: {type: integer}}
        overall: {$ref: "#/components/schemas/Score"}
        signatures: {type: object, additionalProperties: {$ref: "#/components/schemas/Score"}}
        rate_limit: {oneOf: [{$ref: "#/components/schemas/Rate"}, {type: "null"}]}
        limited_until: {type: [string, "null"], format: date-time}
    Import:
      type: object
      required: [issues, reached, finished, problem]
      properties:
        issues: {type: integer}
        reached: {type: [string, "null"], format: date-time}
        finished: {type: boolean}
        problem: {type: string}
    Score:
      type: object
      required: [agreed, disagreed, missed, unreviewed, precision]
      properties:
        agreed: {type: integer}
        disagreed: {type: integer}
        missed: {type: integer}
        unreviewed: {type: integer}
        precision: {type: [number, "null"]}
    Rate:
      type: object
      required: [limit, remaining, reset]
      properties:
        limit: {type: integer}
        remaining: {type: integer}
        reset: {type: string, format: date-time}
    Queue:
      type: object
      required: [name, waiting, running, failed, oldest]
      properties:
        name: {type: string}
        waiting: {type: integer}
        running: {type: integer}
        failed: {type: integer}
        oldest: {type: [string, "null"], format: date-time}
    FailedJob:
      type: object
      required: [id, kind, repo, number, attempts, failed_at, error, retry_at]
      properties:
        id: {type: integer}
        kind: {type: string}
        repo: {type: string}
        number: {type: [integer, "null"]}
        attempts: {type: integer}
        failed_at: {type: string, format: date-time}
        error: {type: string}
        retry_at: {type: [string, "null"], format: date-time, description: Null if it has been given up}
