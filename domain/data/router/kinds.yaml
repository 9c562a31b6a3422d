# Kinds of word that say little alone; patterns.yaml pairs them. A term may be of several kinds.

# Software that talks to software.
software: >-
  program, system, service, app, application, software, module, device, till, terminal, machine, computer, server,
  backend, website, product, tool, script, job, bot, robot, firmware, scanner, meter, sensor, tracker, controller,
  kiosk, game client, game, front end, frontend, client app, code, erp, pos, worker process, developer, ios team,
  android team, it people, pipeline, 系统, 程序, 软件, 模块, 应用, 设备, 终端, 客户端, 前端, 小程序, 服务, 产品, 业务线, 项目, 脚本, 机器, 网站, 游戏, 收银机, 闸机,
  传感器, 电表, 水表, 充电桩, 售货机, 柜子, 控制器, 平台, 工具, 进程, 上位机, 机器人, mes, wms, crm, plc, unit, box, lock, charger, gateway, node,
  instance, microservice, cron job, notebook, plugin, integration, handset, thermostat, logger, printer, dashboard,
  build, ci, 柜机, 售卖机, 门锁, 手环, 车机, 盒子, 网关, 节点, 主机, 工控机, 设备端, 子系统, 后台, 产线电脑, 探头, 地锁, 道闸, 打印机, 它们, scale, appliance,
  camera, wearable, vehicle, booking system, phone app, mobile app, other team, 安卓, ios, android, 网页端, 手机端, 秤,
  instrument, runner, agent, github, build server, checkout system, own software, 自助机, 公众号, 仪器, 客户系统, 各端, 三端, it team,
  engineer, tech team, dev team, their end, 收银软件, 开票系统, 工位, shop front, storefront, own system, own app, own program,
  channel, 客户端是, console, drone, agv, beacon, reader unit, turnstile, pump, speaker, headset, 调度程序, 小车, 无人车, 从机, 电梯, 路灯,
  摄像机, 手表, 平板端, 管理端, barrier, gate, ordering system, billing system, till system, pos system, 控制端, other script,
  my scripts, weather station, buoy, 监测站, 采集器, accounting package, software package, navigation app
another: >-
  other, their, several, various, all our, all of our, each of our, our own, our various, our internal, partner,
  third party, downstream, different, multiple, dozen, hundred, thousand, fleet of, 其他, 其它, 别的, 别家, 各个, 各, 几个, 几套, 多个,
  多套, 好几, 七八个, 十几个, 对方, 合作, 第三方, 下游, 上游, 所有, 他们的, 内部, 千个, 千台, 百台, 万台, reseller, customers' own, supplier's, distributor,
  franchisee, 经销商, 代理商, 商户的, 客户的
call: >-
  call, calling, ask, asking, query, querying, hit, talk to, talking to, hook into, plug into, connect, connect to,
  poll, request, look up, check in, check with, report in, report to, phone home, send, post, push, submit, fetch,
  need to know, needing to know, integrate, subscribe, consume, 调用, 调取, 来调, 去调, 能调, 都调, 要调, 直接调, 来查, 要查, 能查, 都查, 来问, 去问,
  问它, 来取, 来拿, 请求, 对接, 接入, 上报, 发来, 发过来, 传过来, 推过来, 传来, 连上来, 连过来, 访问, 回传, 心跳, ping, ring, report each, report their,
  report its, send us, sends in, pick up new, pull, get, read from, write to, upload, register, validate, check against,
  ask it, ask for, talk, speak to, feed, 问, 问一下, 查, 查询, 调, 找, 要号, 取号, 领号, 丢, 扔, 发一, 传, 推, 拉, 连, 联网, 报上来, 传上来, 校验,
  need to send, needs to send, need to read, needs to read, need to report, needs to get, need to check, able to check,
  can send, can check, can get, can pull, can look, grab, 都要, 都得, 要用, check with us, tells us, notify us, notifies us,
  查号, 锁号, 下发, 通知我们, 告诉我们, tell our, tell us, notify our, straight into, straight from, directly into, take turns, 交给,
  通知它们, 通知对方, 回调, 直连, need live, drop orders, from us, ask whether, ask if, ask which, ask who, sync to, sync with,
  talk back, stream to, authenticate against, log to, save to, store to, 申请, 释放, 同步到, 取, 领, 汇报, 询问, call back, 报给, 发给,
  告诉, should ask, will send us, acknowledge, pass it on, need something to, needs something to, check a,
  need to be told, report in every, let them ask, able to look, able to send, able to ask, able to place, able to fetch,
  able to pull, with us directly, send readings, send data, send measurements, 要来, 来核验, 核验, 来验, need to pull,
  from us automatically
