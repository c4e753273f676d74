# How to run one failing test, or to check one file. docs/architecture.md explains the columns.
# The first row that fits decides, so special rows stand before general ones.
# As a module, pytest has the current folder on its path.
- name: pytest as a module
  test: '^(?<id>\S+\.py(::.+)?)$'
  keeps: '((uv|poetry|pipenv|pdm) run )?python[\d.]*(?=( [^;&|]*)? -m pytest\b)'
  carries: &pytest ' (-[cWop] [^\s''"]+|--(?!cov|junit|html|splits|group|shard|dist|num|maxfail|color|durations|reruns|tb|source|verbose|last|failed)[\w-]+(=[^\s''"]+| (?!test)\w[\w:,-]*(?= |$))?)(?= |$)'
  adds: '-m pytest {id}'
- name: pytest
  test: '^(?<id>\S+\.py(::.+)?)$'
  keeps: '((uv|poetry|pipenv|pdm) run )?pytest\b'
  otherwise: pytest
  carries: *pytest
  adds: '{id}'
- name: pytest, by name
  test: '(^|[ .:])(?<name>test\w*)(\[.*)?$'
  keeps: '((uv|poetry|pipenv|pdm) run )?(python[\d.]* -m )?pytest\b'
  carries: *pytest
  adds: '-k {name}'
- name: unittest
  test: '^(?<name>\w+) \((?<suite>[\w.]+?)(\.\k<name>)?\)$'
  keeps: 'python[\d.]* (manage\.py test|-m unittest)\b'
  otherwise: python3 -m unittest
  adds: '{suite}.{name}'
- name: Go
  test: '^((?<package>[\w./-]+) › )?(?<name>(Test|Example|Fuzz)\w*)(/.*)?$'
  keeps: '\bgo test( -(race|short|tags[= ]\S+))*'
  adds: '-run ^{name}$ {package|./...}'
- name: cargo-nextest
  test: '^(.* › )?(?<name>[\w:]+)$'
  keeps: '\bcargo (\+\S+ )?nextest run( [^;&|<>]*?)??(?= -- | *($|[;&|<>]))'
  adds: '-E test(={name})'
- name: Cargo
  test: '^(.* › )?(?<name>[\w:]+)$'
  keeps: '\bcargo (\+\S+ )?test( (--[\w-]*features?|--workspace|--all|--release|--locked|--lib|--tests|--all-targets|-p|--package|(?<=--features|-p|--package) ?[\w,/-]+)(?= |$)|(?<=--features|-p|--package)[ =][\w,/-]+)*'
  adds: '-- --exact {name}'
- name: CTest
  test: '^(?<name>.+)$'
  evidence: 'Test +#\d+: {name:pattern} '
  keeps: '\bctest( --(test-dir|preset|build-config) \S+| -C \S+| --output-on-failure| -j ?\d*)*'
  adds: '--output-on-failure -R ^{name:pattern}$'
- name: Vitest
  test: '^(?<file>\S+\.[cm]?[jt]sx?) > (.* > )?(?<name>.+)$'
  otherwise: npx vitest run
  carries: &configuration ' (--config|-c)[ =][\w./-]+'
  adds: '{file} -t {name:pattern}'
- name: Playwright
  test: '^(\[(?<project>.+?)\] › )(?<file>\S+\.[cm]?[jt]sx?)(:\d+:\d+)? › (.* › )?(?<name>.+)$'
  otherwise: npx playwright test
  carries: *configuration
  adds: '{file} --project={project} -g {name:pattern}'
- name: Jest
  test: '^((?<file>\S+\.[cm]?[jt]sx?) › )?(.* › )?(?<name>.+)$'
  evidence: '● (?!Test suite failed to run).*{name:pattern}'
  otherwise: npx jest
  carries: *configuration
  adds: '{file|} -t {name:pattern}'
- name: Maven
  test: '^(?<suite>[\w.$]+(?<!IT))(\.| › )(?<name>\w+)(\(.*)?$'
  keeps: '(\./mvnw|\bmvn)\b'
  carries: ' (-P ?[\w,!-]+|-(pl|f|s) [\w:,./-]+|-am|-D(?!test=)[\w.]+(=[\w./:,-]+)?)(?= |$)'
  adds: 'test -Dtest={suite}#{name} -Dsurefire.failIfNoSpecifiedTests=false'
- name: Gradle
  test: '^(?<suite>[\w.$]+) [>›] (?<name>\w+)(\(.*)?$'
  keeps: '(\./gradlew|\bgradle)\b'
  adds: 'test --tests *{suite}.{name}'
- name: .NET
  test: '^(?<name>[\w.+]+)'
  keeps: '\bdotnet test( (-c|--configuration|-f|--framework) \S+| \S+\.(sln|csproj))*'
  adds: '--filter FullyQualifiedName~{name}'
- name: a linter of single files
  keeps: '\b(ruff check|flake8|(npx )?eslint|shellcheck|(bundle exec )?rubocop|codespell)\b'
  adds: '{path}'
