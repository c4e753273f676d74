# What is masked before it is stored or shown. docs/architecture.md explains the columns.

# Parts that the patterns share, as (?&name).
parts:
  # The end of a name that says that its value is a secret.
  secret_word: '(?i:pass(?:word|wd|phrase)|secret|token|credentials?|(?:api|access|account|private|secret|signing|encryption|master|license|deploy)[_-]?key(?:_base)?|_(?:pass|pwd|pat|auth))(?:_?\d{1,2})?'
  # A reference, a mask or a setting, and no secret.
  placeholder: '[$<{%(*]|(?i:true|false|null|none|nil|undefined|required|missing|redacted|\[masked\]|\[filtered\]|\[secure\])(?![\w-])'
  # The rest of a test's parameters, which are part of its name.
  in_brackets: '[^\s\[]{0,200}\]'
  quote: '\\?["'']'

rules:
  - name: password in an address
    hints: ['?://']
    match: '://[^\s/:@"'']{0,100}:\K(?![$*]|\{|%s)[^\s/"'']{1,2000}(?=@[\w\[])'
  - name: password with a slash in an address
    hints: ['?://']
    match: '://[\w.-]{1,100}:\K(?!\d{1,5}/|[$*{])[^\s/@"'']{1,200}/[^\s@"'']{1,200}(?=@[\w\[])'
  - name: token as the user of an address
    hints: ['?://']
    match: '://\K(?=[\w.~-]{0,300}\d)[\w.~-]{20,300}(?=(?::[^\s/@]{0,100})?@[\w\[])'
  - name: signature in an address
    hints: [sig=, ure=, jwt=, key=, ken=, ret=, ord=, ial=, uth=]
    match: '(?i)(?:[?&]|&amp;|\\u0026)(?:sig|jwt|auth|key(?==[\w-]{20})|[\w-]{0,40}(?:signature|credential|token|secret|password|api_?key))=\K(?!(?&placeholder))[^\s&"''<>\\]{4,}(?<![).,:;])'
  - name: address of a chat's webhook
    hints: [hook]
    match: '(?:hooks\.slack\.com/(?:services|workflows|triggers)|/api/(?:v\d+/)?webhooks/\d+|webhook\.office\.com/webhookb2)/\K[\w/@-]{20,}'

  - name: Authorization header
    hints: [oriz]
    match: '(?i)authorization(?&quote)?\]?[ \t]*(?:[:=,]|=>)[ \t]*[\[b]?(?&quote)?(?:(?:bearer|basic|token|negotiate|ntlm|apikey|bot) +\K(?!(?&placeholder)|(?-i:[a-z]{1,11})(?: [a-z]|[.,:](?: |$)))[^\s"''\\,\]]{4,}|\K(?=[\w.+/=~-]{0,200}\d)[\w.+/=~-]{12,}(?![\w.+/=~ -]{0,2}Credential))'
  - name: bearer token
    hints: [bear]
    match: '(?i)\bbearer +\K(?=[\w.+/=~-]{0,200}\d)[\w.+/=~-]{16,}'
  - name: cookie header
    hints: [okie]
    match: '(?i)(?<![\w-])(?:set-)?cookie: \K[\w.-]+=[^"''\\\r\n]{12,}'
  - name: password of a command
    hints: [curl, logi, sshp, mysq, mari]
    match: '(?:\bcurl\b.{0,500}? (?:-u|--user)[ =]?["'']?[^\s:"'']{0,100}:|\b(?:login\b.{0,200}?|sshpass) -p ?["'']?|\b(?:mysql|mariadb)[\w-]*\b.{0,200}? -p["'']?)\K(?!(?&placeholder))[^\s"'']{4,}'

  - name: private key
    hints: [e key]
    match: '-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----'
    body: '(?<!\\)[A-Za-z0-9+/=]{20,}|(?<=^|\s|\\n)[A-Za-z0-9+/=]{4,}(?=\r?$|\\n)'
    until: '-----END '
  - name: token with a well-known prefix
    hints: [ghp_, gho_, ghu_, ghs_, ghr_, _pat, glpa, glpt, glrt, gldt, glcb, gloa, 'xox?', xapp, akia, asia, aiza, ya29, ' sk-', '=sk-', '"sk-', "'sk-", sk-a, sk-p,
            _liv, k_te, npm_, pypi, '?hf_', ' hf_', '=hf_', ccip, hvs., 'eyj?', 'eyj0', ' sg.', '=sg.', dop_, ruby, age-]
    match: '(?<![A-Za-z0-9](?<!\\n))(?:gh[pousr]_(?:[A-Za-z0-9]{20,}(?:_[\w.-]{20,})?|\d+_[\w.-]{20,})|github_pat_\w{20,}|gl(?:pat|ptt|rt|dt|cbt|oas)-[\w.-]{16,}|(?:xox[a-z]|xapp)-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|sk-(?:(?:ant|proj)-[\w-]{20,}|[A-Za-z0-9]{32,})|[rs]k_(?:live|test)_[A-Za-z0-9]{16,}|npm_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,}|hf_[A-Za-z0-9]{30,}|dckr_pat_[\w-]{20,}|CCIP(?:AT|RJ)_\w{20,}|hvs\.[\w-]{20,}|SG\.[\w-]{20,}\.[\w-]{20,}|dop_v1_[0-9a-f]{40,}|rubygems_[0-9a-f]{40,}|AGE-SECRET-KEY-1\w{40,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})'

  # "NPM_TOKEN: unbound variable" is a sentence, so a plain word with more words after it stays.
  - name: environment variable
    hints: &names [assw, assp, ecre, oken, cred, '?key', _key, -key, _pas, _pwd, _pat, _aut]
    match: '(?<![A-Z0-9_])(?=[A-Z0-9_]{3,80}+(?&quote)?(?:=|: ))(?:[A-Z0-9_]*?(?&secret_word)|[A-Z0-9_]+_KEY(?<!CACHE_KEY|PUBLIC_KEY|HOST_KEY|SORT_KEY|PRIMARY_KEY)(?=(?:=|: )\S{16}))(?&quote)?(?:=(?!=)|: +(?![A-Za-z][a-z]* [a-z]))(?:"\K(?!(?&placeholder))[^"]{4,}(?=")|''\K(?!(?&placeholder))[^'']{4,}(?='')|(?&quote)?\K(?!(?&placeholder)|(?&in_brackets))[^\s"''\\]{4,})'
  - name: quoted setting
    hints: *names
    match: '(?<![\w-])(?!(?i:token)(?&quote)? ?[:=] ?(?&quote)[^\d"'']{0,19}["''])[\w-]{0,60}?(?&secret_word)(?&quote)?\]?(?: ?= ?|: ?| ?=> ?)b?\\?(["''])\K(?!(?&placeholder))(?:(?!\\?\g-1).){4,500}(?=\\?\g-1)(?!.{1,2}\](?: |$))'
  # In a stack trace, "password=self.password" and "token=token)" are code.
  - name: assignment
    hints: *names
    match: '(?<![\w-])[\w-]{0,60}?(?&secret_word)=\K(?!(?&placeholder)|(?&in_brackets)|=|[A-Za-z_][\w.]*+[(\[]|[A-Za-z_.]++[,)]|[a-z_]+\.[A-Za-z_.]++(?!\S))[^\s"''\\&;,)]{4,}'
  - name: setting on a line of its own
    hints: *names
    match: '(?<![\w:-])(?!(?i:test))[\w-]{0,60}?(?&secret_word)(?:: +| += +)\K(?!(?&placeholder)|0x|[\w.]+\()(?=\S*[A-Za-z])(?=\S*\d)[^\s"''\\]{6,}(?=\s*$)'
  - name: password in a connection string
    hints: ['pwd=']
    match: '(?i); ?pwd=\K(?!(?&placeholder))[^\s;"'']{4,}'
  - name: XML element
    hints: *names
    match: '<[\w-]{0,40}?(?&secret_word)>\K(?!(?&placeholder))[^\s<]{4,500}(?=</)'
  - name: name and value as a pair
    hints: *names
    match: '(?<![A-Za-z0-9_])(?=[A-Z0-9_]{3,80}+(?![a-z]))[A-Z0-9_]*?(?&secret_word)(?: => (?!["''])|(?&quote), ?(?:(?&quote)value(?&quote): ?)?(?&quote))\K(?!(?&placeholder)|[A-Z0-9_]+(?&quote))[^\s"''\\]{4,}'
  - name: value that only begins like a reference or a short word
    hints: *names
    match: '(?<![\w?&-])[\w-]{0,60}?(?&secret_word)=\K(?:\$(?=\w*[a-z])(?=\w*[A-Z])(?=\w*\d)\w{8,}|\w{1,3}[&;][^\s"''=]{6,}(?![^\s"'']))'
  - name: option of a command
    hints: *names
    match: '(?<![\w-])--[\w-]{0,40}?(?&secret_word) +["'']?\K(?!(?&placeholder)|-|[A-Z_]+(?![\w-])|[a-z]+ [a-z])[^\s"''\\]{6,}'