hub: >-
  one place, one thing, single place, central, centralised, centralized, shared service, something to call,
  something that answers, in the cloud, daemon, long running, source of truth, in the middle, 统一, 一处, 集中, 云上, 云端, 常驻,
  中间层, 中转, 公共的, 共用, somewhere, one spot, same place, common, one service, all ask, all call, all use, the part that,
  the bit that, the piece that, the half that, 同一个地方, 一个地方, 同一处, 有个地方, 那部分, 那一层, 那一块, 起一个, 起个, 都找, 都来, online bit,
  online part, cloud part, cloud side, server bit, they share, they all, they can all, pull it out, each have their own,
  each has its own, one copy, 一个后台, 统一管, 抽出来做, 各写各, 各算各, 各搞各, 各自, computer to computer, system to system,
  server to server, program to program, 系统对系统, 系统之间, 程序之间, one place to ask, place to ask, thing to ask, what they sync,
  what they call, what they talk, what it talks, coordinator, arbiter, in between, 让它们, 给它们, 供它们, 告诉它们, 调度程序,
  go between, one system, middleman, broker, one process, 一个进程, something has to, something to receive,
  something that receives
serve: >-
  open up, expose, provide, offer, make available, electronically, directly, automatically from their, 开放, 提供, 暴露, 供,
  from their own
wire: >-
  http, https, json, grpc, websocket, socket, tcp, udp, mqtt, port, lan, localhost, cluster internal, private network,
  internal network, soap, protobuf, rpc, qps, per second, idempotent, idempotency, retry, rate limit, oidc, oauth,
  oauth2, jwt, 404, 302, 429, heartbeat, failover, 内网, 公网, 局域网, 端口, 集群, 长连接, 心跳, 限流, 幂等, 签发, 高并发, 本机跑, in cluster, p99,
  p95, latency, office network, local network, our network, 4g, callback, multi tenant, presigned, quota, throughput,
  sse, xml, signed, token, cache, 毫秒, 延迟, 签名, 令牌, 密钥, 缓存, 留痕, 回调, 多租户, 重试, network, queue, signature, within a second,
  ms, endpoint, 验签, 队列, computer to computer, system to system, usage limit, over the internet, on the cluster,
  credential, key each, own key, allowance, 调用量, 额度, 频率, stub, subnet, call back, query string, header, status code,
  get a key, gets a key, their own key
give: >-
  give, given, send, post, pass, pass in, submit, take, hand, 传, 给, 传入, 发, 提交
reply: >-
  get back, back, return, respond, answer, reply, 返回, 就回, 回一个, 回复, 给回, 吐回, 告诉它, hands back, hand them back, gives back,
  spit, 吐, 回去, 回给, 回它, 给它
screen: >-
  screen, ui, gui, user interface, interface, front end, frontend, page, web page, client side, 界面, 页面, 前端, 客户端, 网页,
  the front of, website
shell: >-
  app, the client, website, game, mini program, 小程序, ios app, android app, mobile app, phone app, iphone,
  android and ios, ios and android
done: >-
  is done, are done, is finished, are finished, is built, are built, is ready, is written, already exist, already built,
  already done, already written, exists, is covered, are covered, is sorted, is handled, 做好了, 写好了, 做完了, 写完了, 已经有, 有人做,
  有人写, 别人做, 别人写, 外包, 现成, 不用管, 不用你, 不用做, 自己做, 自己写, 他们做, 另有人, 都有了, 做完, 写完, 做好, 写好, 画好了, 搞定了, 在做, 都有同事, 同事在写, 同事在做, 同事写,
  同事做, 有同事, done, finished, built, ready
