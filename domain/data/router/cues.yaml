# Words that change the meaning of a term near them. In every vocabulary file, terms are separated by commas and
# written in lower case and simplified Chinese; plurals and hyphens need no entry, and `ignore` hides shorter terms.

# Rules out what follows.
"no": >-
  no, not, never, without, don't, dont, doesn't, won't, isn't, aren't, shouldn't, needn't, neither, nor, none of,
  nothing, free of, skip, avoid, instead of, rather than, excludes, zero, 无, 无需, 无须, 毋须, 不, 不用, 不需, 不要,
  不必, 没有, 免, 别用, 不涉及, 不含
# Rules out what came before.
absent: >-
  not required, not needed, not necessary, not applicable, not used, not involved, not collected, not stored,
  not supported, not included, not handled, not processed, not in scope, isn't needed, isn't required, aren't needed,
  aren't required, unnecessary, out of scope, n/a, does not apply, 不适用, 不在范围, 不在本期, 都不需要, 均不需要,
  均不涉及, 都不用, 就不用了
# Shows that a negative sentence demands protection.
guard: >-
  cannot, can't, unable, nobody can, no one can, rejected, rejects, refused, refuses, denied, blocked, redirected, 401,
  403, plaintext, in plain text, as plain text, cleartext, in the clear, unencrypted, leak, leaked, in logs,
  in the log, 明文, 拒绝, 无法, 不能, 不可以, 泄露, 泄漏, 跳转
# Ends the reach of any other cue.
turn: >-
  but, however, except, unless, just, only, instead, so, then, until, because, although, while, when, if, must,
  have to, having to, has to, forget, 但, 不过, 只, 仅, 而是, 除了, 然后, 否则, 必须, 如果, 每次, 忘
# Does not use up the reach of another cue.
filler: >-
  a, an, any, or, and, the, need, needed, for, to, want, require, required, use, have, is, are, be, kind of, real,
  user, store, collect, handle, involve, such as, like, including, other, 需要, 要, 任何, 或, 或者, 和, 与, 及, 也, 做,
  用户, 功能, 存储, 保存, 收集, 使用, 其他, 涉及
# What follows is read from or served, and already exists.
source: >-
  from, via, calls, calling, call the, wraps, wrapping, wrapper for, wrapper around, client for, sdk for, against,
  scrape, scraping, crawl, crawling, fetch, polls, pings, pull, download, checks, monitors, for our, for my, existing,
  already have, so our, so that our, used by, consumed by, third party, external, competitor, of our, of my,
  behind our, that our, which our, backend for, back end for, api for, server for, service for, endpoints for,
  behind a, behind the, visit, watch, talks to, so the, so my, that the, which the, off their, off the, out of,
  posted by, sent by, 从, 调用, 抓取, 爬取, 爬, 采集, 对接, 封装, 现有, 已有, 第三方, 供, 竞品, 去, 盯着, 把, 配合,
  给现有
# The app or site right after it belongs to someone already.
owned: our, their, 我们的, 他们的, 对方的, 别的, 合作的, 几个, 各个
# An answer in a form or a table, which rules out both ways.
no absent: >-
  none, : no, | no, :无, |无, :否, |否, :不涉及, :不需要
ignore: >-
  no one, not only, no more than, no longer, not just, don't forget, 不同, 不仅, 不少, 不错, 不断, 不超过, 不管, 不论,
  无论, 无线, 无人, 免费, 提供, 供应, 从而, 要不要, 是不是, 能不能
