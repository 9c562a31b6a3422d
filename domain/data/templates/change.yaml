description: A change to a repository that already holds code.
roster: [pm, be_dev, reviewer, qa]
skills: [dev-team]
stages:
  - id: requirement
    lanes:
      - role: pm
        duty: draft
        order: change
        document: PRD.md
    gate:
      kind: checklist
      document: PRD.md
      sections: [goals, acceptance criteria, interface, non-goals]
      criteria: true
    max_rounds: 2
    approval: true

  - id: implement
    needs: [requirement]
    lanes:
      - {role: be_dev, duty: develop, order: develop}
      - {role: qa, duty: test, order: acceptance}
      - {role: reviewer, duty: arbitrate, order: arbitrate}
      - {role: pm, duty: steer, order: steer}
    gate: {kind: script, command: test}
    max_rounds: 3

  - id: review
    needs: [implement]
    lanes:
      - {role: reviewer, duty: judge, order: review, document: REVIEW.md}
    gate: {kind: keyword, document: REVIEW.md}
    max_rounds: 3
    fail_goto: implement

  - id: sec_audit
    needs: [implement]
    lanes:
      - {role: security_eng, duty: judge, order: audit, document: SECURITY_AUDIT.md, when: security}
    gate: {kind: keyword, document: SECURITY_AUDIT.md, scans: true}
    max_rounds: 2
    fail_goto: implement

  - id: test
    needs: [implement]
    gate:
      kind: composite
      children:
        - {kind: script, command: lint}
        - {kind: script, command: bite}
    max_rounds: 3
    fail_goto: implement

  - id: document
    needs: [implement]
    gate_needs: [review, sec_audit, test]
    gate: {kind: dod}
    max_rounds: 2
