description: A pipeline made for the job. A lead writes its phases, and the engine adds verification and the gates.
roster: [lead]
stages:
  - id: scope
    lanes:
      - {role: lead, duty: lead, order: lead, document: PRD.md}
    gate: {kind: script, command: workflow}
    max_rounds: 3
    approval: true
