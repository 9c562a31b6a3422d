description: A script, a library, or anything else.
roster: [pm, be_dev, reviewer, qa, devops]
skills: [dev-team]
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
      sections: [goals, stories, features, acceptance criteria, non-goals, open questions, interface]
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

  - id: deliver
    needs: [requirement]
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
    max_rounds: 2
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
