# Words that call for a front-end specialist or an optional role.
mini_program_dev: >-
  mini program, miniprogram, wechat mini app, uni-app, uniapp, wxml, 小程序
flutter_dev: flutter
web_dev: >-
  website, web site, web app, webapp, web application, web page, webpage, web based, web ui, web interface,
  web front end, web frontend, web dashboard, browser, landing page, single page, pwa, html, in react, with react,
  react app, react frontend, react front end, reactjs, react.js, vue, vue3, svelte, next.js, nextjs, h5, 网站, 网页,
  官网, 浏览器, web 端, web 应用
perf: >-
  load test, load testing, load tested, stress test, stress testing, performance test, performance testing,
  performance tuning, performance budget, performance engineer, performance optimization, performance optimisation,
  high performance, benchmark, benchmarking, benchmarked, low latency, p95, p99, requests per second, qps, rps, tps,
  high concurrency, high throughput, concurrent users, 压测, 压力测试, 性能测试, 性能优化, 性能调优, 基准测试, 高并发,
  高性能, 低延迟, 负载测试, 效能测试
po: >-
  product owner, product backlog, prioritised backlog, prioritized backlog, prioritise the features,
  prioritize the features, prioritise features, prioritize features, feature prioritisation, feature prioritization,
  roadmap, mvp scope, release plan, 产品负责人, 需求优先级, 功能优先级, 路线图, 产品规划, 迭代计划, 版本规划
tech_writer: >-
  tech writer, technical writer, user guide, user manual, user documentation, user docs, full documentation,
  good documentation, detailed documentation, thorough documentation, with documentation, and documentation, with docs,
  and docs, write documentation, write docs, well documented, api docs, api documentation, api reference,
  developer guide, getting started guide, a tutorial, 用户手册, 使用手册, 操作手册, 使用文档, 技术文档, 接口文档,
  开发文档, 用户指南, 详细文档, 完整文档, 说明文档, api 文档
ignore: python 小程序, 命令行小程序, 写个小程序, 写一个小程序
