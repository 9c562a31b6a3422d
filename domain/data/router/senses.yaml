# Security words with a technical sense, and the company in which they have it. Such a word alone does not pin.
token, tokens: >-
  tokenizer, tokeniser, tokenize, tokenise, lexer, lexing, grammar, syntax, ast, unexpected token, whitespace, bpe,
  context window, llm, vocabulary, 分词, 词法, 语法
address, addresses, 地址: >-
  ipv4, ipv6, ip, cidr, subnet, netmask, dns, socket, loopback, bind, pointer, memory, hex, segfault, heap, i2c, modbus,
  url, 内存, 指针, 子网, 寄存器
session, sessions: tmux, repl, sqlalchemy, pytest, fixture, tensorflow, onnx, spark, debugger, pomodoro
signature, signatures, 签名: function, overload, type hint, mypy, annotation, docstring, decorator, 函数, 重载
register, 注册: plugin, handler, callback, hook, cpu, opcode, assembly, codec, 插件, 组件, 路由
transaction, transactions: rollback, deadlock, savepoint, isolation level, autocommit
private: attribute, method, constructor, underscore, variable
member, members: struct, enum, zip, tar, union, tuple, dataclass
parent, parents, child, children: node, directory, folder, process, element, widget, dom, tree, thread, class
worker, workers, client, clients, manager: thread, pool, deadlock, timeout, context manager, package manager, retry
checkout: git, branch, submodule, worktree
fingerprint, 指纹: checksum, duplicate file, cache key, audio, molecule, 分子, 音频
迟到: kafka, flink, 窗口, 乱序
