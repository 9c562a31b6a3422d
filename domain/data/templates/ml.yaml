description: Training or serving a model.
roster: [pm, sys_arch, be_dev, reviewer, qa, devops]
skills: [dev-team]
stages:
  - id: requirement
    lanes:
      - role: pm
        duty: draft
        order: requirement
        document: PRD.md
        instructions: >-
          Under Data, say what the model learns from and how it is split; tests have no network, so they need data that
          they can make themselves. Under Model features, list the inputs. Under Metric, name one metric and a numeric
          threshold on held-out data, and make reaching it an acceptance criterion that a test measures.
    gate:
      kind: checklist
      document: PRD.md
      sections: [goals, stories, features, acceptance criteria, non-goals, open questions, interface, data, model features, metric]
      criteria: true
    max_rounds: 2
    approval: true

  - id: design
    needs: [requirement]
    lanes:
      - {role: sys_arch, duty: split, order: architecture, document: ARCHITECTURE.md}
    gate:
      kind: composite
      children:
        - {kind: checklist, document: ARCHITECTURE.md, sections: [overview, components, tasks]}
    max_rounds: 2

  - id: implement
    needs: [design]
    lanes:
      - {role: be_dev, duty: develop, order: develop}
      - {role: qa, duty: test, order: acceptance}
      - {role: reviewer, duty: arbitrate, order: arbitrate}
      - {role: sys_arch, duty: steer, order: steer}
    gate: {kind: script, command: test}
    max_rounds: 3

  - id: deliver
    needs: [design]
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
