# Words that pin security. A missed pin costs more than a needless one, so only `mechanism` is kept narrow.

# Pins in a brief and in a document.
mechanism: >-
  login, log in, logging in, logged in, logs in, logon, logout, sign in, signs in, signed in, signin, signing in,
  sign up, signup, authentication, authenticate, authenticated, auth, authorisation, authorization, access control,
  rbac, role based, user account, user registration, admin account, create an account, password, passphrase, passcode,
  passkey, oauth, oauth2, oidc, openid, saml, sso, single sign on, ldap, jwt, 2fa, mfa, two factor, otp, totp,
  magic link, api key, api token, access token, refresh token, bearer token, auth token, session token, bot token,
  session cookie, secret key, private key, access key, ssh key, signing key, encryption key, client secret, credential,
  bcrypt, argon2, hmac, personal data, personal information, personal details, personally identifiable, pii, gdpr,
  hipaa, pci, ccpa, email address, phone number, mobile number, home address, shipping address, delivery address,
  billing address, date of birth, social security, ssn, passport number, national id, medical record, health record,
  patient record, biometric, credit card, debit card, card number, bank account, payment, stripe, paypal, alipay,
  wechat pay, internet facing, public facing, publicly accessible, publicly exposed, public internet,
  exposed to the internet, passwordless, 登录, 登入, 登陆, 用户注册, 注册账号, 用户账号, 用户账户, 身份认证, 身份验证, 用户认证, 鉴权, 权限控制, 权限管理, 角色权限,
  访问控制, 密码, 口令, 验证码, 访问令牌, 刷新令牌, 密钥, 秘钥, 私钥, 金钥, 个人信息, 个人资料, 个人数据, 个资, 敏感信息, 手机号, 电话号码, 邮箱地址, 收货地址, 家庭住址, 身份证, 身分证, 实名,
  病历, 人脸识别, 银行卡, 信用卡, 支付, 付款, 公网, 外网访问, 对外开放, 免密