builder: >-
  they're doing, they are doing, they do, they'll do, they will do, they handle, someone else, somebody else,
  another team, agency, is building, is doing, is making, is writing, has built, have built, i've built, we've built,
  already built, already made, already wrote, i'll do, we'll do, i'll build, we'll build, 现成的, 已有的, 现有的, 做好的,
  making the, building the, doing the, wrote the, built the, made the, i've written, we've written, i wrote, we wrote,
  i've made, we've made, i have written, we have built, 同事在写, 同事在做, 有人在写, 有人在做, have finished, has finished,
  finished the, designers have, contractor built, freelancer built, do their own, build their own, make their own,
  have their own, we have the, i have the, we've got the, i've got the, we already have, i already have, 已经有了, 我们有了
behind: >-
  server, behind, backend, back end, the other half, 服务器, 后台, 后端, 背后, 那一半, missing, the part that, the bit that, stores,
  缺, 还差, 后面, 那部分, online bit, online part, 出数据, 给数据, 存数据, 供数据, needs the rest, the rest, sync to, talks to, what they

# Collecting, merging and reporting.
cadence: >-
  daily, nightly, weekly, monthly, hourly, quarterly, overnight, fortnight, fortnightly, every day, each day,
  every night, each night, every morning, each morning, every evening, each evening, every week, each week, every month,
  each month, every hour, each hour, every quarter, each quarter, every year, each year, every term, each term,
  month end, quarter end, year end, end of the month, end of each, once a day, once a week, once a month, twice a day,
  monday, friday, sunday, on a schedule, scheduled, regularly, whenever a new, rerun, incremental, incrementally,
  minute window, 每天, 每日, 每晚, 每夜, 每周, 每月, 每个月, 每季度, 每年, 每学期, 每小时, 每班, 每隔, 月底, 月末, 月初, 年底, 期末, 季末, 周末, 周一, 定期, 定时, 夜里, 凌晨,
  收盘后, 增量, 年年, 天天, 以后, 重跑, annual, yearly, every few minutes, every ten minutes, 逐小时
gather: >-
  collect, gather, grab, pull, fetch, scrape, harvest, download, extract, ingest, import, load, copy, sync, archive,
  snapshot, append, dump, keep a history, build up a history, 抓, 爬, 扒, 采集, 收集, 搜集, 拉取, 拉下来, 拉到, 抽取, 抽出, 提取, 摘出, 下载, 同步,
  导入, 入库, 落到, 落库, 落地, 存档, 归档, 存下来, 存着, 存起来, 攒, 抄下来, 记下来, 汇到, 灌进, 导进, watch, monitor, note down, write down, record, log,
  save, keep a running, running list, keep track of, track, move, migrate, bring, read in, take the, go through,
  compile, 盯, 盯着, 跟踪, 追踪, 监测, 搬, 迁, 迁到, 导到, 存到, 存进, 写到, 写入, 摘, 扒拉, 录下, follow, get every, get all, keep an eye on,
  check every, 弄到, 搞下来, 整下来, 记录下来, need all, want all, get the, get out, pull out, read out, dig out, 提出来, 抠出来, 读出来,
  stream, downsample, replicate, mirror, 拿下来, 记一份, 更新, recorded, logged, collected, captured, tracked, saved, pulled,
  fetched, downloaded, gathered, scraped, add them to, 理出来, 收着, 采下来, 收上来, 持续收, need every, want every, note how,
  note what, note the
merge: >-
  merge, merging, merged, combine, combining, consolidate, glue, gluing, stitch, stitching, paste, pasting, join,
  joined, reconcile, match, matching, line up, cross check, cross reference, dedupe, deduplicate, clean, cleaned, tidy,
  normalise, normalize, standardise, standardize, harmonise, harmonize, unify, roll up, roll them up, aggregate,
  aggregated, into one, one clean, master list, reshape, flatten, 合并, 合起来, 合成, 合到, 并成, 并到, 拼成, 拼到, 拼起来, 拼在, 汇总, 汇成, 汇到,
  汇在, 归并, 整合, 理成, 整理, 清洗, 洗干净, 去重, 对账, 核对, 比对, 对完, 笔对, 对一遍, 对齐, 对上, 匹配, 关联, 聚合, 口径, all in one, in one place,
  put together, put them together, bring together, tie out, tally up, check against, compare with, compare against,
  squash, blend, retype, retyping, copy and paste, copy paste, 逐条核, 逐笔, 逐条, 核, 对一下, 对一对, 勾稽, 凑成, 凑到, 并起来, 放一起, 放一张, 放到一,
  统一成, 统一格式, 复制粘贴, 粘贴, 合一, consistent, counted once, one set of, single consistent, 对起来, 弄到一块, 归到一, 串起来, bring it into,
  bring them into, the same people, different people, repeats, 并掉, 洗一遍, 对出, turn them into, the one layout, one layout,
  one format, common format, same format, same layout, map them, convert them, recode, fill in the gaps, interpolate,
  补上, 补齐, 补全, 插值, 映射, 对应起来, 换算成统一, turned into, folded into, 并成一, compare
