# How tools say why they failed. docs/architecture.md explains the columns.
# The first row that matches a line decides what it is, so special rows stand before general ones.

# What other programs put in front of a tool's lines. They are taken off repeatedly.
prefixes:
  - '\[?(\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d([.,]\d+)?Z?\]?:?(?= |$)'
  - '#\d+ \d+\.\d+(?= |$)'
  - '\d{1,3}\.\d{3}(?= (ERROR|error|E:|npm|fatal))'
  - '\d+(?= \[(ERROR|WARNING|INFO|main)\])'
  - '\[(junit\w*|javac|java|exec|testng|INFO|info|main|build|test|task [^\]]+)\]'
  - '[\w.-]+[-_]\d+ +\|(?= )'
  - '(@[\w.-]+/)?[\w.-]+:(build|test|lint|typecheck|check)[\w:-]*:(?= )'
  - '[\w.@/-]+/[\w.-]+ (build|test|lint|typecheck)[\w:-]*:(?= )'
  - ':compile\w+(?=/)'
  - '\[rank\d+\]:'
  - '\d+>(?=\S+\(\d+|LINK|\S+\.obj)'
  - '\d+:(?= (\[ |/\S+:\d+))'
  - '\[(?!error|warn|fatal|fail|gw\d|doctest|command)[a-z][\w:/@.-]*( [\d: .TZ-]+)?\](?! ›)(?= |$)'
  - '(INFO|DEBUG) +-(?= )'
  - '(PID \d+|GECKO\(\d+\)) \|'
  - 'std(err|out):(?= \S)'

# What only passes on that another program has failed. Whichever row it matches, an error line near it says more.
relays:
  - '(?i:\b(returned|exited with|failed with|finished with) (an? )?(non-zero |error )?(exit ?)?(status|code)\b(?!.*\b(stderr|output): ))'
  - '(?i:\b(failed|error) \((returned|status|exit|code)[\w :=]*\d+\)$)'
  - '(?i:\bcommand\b.{0,200} (failed|did not execute successfully)(,|:? *\[|$))'
  - 'did not complete successfully|didn''t exit successfully|: exit status \d+$|Build step for \S+ failed|^error: Recipe .* failed'
  - 'GitException: (Command|Failed to fetch)|^ERROR: Error (cloning|fetching) remote repo|Backend subprocess exited'
  - '^(\S+ )?(?i:(fatal|error): )?(?i:(\w+ ){1,2}(failed|aborted)[.!]?|there (was|were) \d+ errors?.*|result: fail|\d+ .*, \d+ \S+ failed)$'
  - '^BEGIN failed--|^Compilation failed in require|^Failed (building wheel|to build )|^ERROR: Failed (building wheel|to build )'

# The class of an error that has none of its own, by the command of its step. The first that matches decides.
commands:
  - { class: lint, match: 'lint|cppcheck|sqlfluff|shfmt|pre-commit|format|\bfmt\b|rustfmt|gofmt|prettier|\b(ruff|black|isort|flake8|mypy|pyright|clippy|tidy|spotless\w*|checkstyle|rubocop|codespell|typos|shellcheck|biome|tsd|vet)\b|style|type-?check' }
  - { class: test, match: 'test|\b(tox|nox|jest|mocha|rspec|bats|karma|cypress|playwright|coverage|e2e|spec)\b' }
  - { class: dependency, match: '\b(pip3?|npm|yarn|pnpm|apt|apt-get|brew|conda|mamba|poetry|bundle|gem|composer|uv|vcpkg|conan|choco|apk|dnf|yum) (-\S+ )*(install|ci|sync|add|update|create)\b' }
  - { class: build, match: 'build|compile|\b(c?make|ninja|meson|configure|tsc|webpack|package)\b' }