# Protected things and personal data, in words too loose for a document.
sensitive: >-
  username, registration, permission, privilege, admin, administrator, moderator, authorised, authorized, unauthorised,
  unauthorized, vault, encrypt, encrypted, encryption, decrypt, tls, ssl, ssh, sftp, smtp, imap, vpn, firewall,
  pin code, license key, licence key, aws, s3, env file, dotenv, securely, security, privacy, confidential, sensitive,
  anonymise, anonymize, redact, only they, only i can, only me, only the owner, who can see, their own, invite, email,
  e-mail, emailed, gmail, mailbox, inbox, mailing list, sms, text message, whatsapp, their phone, telephone, their name,
  full name, passport, id card, id number, driving licence, driver's license, license plate, licence plate,
  number plate, gps, their location, live location, user location, location history, facial, fingerprint, selfie,
  voice recording, call recording, cctv, surveillance, cv, salary, wage, payslip, bank, banking, iban, fraud, kyc,
  checkout, refund, billing, invoice, wallet, payout, medical, medication, medicine, diagnosis, symptom, blood, x-ray,
  mri, diabetes, heart rate, diary, menstrual, pregnancy, customer, employee, user data, user profile, user id,
  user behaviour, user behavior, purchase history, order history, chat history, chat log, churn, demographic, linkedin,
  support ticket, webhook, public api, the public, publicly, outside world, from outside, from anywhere, anyone with,
  external users, gateway, url shortener, link shortener, pastebin, file sharing, remote access, tunnel, slack,
  telegram, discord, smart lock, door lock, one-time code, verification code, reset link, pill, allergy, next of kin,
  unpaid, payee, spending, pension, student record, exam result, phone book, browsing history, browser history,
  clickstream, ip addresses of, keystroke, wifi, port scanner, port scan, audit log, impersonate, captcha, keychain,
  keyring, gpg, pgp, rsa, aes, credit score, cancer, tumor, tumour, disease risk, ecg, genetic, dna, readmission,
  applicant data, census records, twilio, sendgrid, mailchimp, salesforce, hubspot, shopify, quickbooks, xero,
  google drive, google sheets, google calendar, dropbox, jira, openai, tweet, exposed, open to the world, get in touch,
  contact form, their key, signed url, presigned, badge swipe, fraudulent, call log, call record, recording of calls,
  meeting recording, transcript, id photo, who owes, tuition, cvs, hired, badge id, save slot, cloud save, budgeting,
  i spent, my spending, licence server, license server, receipt, headcount, per agent, lead scoring, who bought,
  remotely, name and address, name and number, name and phone, name and date of birth, people's names, by face,
  their faces, face recognition, i spend on, home phone, their number, phone no, xss, csrf, ssrf, injection,
  path traversal, directory traversal, vulnerability, cve, exploit, cors, sanitise, sanitize, leak, sudo, session id,
  session fixation, session expiry, logged out, own key, key per, signing, signed request, chargeback, dicom,
  commission, sales rep, they've clicked, they clicked, they've bought, they bought, they've watched, they've read,
  click history, viewing history, listening history, reading history, each reader, each shopper, get a key, gets a key,
  their own key, franchisee, a badge, door controller, access card, key fob, smart home, thermostat, over 4g, over 5g,
  cellular, sim card, lorawan, their software, their own software, their own system, their system, 账号, 账户, 帐号, 帐户, 用户名,
  注册, 认证, 授权, 权限, 管理员, 令牌, 凭证, 凭据, 加密, 解密, 证书, 验签, 隐私, 私密, 保密, 敏感, 脱敏, 匿名, 只能看, 只有自己, 邀请, 邮箱, 邮件, 电邮, 短信, 简讯, 电话, 住址,
  姓名, 联系方式, 联系人, 联络, 通讯录, 护照, 证件, 驾照, 车牌, 实时位置, 人脸, 指纹, 录音, 摄像头, 简历, 履历, 工资, 薪资, 薪酬, 薪水, 社保, 公积金, 报税, 银行, 征信, 信用, 欺诈,
  风控, 付费, 付钱, 收款, 收费, 收钱, 交钱, 缴费, 交费, 退款, 结账, 结帐, 结算, 账单, 帐单, 发票, 钱包, 充值, 储值, 余额, 转账, 提现, 押金, 定金, 红包, 打赏, 金流, 对账, 欠, 医疗,
  体检, 血压, 血糖, 用药, 吃药, 诊断, 症状, 日记, 经期, 客户, 顾客, 员工, 用户数据, 用户信息, 用户行为, 用户画像, 购买记录, 消费记录, 聊天记录, 流失, 名单, 花名册, 档案, 外网, 对外,
  互联网, 公开访问, 合作方, 合作伙伴, 回调, 网关, 短链, 短网址, 网盘, 内网穿透, 钉钉, 飞书, 门禁, 门锁, 费用, 会费, 学费, 扣款, 点数, 户籍, 户口, 药, 过敏, 浏览记录, 通话, 声纹, 信贷,
  违约, 逾期, 离职, 绩效, 埋点, 公众号, 企业微信, 淘宝店, 暴露, 开放给, 刷卡, 打卡机, 迟到, 人员信息, 病例, 病情, 疾病, 糖尿病, 肿瘤, 癌, 生病, 看病, 慢病, 胸片, 心电, 工号, 学号,
  学籍, 消费, 客诉, 存档, 工钱, 社保卡, 给钱, 花销, 开销, 支出, 花多少钱, 花了多少钱, 就诊, 出生日期, 盗刷, 刷单, 公钥, 漏洞, 注入攻击, sql 注入, 越权, 泄露, 泄漏, 扣钱, 扣费, 收件人,
  病人信息, 声音克隆, 提成, 佣金, 点击记录, 观看记录, 阅读记录, 借阅记录, 对方系统, 对方的系统, 他们的系统, 物联网卡