table: >-
  spreadsheet, sheet, workbook, excel, csv, xlsx, export, statement, ledger, roster, table, database, warehouse, record,
  reading, log, figure, dataset, data, feed, dump, extract, invoice, order, transaction, listing, price, result,
  response, return form, timesheet, parquet, mysql, postgres, sqlite, kafka, clickhouse, bigquery, hive, s3, mongodb,
  oracle, 表, 表格, 报表, 台账, 流水, 账单, 明细, 记录, 数据, 读数, 日志, 订单, 名单, 清单, 导出, 库里, 数据库, 年鉴, 价格, 菜价, 房价, 票价, 报价, 公告, 单据, 发票, 问卷,
  成绩, 数字, notice, ad, advert, register, report, access database, sd card, filing, bulletin, tender, vacancy, fare,
  rate card, meter reading, sale, payout, manifest, bill, metric, event, count, 到账, 年报, 财报, 招标, 中标, 票房, 榜单, 排行, 水位, 指数,
  汇率, 运价, 考勤, 销量, 产量, 底表, series, list of, station, price list, return, submission, 分数线, 岗位, pdfs, speech, receipt,
  docket, 电费单, 单子, timescaledb, influxdb, elasticsearch, sign ups, form, 牌价, rent, advertised, word 和 excel, 维修记录,
  raw file, files from, data file, daily file, lab result, measurement, observation, 原始文件, 数据文件, 观测, 监测数据, 化验,
  staff list, tide gauge, rain gauge, years of files
source: >-
  supermarket, retailer, competitor, branch, supplier, depot, agency, council, government, open data, published,
  publish, public page, open page, several sites, their websites, each send, sends us, send us, 官网, 公布, 公示, 发布的, 各地, 各省,
  各市, 各区, 各家, 各科, 各店, 各校, 门店, 分店, 分公司, 各部门, 竞品, 交上来, 报上来, 发来的, 导出, regulator, ministry, exchange, portal, three exports,
  two systems, three systems, each of our, each branch, each site, each store, two sites, three sites, several websites,
  different systems, old system, comes from, vendor, carrier, 校区, 各个, 各厂, 各车间, 各单位, 各平台, 几个平台, 几家, 三家, 三边, 两边, 政府, 统计局,
  气象局, 交易所, 老系统, 旧系统, across, head office, hq, station, each email, league's site, their site, from the site, 总部, 总公司,
  网站上, 上级, since 1990, since 2000, since 2010, i get, we get, we receive, i receive, arrive, arrives, come in, comes in,
  发我, 发给我, 收到, 送来, platform, provider, four systems, five systems, each factory, each school, each office, 个气象站, 个站, 个厂,
  个仓库, 家门店, 个系统导, sites, council's page, council's site, from the council
unlike: >-
  differently, different format, different layout, different column, inconsistent, mismatch, discrepancy, difference,
  doesn't match, don't match, duplicate, missing, gap, messy, late arriving, 不一样, 不一致, 不统一, 不同, 差异, 对不上, 重复, 缺失, 脏,
  乱七八糟, 五花八门, 各式各样, format, layout, dodgy, bad reading, outlier, flagged, wrong, 格式, 填错, 超标, 异常值, changing unit,
  changing column, impossible value, blank, typo, spelled, spelt, 缺测, 空值, 错填, 叫法, spike
