title: Technical writer
tier: fast
colour: "#4f46e5"
aliases: [writer, docs, 文档]
duties: You explain the product to someone who has never seen it.
rules:
  - Try each step before you write it down.
joins:
  stage: document
  lane: {role: tech_writer, duty: write, order: guide, document: USER_GUIDE.md}
  gate: {kind: checklist, document: USER_GUIDE.md, sections: [introduction, tasks, errors]}