# Businesses that cannot run without accounts, personal data or payment. They also hint at an application.
business: >-
  online store, my store, our store, storefront, ecommerce, e-commerce, marketplace, cart, selling, seller, buyer,
  vendor, merchant, auction, preorder, pre-order, place an order, ordering, coupon, voucher, gift card, loyalty,
  subscription, subscriber, newsletter, membership, member, dues, donation, donor, donate, fundraising, crowdfunding,
  charity, volunteer, booking, reservation, appointment, waitlist, waiting list, rsvp, attendee, guest, wedding,
  ticketing, helpdesk, help desk, courier, parcel, carpool, rideshare, passenger, rider, rental, tenant, landlord,
  lease, resident, neighbour, neighbor, neighbourhood, neighborhood, roommate, flatmate, housemate, hostel, salon,
  barber, spa, gym, yoga, clinic, hospital, patient, doctor, dentist, dental, nurse, therapist, therapy, counselling,
  counseling, pharmacy, prescription, vet, veterinary, caregiver, care home, daycare, nursery, kindergarten, babysitter,
  pupil, gradebook, tutor, tutoring, enrol, enroll, enrolment, enrollment, attendance, alumni, staff, payroll, hr,
  timesheet, clock in, rota, time off, leave request, onboarding, recruit, recruiting, recruitment, recruiter, hiring,
  applicant, job board, job application, freelancer, crm, sales lead, reimbursement, bookkeeping, accounting,
  personal finance, borrower, borrow, lend, insurance, policyholder, law firm, lawyer, dating, matchmaking,
  social network, forum, messaging, multiplayer, voter, election, petition, church, congregation, coworking,
  point of sale, airbnb, uber, tinder, etsy, ebay, instagram, twitter, facebook, trello, calendly, doordash, grooming,
  groomer, dog walking, dog walker, pet sitting, pet sitter, kennel, shelter, adoption, dry cleaning, repair shop,
  catering, food bank, tattoo, massage, physio, physiotherapy, optician, hairdresser, travel agency, estate agent,
  realtor, property management, locker, funeral, scout, summer camp, raffle, secret santa, gift registry,
  lost and found, complaint, whistleblower, visa, case notes, book a, book online, split the bill, split bills,
  split costs, chat app, chat room, group chat, direct message, reddit, clone of, call centre, call center, our leads,
  seat picker, splitting costs, splitting bills, splitwise, box office, flight booking, moving company,
  cleaning company, cleaning business, taxi firm, dispatch, nanny, childcare, after school, preschool, hospice, midwife,
  nursing home, homeowner, hoa, condo, apartment building, mosque, temple, parish, synagogue, credit union, pawn,
  escrow, consignment, mentorship, internship, scholarship, grant application, admission, guestbook, guest book,
  removal firm, send a quote, five a side, group trip, 商城, 网店, 开店, 购物, 下单, 订单, 订购, 预订, 预定, 预约, 订位, 订房, 订票, 售票, 购票, 团购,
  拼团, 秒杀, 拍卖, 闲置, 买家, 卖家, 商家, 商户, 优惠券, 会员, 订阅, 捐款, 捐赠, 众筹, 志愿者, 义工, 志工, 报名, 签到, 宾客, 婚礼, 访客, 工单, 客服, 快递, 外送, 配送, 跑腿, 骑手,
  司机, 乘客, 打车, 拼车, 代驾, 租房, 出租, 租赁, 租客, 房东, 房租, 合租, 室友, 业主, 住户, 居民, 物业, 邻居, 酒店, 民宿, 点餐, 点单, 点菜, 订餐, 理发, 美容, 美甲, 健身房, 瑜伽,
  私教, 家政, 诊所, 医院, 患者, 病人, 病患, 医生, 挂号, 问诊, 处方, 药店, 心理咨询, 养老, 护工, 幼儿园, 托管班, 培训班, 培训机构, 补习, 家教, 学员, 家长, 成绩, 选课, 考勤, 校友, 宿舍,
  人事, 请假, 排班, 入职, 招聘, 求职, 候选人, 报销, 记账, 记帐, 财务, 借款, 理财, 保险, 理赔, 律所, 律师, 相亲, 交友, 社交, 论坛, 私信, 联机, 借阅, 报修, 寄养, 领养, 洗衣, 洗车,
  按摩, 推拿, 牙科, 中医, 驾校, 旅行社, 中介, 会议室, 自习室, 球馆, 失物, 投诉, 举报, 抽奖, 送货, 上门, 分账, 揪团, 看诊, 聊天室, 群聊, 借书, 课时, 约课, 叫号, 合同, 派单, 接单,
  续费, 分销, 直播, 点名, 情侣, 夫妻, 悄悄话, 月子, 产妇, 护理, 托育, 早教, 培训, 辅导班, 兴趣班, 舞蹈班, 琴行, 汽修, 搬家, 保洁, 农家乐, 景区门票, 选座, 教会, 寺庙, 奉献, 摄影工作室,
  婚庆, 陪诊, 陪玩, 驿站, 充电桩, 实习, 奖学金, 招生, 户籍管理, 办公用品, 固定资产