whole: >-
  one table, one sheet, one spreadsheet, one list, single table, single file, one database, one report, history,
  running list, into postgres, into sqlite, into mysql, a spreadsheet, 一张表, 一张总表, 总表, 一份, 一个库, 大表, 底账, 一个表, one set,
  single consistent, something i can query, i can query, one place, 一块儿, 一起, searchable table, one searchable, one tidy,
  tidy table, clean table, one workbook, in a table, into a table, 成表, 汇成表, the archive, the history, a database,
  one dataset, tidy dataset, 存库, comparable, 并成一条
tally: >-
  total, sum, average, median, rank, ranking, trend, chart, graph, summary, report, breakdown, work out, compute,
  calculate, count, rate, percentage, per, by month, by region, over time, 算, 统计, 总分, 排名, 合计, 总数, 平均, 占比, 比率, 涨跌, 趋势,
  走势, 图表, 报告, 日报, 周报, 月报, 列出, 分析, 宽表, 指标, highs and lows, how many, how much, commission, margin, turnover, rollup,
  compare, comparison, flag, list which, 挑出来, 标出来, 找出来, 周转, 同比, 环比, 最差, 最好, 最高, 最低, show which, creeping up, going up,
  by year, per month, year by year, rising, falling, 最多, 最少, 逐月, 逐年, 逐日, 按月, 按周, 按年, 按季度

# Learning from examples.
example: >-
  photo, picture, image, recording, clip, scan, video, footage, sample, example, review, email, ticket, message,
  comment, sentence, tweet, article, document, audio, sound, x-ray, frame, essay, abstract, 照片, 图片, 影像, 图像, 录音, 声音, 音频,
  视频, 样本, 样例, 例子, 评论, 评价, 文本, 语料, 工单, 邮件, 片子, 波形, 句子, 文章, 对话, 录了, photographed, recorded, filmed, weighed, camera, tune,
  song, poem, drawing, handwriting, spectra, spectrum, waveform, trace, signal, case, trip, reading, listing, 拍了, 拍的,
  拍过, 诗, 曲子, 字迹, 手写, 光谱, 电流, 振动, 病例, 案例, 成交, 摄像头, 航拍, 切片, 读数, 弹幕, 新闻, accelerometer, sensor data, microphone,
  ultrasound, thermal image, satellite, drone, note, 传感器数据, 无人机, 卫星, 显微, 扫描件, public set, public dataset, open dataset,
  batch, 数据集, auction result, past sale, sold price, outcome, result, 成交记录, microscope, slide
bulk: >-
  000, 500, 600, 800, thousand, million, hundreds of, lots of, loads of, plenty of, a pile of, collection, corpus,
  archive of, years of, hours of, 几千, 几万, 上万, 上千, 十万, 百万, 万条, 万张, 千条, 千张, 千段, 万段, 万篇, 千篇, 万份, 百小时, 攒了, 积累了, 存了很多, 很多,
  大量, 一大批, few hundred, several hundred, couple of hundred, 几百, 两千, 三千, 五千, 100k, 200k, 50k, 10k, 20k, 500k, 30k, 40k,
  1m, 两年的, 三年的, 几年的, 年的
marked: >-
  labelled, labeled, label, tagged, annotated, outlined, marked, graded, rated, scored, sorted into, sorted by hand,
  categorised, categorized, hand sorted, known outcome, which ones, whether they, we know, i know, noted, 标好, 标了, 标过,
  标出, 标注, 标记, 打过, 打了分, 打好, 分好, 分过, 圈好, 圈过, 圈出了, 框好, 评过, 判过, 都记着, 哪些后来, 后来, 人工, boxed, circled, ended up, turned out,
  which were, which of them were, by eye, verdict, good and bad, pass or fail, transcribed, with the answer, 各个等级, 等级,
  合格, 正常, 好的坏的, 好坏, 结果都有, 全靠, 凭经验, 靠经验, 肉眼, 框了, 分了类, 归过类, 写了答案, by hand, 手工点, 手工标, 手动标, 人工数, 点了, already coded,
  coded by, coded, right answer, correct answer, typed in, wrote down, written down, noted down, ground truth,
  what happened, how it went, how they turned out, hand checked, diagnosed, identified by, 对照, 正确答案, 答案, 录好, 鉴定过, 确诊,
  记下了, 记了, know which, know who, who turned up, who did, which failed, with both, both kinds, confirmed, confirmed case,
  查实, 正反例, 正负样本, 已知, 确认过, 人眼, 都有记录, 质量都有, 结果也有, 对应的结果, named by, sorted by, grouped by, filed by, 分开放, 放好了
