#include "models/analysis/errors/trace.h"

#include "models/analysis/errors/logblocks.h"
#include "models/analysis/errors/testnames.h"
#include "models/formats/coverage/paths.h"

#include <QDir>
#include <QRegularExpression>

#include <ranges>
#include <set>

using namespace Qt::StringLiterals;

namespace runboard {
namespace {

constexpr int linesAroundAnError = 40;

/// Those around an error that has neither a test nor a file, short of another step and of another failure.
std::vector<int> linesNear(const JobError &error, std::span<const JobError> failures, const OpenedLog &excerpt)
{
    const Log &log = *excerpt.log;
    if (!excerpt.start || log.lineCount() == 0)
        return {};
    QStringList others;
    for (const JobError &other : failures.first(std::min(failures.size(), size_t(Explanation::mostFailedTests)))) {
        if (other.key != error.key && (!other.test.isEmpty() || !other.annotation.path.isEmpty()))
            others.append(other.test.isEmpty() ? other.cause : splitTestName(other.test).second);
    }
    const int start = std::min(*excerpt.start, log.lineCount() - 1);
    const auto belongs = [&](int line) {
        const bool isInReach = line >= 0 && line < log.lineCount() && log.kind(line) != Log::Kind::Group
            && std::abs(log.number(line) - log.number(start)) <= linesAroundAnError;
        const QString text = isInReach ? log.text(line) : QString();
        // What stands above its paragraph is the other failure's stack.
        const bool isOfAnother = (line < start && !others.isEmpty() && text.trimmed().isEmpty())
            || std::ranges::any_of(others, [&](const QString &name) { return !name.isEmpty() && text.contains(name); });
        return isInReach && (line == start || !isOfAnother);
    };
    int line = start;
    while (belongs(line) && belongs(line - 1))
        --line;
    std::vector<int> lines;
    for (; belongs(line); ++line)
        lines.push_back(line);
    return lines;
}

/// A test has the lines from each mention of it up to one of another test. A diagnostic has those that say the same of
/// its file.
std::vector<int> linesAbout(const JobError &error, std::span<const JobError> failures, const OpenedLog &excerpt)
{
    if (error.test.isEmpty() && error.annotation.path.isEmpty())
        return linesNear(error, failures, excerpt);
    const Log &log = *excerpt.log;
    const auto ownName = [](const JobError &each) { return splitTestName(each.test).second; };
    std::set<QString> others;
    for (const JobError &other : failures.first(std::min(failures.size(), size_t(Explanation::mostFailedTests)))) {
        if (!other.test.isEmpty() && !areKeysOfOneTest(testKey(other.test), testKey(error.test)))
            others.insert(ownName(other));
    }

    std::vector<int> lines;
    bool isItsTurn = false;
    for (int line = 0; line < log.lineCount(); ++line) {
        const QString text = log.text(line);
        const auto namesAnother = [&](const QString &name) {
            return text.contains(name) && !(ownName(error).contains(name) && text.contains(ownName(error)));
        };
        if (error.test.isEmpty())
            isItsTurn = !error.cause.isEmpty() && text.contains(error.cause)
                && text.contains(QFileInfo(error.annotation.path).fileName());
        else if (std::ranges::any_of(others, namesAnother) || text.contains(u"= warnings summary ="))
            isItsTurn = false;
        else if (text.contains(ownName(error)) || line == excerpt.start)
            isItsTurn = true;
        if (isItsTurn)
            lines.push_back(line);
    }
    return lines;
}

/// The innermost first.
std::vector<Frame> framesIn(const QStringList &lines)
{
    static const QRegularExpression frame(
        uR"re((?|File "([^"]+)", line (\d+)|(?:^|[\s(@'"])((?:[A-Za-z]:)?[\w./\\@+-]*\w\.[A-Za-z]\w*)(?::line |:|\()(\d+)))re"_s);
    // The JVM names a file without its folders, which are those of its package.
    static const QRegularExpression ofJvm(uR"(\bat (?:\S*/)?((?:[a-z]\w*\.)+)[\w$]+\.[^.(]+\((\w+\.\w+):(\d+)\))"_s);
    std::vector<Frame> frames;
    for (const QString &text : lines) {
        if (const QRegularExpressionMatch jvm = ofJvm.match(text); jvm.hasMatch()) {
            frames.push_back({jvm.captured(1).replace(u'.', u'/') + jvm.captured(2), jvm.captured(3).toInt()});
            continue;
        }
        const QRegularExpressionMatch match = frame.match(text);
        if (!match.hasMatch())
            continue;
        // Python prints its stack from the outside in.
        frames.insert(match.captured(1).endsWith(u".py") ? frames.begin() : frames.end(),
                      {match.captured(1), match.captured(2).toInt()});
    }
    return frames;
}

} // namespace

std::vector<Frame> traceOf(const JobError &error, std::span<const JobError> failures, const OpenedLog &excerpt)
{
    constexpr size_t mostFrames = 40;
    QStringList lines;
    for (const int line : linesAbout(error, failures, excerpt)) {
        const QString text = excerpt.log->text(line);
        if (!excerpt.log->isUsual(line) && !text.contains(u"warning", Qt::CaseInsensitive))
            lines.append(text.left(BlockReader::longestLine));
    }
    std::vector<Frame> frames = framesIn(lines);
    frames.resize(std::min(frames.size(), mostFrames));
    if (const Annotation &own = error.annotation; !own.path.isEmpty() && own.line)
        frames.insert(error.test.isEmpty() ? frames.begin() : frames.end(), {own.path, *own.line});
    return frames;
}

QString pathInRepository(QString path, const QString &folder, const QStringList &known)
{
    static const QRegularExpression foreign(
        uR"((^|/)(site-packages|dist-packages|node_modules|_deps|\.cargo|pkg/mod|hostedtoolcache)/|^/(usr|rustc)/)"_s);
    static const QRegularExpression workspace(
        uR"(^(?:.*?/(?:_?work|__w|a)/([^/]+)/\1|/(?:builds|workspace)/[^/]+/[^/]+|/github/workspace|.*/hostexecutor)/)"_s);
    if (path.replace(u'\\', u'/').contains(foreign))
        return {};
    const bool wasRooted = path.contains(workspace);
    path = QDir::cleanPath(path.remove(workspace));
    const bool isAbsolute = path.startsWith(u'/') || path.mid(1, 1) == u":";
    const QString inFolder = wasRooted || isAbsolute ? path : QDir::cleanPath(u"./%1/%2"_s.arg(folder, path));
    if (known.isEmpty())
        return isAbsolute || inFolder.startsWith(u"..") ? QString() : inFolder;

    for (const QString &end : endsOf(inFolder) | std::views::reverse) {
        if (known.contains(end) && (end == inFolder || end.contains(u'/') || inFolder.startsWith(u"..")))
            return end;
    }
    const QString ending = u'/' + path;
    QStringList namesakes;
    std::ranges::copy_if(known, std::back_inserter(namesakes),
                         [&](const QString &each) { return each == path || each.endsWith(ending); });
    return namesakes.size() == 1 ? namesakes.first() : QString();
}

} // namespace runboard
