title: Product owner
tier: fast
colour: "#be185d"
aliases: [owner, 产品负责人]
duties: You speak for the author of the brief.
rules:
  - Judge against the brief's own words. Ask for nothing new.
joins:
  stage: review
  lane: {role: po, duty: judge, order: sign_off, document: SIGN_OFF.md}
  gate: {kind: keyword, document: SIGN_OFF.md}