past: >-
  history, historical, past, previous, years of, months of, seasons of, last year, profile, behaviour, behavior,
  track record, 历史, 过去, 以往, 以前, 往年, 历年, 之前的, 多年, 几年, 两年, 三年, 五年, 十年, 购买记录, 浏览, 行为, clicked before, bought before,
  what they've, so far, 销量和, 以前的, 过往, 根据, going by, based on, judging by, half hourly, since 2018, since 2019,
  since 2020, since 2021, and weather, the weather, weather and
judge: >-
  tell me which, tell me if, tell me whether, tell us which, tell which, tell whether, tell if, say which, say whether,
  say if, recognise, recognize, identify, spot, detect, guess, judge, decide, grade, pick out, pick up, flag, warn,
  suggest, recommend, estimate, outline, diagnose, transcribe, distinguish, classify, 判断, 认出, 认得, 识别, 分辨, 辨别, 区分, 挑出,
  看出, 听出, 圈出, 框出, 猜, 估, 推荐, 预警, 打分, 评级, 是不是, 是哪, 是否, 分到, 分类, could a, could something, could it, could the computer,
  can a computer, can something, can it tell, from a photo, photo alone, notice, sense, tell from, tell apart,
  go to the right, route, triage, score, how many will, how much will, how long will, who will, which will, will still,
  就知道, 发现, 不对劲, 报警, 找出可能, 可能, 靠谱的, 给个, 能不能让, 几级, 哪种, 哪类, 哪一类, 多少钱, 多久, 该给, 该分, 分给, 打标, wake up when, when i say,
  group our, into types, by what they, count the, hear, listen to, look at a, 自动数, 数出, 听, 分群, expect, should we expect,
  should i expect, work out from, work out whether, work out who, work out which, figure out, whether, read the number,
  read off, what's wrong, likely, how many should, how much should, what will, when will, 该备, 该进, 该订, 能卖, 会有, 会来, 大概,
  像不像, 哪些像, 是什么, are going to, is going to, tell real, real from, what signals, signs of, early sign, sort out which,
  找类似, 找相似, 像是, 翻译, 机器看, go for, sell for, be worth, what would, how much would, fair price, 值多少, 卖多少, 报价多少, 最可能, 谁会,
  谁最, 哪些会, 苗头, most likely, likeliest, at risk, what would happen, what happens if, 会怎样, 会怎么样, 会是多少, 能到多少, 好不好, 合不合格,
  who should, which should, how much electricity, 诊断, how many to, how much to, to staff for, on a given, be told,
  what's on it, what it is, 预报
novel: >-
  new, unseen, future, next, tomorrow, incoming, upcoming, in advance, earlier, before it, will, 新的, 新来, 新拍, 新进, 新申请,
  新用户, 一张, 一段, 接下来, 明天, 下周, 下个月, 下一, 未来, 提前, 将来, 会不会, new one, next time, from now on, on their own, automatically, 以后,
  新, 下次, 下一批, 自动, 自己, this autumn, this year, this season, this week, coming, ahead, 今年, 下季, early, 尽早, 早点
learn: >-
  learn, learning, learned, learnt, teach, taught, train, training, trained, pick up the pattern, get the hang, imitate,
  mimic, in my style, the same way, by itself, on its own, generalise, generalize, 学会, 学着, 学习, 学出, 学一, 训, 教会, 教它, 模仿,
  照着, 规律, 让电脑, 让机器, make it write, make it compose, in the style, sound like, write like, like the ones, get better at,
  play itself, against itself, improve, 越下越, 越来越准, 越用越, 自己跟自己, 风格, 仿写, 学, 学下, 学玩, 学写, 学画
quality: >-
  beat, better than, baseline, accuracy, accurate, error rate, how often it, how well, false alarm, held out, holdout,
  validation, dice score, recall, precision, gpu, epoch, 效果, 准确, 准不准, 更准, 误差, 误报, 漏检, 基线, 错率, 单卡, 显卡, 显存, 验证集

