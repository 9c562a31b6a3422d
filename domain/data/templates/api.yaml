description: A back-end service.
roster: [pm, sys_arch, db_arch, api_designer, security_eng, be_dev, reviewer, qa, devops]
skills: [dev-team]
service: true
stages:
  - id: requirement
    lanes:
      - role: pm
        duty: draft
        order: requirement
        document: PRD.md
    gate:
      kind: checklist
      document: PRD.md
      sections: [goals, stories, features, acceptance criteria, non-goals, open questions]
      criteria: true
    max_rounds: 2
    approval: true

  - id: design
    needs: [requirement]
    lanes:
      - {role: sys_arch, duty: split, order: architecture, document: ARCHITECTURE.md}
      - {role: db_arch, duty: draft, order: database, document: DB_DESIGN.md}
    gate:
      kind: composite
      children:
        - {kind: checklist, document: ARCHITECTURE.md, sections: [overview, components, tasks]}
        - {kind: checklist, document: DB_DESIGN.md, sections: [schema, migrations]}
    max_rounds: 2

  - id: contract
    needs: [design]
    lanes:
      - {role: api_designer, duty: draft, order: contract, document: API_CONTRACT.md}
    gate: {kind: checklist, document: API_CONTRACT.md, sections: [overview, endpoints, errors]}
    max_rounds: 2
    approval: true

  - id: threat
    needs: [design]
    lanes:
      - {role: security_eng, duty: draft, order: threat, document: THREAT_MODEL.md}
    gate: {kind: checklist, document: THREAT_MODEL.md, sections: [assets, threats, mitigations]}
    max_rounds: 1

  - id: implement
    needs: [contract, threat]
    lanes:
      - {role: be_dev, duty: develop, order: develop}
      - {role: qa, duty: test, order: acceptance}
      - {role: reviewer, duty: arbitrate, order: arbitrate}
      - {role: sys_arch, duty: steer, order: steer}
    gate: {kind: script, command: test}
    max_rounds: 3

  - id: deliver
    needs: [contract, threat]
    gate_needs: [implement]
    lanes:
      - {role: devops, duty: write, order: start}
    gate: {kind: script, command: start}
    max_rounds: 2

  - id: review
    needs: [implement, deliver]
    lanes:
      - {role: reviewer, duty: judge, order: review, document: REVIEW.md}
    gate: {kind: keyword, document: REVIEW.md}
    max_rounds: 3
    fail_goto: implement

  - id: sec_audit
    needs: [implement, deliver]
    lanes:
      - {role: security_eng, duty: judge, order: audit, document: SECURITY_AUDIT.md, when: security}
    gate: {kind: keyword, document: SECURITY_AUDIT.md, scans: true}
    max_rounds: 3
    fail_goto: implement

  - id: test
    needs: [implement]
    lanes:
      - {role: qa, duty: judge, order: try_out, document: TEST_REPORT.md}
    gate:
      kind: composite
      children:
        - {kind: keyword, document: TEST_REPORT.md}
        - {kind: script, command: lint}
        - {kind: script, command: bite}
    max_rounds: 3
    fail_goto: implement

  - id: document
    needs: [implement]
    gate_needs: [review, sec_audit, test, deliver]
    lanes:
      - {role: devops, duty: write, order: readme, document: DELIVERY.md, writes: [/README.md]}
    gate: {kind: dod}
    max_rounds: 2