# Signs of several people sharing one system or data set. They pin only an application, a service or data work.
shared: >-
  user can, anyone, someone, profile, role, session, order, booked, buy, bill, budget, finance, ticket, shift, lesson,
  company, office, business, approve, approval, comment, chat, message, share, shared, vote, voting, poll, survey,
  feedback, notify, notification, sleep, workout, fitness, journal, portal, platform, cms, saas, external, mobile app,
  our app, other services, leaderboard, high score table, save game, lobby, matchmaker, opponent online, online course,
  their course, upload their, reachable, over the network, on the network, 角色, 购买, 积分, 课程, 考试, 作业, 公司, 部门, 单位, 审批, 审核,
  评论, 留言, 发帖, 博客, 聊天, 消息, 分享, 共享, 投票, 问卷, 反馈, 通知, 推送, 睡眠, 打卡, 登记, 后台, 管理系统, 外部, 排行榜, 对战, 房间, 公开发布, 局域网
# Those whom a system serves or describes. They pin anything but a plain tool, and hint at an application.
people: >-
  users, each user, every user, per user, multi user, people, person, everyone, everybody, folks, friend, mate, buddy,
  parent, baby, teacher, coach, teammate, coworker, owner, client, driver, worker, plumber, cleaner, contractor, carer,
  candidate, player can, players can, participant, respondent, villager, citizen, athlete, artist, musician,
  photographer, instructor, mentor, receptionist, waiter, senior, elderly, teen, community, choir, classmate, partner,
  household, follower, fan, shopper, traveller, traveler, commuter, wife, husband, support agent, secretary, organiser,
  organizer, committee, society, association, crew, player profile, listener, learner, curator, stylist, couples can,
  sibling, hobbyist, enthusiast, swimmer, runner, cyclist, dancer, singer, actor, guard, officer, employer, apprentice,
  intern, mother, father, our relatives, my relatives, our group, my group, our class, my class, personal trainer,
  folks can, 用户, 多人, 几个人, 每个人, 别人, 朋友, 好友, 家人, 家里人, 家庭, 老人, 父母, 同学, 教练, 店员, 客人, 读者, 成员, 社区, 社团, 主人, 村民, 村里, 干部, 农户, 工人,
  业务员, 销售员, 车主, 粉丝, 球友, 队员, 群里, 群友, 人员, 各家, 学校, 班级, 协会, 俱乐部, 每人, 职工, 队友, 会友, 户主, 毕业生, 考生, 保安, 司仪, 顾问, 场长, 站长, 班长, 队长,
  前台, 导师, 研究生, 两个人, 双方, 每位, 各位, 班主任, 会计, 护士, 店主, 摊主, 厨师, 服务员, 嘉宾, 选手, 评委, 老婆, 老公, 亲戚
# Words with an innocent second meaning. They pin unless a harmless subject explains them.
loose: >-
  token, secret, health, face, signature, sell, credit, money, fee, deposit, tax, income, mortgage, loan, bid, ride,
  club, cookie, address, register, private, mood, resume, third party, bitcoin, crypto, birthday, upload, uploaded, pay,
  paid, paying, owe, owed, internet, rent, expense, student, transaction, account, contact, certificate, anonymous,
  secure, parking, conference, tournament, claim, grade, permit, studio, proxy, monthly payment, loan payment,
  mortgage payment, down payment, payment schedule, total payment, extra payment, final payment, each payment,
  payment amount, number of payments, 地址, 健康, 收入, 贷款, 个税, 上传, 第三方, 定位, 轨迹, 生日, 签名, 远程, 交易, 二手, 学生, 代理, 流水, 付款额, 微信
