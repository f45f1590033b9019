// The notation is explained in ./parse.ts.

/** What a codebase is written in. Agents bound to different ones never share a job. */
export const STACKS = `
python: py, python3, pythonic, pep8, pep 8
javascript: js, ecmascript, es6
typescript < javascript: ts, tsc
nodejs < javascript: node js, Node
deno < javascript
Bun < javascript
Go: golang, goroutine, goroutines
rust: rustlang, Cargo, clippy
java: jvm, jdk, jakarta
kotlin: kmp, ktor
scala: akka
clojure: clojurescript
groovy
C: clang
c++: cpp, cplusplus, cxx
c#: csharp, c sharp, dotnet, NET, dotnet core, net core, asp net, aspnet, aspnet core, asp net core
net framework < c#: dotnet framework
f#: fsharp, f sharp
Swift: swiftui, swift ui
objective c: objc
dart
php
ruby: rubygems
perl
lua: luau
R: rlang, tidyverse
julia
elixir: otp
erlang
haskell
ocaml
zig
nim
Crystal
elm
gleam
fortran
cobol: mainframe
matlab
delphi: pascal
vba: visual basic
Assembly: asm
verilog: vhdl, systemverilog, fpga
solidity < blockchain: evm
bash: Shell, shell script, shell scripting, zsh, posix, posix shell
powershell: pwsh
sql < database: t sql, plsql
html < frontend: html5
css < frontend: scss, sass
webassembly: wasm
react < frontend: reactjs, react js, jsx
nextjs < react: next js, [next], app router
Remix < react
gatsby < react
vue < frontend: vuejs, vue js, vue3, pinia
nuxt < vue: nuxtjs, nuxt js
angular < frontend: rxjs, ngrx
angularjs < frontend
svelte < frontend: sveltekit
solidjs < frontend: solid js
astro < frontend
Ember < frontend: emberjs
qwik < frontend
htmx < frontend
jquery < frontend
blazor < c#
react native < mobile: reactnative, rn, expo
flutter < mobile
ios < mobile: iphone, ipados, uikit, xcode
android < mobile: jetpack, jetpack compose
harmonyos < mobile: arkts, 鸿蒙
ionic < mobile: capacitor
xamarin < mobile: maui
electron < desktop
tauri < desktop
qt < desktop: qml
macos < desktop: appkit
wpf < desktop: winforms, winui
django < python: drf
flask < python
fastapi < python: fast api
Express < nodejs: expressjs, express js
nestjs < nodejs: nest js, [nest]
fastify < nodejs
hono < nodejs
koa < nodejs
rails < ruby: ruby on rails, ror, activerecord, active record
sinatra < ruby
laravel < php: Eloquent
symfony < php
wordpress < php: wp, woocommerce
drupal < php
magento < php
spring boot < java: springboot, Spring
quarkus < java
micronaut < java
phoenix < elixir: liveview
gin < go
Fiber < go
actix < rust
axum < rust
Unity < game: unity3d
unreal < game: unreal engine, ue5
godot < game: gdscript
roblox < game
minecraft < game: bukkit
salesforce: Apex, lwc, agentforce
sap: abap
`;