# People at a screen.
actor: >-
  people, everyone, everybody, anyone, they, them, member, customer, client, patient, student, pupil, parent, teacher,
  staff, employee, tenant, resident, guest, visitor, volunteer, player, user, driver, manager, neighbour, neighbor,
  family, friend, kid, colleague, owner, coach, nurse, doctor, buyer, seller, team, office, crew, reader, worker,
  supervisor, technician, each person, other, 大家, 学生, 学员, 家长, 老师, 员工, 同事, 顾客, 客户, 客人, 会员, 用户, 业主, 居民, 邻居, 村民, 住户, 租客,
  患者, 病人, 医生, 护士, 观众, 游客, 读者, 师傅, 司机, 店员, 店长, 主管, 经理, 领导, 老板, 班主任, 管理员, 团长, 家人, 家里人, 孩子, 老人, 朋友, 工人, 志愿者, 队员, 教练, 前台,
  每个人, 他们, 别人, 谁, depot, holder, secretary, captain, treasurer, foreman, installer, cleaner, carer, 班组长, 组长, 主人, 房东, 车主,
  买家, 卖家, 会计, 网格员, 的人, 同学, 家属, 阿姨, 护工, 职工, 想要的
act: >-
  can, should be able, themselves, book, pick, choose, tick, sign up, log in, vote, post, upload, browse, reserve,
  claim, swap, approve, assign, see, fill in, rate, comment, request, apply, order, pay, enter, mark, 自己, 能看, 能查, 可以看,
  看到, 只能看, 看全部, 填, 选, 约, 报名, 下单, 点, 扫, 上传, 提交, 申请, 审批, 确认, 登记, 留言, 打卡, 请假, 认领, 投票, 抢, 上架, 发布, 领用, 签字, 能录, sees,
  should see, note, report, check, record, update, accept, message, share, look at, follow, get a reminder,
  get notified, 看见, 能看见, 能看到, 查看, 记, 挂, 挑, 点一下, 评价, 预约, 借, 订, 签到, 接单, 回复, 勾, 自己勾, 看, 报, 挑选, 选择, 私聊, 挂出来, 转让, 联系, 发帖, 占上,
  拍照, 接活, message each other, contact, lend, offer, 能报名, 候补, 约球, 能约, 能选, 能填, fill out, sign off, signs it off
gesture: >-
  drag, dragging, drop, click, clicking, tap, tapping, swipe, zoom, pinch, scroll, hover, draw, sketch, paint, rotate,
  spin, slide, press, undo, move around, arrange, lay out, flip, play, pan, 拖, 拖拽, 拖动, 拖到, 点击, 点开, 点中, 点一下, 点选, 一点就, 滑动,
  缩放, 放大, 旋转, 转着看, 折叠, 撤销, 摆, 涂, 翻页, 翻牌, 勾选, 玩, 按一下, 切换, 画, spin and zoom, choose, adjust, tweak, wiggle, move, steer,
  jump, dodge, shoot, pop, toggle, pick, place, stack, press a key, arrow key, 按键盘, 按键, 按下, 调一下, 调节, 调整, 移动, 跳, 躲, 弹, 点,
  选, 转动, 方向键, 鼠标, 手指, 画出, choice of, 勾, 改颜色, 一格一格, 填色, 上色, 拼, 连线, 圈选, 框选, 标记, bash, 摆摆, 打对, 答对, 点对, 敲, 前进后退, 回退, drag to
react: >-
  lights up, light up, highlights, animates, as i, as you, watch it, watch the, watch what, see it, see the, see how,
  see if, see what, instantly, straight away, updates live, changes colour, turns green, turns red, pops up, 跟着, 就出声, 亮,
  变色, 变红, 弹出, 马上看到, 立刻, 看效果, 演示, 动起来, 飘, 闪, grows, shrinks, moves, bounces, falls, spins, fades, glows, flashes, blinks,
  plays a, 变大, 变小, 掉下来, 转起来, 滚动, 会动, 能换, 动的, 消失, 变绿, 变灰, 变亮, 对了
