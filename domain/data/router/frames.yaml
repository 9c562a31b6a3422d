# Words right beside a language's name, which tell "write it in Go" from "go through my Java files".

# Before the name.
written: >-
  written in, write it in, write this in, build it in, built in, implemented in, implement it in, code it in, coded in,
  do it in, make it in, rewrite it in, port it to, language:, stack:, backend in, back end in, server in, 语言用,
  语言:, 技术栈:, 后端用, 后端使用, 后端采用
in: in, use, prefer, preferably, pure, plain, modern, 用, 使用, 基于, 采用, 纯
subject: >-
  from, learn, learning, teach, teaching, about, like, game of, play, playing, stones in, 学, 学习, 解析, 分析, 扫描
# After the name.
product: >-
  cli, library, lib, package, module, crate, gem, program, script, tool, utility, service, microservice, backend,
  back end, server, api, rest, http, grpc, web, app, application, command line, binary, function, class, sdk, daemon,
  console, desktop, please, 写, 编写, 实现, 开发, 语言, 来写, 做, 库, 脚本, 程序, 命令行, 后端, 服务, 微服务, 项目,
  工具
link: that, which, to, for, and, 1, 的
material: >-
  file, source, code, snippet, developer, programmer, course, tutorial, interview, job, stack trace, log, question,
  文件, 源码, 源文件, 代码, 岗位, 课程, 教程, 面试, 工程师, 日志
# Works as `in` before the name and as `link` after it.
either: using, with