/** Products and libraries. They set an agent apart when it is named after one. */
export const PRODUCTS = `
postgres < database: postgresql, pg, psql
mysql < database: mariadb
sqlite < database
sql server < database: mssql, sqlserver
oracle database < database: oracle db
mongodb < database: mongo
redis < caching: valkey
cassandra < database: scylla
dynamodb < database
cockroachdb < database
neo4j < database: cypher
clickhouse < database
duckdb < database
elasticsearch < search engine: elk, elastic search
opensearch < search engine
supabase < database
firebase: firestore
Neon < database
Convex < database
prisma < database
drizzle < database
typeorm < database
sequelize < database
mongoose < database
knex < database
sqlalchemy < database: alembic
Hibernate < database: jpa
entity framework < database: ef core
liquibase < database
flyway < database
snowflake < data engineering
bigquery < data engineering
databricks < data engineering
Spark < data engineering: pyspark
airflow < data engineering
dbt < data engineering
flink < data engineering
kafka < messaging
rabbitmq < messaging: amqp
nats < messaging
mqtt < messaging
sqs < messaging
sns < messaging
celery < messaging
bullmq < messaging
sidekiq < messaging
Temporal < messaging
graphql < api: Apollo
grpc < api: protobuf
trpc < api
websocket: websockets, socket io, web socket
webrtc
aws < cloud: amazon web services, cloudformation, cdk
azure < cloud: bicep
gcp < cloud: google cloud
cloudflare < cloud
vercel < cloud
netlify < cloud
heroku < cloud
docker < devops: dockerfile, containerization, [container]
kubernetes < devops: k8s, kubectl, eks, gke, aks
Helm < kubernetes: helm chart
istio < kubernetes: service mesh, linkerd
argocd < kubernetes: argo cd, gitops
terraform < infrastructure: opentofu, hcl
terragrunt < infrastructure
pulumi < infrastructure
ansible < infrastructure
nix < infrastructure: nixos
nginx < infrastructure
linux < infrastructure: ubuntu, systemd
Windows < infrastructure
active directory: entra, [ad security]
microsoft 365: m365, office 365, sharepoint
github actions < ci: gha
gitlab ci < ci: gitlab
jenkins < ci
circleci < ci
prometheus < observability: promql
grafana < observability
loki < observability
datadog < observability
Sentry < observability
splunk < observability
opentelemetry < observability: otel
jest < testing
vitest < testing
mocha < testing
jasmine < testing
ava < testing
pytest < testing
junit < testing
rspec < testing
phpunit < testing
playwright < e2e
cypress < e2e
selenium < e2e
puppeteer < e2e
testcafe < e2e
appium < e2e
storybook < frontend
webpack < build system
vite < build system
rollup < build system
esbuild < build system
gradle < build system
maven < build system
cmake < build system
bazel < build system
eslint < lint
biome < lint
ruff < lint
rubocop < lint
mypy < lint: pyright
sonarqube < lint: sonar
semgrep < security
codeql < security
trivy < security
snyk < security
tailwind < css: tailwindcss, tailwind css
bootstrap css < css
shadcn < frontend
mui < frontend: material ui
redux < frontend
threejs: three js, webgl
d3 < visualization: d3js
figma < ui design
pytorch < machine learning: torch
tensorflow < machine learning: keras
jax < machine learning
scikit learn < machine learning: sklearn
hugging face < machine learning: huggingface
pandas < data analysis
numpy < data analysis
jupyter < data analysis
Excel < data analysis: spreadsheet, spreadsheets, xlsx
power bi < data analysis: powerbi
tableau < data analysis
cuda: gpu
langchain < llm: langgraph
llamaindex < llm
crewai < llm
openai < llm: chatgpt, gpt
gemini < llm
codex < llm
ollama < llm
claude api < llm: anthropic api, anthropic sdk
agent sdk < llm
claude code
mcp: model context protocol
jwt < authentication
oauth < authentication: oauth2, oidc, openid
keycloak < authentication
auth0 < authentication
Clerk < authentication
stripe < payment
paypal < payment
braintree < payment
shopify < ecommerce
twilio
Slack
discord
telegram
wechat: 微信
Notion
obsidian
jira < issue tracking
Linear < issue tracking
confluence
hubspot
n8n
zapier
ffmpeg < video
latex
mermaid < diagram: plantuml
twitter < social media: tweet, tweets
reddit < social media
tiktok < social media: 抖音
instagram < social media
linkedin < social media
youtube < social media
xiaohongshu < social media: 小红书
gdpr < privacy: ccpa
hipaa < compliance: phi
pci < compliance: pci dss
soc2 < compliance: soc 2
`;
