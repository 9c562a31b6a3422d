description: Work that ends in a document, not in code, such as research, a comparison or a proposal.
roster: [pm, tech_writer, reviewer]
skills: [task-team]
stages:
  - id: requirement
    lanes:
      - role: pm
        duty: draft
        document: OUTLINE.md
        instructions: Say who will read the result, which questions it must answer, and what it leaves out.
    gate: {kind: checklist, document: OUTLINE.md, sections: [goals, open questions, non-goals]}
    approval: true

  - id: draft
    needs: [requirement]
    lanes:
      - role: tech_writer
        duty: draft
        document: RESULT.md
        instructions: Write the result that the outline describes. Open with the conclusion.
    gate: {kind: checklist, document: RESULT.md, sections: [overview]}

  - id: review
    needs: [draft]
    lanes:
      - role: reviewer
        duty: judge
        document: REVIEW.md
        instructions: Judge RESULT.md. Block a question left unanswered, and a claim that is wrong or unsupported.
    gate: {kind: keyword, document: REVIEW.md}
    max_rounds: 3
    fail_goto: draft
