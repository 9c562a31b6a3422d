# "<stack> <weight>". Below 2 a name counts only inside a frame; 0 marks everyday words, which need a tighter one.
# Front-end stacks weigh less, so that a named back end decides.
python 4: >-
  python, python3, django, flask, fastapi, pandas, numpy, pytorch, scikit-learn, sklearn, tensorflow, streamlit,
  scrapy, pytest, pypi, pygame, tkinter, pyqt, sqlalchemy, xgboost, pip install, python 小程序
node 4: >-
  node.js, nodejs, express.js, expressjs, nestjs, fastify, koa, npm, next.js, nextjs, deno, node express,
  node and express
node 3: typescript, javascript
node 2: >-
  vue, vue3, vue.js, svelte, react.js, reactjs, react native, vite
node 0: node, express, react, js, ts, electron, angular
go 4: golang, go.mod, goroutine, gorm
go 0: go, gin
rust 4: cargo.toml, tokio, axum, actix, crates.io, serde, tauri
rust 1: rust
flutter 3: flutter
flutter 0: dart
mini_program 3: >-
  mini program, miniprogram, wechat mini app, uni-app, uniapp, wxml, 小程序, 微信小程序, 小程序端
java 4: spring boot, springboot
java 1: java
kotlin 1: kotlin
c# 4: asp.net, dotnet
c# 1: c#, csharp
c++ 1: c++, cpp
c 0: c
php 4: laravel, symfony
php 1: php
ruby 4: ruby on rails
ruby 1: ruby
swift 4: swiftui
swift 0: swift
scala 1: scala
elixir 1: elixir
haskell 1: haskell
perl 1: perl
lua 1: lua
zig 1: zig
julia 0: julia
r 0: r
bash 1: bash
powershell 1: powershell
ignore: >-
  monty python, go to, go through, go back, go with, go over, one go, to go, each node, every node, tree node,
  graph node, per node, leaf node, root node, c 端, 命令行小程序, 写个小程序, 写一个小程序