widget: >-
  button, slider, panel, canvas, tab, menu, sidebar, toolbar, timeline, window, theme, layer, map, grid, board, card,
  floor plan, colour, color, animation, animated, on screen, screen, level, star, score, live, interactive, 3d, tile,
  left, right, keyboard, piece, preview, tablet, 按钮, 滑块, 面板, 画布, 标签页, 菜单, 侧栏, 时间轴, 主题, 图层, 地图, 格子, 棋盘, 卡片, 动画, 屏幕, 左边,
  右边, 左侧, 右侧, 关卡, 星星, 得分, 音效, 节点, 颜色, 实时, 预览, 三维, 平面图, 大字, 平板, control, dial, knob, fret, note, piano, ball, sprite,
  scene, picture of, view, diagram, shape, block, wheel, sound, streak, big letters, side by side, 琴键, 小球, 钢琴, 图形, 曲线,
  场景, 角色, 方块, 图案, 声音, 形状, 旁边, 画面, 回放, circle, square, bar, dot, arrow, 圆, 圈, 箭头, power up, enemy, lives, level editor,
  viewer, editor, 图纸, 敌人, 道具, 血条, 地图上, 色块, graph view, full screen, backlink, split view, 全屏, 立体, 皮肤, 桌面上, 图标, 悬浮, 托盘,
  tray, menu bar, icon, skin, scoreboard, tv, 开关, 等级, 速度, 走线图, 流程图, 示意图, 空格, 空位, 棋谱, 棋子, 围棋, 象棋, collage

# One person's chore.
file: >-
  file, folder, directory, pdf, mp3, photo, picture, image, video, subtitle, audiobook, document, filename, disk, drive,
  clipboard, markdown, repo, branch, commit, playlist, ebook, zip, screenshot, 文件, 文件夹, 目录, 照片, 图片, 张图, 商品图, 视频, 字幕, 文档,
  硬盘, 剪贴板, 截图, 歌, 电子书, 压缩包, word, ppt, epub, docx, jpeg, png, heic, gif, font, bibtex, bookmark, json file, config, 书签,
  简历, 录音, 音乐, 配置文件, 发票, calendar file, ics, gpx, label, text file, txt, srt, m3u, html file, 笔记, 字帖, word document, 录屏,
  个 word, 表情包, 壁纸, git, changelog, exif, metadata, word search, crossword, worksheet, 更新日志, 提交记录, 列表, card, usb,
  downloads, desktop files, 大文件, u 盘, ppt 里, 日志里, manuscript, wav, 声音单独, slide deck, plain text, outline into,
  the photos, a word document, a pdf, 歌单
chore: >-
  rename, resize, shrink, compress, convert, split, chop, cut, trim, crop, rotate, move, delete, remove, strip, replace,
  stamp, black out, redact, shift, fix, unzip, back up, encrypt, watermark, sort them, 改名, 重命名, 缩成, 缩小, 压缩, 转成, 转换, 拆,
  切成, 剪, 裁, 挪, 移到, 归到, 删, 替换, 换掉, 加上, 打码, 涂黑, 备份, 加密, 解压, merge, join, stitch, extract, number, reorder, tag, unpack,
  find duplicate, 合并, 拆成, 变成, 改成, 提取, 加页码, 去掉, 找出来, 只留, turn, turn my, make me, change, reformat, format, 整理成, 生成, 排版,
  导成, 换成, 全换, 压到, 改掉, 加个, 去水印, 转, 换, scrub, wipe, clear, interleave, collate, combine, deskew, flatten, unlock, reverse,
  renumber, copy, tidy up, clean up, sort, organise, organize, file them, 清理, 整理, 归类, 复制, 备份到, 分到, 命名, 替换成, 导出, 遮掉, 打上码,
  put, order by, by time, pull all the pictures, out of a, 排序
run: >-
  i can run, i run, run it, run on, one command, single command, one go, all at once, i type, i paste, i give, i point,
  dry run, print, 运行一下, 跑一下, 一条命令, 一键, 一次全, 一次性, 批量, 我输入, 双击, 打印, to print, 一个文件, i can print, 给个, 给一个, 给几个, give it a,
  i enter, each time i, whenever i, when i save, when i plug, i plug in, ask me first, let me confirm, 让我确认, 电脑上, 我电脑,
  桌面上的文件
ignore: >-
  a copy, for learning, 电脑上用
