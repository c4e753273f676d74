#include "models/monitor/tokens.h"
#include "tests/support/needs.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace runboard::test {

class TokensTest : public QObject
{
    Q_OBJECT

    QByteArray secretFor(Tokens &tokens, const QString &server)
    {
        std::optional<Token> found;
        tokens.find({.provider = u"github"_s, .server = QUrl(server)}, this,
                    [&](const Token &token) { found = token; });
        return QTest::qWaitFor([&] { return found.has_value(); }) ? found->secret : "no answer";
    }

    QProcessEnvironment m_environment;
    QTemporaryDir m_tools;

private slots:
    void initTestCase()
    {
        // Like gh, it hands out the enterprise variable for any host.
        writeFile(
            m_tools.filePath(u"gh"_s),
            "#!/bin/sh\n[ \"$4\" = signed.in ] && echo from-gh && exit\n[ -n \"$GH_ENTERPRISE_TOKEN\" ] && echo \"$GH_ENTERPRISE_TOKEN\"\n");
        QFile::setPermissions(m_tools.filePath(u"gh"_s), QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", m_tools.path().toUtf8());
        m_environment.insert(u"GITHUB_TOKEN"_s, u"public\r\n"_s);
        m_environment.insert(u"GH_HOST"_s, u"https://Git.Example:8443/"_s);
        m_environment.insert(u"GH_ENTERPRISE_TOKEN"_s, u"enterprise"_s);
    }

    void eachTokenGoesToItsHostAlone()
    {
        NEEDS_POSIX("shell for the stand-in of gh");
        MemoryKeychain keychain;
        Tokens tokens(keychain, m_environment);
        QCOMPARE(secretFor(tokens, u"https://github.com"_s), "public");
        QCOMPARE(secretFor(tokens, u"https://git.example:8443"_s), "enterprise");
        QCOMPARE(secretFor(tokens, u"https://signed.in"_s), "from-gh");
        QCOMPARE(secretFor(tokens, u"https://git.example"_s), "");
        QCOMPARE(secretFor(tokens, u"https://github.com.example"_s), "");
        QCOMPARE(secretFor(tokens, u"http://git.example:8443"_s), "");
    }

    void theKeychainComesFirst()
    {
        MemoryKeychain keychain;
        keychain.secrets.insert(u"github.com"_s, "kept");
        Tokens tokens(keychain, m_environment);
        QCOMPARE(secretFor(tokens, u"https://github.com"_s), "kept");
    }

    void withoutAKeychainAnEnteredTokenLastsForThisStart()
    {
        MemoryKeychain keychain;
        keychain.available = false;
        Tokens tokens(keychain, m_environment);
        std::optional<bool> kept;
        tokens.keep(QUrl(u"https://github.com"_s), "entered", this, [&](bool inKeychain) { kept = inKeychain; });
        QCOMPARE(kept, false);
        QVERIFY(keychain.secrets.isEmpty());
        QCOMPARE(secretFor(tokens, u"https://github.com"_s), "entered");
    }

    void aTokenCannotCarryAHeader()
    {
        QCOMPARE(must(Tokens::fromTyped(u" ghp_abc\r\n"_s)), "ghp_abc");
        QVERIFY(!Tokens::fromTyped(u"abc\r\nX-Other: 1"_s));
    }
};

RUNBOARD_TEST(TokensTest)

} // namespace runboard::test

#include "tokens_test.moc"