rules:
  # Lines that passing jobs print too. A row without hints is tried on every line that another row could take.
  - name: shell trace
    kind: harmless
    match: '^(?!\+\+\+ (b/\S+|\S+\.\w+(\s+[\d(].*)?)$)\++ '
  - name: nextest retry
    kind: retried
    hints: ['pass [', 'flaky ']
    match: '^(TRY \d+ PASS|FLAKY \d+/\d+) \[ *[\d.]+s\] (\(.*?\) )?\S+ (?<test>\S+)$'
  - name: nextest
    kind: test
    hints: ['fail [', 'sigsegv [', 'sigabrt [', 'timeout [']
    match: '^(TRY \d+ )?(FAIL|SIGSEGV|SIGABRT|TIMEOUT) \[ *[\d.]+s\] (\(.*?\) )?\S+ (?<test>\S+)$'
    detail: { match: '\S', after: 'panicked at ', until: '^(TRY \d+ )?(FAIL|PASS) \[', within: 40 }
  - name: Surefire retry
    kind: retried
    hints: [': pass']
    match: '^Run \d+: PASS$'
    subject: { match: '^\[WARNING\] +(?<test>[\w.$]+\S*)$', until: '^\[ERROR\] +[\w.$]+\S*$', within: 12, required: true }
  - name: Playwright retry
    kind: retried
    hints: [' › ']
    match: '^(?<test>(\[.+?\] › )?\S+\.[cm]?[jt]sx?:\d+:\d+ › .+?)[ ─]*$'
    subject: { match: '^\d+ flaky$', until: '^(?!.* › )(?!\d+ flaky$)', within: 200, required: true }
  - name: passing test
    kind: harmless
    match: '^(\[gw\d+\] )?(\[ *\d+%\] )?(PASS(ED)?|SKIP(PED)?|XFAIL|XPASS|RERUN|ok|[✓✔√]|=== (RUN|PAUSE|CONT)|--- (PASS|SKIP):|\[ +(OK|RUN|PASSED|SKIPPED) +\])( |$)|^(?!FAILED |ERROR |E )\S+.* (PASSED|SKIPPED|XFAIL|\.\.\. (ok|skipped.*))( +\[.*\])?$'
  - name: warning
    kind: harmless
    match: '^(\[?(WARN(ING)?|[Ww]arn(ing)?)\b(?![./-]| \([A-Z]+\))|npm (WARN|warn)|\S+:\d+(:\d+)?: (warning|\w+Warning)\b|PHP (Warning|Notice|Deprecated):)(?!: ThreadSanitizer|: MemorySanitizer|: DATA RACE|\] \S+\.[a-z]+$)'
  - name: source line
    kind: harmless
    match: '^(Traceback \(most recent|raise |throw |except |at \S+.*(:\d+\)?|\))$|File "|>? ?\d+ \| )'
  - name: service frame
    kind: harmless
    hints: ['[pipeline]', 'finished: ', 'cleaning up ', 'uploading artifacts', 'running after']
    match: '^(\[Pipeline\] |Finished: [A-Z]+$|Cleaning up (project directory|file based)|Uploading artifacts|Running after[_ ]script)'
  - name: chatter
    kind: harmless
    match: '^(g?make(\[\d+\])?: (Entering|Leaving) directory|info Visit https|(See|Hint|hint|help|info|note)\b.{0,12}(:| https?:| also| the )|\(See full trace|A full log can be found)'
  - name: Gitea frame
    kind: harmless
    match: '^(Cleaning up container for job |(🏁 +)?Job (''[\w-]+'' )?(failed|succeeded)$)'

  # The runner says that a step has failed.
  - name: GitHub exit
    kind: exit
    hints: ['with exit code']
    match: '^(Error: )?(Process completed|The process ''.*'' failed|Docker \w+ failed) with exit code'
  - name: other exit
    kind: exit
    hints: ['job failed', 'returned exit code', 'marked build as', 'exited with ', 'exitcode ', 'failure - ']
    match: '^(ERROR: Job failed: (command terminated with )?exit (code|status)|ERROR: script returned exit code|Build step .* marked build as failure|The command ".*" (failed and )?exited with [1-9]|Exited with code|exitcode ''\d+'': failure|❌ +Failure - (Pre|Main|Post) )'

  # Lines that only repeat that something else has failed. Their class still tells what was being done.
  - name: failed Go package
    kind: wrapper
    class: test
    part: true
    hints: ['fail']
    match: '^FAIL\s+\S+\s+([\d.]+s|\[\w+ failed\])$'
  - name: failed make target
    kind: wrapper
    class: build
    part: true
    hints: ['*** [']
    match: '^g?make(\[\d+\])?: \*\*\* \[.*\] Error \d+'
  - name: failed tox environment
    kind: wrapper
    part: true
    hints: [': fail code ']
    match: '^(?<message>[\w.-]+: FAIL code -?\d+)'
  - name: lint wrapper
    kind: wrapper
    class: lint
    hints: ['hook id', 'problem', 'checkstyle', 'checked ', 'would be reformatted', 'code style issues', 'offenses detected', 'fixable with']
    match: '^- hook id: |^✖ \d+ problems? \(|Failed to execute goal \S*checkstyle.*(Failed during|You have)|^Found \d+ errors? in \d+ files? \(checked|^\d+ files? would be reformatted|Code style issues|offenses? detected|fixable with the'
  - name: test wrapper
    kind: wrapper
    class: test
    hints: ['fail', 'errors while running', 'tests run', ', errors: ']
    match: '^(\[\w+\] )?Tests run: \d+|There (are|were) (test failures|failing tests)|^(> )?Task \S*[tT]est\w* FAILED|^Execution failed for task ''\S*[tT]est''|^FAIL(ED)?( \((failures|errors)=.*)?$|^=* ?\d+ failed\b|^Test(s| Suites| Files):? +\d+ failed|^test result: FAILED|^error: test (run )?failed|tests failed out of|^The following tests FAILED|^Errors while running CTest|^\d+ (failing|FAILED TESTS?)$|^\d+ tests? completed, |^Failed! +- Failed:|^\d+ examples?, \d+ failure|^Tests: \d+, Assertions: .*(Failures|Errors): |Some tests did not pass|^\[ +FAILED +\] \d+ tests?|^(\[ERROR\] )?(Failures|Errors|Failed tests):$|Tests? failed\. +See above'
  - name: build wrapper
    kind: wrapper
    class: build
    hints: ['*** ', 'ninja: ', 'collect2', 'linker command', 'could not compile', 'aborting due', ' generated', 'failed: ', 'configuring incomplete', 'compilation', 'did not complete', 'build failed']
    match: '^g?make(\[\d+\])?: \*\*\* Waiting|^ninja: build stopped|^collect2(\.exe)?: error|error: linker command failed|^error: (could not compile|aborting due to|linking with)|errors? generated\.$|^FAILED: (\[code=\d+\] )?\S+[/\\.]\S+( \S+)*$|Configuring incomplete|^(\[ERROR\] )?COMPILATION ERROR|^compilation terminated|^> Compilation (failed|error)|Build did NOT complete|^Build FAILED\.|errors? detected in the compilation'
  - name: advice
    kind: wrapper
    hints: ['[error]', 'npm err', 'build fail', 'failure: ', ' fail', 'run with', 'for more ', 'error: ', 'found ', 'rpm build err', 'error(s)', ' error']
    match: '^\[ERROR\]( *$| +(-> \[Help|To see the full|Re-run Maven|For more information|\[Help \d|After correcting|mvn <|Please refer to|See ))|^npm (ERR!|error)( *$| (code|errno|path|command|signal|A complete log|This is probably|Failed at|Exit status|Lifecycle script|in workspace|at location|workspace|location|Error: command failed|\S*_logs\S*|\S+@\S+ \S+: `))|^(\[INFO\] )?BUILD FAIL(ED|URE)\b|^FAILURE: Build|^> Task \S+ FAILED|^(> )?Run with --|^For more (information|help)|^(error|ERROR): (subprocess-exited-with-error|metadata-generation-failed|Command failed:|Exception\(|Command errored out)|^Found \d+ errors?( in .*)?\.?$|^RPM build errors|^\d+ ([Ee]rrors?|Error\(s\))$|^\S+: (FAIL code|commands failed)|evaluation failed :\('

  # Test runners.
  - name: pytest summary
    kind: test
    hints: ['failed ', 'error ']
    match: '^(\[gw\d+\] )?(\[ *\d+%\] )?(FAILED|ERROR) (\[[\d.]+s\] )?(?<test>\S+\.(py|rst|md|txt|ipynb)(::[^\[]+?(\[.*?\])?|::.+?)?)( - (?<cause>.+))?$'
  - name: pytest progress
    kind: test
    hints: [' failed', ' error']
    match: '^(?<test>\S+\.py::\S.*?) (FAILED|ERROR)( +\[.*\])?$'
  - name: pytest section
    kind: test
    hints: ['_ test', '_ error ', '_ [doctest]', '____']
    match: '^_+ (ERROR (at \w+ of|collecting) |\[doctest\] )?(?<test>(?!summary _|_ _|coverage: )\S.*?) _+$'
    detail: { match: '^E +(?!File "|\^|[ \S]*\^+$)(?<cause>\S.*)|^[\w.]*(Error|Exception)(: .*)?$|^Expected', until: '^(_{3,} |={3,}|-+ Captured)', within: 400, required: true }
    more: { match: '^E( |$)', until: '^(?!E( |$))', within: 1, lines: 60 }
  - name: unittest
    kind: test
    hints: ['fail: ', 'error: ', 'unexpected success: ']
    match: '^(FAIL|ERROR|UNEXPECTED SUCCESS)( \[[\d.]+s\])?: (?<test>\S+ \([\w.]+\)|\w+(\.\w+)*\.test\w+$|test\w+$)'
    detail: { match: '^[\w.]*(Error|Exception|Failure|Timeout\w*|Expired|Exit|NotExist)(:.*)?$', until: '^={10,}|^Ran \d+ test', within: 150 }
  - name: GoogleTest
    kind: test
    hints: ['[  failed  ]']
    match: '^\[ +FAILED +\] (?<test>[\w/]+\.[\w/]+)'
  - name: GoogleTest assertion
    kind: test
    hints: [': failure', '): error: ']
    match: '^(?<file>\S+?)[:(](?<line>\d+)\)?: (Failure$|error: (Expected|Value of))|^unknown file: Failure'
    subject: { match: '^\[ RUN +\] (?<test>\S+)', within: 400 }
    detail: { match: '\S', until: '^\[ +\w+ +\]', lines: 5 }
  - name: Catch2
    kind: test
    hints: [': failed:']
    match: '^(?<file>\S+?)[:(](?<line>\d+)\)?: FAILED:'
    subject: { match: '^(?<test>(?![-.=~]{20}|\S+[:(]\d+\)?$)\S.*)', after: '^-{40,}$', within: 60 }
    detail: { match: '\S', until: '^[-=]{20}', lines: 4 }
  - name: doctest and Boost.Test
    kind: test
    hints: ['error: in "', 'is not correct', ' threw ']
    match: '^(?<file>\S+?)[:(](?<line>\d+)\)?: ((fatal )?error: in "(?<test>[^"]+)": |(FATAL )?ERROR: )(?<cause>.+)'
    subject: { match: '^TEST CASE: +(?<test>.+)', within: 30 }
  - name: Qt Test
    kind: test
    hints: ['fail!  :']
    match: '^FAIL! +: (?<test>[\w:]+\(.*?\)) (?<cause>.+)'
  - name: Test::More
    kind: test
    hints: ['failed test ']
    match: '^# +Failed test ''(?<test>.+)''$'
    detail: { match: '^# +got: ', within: 2, lines: 2 }
  - name: CTest timeout
    kind: verdict
    class: timeout
    hints: ['***timeout', '(timeout)']
    match: '^\d+/\d+ +Test +#\d+: (?<test>\S.*?) \.*\*\*\*Timeout|^\d+ - (?<test>\S.*?) \(Timeout\)'
  - name: CTest
    kind: verdict
    hints: ['***f', '***e', '(failed)', '(segfault)', 'aborted)', '(exception)']
    match: '^\d+/\d+ +Test +#\d+: (?<test>\S.*?) \.*\s*(Subprocess aborted|Child aborted)?\*\*\*(Failed|Exception)|^\d+ - (?<test>\S.*?) \((Failed|SEGFAULT|\w+ aborted|Exception)\)'
    detail: { match: 'Assertion .* failed|^what\(\): ', until: '^Start +\d+: |^\d+/\d+ +Test|^\d+ - ', within: 60 }
  - name: Meson and Automake
    kind: verdict
    hints: [' fail ', ' timeout ', 'fail: ']
    match: '^\d+/\d+ (?<test>\S.*?) +(FAIL|TIMEOUT) +[\d.]+s|^FAIL: (?<test>[\w./-]+)( \(exit.*)?$'
    detail: { match: 'Assertion .* failed', until: '^\d+/\d+ |^(PASS|FAIL): ', within: 30 }
  - name: Bazel test
    kind: verdict
    hints: ['failed in', 'timeout in', 'fail: //']
    match: '^(?<test>@?\w*//\S+) +(FAILED|TIMEOUT) in |^FAIL: (?<test>//\S+)'
  - name: Julia
    kind: test
    hints: ['test failed at', 'error during test']
    match: '^((?<test>.+?): )?(Test Failed|Error During Test) at (?<file>\S+):(?<line>\d+)'
    detail: { match: '^(?!Test threw exception|Got exception outside)\S', until: '^Stacktrace', lines: 2 }
  - name: Cargo test
    kind: test
    hints: [' stdout ----']
    match: '^---- (?<test>.+) stdout ----'
    detail: { match: 'panicked at|^[Ee]rror', until: '^(---- |failures:|note: |stack backtrace)', within: 200, lines: 4, cause: 2 }
    package above: &crate { match: '^Running .*\(\S*deps[/\\](?<package>\w+)-[0-9a-f]+', within: 20000 }
  - name: Cargo test list
    kind: test
    hints: ['... failed', 'fail [', 'sigsegv [', 'sigabrt [', 'timeout [']
    match: '^test (?<test>.+) \.\.\. FAILED$|^(TRY \d+ )?(FAIL|SIG[A-Z]+|TIMEOUT) \[ *[\d.]+s\] (\(.*?\) )?\S+ (?<test>\S+)$'
    package above: *crate
  - name: Ginkgo
    kind: test
    hints: ['[failed] [', '[panicked] [', '[fail] ']
    match: '^• \[(FAILED|PANICKED|TIMEDOUT)\].*'
    detail: { match: '^(?<test>.*\[It\].*)', within: 6, lines: 3, cause: 3 }
  - name: Go test
    kind: test
    hints: ['--- fail: ']
    match: '^--- FAIL: (?<test>\S+)'
    detail: { match: '^Error: +(?<cause>\S.*)|^\S+\.go:\d+: (?<cause>\S.*)|^panic: .*', until: '^(--- (PASS|SKIP|FAIL: [^/]+$)|=== |FAIL|ok )', within: 20 }
    earlier: { match: '^Error: +(?<cause>\S.*)|^\S+_test\.go:\d+: (?<cause>\S.*)', until: '^(=== (RUN|NAME|CONT)|--- |ok |FAIL)', within: 40 }
    package below: { match: '^FAIL +(?<package>\S+) +[\d.]+s$', within: 20000 }
    more: { match: '^(\S+\.go:\d+|expected|actual) *: ', until: '^(--- |=== |FAIL|ok )', within: 4, lines: 8 }
  - name: Jest
    kind: test
    hints: [' ● ']
    match: '^● (?!Console$|Validation |Deprecation |process\.exit|Cannot log after)(?<test>.+)'
    subject: { match: '^FAIL +(\S+ +)??(?<file>\S+\.[a-z]\w*)( \(.*\))?$', within: 2000, shown: true }
    detail: { match: '\S', until: '^(●|at |\d+ \||>)', lines: 3 }
    package above: { match: '^FAIL +(\S+ +)??(?<package>\S+\.[a-z]\w*)( \(.*\))?$', within: 20000 }
    more: { match: '^(Expected|Received|[-+] )', until: '^(●|at |\d+ \||>)', within: 6, lines: 10 }
  - name: Vitest
    kind: test
    hints: [' fail ']
    match: '^FAIL +(\|?[\w@/.-]+\|? +)?(?<test>\S+\.[cm]?[jt]sx?( > .+| \[.*\]))$'
    detail: { match: '^(?!FAIL )\S', within: 12 }
  - name: Jest file
    kind: verdict
    hints: [' fail ']
    match: '^FAIL +(\S+ +)?(?<file>\S+\.([cm]?[jt]sx?|vue))\b'
    detail: { match: '^\w*Error\b.*', until: '^(PASS|FAIL) ', within: 6 }
  - name: RSpec
    kind: test
    hints: ['failure/error']
    match: '^Failure/Error:'
    subject: { match: '^\d+\) (?<test>.+)', within: 4, shown: true, required: true }
    detail: { match: '\S', until: '^(#|\d+\) )', lines: 2 }
  - name: Minitest
    kind: test
    hints: ['#test_']
    match: '^(?<test>[\w:]+#test_.+?)( \[(?<file>\S+):(?<line>\d+)\])?:$'
    detail: { match: '\S', within: 2 }
  - name: Mocha, Jasmine, Playwright, PHPUnit and ExUnit
    kind: test
    hints: [' 1) ', ' 2) ', ' 3) ', ' 4) ', ' 5) ', ' 6) ', ' 7) ', ' 8) ', ' 9) ', '0) [', '1) [', '2) [', '3) [', '4) [', '5) [', '6) [', '7) [', '8) [', '9) [']
    match: '^\d+\) (?<test>.+?)[ ─]*$'
    continued: ':$'
    detail: { match: '^(Uncaught |Message: ?)?(\w*(Error|Exception)\b|Failed asserting|Assertion with|Expected |\*\* \(|match \(=\) failed|Test timeout|[\w\\]+Exception).*', until: '^(\d+\) |[✓✔√] )', within: 10, required: true }
    more: { match: '^(Locator|Expected|Received|\+ expected)\b|^[-+]\S', until: '^(\d+\) |at |>? ?\d+ \||Call log)', within: 25, lines: 6 }
  - name: Karma
    kind: test
    hints: [' failed']
    match: '^(Headless)?(Chrome|Firefox|Safari|Edge|PhantomJS|Electron)[\w .]* \([^)]*\):? (?!Executed)(?<test>.+) FAILED$'
    detail: { match: '\S', within: 2 }
  - name: TAP and bats
    kind: test
    hints: ['not ok ']
    match: '^not ok (\d+ )?(- )?(?<test>(?!.*# (TODO|SKIP)).+?)( # time=.*| in \d+ms)?$'
    detail: { match: '^# +(?<cause>`.*failed.*|Failed test.*)|^(error|message): +(?<cause>[^|>].*)|^\w*Error\b.*|^(expected|Expected values)\b.*', until: '^(not )?ok ', within: 25 }
    more: { match: '^[-+] ', until: '^((not )?ok |(code|name|stack): )', within: 6, lines: 30 }
  - name: failing test mark
    kind: verdict
    hints: [' ✕ ', ' ✗ ', ' ✘ ', ' × ', ' ✖ ', '(fail) ']
    match: '^([✕✗×✖✘]|\(fail\)) +(?<test>.+?) +[(\[]?[\d.]+ ?m?s[)\]]?$|^([✕✗]|✘ \[fail\]:) (?<test>.+)'
  - name: Surefire
    kind: test
    hints: ['<<< ']
    match: '^(\[ERROR\] )?(?<test>\S.*?)( --)? +Time elapsed: .*<<< (FAILURE|ERROR)!$'
    detail: { match: '\S', until: '^at ', within: 3, lines: 2 }
  - name: Surefire list
    kind: test
    hints: ['test)', 'tests)', 'testcase)']
    match: '^((Failed tests|Tests in error): +)?(?<test>\w+(\[.*\])?\([\w.$]+\))(: (?<cause>.+))?$'
    subject: { match: '^(Failed tests|Tests in error):|^Results :', until: '^(Tests run|Flaked tests):', within: 200, required: true }
  - name: Gradle test
    kind: test
    hints: [' failed']
    match: '^(?<test>[\w.$ -]+ > .+) FAILED( \(.*\))?$'
    detail: { match: '^([\w.$]*(Error|Exception|Failure)\b|Expected|Condition).*', until: ' (FAILED|PASSED|SKIPPED)$', within: 4 }
  - name: Ant and JUnit console
    kind: test
    hints: ['testcase: ', 'junit jupiter:', 'junit vintage:', 'test: ', ' failed']
    match: '^Testcase: (?<test>\S+\(\S+\)):\s+(FAILED|Caused an ERROR)|^JUnit (Jupiter|Vintage):(?<test>.+)|^Test: (?<test>\S+) took .* FAILED: (?<cause>.+)'
    detail: { match: '^=> (?<cause>.+)|^(?!MethodSource|ClassSource|at )\S.*', within: 3 }
  - name: sbt
    kind: test
    hints: ['*** failed ***']
    match: '^- (?<test>.+) \*\*\* FAILED \*\*\*'
    detail: { match: '\S', within: 2 }
  - name: dotnet test
    kind: test
    hints: [' failed ']
    match: '^(Failed|failed) (?<test>[\w.+]+.*?) [\[(](< )?\d[\w ]*[\])]$'
    detail: { match: '^(?!Error Message:)\S', until: '^Stack Trace', within: 5, lines: 3 }
  - name: XCTest
    kind: test
    hints: [': error: -[', ' : xct', 'recorded an issue']
    match: '^(?<file>\S+):(?<line>\d+): error: (?<test>-\[.*?\]|[\w.]+) : (?<cause>.+)|Test (?<test>.+?) recorded an issue at \S+ (?<cause>.+)'
  - name: testthat
    kind: test
    hints: ['─ failure (', '─ error (', '- failure (', '- error (']
    match: '^[─-]+ (Failure|Error) \(.*?\): (?<test>.+?) [─-]+$'
    detail: { match: '\S', within: 2 }

  # Crashes.
  - name: sanitizer
    kind: test
    hints: ['sanitizer: ']
    match: '^SUMMARY: \w+Sanitizer: .+'
  - name: sanitizer report
    kind: verdict
    hints: ['sanitizer: ', 'runtime error: ', 'data race']
    match: '^(==\d+== ?)?(ERROR|WARNING): \w+Sanitizer: .+|^(?<file>\S+):(?<line>\d+):\d+: (?<message>runtime error: .+)|^WARNING: DATA RACE'
    more: { match: '^#0 ', until: '^SUMMARY', within: 4, lines: 4 }
  - name: Python crash
    kind: crash
    class: test
    hints: ['fatal python error', 'windows fatal exception']
    match: '(?<message>(Fatal Python error|Windows fatal exception): .+)'
    detail: { match: '^File ".*", line \d+ in (?<test>test\w+)', within: 60, cause: 0 }
  - name: Go timeout
    kind: test
    class: timeout
    hints: ['panic: test timed out']
    match: '^panic: test timed out.*'
    detail: { match: '^(?<test>Test\S+) \(', within: 3, cause: 0 }
  - name: pytest abort
    kind: crash
    class: test
    hints: ['outcomes.exit']
    match: '^!+ (?<message>_pytest\.outcomes\.Exit: .*?) !+$'
  - name: Valgrind
    kind: crash
    hints: ['== invalid ', '== conditional jump', '== use of uninit', 'definitely lost in', '== mismatched']
    match: '^==\d+== (?<message>Invalid (read|write|free).*|Conditional jump .*|Use of uninitialised .*|Mismatched free.*|.* are definitely lost)'
    more: { match: '^==\d+== +at ', within: 1, lines: 2 }
  - name: panic
    kind: crash
    hints: ['panic: ', 'panicked at', 'fatal error: ', 'terminate called', 'assertion ']
    match: '^panic: |^thread ''((?<test>(?!main''|<)[\w:]+)|.*)'' .*panicked at |^fatal error: (all goroutines|concurrent map|runtime)|^terminate called after|: Assertion [`''].*'' failed'

  # Compilers and linkers.
  - name: clang-format and clang-tidy
    kind: diagnostic
    class: lint
    hints: ['-wclang-format', 'warnings-as-errors']
    match: '^(?<file>(\w:)?[^\s:]+):(?<line>\d+):\d+: (?<message>error: .*(-Wclang-format-violations|,-warnings-as-errors)\])$'
  - name: GCC, Clang, javac and others
    kind: diagnostic
    class: build
    hints: ['error']
    match: '^(\[ERROR\] |Error: )?(?<file>(\w:)?[^\s:]+\.(?!pyi?:)\w+):(?<line>\d+)(:\d+)?:? (?<message>(fatal |internal compiler )?[Ee]rror( \w+)?:.*)'
    detail: { match: '^symbol: .*', until: 'error', within: 4, cause: 0 }
    more above: { match: ': In instantiation of ', until: 'error: ', within: 10 }
  - name: MSVC, nvcc, tsc and dotnet
    kind: diagnostic
    class: build
    hints: ['error']
    match: '^(?<file>\S.*?\.\w+)(\((?<line>\d+)[\d,]*\) ?:|:(?<line>\d+):\d+ -) (?<message>(fatal |catastrophic )?error( #?[A-Z]*\d+(-D)?)?: (?!.*\(report\w+\)$).*?)( \[\S+proj\S*\])?$'
  - name: MSBuild and NuGet
    kind: diagnostic
    class: dependency
    hints: ['error nu']
    match: '\b(?<message>error NU\d+: .*?)( \[\S+\])?$'
  - name: MSVC linker
    kind: diagnostic
    class: build
    hints: ['error ']
    match: '^(\S.*? ?: )?(fatal |Command line )?error (LNK|C|D|CS|TS|NETSDK|MSB(?!3073|8066|6006))\d+ ?: '
  - name: linker
    kind: diagnostic
    class: build
    hints: ['undefined ', 'referenced from:', 'multiple definition', 'cannot find -l', 'duplicate symbol', 'library not found', 'nvcc fatal', 'ptxas ', 'nvlink ', 'ld: error']
    match: 'undefined reference to |multiple definition of |ld(\.\w+)?: (cannot find -l|library not found|error: )|^duplicate symbol|^Undefined symbols for|^"\S.*", referenced from:$|^(nvcc|ptxas|nvlink) +(fatal|error)'
  - name: Clippy
    kind: diagnostic
    class: lint
    hints: ['error: ']
    match: '^error: '
    detail: { match: '^= .*clippy', until: '^(error|warning)', within: 30, required: true, cause: 0, shown: false }
  - name: rustc
    kind: diagnostic
    class: build
    hints: ['error']
    match: '^error(\[E\d+\])?: '
    detail: { match: '^--> (?<file>\S+?):(?<line>\d+)', within: 2, required: true, cause: 0 }
  - name: golangci-lint
    kind: diagnostic
    class: lint
    hints: ['.go:']
    match: '^(?<file>\S+\.go):(?<line>\d+)(:\d+)?: (?<message>.+ \([a-z]\w+\))$'
  - name: Go compiler
    kind: diagnostic
    class: build
    hints: ['.go:']
    match: '^(vet: )?(?<file>\S+\.go):(?<line>\d+):\d+: (?<message>.+)'
  - name: Maven, Kotlin and Scala compilers
    kind: diagnostic
    class: build
    hints: ['.java:[', '.kt:', '.kts:', '.scala:']
    match: '^\[ERROR\] (?<file>\S+\.java):\[(?<line>\d+),\d+\] (?!\(\w+\) )|^(e:|\[ERROR\]) (file://)?(?<file>\S+\.kts?):( \()?(?<line>\d+)|^\[error\] (?<file>\S+\.scala):(?<line>\d+)'
    detail: { match: '^(\[ERROR\] +)?symbol: .*', within: 1, cause: 0 }
  - name: CMake package
    kind: diagnostic
    class: dependency
    hints: ['cmake error']
    match: '^CMake Error at (?<file>[^:]+|\w:[^:]+):(?<line>\d+)'
    detail: { match: '^Could (not find a (package )?configuration file|NOT find )', until: '^(Call Stack|CMake (Error|Warning)|-- )', lines: 2, required: true }
  - name: CMake
    kind: diagnostic
    class: build
    hints: ['cmake error']
    match: '^CMake Error( (at|in) (?<file>[^:]+|\w:[^:]+)(:(?<line>\d+))?)?'
    detail: { match: '\S', until: '^(Call Stack|CMake (Error|Warning)|-- )', within: 3, lines: 3 }
  - name: Meson and Autoconf packages
    kind: diagnostic
    class: dependency
    hints: ['error: dependency', 'package requirements']
    match: 'meson\.build:\d+:\d+: ERROR: Dependency |^configure: error: Package requirements'
  - name: RPM and patch
    kind: diagnostic
    class: build
    hints: ['error: ', 'hunk #']
    match: '^error: (File not found|Directory not found|Installed \(but unpackaged\)|Bad (file|source)|Empty %files)|^Hunk #\d+ FAILED'
  - name: Make, Ninja, Meson and Autoconf
    kind: diagnostic
    class: build
    hints: ['*** ', 'ninja: error', 'meson.build:', 'configure: error']
    match: '\*\*\* .+\.  ?Stop\.$|^ninja: error: |meson\.build:\d+:\d+: ERROR: |^configure: error: '
  - name: bundler
    kind: diagnostic
    class: build
    hints: ['module not found', 'error in ', '[error] ', 'type error: ', 'failed to resolve import', 'error during build']
    match: '^Module not found: |^ERROR in \S|^✘ \[ERROR\] |^Type error: |Rollup failed to resolve import|^error during build:'
    detail: { match: '\S', within: 2, cause: 0 }
  - name: Sphinx
    kind: cause
    class: build
    hints: ['.rst:', '.md:', 'treated as error', 'extension error', 'sphinx error', 'docstring of']
    match: '^\S+\.(rst|md|py)(:docstring of \S+?)?:\d*: (WARNING|ERROR|CRITICAL): |^(Warning, treated as error|Extension error.*|Sphinx error):'
  - name: Bazel
    kind: summary
    class: build
    hints: ['error: ']
    match: '^ERROR: (?<file>\S+(BUILD(\.bazel)?|\.bzl|WORKSPACE|MODULE\.bazel)):(?<line>\d+):\d+: |^ERROR: (no such (package|target)|Analysis of target|error loading package)'
    detail: { match: '^(?!Use --sandbox_debug)\S', until: '^(Target |INFO: |ERROR: |\[\d)', within: 3 }

  # Linters and formatters.
  - name: mypy and Pyright
    kind: diagnostic
    class: lint
    hints: ['error: ']
    match: '^(?<file>\S+\.pyi?):(?<line>\d+)(:\d+)?(:| -) (?<message>error: .+)'
  - name: Flake8, Ruff, Pylint and RuboCop
    kind: diagnostic
    class: lint
    hints: ['.py:', '.pyi:', '.rb:', '.ipynb:', '.pyx:']
    match: '^(?<file>\S+\.(pyi?|pyx|rb|ipynb)):(?<line>\d+):(\d+:)? (?<message>\[?([A-Z]{1,4}\d{3,4}\b|[CWEF]: ).+)'
  - name: Ruff
    kind: diagnostic
    class: lint
    hints: ['--> ']
    match: '^--> (?<file>\S+\.(pyi?|ipynb)):(?<line>\d+)'
    earlier: { match: '^[A-Z]+\d+ .+', within: 1, required: true }
  - name: ESLint, Stylelint and XO
    kind: diagnostic
    class: lint
    hints: ['  error  ', '✖ ']
    match: '^(?<line>\d+):\d+ +(error|✖) +(?<cause>.+)|^✖ +(?<line>\d+):\d+ +(?<cause>.+)'
    subject: { match: '^(?<file>\S+\.\w+)(:\d+:\d+)?$', within: 200 }
  - name: Biome
    kind: diagnostic
    class: lint
    hints: ['━━━']
    match: '^(?<file>\S+?)(:(?<line>\d+):\d+)? (lint/\S+|format|organizeImports|assist/\S+|parse) .*━━'
    detail: { match: '^[×✖] (?<cause>.+)', within: 3, required: true }
  - name: formatter
    kind: diagnostic
    class: lint
    hints: ['would reformat', 'incorrectly sorted', 'diff in ', '[warn] ', 'clang-format', 'reformatted ', 'not formatted', 'format violations', 'formatting violations', 'not properly formatted', 'unformatted: ']
    match: '^unformatted: |^[Ww]ould reformat:? |^reformatted \S|Imports are incorrectly sorted|^Diff in \S+|^\[warn\] \S+\.\w+$|code should be clang-formatted|[Ff]iles?.* (is|are) not (properly )?formatted|files had format violations|Formatting violations found'
    detail: { match: '^--> (?<file>\S+?):(?<line>\d+)', within: 1, cause: 0 }
  - name: Checkstyle and PMD
    kind: diagnostic
    class: lint
    hints: ['.java:', 'pmd failure']
    match: '\[(ERROR|WARN(ING)?)\] (?<file>\S+\.java):\[?(?<line>\d+)([:,]\d+)?(: .*\[\w+\]$|\] \(\w+\) )|PMD Failure: '
  - name: ShellCheck
    kind: diagnostic
    class: lint
    hints: ['^-- sc', '^ sc', '[sc1', '[sc2']
    match: '\^-*\^? (?<message>SC\d+.*)|^\S+:\d+:\d+: .*\[SC\d+\]$'
    subject: { match: '^In (?<file>\S+) line (?<line>\d+):', within: 6 }
  - name: codespell, markdownlint and yamllint
    kind: diagnostic
    class: lint
    hints: [' ==> ', ' md0', '[error] ', 'should be `']
    match: '^(?<file>\S+):(?<line>\d+)(:\d+)?:? (?<message>\S+ ==> \S.*|(error )?MD0\d\d/.*|\[error\] .*)|^error: `\w+` should be `'
  - name: lintrunner
    kind: diagnostic
    class: lint
    hints: ['error (', 'warning (']
    match: '^(Error|Warning) \([A-Z_\d-]+\) \S.*'
    subject: { match: '^>>> Lint for (?<file>\S+):', within: 60 }
    detail: { match: '\S', within: 1 }
  - name: pre-commit
    kind: summary
    class: lint
    hints: ['..failed']
    match: '^\S.*\.{3,}Failed$'
    detail: { match: '^(?!- (hook id|exit code|duration))\S', until: '\.{3,}(Passed|Failed|.*Skipped)$', within: 6 }

  # Harmless lines and wrappers that could also be part of a tool's own line, which is why they stand after those.
  - name: everyday complaint
    kind: harmless
    match: 'fatal: (ref HEAD is not a symbolic ref|not a git repository|No names found|no tag exactly matches)|^debconf: |No such container|dependency resolver does not currently|Error \d+ \(ignored\)|^-- .* - [Ff]ailed$|No files to upload|write error: Broken pipe'
  - name: count of none
    kind: harmless
    match: '(?i)^(?!.*(\b[1-9]\d* (errors?|fail\w*)|(errors?|failures?|failed): [1-9])).*(\b(0|no) (errors?|fail\w+)\b|\b(errors?|failures?|failed): 0\b)'
  - name: count of errors
    kind: wrapper
    match: '(?i)^(total )?(errors?|failures?|problems?)( found)?: \d+$|^\W*\d+ (\w+ )?(errors?|exceptions?|problems?|issues?)( found)?\W*$'
  - name: exit status
    kind: wrapper
    hints: ['exit', 'elifecycle', 'command failed', 'non-zero', 'invocationerror', 'custom container', 'was canceled', 'was cancelled']
    match: '(?i)^(?!\w*\.?\w*(error|exception): command )(.{0,80}\b(exited|failed|completed|finished|ended|terminated|returned|got)( with)?( an?)?( error| non-zero)?( exit)? (code|status|value):? ?''?-?\d+|exit (code|status):? \d+$|.{0,20}ELIFECYCLE|ERROR: InvocationError|\S+: exit \d+ \(|error: recipe .* failed|(error: )?bad exit status|Executing the custom container implementation failed|(The operation|A task) was cancell?ed)'

  # The machine and the services around it.
  - name: time limit
    kind: fault
    class: timeout
    hints: ['timed out', 'maximum execution', 'took longer', 'no output', 'timeout has been', 'maximum time limit']
    match: '^(Error: )?The (action|step|job) .*has timed out|exceeded the maximum (execution time|time limit)|execution took longer than|^Too long with no output|^No output has been received|^Build timed out|^Timeout has been exceeded'
  - name: runner lost
    kind: fault
    class: infrastructure
    hints: ['shutdown signal', 'lost communication', 'system failure', 'channelclosed', 'agent went offline', 'failed to come online', 'received sig']
    match: 'runner has received a shutdown signal|lost communication with the server|Job failed \(system failure\)|ChannelClosedException|[Aa]gent went offline|pod failed to come online|^received SIG(INT|TERM)'
  - name: disk
    kind: fault
    class: infrastructure
    overrides: all
    hints: ['no space left', 'enough space', 'quota exceeded', 'enospc', 'out of disk']
    match: '(?i)no space left on device|not enough space on the disk|disk quota exceeded|\bENOSPC\b|out of disk space'
  - name: memory
    kind: fault
    class: infrastructure
    overrides: all
    hints: ['out of memory', 'outofmemory', 'cannot allocate', 'killed', 'memory exhausted', 'out of heap', 'memoryerror', 'bad_alloc']
    match: '(?i:\bout of memory\b)|\bOutOfMemoryError\b|Cannot allocate memory|OOMKilled|Killed signal terminated program|virtual memory exhausted|out of heap space|^MemoryError\b|std::bad_alloc|^(\S+: line \d+: +\d+ )?Killed( |$)'
  - name: GPU
    kind: fault
    class: infrastructure
    overrides: all
    hints: ['ecc error', 'cuda', 'nvidia', 'nvml', 'fallen off', 'gpu hang', 'hiperror', 'hip gpus']
    match: 'uncorrectable (ECC|NVLink) error|CUDA driver version is insufficient|[Nn]o CUDA(-capable device| GPUs) |CUDA-capable device.* busy or unavailable|NVIDIA-SMI has failed|Found no NVIDIA driver|Failed to initialize NVML|fallen off the bus|GPU Hang|hipErrorNoDevice|No HIP GPUs'
  - name: rate limit
    kind: cause
    class: infrastructure
    overrides: all
    hints: ['rate limit', 'toomanyrequests', 'too many requests']
    match: '(?i)rate limit (exceeded|reached)|(exceeded|reached) .{0,30}rate limit|\btoomanyrequests\b|429:? \(?Too Many Requests'

  # Package managers.
  - name: pip, uv, Poetry and conda
    kind: diagnostic
    class: dependency
    hints: ['could not find a version', 'no matching distribution', 'cannot install', 'no solution found', 'solving failed', 'packagesnotfound', 'unsatisfiable', 'nothing provides', 'requires a different python', 'http error', 'could not install', 'changed significantly', 'do not match the hashes', 'lockfile', 'could not open requirements']
    match: '^ERROR: (Could not find a version|No matching distribution|Cannot install|Package .* requires a different Python|HTTP error \d+|Could not install (packages|requirement)|THESE PACKAGES DO NOT MATCH|Could not open requirements)|No solution found when resolving|version solving failed|^(PackagesNotFound|(LibMamba)?Unsatisfiable)Error|nothing provides |pyproject.toml changed significantly|The lockfile .* needs to be updated'
  - name: npm, Yarn and pnpm
    kind: diagnostic
    class: dependency
    hints: ['npm err', 'err_pnpm', 'error ', ' yn00']
    match: '^npm (ERR!|error) (ERESOLVE |404 +(Not Found|''\S+'' is not)|notarget No|`npm ci` can only|The `npm ci`|notsup |engine Unsupported|network request|request to|sha\d+-.*integrity)|ERR_PNPM_(?!RECURSIVE)\w+|^error (Couldn''t find (any versions|package)|Your lockfile needs|.*The engine "\w+" is incompatible|An unexpected error occurred: "http|https?://\S+: )|YN00(28|35|82|01): '
    detail: { match: 'Could not resolve dependency|Missing: |Invalid: ', within: 25, lines: 2, cause: 2 }
  - name: system packages
    kind: diagnostic
    class: dependency
    hints: [' e: ', 'no match for arg', 'no matching package', 'unable to select', 'no available formula', 'target not found', 'failed build dep', 'unmet dep', 'unable to find a match']
    match: '^E: (Unable to (locate|fetch|correct)|Failed to fetch|Package .* has no|Version .* was not found|The repository|Could not get lock)|^No match(ing package to install| for argument)|ERROR: unable to select packages|No available formula|^error: (target not found|Failed build dependencies)|packages have unmet dependencies|Unable to find a match'
  - name: Maven, Gradle, Cargo, Go, Bundler, Composer and Julia packages
    kind: diagnostic
    class: dependency
    overrides: others
    hints: ['could not resolve', 'could not find', 'could not be resolved', 'non-resolvable', 'could not transfer', 'failed to select', 'no matching package', 'failed to get', 'failed to load source', 'go.sum', 'unknown revision', 'no required module', 'unsatisfiable req', 'lock file']
    match: '^(\[ERROR\]|\[FATAL\]|>) .*(Could not (resolve (dependencies|all |[\w.-]+:)|find (artifact|[\w.-]+:[\w.-]+:)|transfer artifact)|dependencies could not be resolved|Non-resolvable (parent|import) POM)|^error: (failed to (select a version|get `|load source)|no matching package|the lock file .* needs to be updated)|missing go.sum entry|^go: .*unknown revision|no required module provides|Could not find (gem|compatible versions)|requirements could not be resolved|Unsatisfiable requirements detected'
  - name: Docker image
    kind: cause
    class: dependency
    overrides: others
    hints: ['manifest', 'pull access denied', 'resolve source metadata']
    match: 'manifest (for \S+ not found|unknown)|no matching manifest for|pull access denied|failed to resolve source metadata'
  - name: missing library
    kind: cause
    class: dependency
    overrides: others
    hints: ['shared object', 'library', 'find -l', 'locate ', 'module ', 'resolve "', 'program not found', 'find package', 'no module named', 'cannot find module', 'was not found', 'unable to find', 'cannot load such']
    match: 'cannot open shared object file|Library not loaded: |^(ModuleNotFoundError|ImportError|\S*python[\d.]*): No module named|^Error: Cannot find module ''[^./]|[Vv]ersion .* (with arch\w* \S+ )?was not found|Unable to find \w+ version|cannot load such file|(cannot find|unable to find library|library not found for) -l|Can''t locate \S+\.pm in @INC|(?i:module|library) [''"][\w.-]+[''"] not found|Could not resolve "[\w@]|: program not found|[Cc]an(''t|not) find package'
  - name: credentials
    kind: cause
    class: infrastructure
    overrides: others
    hints: ['credentials', 'not accessible by', 'denied', 'unauthorized', 'not authorized', 'authentication', 'could not read username', 'password required', 'not supplied', 'eneedauth', 'forbidden']
    match: 'Bad credentials|Resource not accessible by|Permission (to \S+ denied|denied \(publickey)|(Could not load|Unable to locate) credentials|is not authorized to perform|\bAccessDenied\b|401:? \(?Unauthorized|Unauthorized \(401|403:? \(?Forbidden|unauthorized: |denied: (requested access|permission|installation)|Authentication failed for|could not read Username|Username and password required|Input required and not supplied: \S*token|ENEEDAUTH'
  - name: network
    kind: cause
    class: infrastructure
    overrides: others
    hints: ['resolve host', 'name resolution', 'service not known', 'connection ', 'econn', 'etimedout', 'eai_again', 'enotfound', 'unreachable', 'handshake', 'i/o timeout', 'gateway', 'unavailable', 'curl: (', 'dns error', 'unable to access', 'early eof', 'hung up', 'failed to download', 'certificate', 'read timed out', 'socket hang', 'internal server', 'failed to connect', 'unknownhost', 't connect to', 'failed to clone']
    match: 'Could not resolve host|failure in name resolution|Name or service not known|[Cc]onnection (timed out|reset by peer|refused)|\b(ECONN(RESET|REFUSED)|ETIMEDOUT|EAI_AGAIN|ENOTFOUND)\b|Network is unreachable|TLS handshake timeout|i/o timeout|50[0234]:? \(?(Bad Gateway|Service (Temporarily )?Unavailable|Gateway Time|Internal Server)|^curl: \(\d+\)|dns error|fatal: unable to access|early EOF|remote end hung up|Failed to download|certificate (verify failed|has expired)|Read timed out|socket hang up|Failed to connect to|UnknownHostException|(Couldn|[Cc]an)''t connect to (server|remote)|Failed to clone repository'
  - name: git
    kind: cause
    class: infrastructure
    hints: ['fatal: ', 'cannot rebase']
    match: '^(stderr: )?fatal: (detected dubious|unsafe repository|couldn''t find remote ref|reference is not a tree|Could not read from remote|repository .* not found|Unable to create .*lock)|^(error: )?[Cc]annot rebase'
  - name: artifact
    kind: cause
    class: infrastructure
    hints: ['artifact', 'docker daemon', 'docker api']
    match: 'Unable to (download|find any) artifact|Artifact not found|Failed to (Create|Finalize)Artifact|Cannot connect to the Docker daemon|failed to connect to the docker API'
  - name: merge conflict
    kind: cause
    class: other
    hints: ['conflict (']
    match: '^CONFLICT \('

  # What a build tool says went wrong, where the tool below it has not been recognised.
  - name: Gradle lint
    kind: summary
    class: lint
    hints: ['execution failed for task']
    match: '(?i)^Execution failed for task ''\S*(spotless|checkstyle|lint|format|detekt|pmd|spotbugs|license|apicheck)\S*'''
    detail: { match: '\S', until: '^\* Try', within: 2, lines: 3 }
  - name: Gradle
    kind: summary
    class: build
    hints: ['what went wrong']
    match: '^\* What went wrong:'
    detail: { match: '^(?!Execution failed for task ''\S*([tT]est''|(?i:spotless|checkstyle|lint|format|detekt|pmd|spotbugs|license|apicheck)))\S', until: '^\* Try', within: 1, lines: 4, cause: -1, required: true }
  - name: Maven lint
    kind: summary
    class: lint
    hints: ['failed to execute goal']
    match: '^\[ERROR\] Failed to execute goal \S*(spotless|checkstyle|format|fmt|license|rat-|pmd|spotbugs|impsort|sortpom)\S* .*? on project \S+ (?<cause>.*)'
  - name: Maven tests
    kind: summary
    class: test
    hints: ['failed to execute goal']
    match: '^\[ERROR\] Failed to execute goal \S*(surefire|failsafe|jacoco)\S* .*? on project \S+ (?<cause>.*)'
  - name: Maven
    kind: summary
    class: build
    hints: ['failed to execute goal']
    match: '^\[ERROR\] Failed to execute goal .*?on project \S+ (?<cause>.*)'
  - name: Docker build
    kind: generic
    class: build
    hints: ['failed to solve', 'non-zero code']
    match: 'failed to solve|^The command .* returned a non-zero code'
  - name: Docker daemon
    kind: generic
    class: infrastructure
    hints: ['from daemon']
    match: 'Error response from daemon'
  - name: wheel
    kind: generic
    class: build
    hints: ['failed building wheel', 'failed to build']
    match: 'Failed building wheel for|Failed to build '
  - name: Terraform
    kind: cause
    hints: ['│ error: ']
    match: '^│ (?<message>Error: .+)'
  - name: coverage threshold
    kind: cause
    class: test
    hints: ['coverage']
    match: 'Required test coverage of .* not reached|[Cc]overage .*(threshold .*not met|does not meet|is less than fail-under)'

  # Any program.
  - name: error with causes
    kind: summary
    hints: ['error: ']
    match: '^(error|Error): '
    detail: { match: '^Caused by:', until: '^(error|warning)', within: 2, lines: 3, cause: 0, required: true }
  - name: assertion
    kind: exception
    class: test
    hints: ['assertionerror', 'assertionfailederror']
    match: '^(E +)?[\w.]*Assertion(Failed)?Error\b'
    more above: &frame { match: '^File ".+", line \d+, in ', until: '^Traceback ', within: 3, lines: 2 }
    more: { match: '^[-+] ', until: '^at ', within: 3, lines: 30 }
  - name: signal
    kind: cause
    class: test
    hints: ['segmentation fault', 'core dumped', 'signal', 'bus error', 'illegal instruction', 'sigsegv']
    match: 'Segmentation fault|\(core dumped\)|Bus error|Illegal instruction|(?i:signal):? (\d+, |\d+ \()?SIG(SEGV|BUS|ABRT|ILL|FPE)'
  - name: timeout
    kind: cause
    class: timeout
    hints: ['timed out', 'timeout', 'deadline exceeded', 'keyboardinterrupt', 'ran over']
    match: '(?i)\btimed out (after|waiting)\b|\b(is|tests?) timeout\b|timeout (of \S+ )?(exceeded|reached|expired)|deadline exceeded|\bran over \S+ limit|^!+ KeyboardInterrupt'
  - name: command not found
    kind: cause
    class: dependency
    hints: ['not found', 'not recognized', 'unable to locate exec']
    match: ': command not found$|^\S*sh: (\d+: )?\S+: not found$|is not recognized as (an internal|the name|a name)|Unable to locate executable file'
  - name: exception
    kind: exception
    hints: ['error', 'exception', 'timeoutexpired']
    match: '^(Exception in thread "[^"]*" |Caused by: |Uncaught |Unhandled exception\. |ERROR: LoadError: )?([\w$]+(\.|::))*(\w+Error|Error(?= \[)|\w*Exception|TimeoutExpired)( \[\w+\])?(: .*|:?$)|^\S+\.rb:\d+:in .*\(\S+Error\)$'
    more above: *frame
  - name: uncaught exception
    kind: exception
    hints: ['exception', 'uncaught ', 'raised ', '** (']
    match: '(?i:^(\w+ )?fatal error: +(exception|uncaught) |^an unhandled exception\b)|^raised [A-Z_.]+ : |^\*\* \((\w+\.)*\w+Error\) '
  - name: warnings as errors
    kind: cause
    class: build
    hints: ['in strict mode']
    match: 'warnings? in strict mode'
    earlier: { match: '^WARNING\b', within: 100 }

  # The shapes that many tools share, behind any prefix.
  - name: error at a place
    kind: shape
    match: '(^|[\s(])(?<file>(\w:)?[\w./\\@+-]*\w\.[A-Za-z]\w*)([:(](?<line>\d+)([:,.]\d+(-[\d.]+)?)?\)?:?|:(?= (fatal )?error:)) +(?<message>(?i:fatal|(fatal |syntax |parse )?error)\b.*)|(?i:error):? .* in (?<file>\S+\.\w+) on line (?<line>\d+)$|^(?<file>\S+): line (?<line>\d+): (?<message>syntax error.*)'
  - name: error above its place
    kind: shape
    hints: ['error']
    match: '^(\S+ )?\[?(?i:error)(\[[\w-]+\]|\])?:? \S'
    detail: { match: '^(-->|┌─+|╭─+\[?|at|in)? *"?(file://)?(?<file>[^\s"]+\.[A-Za-z]\w*)(:|", line | )(?<line>\d+)[:,]', until: '^\[?(?i:error|warning)', within: 6, cause: 0, required: true, shown: false }
  - name: error below its place
    kind: shape
    hints: ['error']
    match: '^(Fatal )?Error( \(.*\))?: \S'
    subject: { match: '^File "(?<file>[^"]+)", lines? (?<line>\d+)[\d-]*, characters|^(?<file>\S+\.\w+):(?<line>\d+):\d+:$', until: '^(Error|Warning)', within: 8, required: true }
  - name: numbered failure
    kind: shape
    class: test
    match: '^\d+\) \S'
    subject: { match: '(?i)^(?![✓✔√] ).*\b(failures?|failed|failing|errors?)\b', within: 30, required: true }
    detail: { match: '\S', until: '^\d+\) ', within: 2, lines: 3, cause: 0 }
  - name: failure heading
    kind: shape
    class: test
    hints: ['fail', 'error -> ']
    match: '^(FAIL(ED|URE)?:? +["''\w(].*[^\d\W]["'')]?$|(Failure|Error) -> \S|\[ +FAILED +\] [a-z_]\w+$)'
    detail: { match: '^(?!at |FAIL|\[ +\w+ +\])\S', within: 1, lines: 2, cause: 0 }
  - name: diff
    kind: shape
    class: lint
    hints: ['+++ ']
    match: '^\+\+\+ (b/)?(?<file>\S+)'
    detail: { match: '^[-+]', until: '^(diff |--- \S+$)', within: 8, lines: 4, cause: 0, required: true }
    more: { match: '\S', until: '^(diff |--- \S)', within: 1, lines: 100 }
  - name: failing file
    kind: shape
    hints: ['] fail']
    match: '^\W*\[(?<file>\S+\.\w+)\] FAIL$'
    detail: { match: '\S', within: 1, lines: 2 }
  - name: TeX
    kind: shape
    match: '^! (?!Emergency stop| ==>)[A-Z].*\.$'
    detail: { match: '^l\.\d+ ', within: 8, cause: 0 }

  - name: npm
    kind: generic
    hints: ['err! ', 'npm error']
    match: '^(\w+ ERR!|npm error) '
  - name: error line
    kind: generic
    hints: ['error', 'fatal', 'fail', ': *** ', 'no such file', 'permission denied', '❌ ']
    match: '(^|[\s\[:|])(error|Error|ERROR|fatal|Fatal|FATAL)(\]|:| +\|| -)|^(ERROR|FATAL|error) |\b(FAIL|FAILED|FAILURE)\b|\b[Ff]ailed(!|:| to |\.?$)|No such file or directory$|Permission denied$|^❌ |^[\w-]+: \*\*\* '
  - name: message at a place
    kind: generic
    match: '^(?<file>[\w./\\@+-]*\w\.[A-Za-z]\w*):(?<line>\d+)(:\d+)?: +(?<message>(?!(?i:note|info|hint|warning|remark|in|installing|required)\b)\S+ \S.*)|^\S.{8,} at (?<file>\S+\.\w+) line (?<line>\d+)\.$'
