#include "app/cli/grammar.h"
#include "app/cli/help.h"
#include "models/domain/base/text.h"
#include "tests/support/testing.h"

#include <QProcess>
#include <QStandardPaths>
#include <QSvgRenderer>
#include <QTemporaryDir>

namespace runboard::test {

/// What `cmake --install` puts into a prefix.
class InstallationTest : public QObject
{
    Q_OBJECT

    /// Its output, after "failed: " if it did.
    static QString outputOf(const QString &program, const QStringList &arguments)
    {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, arguments);
        const bool worked = process.waitForFinished(120'000) && process.exitCode() == 0;
        return (worked ? QString() : u"failed: "_s) + QString::fromUtf8(process.readAll()).trimmed();
    }

    QString completionsOf(const QString &line) const
    {
        const QString script =
            u"source \"$1\"; shift; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); _runboard \"$1\"; echo \"${COMPREPLY[*]}\""_s;
        return outputOf(u"bash"_s,
                        QStringList{u"-c"_s, script, u"-"_s,
                                    m_prefix.filePath(u"share/bash-completion/completions/runboard"_s),
                                    m_prefix.filePath(u"bin/runboard"_s)}
                            + line.split(u' '));
    }

    QTemporaryDir m_prefix;

private slots:
    void initTestCase()
    {
        const QString output =
            outputOf(QString::fromUtf8(RUNBOARD_CMAKE),
                     {u"--install"_s, QString::fromUtf8(RUNBOARD_BUILD_FOLDER), u"--prefix"_s, m_prefix.path()});
        QVERIFY2(!output.startsWith(u"failed"), qPrintable(output));
        QCOMPARE(outputOf(m_prefix.filePath(u"bin/runboard"_s), {u"--version"_s}),
                 QStringLiteral("Runboard " RUNBOARD_VERSION));
        QVERIFY(QSvgRenderer(m_prefix.filePath(u"share/icons/hicolor/scalable/apps/runboard.svg"_s)).isValid());
    }

    void theDesktopFilesAreValid()
    {
        if (QStandardPaths::findExecutable(u"desktop-file-validate"_s).isEmpty()
            || QStandardPaths::findExecutable(u"appstreamcli"_s).isEmpty())
            QSKIP("skipped: the validators are not installed");
        QCOMPARE(outputOf(u"desktop-file-validate"_s, {m_prefix.filePath(u"share/applications/runboard.desktop"_s)}),
                 QString());
        const QString verdict = outputOf(
            u"appstreamcli"_s,
            {u"validate"_s, u"--no-net"_s, m_prefix.filePath(u"share/metainfo/org.runboard.Runboard.metainfo.xml"_s)});
        QVERIFY2(!verdict.startsWith(u"failed"), qPrintable(verdict));
    }

    void everyOptionIsInTheHelpTheManualAndTheCompletion()
    {
        const QString manual =
            outputOf(u"zcat"_s, {m_prefix.filePath(u"share/man/man1/runboard.1.gz"_s)}).remove(u'\\');
        for (const CommandGrammar &command : commandGrammars()) {
            const QString offered = completionsOf(sentences({command.word, u"--"_s}));
            for (const OptionGrammar &option : command.options) {
                for (const QString &text : {helpText(command), manual, offered})
                    QVERIFY2(text.contains(u"--"_s + option.name), qPrintable(option.name));
            }
        }
    }

    void completionKnowsCommandsAndValues()
    {
        QCOMPARE(completionsOf(u"re"_s), u"remove report rerun"_s);
        QVERIFY(completionsOf(u"report --demo "_s).contains(u'/'));
        QCOMPARE(completionsOf(u"--page t"_s), u"tests trends"_s);
        QCOMPARE(completionsOf(u"report --format p"_s), u"pdf"_s);
        QCOMPARE(completionsOf(u"coverage --format p"_s), QString());
    }
};

RUNBOARD_TEST(InstallationTest)

} // namespace runboard::test

#include "installation_test.moc"