# Subjects that need no protection. An application or a service without one is pinned, since most hold accounts.
harmless: >-
  tokenizer, tokeniser, tokenize, tokenise, lexer, parser, interpreter, compiler, calculator, converter, convert,
  conversion, word counter, word count, single player, one player, against the computer, same keyboard, game, puzzle,
  sudoku, tetris, snake, minesweeper, tic tac toe, wordle, 2048, text adventure, timer, stopwatch, countdown, pomodoro,
  metronome, clock, dice, visualizer, visualiser, visualize, visualise, simulator, simulation, palette, color picker,
  colour picker, drawing, pixel art, flashcard, typing, previewer, preview, formatter, offline, local storage,
  localstorage, stateless, static page, public holiday, random quote, periodic table, time zone, timezone, weather,
  nothing is saved, nothing saved, nothing stored, saves nothing, stores nothing, hangman, chess, maze, piano keyboard,
  drum machine, shuffle, recipe, fake name, fake data, lorem ipsum, pointer arithmetic, mind map, quilt, floor plan,
  fretboard, synthesizer, sequencer, fractal, solar system, physics, breakout, pong, solitaire, pac man, jigsaw,
  platformer, sorting algorithm, toddler, screensaver, animation, clock face, practise, typing tutor, shooter, toy, 分词,
  词法, 解析器, 解释器, 编译器, 计算器, 换算, 转换, 字数, 单机, 单人, 游戏, 数独, 贪吃蛇, 贪食蛇, 俄罗斯方块, 扫雷, 五子棋, 计时器, 倒计时, 番茄钟, 节拍器, 时钟, 骰子, 模拟器, 调色, 画板,
  画图, 打字, 预览, 格式化, 离线, 纯前端, 本地存储, 节假日, 时区, 天气, 猜数字, 口算, 不保存, 象棋, 迷宫, 星座, 生肖, 思维导图, 钢琴, 物理, 演示, 涂色, 拼图, 背单词, 连连看, 消消乐,
  塔防, 打地鼠, 转盘, 动画, 家具, 成语接龙, 乐谱, 华容道
# An organisation speaking. It pins only when the brief is otherwise not understood.
ours: >-
  we, our, us, my business, 我们, 咱们, 我家, 本公司
# Places of trade. An application or a service for one holds accounts; its stock or sales figures do not.
venue: >-
  shop, bakery, grocery, coffee shop, bookshop, bookstore, boutique, florist, canteen, cafeteria, pizzeria, food truck,
  garage, cinema, theatre, theater, ferry, airline, takeaway, takeout, restaurant, cafe, hotel, real estate, campsite,
  car wash, laundry, wholesale order, co-op, cooperative, taxi, shipment, delivery, 批发, 超市, 便利店, 水果店, 蛋糕店, 咖啡店, 奶茶店, 花店,
  饭店, 食堂, 小店, 店铺, 摊, 影院, 餐厅, 维修, 回收, 巡检, 合作社, 共享单车, 场地, 装修, 停车, 小区, 房源, 物流, 电商, 加盟, 排队, 接龙, 收银, 外卖
# Those who only hand over the work or enjoy the result. They pin an application or a service that is open to others.
bystander: >-
  kid, child, children, mum, mom, dad, grandma, grandparent, grandmother, grandfather, son, daughter, boss, manager,
  supervisor, director, supplier, inspector, farmer, gardener, chef, mechanic, technician, team, colleague, visitor,
  school, league, viewer, family, each other, 孩子, 宝宝, 爸妈, 爸爸, 妈妈, 我妈, 我爸, 老板, 领导, 经理, 主管, 厂长, 店长, 师傅, 供应商, 经销商, 同事, 团队,
  游客, 老师, 大家, 互相, 小朋友, 谁, 有人
