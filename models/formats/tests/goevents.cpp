#include "models/formats/tests/readers.h"

#include "models/domain/base/text.h"
#include "models/formats/json.h"

#include <QSet>
#include <QTextStream>
#include <map>
#include <ranges>

namespace runboard::testformats {

namespace {

class GoPackage
{
public:
    void take(const Json &event, std::vector<TestCase> &tests)
    {
        using State = TestCase::State;
        static const QHash<QString, State> verdicts{
            {u"pass"_s, State::Passed}, {u"fail"_s, State::Failed}, {u"skip"_s, State::Skipped}};
        const QString action = event["Action"].text();
        const QString test = event["Test"].text();
        if (action == u"run")
            m_running.try_emplace(test);
        if (action == u"output")
            addOutput(test, event["Output"].text());
        if (!verdicts.contains(action))
            return;

        const QString package = event["Package"].text();
        const auto add = [&](const QString &name, State state, const QString &output) {
            // A test fails with its subtest, and a package with its test. That is one failure.
            const bool isEcho = state <= State::Failed && m_failedBelow.remove(name);
            if (state <= State::Failed && !name.isEmpty())
                m_failedBelow.insert(name.section(u'/', 0, -2));
            if (!isEcho)
                tests.push_back({name.isEmpty() ? package : testName(package, name), state,
                                 state <= State::Failed ? output.trimmed() : QString(),
                                 millisecondsOf(event["Elapsed"].number())});
        };
        if (!test.isEmpty()) {
            add(test, verdicts.value(action), m_running[test]);
            m_running.erase(test);
            return;
        }
        // A panic or a timeout leaves tests without a verdict. Subtests sort after their tests.
        if (action == u"fail") {
            for (const auto &[name, output] : m_running | std::views::reverse)
                add(name, State::Error, output + m_output);
            add({}, State::Error, m_output);
        }
        *this = {};
    }

    /// Empty if every test has ended.
    QString unfinished() const { return m_running.empty() ? QString() : m_running.begin()->first; }

private:
    void addOutput(const QString &test, const QString &line)
    {
        const auto running = m_running.find(test);
        QString &output = running == m_running.end() ? m_output : running->second;
        if (output.size() < longestMessage && !line.startsWith(u"=== ")
            && !QStringView(line).trimmed().startsWith(u"--- "))
            output += line.left(longestMessage);
    }

    /// With their output so far.
    std::map<QString, QString> m_running;
    QSet<QString> m_failedBelow;
    QString m_output;
};

} // namespace

Result<std::vector<TestCase>> readGoEvents(const QByteArray &bytes)
{
    std::vector<TestCase> tests;
    std::map<QString, GoPackage> packages;
    QTextStream stream(bytes);
    QString line;
    for (qint64 number = 1; stream.readLineInto(&line); ++number) {
        // The compiler's messages may be mixed in.
        if (!QStringView(line).trimmed().startsWith(u'{'))
            continue;
        const Result<Json> event = Json::parse(line.toUtf8());
        if (!event)
            return failure(Error::Kind::BadInput, Tr::tr("line %1 is not whole JSON").arg(number));
        packages[(*event)["Package"].text()].take(*event, tests);
    }
    for (const auto &[name, package] : packages) {
        if (const QString test = package.unfinished(); !test.isEmpty())
            return failure(Error::Kind::BadInput, Tr::tr("it ends before %1 does").arg(test));
    }
    return tests;
}

} // namespace runboard::testformats
