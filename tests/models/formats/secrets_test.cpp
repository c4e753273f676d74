#include "models/formats/secrets.h"
#include "tests/support/testing.h"
#include <QDirIterator>
#include <QRegularExpression>

namespace runboard::test {

class SecretsTest : public QObject
{
    Q_OBJECT

private slots:
    void masksTheSecretAndNothingElse_data()
    {
        // What is between « and » is masked. The prefixes are split, so that no scanner takes this file for a leak.
        QTest::addColumn<QString>("text");
        const QString random = u"Ab3dEf6hIj9kLm2nOp5qRs8tUv1wXy4zAb3d"_s;
        const QStringList texts{
            u"fatal: unable to access 'http://ci:«p@ss!word»@127.0.0.1/lib.git/': 403"_s,
            u"postgresql://app:«swordfish»@localhost:5432/db redis://:«swordfish»@localhost"_s,
            u"mysql -uapp -p«swordfish» shop; User=app;Pwd=«swordfish»; <password>«swordfish»</password>"_s,
            u"SECRET_KEY_BASE => «swordfish» ('API_TOKEN', '«swordfish»') postgres://app:«a/swordfish»@localhost"_s,
            u"password=«ab&swordfish» DB_PASSWORD=«$w0rdFish9» DB_PASSWORD=$FROM_VAULT"_s,
            u"git clone http://«%1»@127.0.0.1/lib.git"_s,
            u"GET http://127.0.0.1/a.zip?sv=2020&sig=«Zm9v%2Bbar»&X-Amz-Signature=«0123abcd»&page=2"_s,
            u"> Authorization: Basic «dXNlcjpwYXNz»"_s,
            u"curl -H 'authorization: token «abcdef»' -u admin:«swordfish» localhost"_s,
            u"{'Authorization': 'Bearer «abc.def»'}"_s,
            u"remote: «gh"
            "p_%1» and «gl"
            "pat-%1» and «np"
            "m_%1» and «AK"
            "IA0123456789ABCDEF»"_s,
            u"«ey"
            "JhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.%1»"_s,
            u"+ export DB_PASSWORD=«swordfish» AWS_SECRET_ACCESS_KEY=«%1» HOME=/root"_s,
            u"2026-03-16T12:00:00Z   DEPLOY_TOKEN: «swordfish»\r\n  STRIPE_KEY=«%1»"_s,
            u"declare -x ADMIN_PASS=\"«two words»\""_s,
            u"{\"client_secret\": \"«swordfish»\", \"user\": \"ci\", 'apiKey': '«swordfish»'}"_s,
            u"Server=db;Password=«swordfish»;Timeout=3 -Dsonar.token=«abc123» --password «hunter22» --verbose"_s,
            u"//127.0.0.1/:_authToken=«%1»\n  password: «hunter22»"_s,
            u"1 -----BEGIN RSA PRIV"
            "ATE KEY-----\n2 Proc-Type: 4,ENCRYPTED\n3\n4 «%1»\n5 «Ab==»\n6 -----END RSA PRIVATE KEY-----\n7 %1"_s,
            u"key: -----BEGIN PRIV"
            "ATE KEY-----\\n«%1»\\n-----END PRIVATE KEY-----"_s,

            u"commit 0123456789abcdef0123456789abcdef01234567 sha256:%1"_s,
            u"FAILED tests/test_auth.py::test_token - KeyError: 'password'"_s,
            u"FAILED tests/test_auth.py::test_login[password=hunter2] - assert 401 == 200"_s,
            u"test_reset_password: Error404"_s,
            u"SyntaxError: Unexpected token: '}' and token='identifier'"_s,
            u"./deploy.sh: line 3: NPM_TOKEN: unbound variable"_s,
            u"connect(user=user, password=password, token=self.token) max_tokens=1000"_s,
            u"GITHUB_TOKEN: *** TOKEN_PATH=/run/token USE_TOKEN=false SECRET=${SECRET}"_s,
            u"Authorization: required, or Authorization: Bearer token is missing"_s,
            u"git@localhost:acme/app.git http://localhost:8080/a@b task-runner-with-a-very-long-name"_s,
        };
        for (int row = 0; const QString &text : texts)
            QTest::addRow("%d", ++row) << QString(text).replace(u"%1"_s, random);
    }

    void masksTheSecretAndNothingElse()
    {
        QFETCH(QString, text);
        const QString masked = QString(text).replace(QRegularExpression(u"«[^»]*»"_s), u"***"_s);
        QCOMPARE(withoutSecrets(text.remove(u'«').remove(u'»')), masked);
        QCOMPARE(withoutSecrets(masked), masked);
    }

    void masksItsOwnInAnyPlaceAndKeepsOtherBytes()
    {
        addOwnSecret("builder:plain/looking\n");
        QCOMPARE(withoutSecrets(QByteArray("\xff got plain/looking, plain%2Flooking\n\xfe")),
                 QByteArray("\xff got ***, ***\n\xfe"));
    }

    void leavesTheLogsOfRealToolsAlone()
    {
        int count = 0;
        for (QDirIterator logs(QStringLiteral(RUNBOARD_TOOL_LOGS "/recorded"), {u"*.log"_s}); logs.hasNext(); ++count) {
            const QByteArray log = contentsOf(logs.next());
            QVERIFY2(withoutSecrets(log) == log, qPrintable(logs.fileName()));
        }
        QVERIFY(count > 50);
    }
};

RUNBOARD_TEST(SecretsTest)

} // namespace runboard::test

#include "secrets_test.moc"