# Signs that nobody outside can reach the thing, or that what it holds is public already.
closed: >-
  isolated, air gapped, localhost, loopback, cluster internal, private network, internal only, no internet, no network,
  on my laptop, on my own laptop, on my computer, on my own computer, on my machine, on my own machine, just for me,
  runs locally, local only, desktop, electron, tauri, public data, open data, in cluster, office network,
  our own network, single user, only i use, lab network, local use, internal network, open dataset, stay on disk,
  stays on disk, in the browser only, inside the vpc, only reachable inside, only reachable from inside, my own pc,
  my pc, my mac, on my own mac, not exposed, never exposed, private subnet, internal load balancer, static,
  in the cluster, no server, no backend, no outside access, inside our cluster, nothing uploaded, cluster only, 隔离, 不联网,
  不用联网, 不出内网, 内网, 本机, 本地, 自己电脑, 家里电脑, 我电脑, 桌面, 都是公开, 公开数据, 自己用, 就我一个人, 集群内, 存浏览器, 不连外网, 不通外网, 不接外网, 不上网, 不对外, 内部其他程序,
  只在局域网, 电脑上玩
# Signs of being reachable from outside. They pin whatever is served, however harmless its subject.
exposed: >-
  online, in the cloud, cloud hosted, worldwide, over the internet, purchase, in app purchase, sharing, with accounts,
  联网, 云端, 云上, 上线, 线上, 内购
# Signs of a report about code that exists, where "we" and "my team" are only the reporter.
fault: >-
  bug, crash, crashed, traceback, exception, keyerror, valueerror, typeerror, indexerror, attributeerror, segfault,
  panic, regression, typo, flaky, refactor, deprecated, stack trace, off by one, 报错, 崩溃, 闪退, 重构
ignore: >-
  design token, token count, count token, count the token, counts the token, number of token, into token, token stream,
  token type, list of token, stream of token, lexer token, token bucket, into account, account for, memory address,
  ip address, mac address, pay attention, health check, health endpoint, health bar, health point, face up, face down,
  six face, hugging face, cookie recipe, pause and resume, pause resume, resume from, can resume, question bank,
  word bank, club suit, secret number, secret word, private method, function signature, type signature, shift register,
  log in json, logs in json, log in a, logs in a, logs in the, log in the folder, log file, staff notation,
  temperature grade, grade level, business day, working day, the key of, sort key, the key point, premier league,
  champions league, python client, go client, http client, api client, client for the, client library, number of people,
  todo comment, code comment, minus sign in, plus sign in, equals sign in, percent sign in, dollar sign in,
  negative sign in, leading sign in, currency sign in, hash sign in, error log in, commit log in, git log in,
  memory leak, leaks memory, dependency injection, user agent, user guide, user interface, in order, out of order,
  sort order, alphabetical order, byte order, their own way, on their own, folk tune, folk song, folk music,
  contact sheet, world bank, central bank, river bank, food safety, fault diagnosis, theme park, shop floor, ip 地址,
  内存地址, mac 地址, 网址, 健康检查, 函数签名, 回调函数, 摩斯密码, 摩尔斯密码, 凯撒密码, 令牌桶, 客户端, 大小写敏感, token 数, 定位到, 定位问题, 流水线, 流水号, 交易日, 小学生, 远程仓库,
  python 小程序, 命令行小程序, 病虫害, 病害, 毛病, 二手房, 二手车, 交易量, 成交, 敏感词库, 人口数据, 台风登陆, 内存泄漏, 内存泄露, 集群里, 批发市场, 批发价, 消费者组, 消费 kafka,
  消费价格, 农药, 药材, 窗口期, 老师傅, 小区面积, 本地人, 本地生活, 微信读书, 招聘网站, 水下摄像头, 互联网公司, 公众号文章, 产线上, 普通话, 药监局, 药品批文, 各银行, 央行, 人民银行, 已有人工,
  敏感词, 故障诊断, 交易所, 招生计划, 站点数据, 公司内部其他, 准点数据
