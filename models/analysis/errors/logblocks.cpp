#include "models/analysis/errors/logblocks.h"

#include "models/analysis/errors/joberror.h"
#include "models/analysis/errors/testnames.h"
#include "models/domain/base/text.h"

#include <QCryptographicHash>

namespace runboard {

namespace {

constexpr qsizetype digestLength = 16;

/// From whichever group of this name, and any number, has matched.
QString capturedAs(const QRegularExpressionMatch &match, QStringView name)
{
    const QStringList names = match.regularExpression().namedCaptureGroups();
    for (int group = 1; group <= match.lastCapturedIndex(); ++group) {
        if (names.at(group).startsWith(name) && match.capturedLength(group) > 0)
            return match.captured(group).trimmed();
    }
    return {};
}

void takeCaptures(LogBlock &block, const QRegularExpressionMatch &match)
{
    if (block.test.isEmpty())
        block.test = capturedAs(match, u"test");
    if (block.path.isEmpty())
        block.path = capturedAs(match, u"file");
    if (const QString line = capturedAs(match, u"line"); !line.isEmpty() && !block.lineInFile)
        block.lineInFile = line.toInt();
}

} // namespace

QString BlockReader::clipped(const Log &log, int line)
{
    QString text = log.text(line);
    if (text.size() <= longestLine + 1 + digestLength)
        return text;
    const QByteArray digest = QCryptographicHash::hash(log.bytesOf(line), QCryptographicHash::Sha256).toHex();
    return text.first(longestLine) + u'…' + QString::fromLatin1(digest.first(digestLength));
}

QString BlockReader::digestIn(const QString &text)
{
    // Its prefixes may have been taken off.
    const bool isClipped = text.size() > longestLine / 2 && text.at(text.size() - digestLength - 1) == u'…';
    return isClipped ? text.last(digestLength) : QString();
}

QString BlockReader::text(int line)
{
    const auto known = m_texts.constFind(line);
    return known != m_texts.cend() ? *known : *m_texts.insert(line, m_rules.withoutPrefixes(clipped(m_log, line)));
}

std::optional<LogBlock> BlockReader::blockAt(int line, const ErrorRules::Set &candidates)
{
    for (size_t index = 0; index < m_rules.rules().size(); ++index) {
        if (std::optional<LogBlock> block = candidates[index] ? read(m_rules.rules()[index], line) : std::nullopt)
            return block;
    }
    return std::nullopt;
}

std::optional<LogBlock> BlockReader::blockAt(int line)
{
    return blockAt(line, m_rules.hintedIn(text(line).toUtf8()) | m_rules.unhinted());
}

std::optional<LogBlock> BlockReader::read(const ErrorRule &rule, int line)
{
    const QRegularExpressionMatch match = rule.pattern.match(text(line));
    if (!match.hasMatch())
        return std::nullopt;
    // Most lines of a test runner are passes, of which nothing more is needed.
    if (rule.kind == ErrorRule::Kind::Harmless && !rule.subject && !rule.detail && !rule.earlier)
        return LogBlock{&rule, line, {line}, {text(line)}};
    const QString message = capturedAs(match, u"message");
    LogBlock block{&rule, line, {line}, {message.isEmpty() ? text(line) : message}};
    takeCaptures(block, match);
    block.cause = capturedAs(match, u"cause");

    const std::optional<Found> subject = rule.subject ? find(*rule.subject, line, -1) : std::nullopt;
    const std::optional<Found> detail = rule.detail ? find(*rule.detail, line, 1) : std::nullopt;
    const std::optional<Found> earlier = rule.earlier && !detail ? find(*rule.earlier, line, -1) : std::nullopt;
    const auto lacks = [](const auto &wanted, const auto &found) { return wanted && wanted->isRequired && !found; };
    if (lacks(rule.subject, subject) || lacks(rule.detail, detail) || lacks(rule.earlier, earlier))
        return std::nullopt;

    const QString own = block.text.first();
    if (rule.continued && detail)
        continueName(block, detail->line);
    if (subject)
        take(block, *rule.subject, *subject);
    if (detail)
        take(block, *rule.detail, *detail);
    if (earlier)
        take(block, *rule.earlier, *earlier);
    if (block.cause.isEmpty()
        && (block.test.isEmpty() || rule.kind == ErrorRule::Kind::Crash || rule.errorClass != ErrorClass::Test))
        block.cause = own;

    // A line that ends in a colon announces the next.
    if (static const ErrorRule::Neighbour next{.pattern = QRegularExpression(u"\\w"_s), .within = 2};
        block.text.last().endsWith(u':') && block.line <= block.lines.back()) {
        if (const std::optional<Found> found = find(next, block.lines.back(), 1);
            found && m_log.kind(found->line) == Log::Kind::Plain) {
            if (block.cause.endsWith(u':'))
                block.cause += u' ' + text(found->line);
            block.lines.push_back(found->line);
            block.text.append(text(found->line));
        }
    }
    if (rule.kind == ErrorRule::Kind::Generic || rule.kind == ErrorRule::Kind::Shape)
        takeIndented(block);
    const auto addMore = [&](const std::optional<ErrorRule::Neighbour> &wanted, int from, int step) {
        const std::optional<Found> more = wanted ? find(*wanted, from, step) : std::nullopt;
        if (!more)
            return;
        LogBlock rest{&rule, line};
        ErrorRule::Neighbour shown = *wanted;
        shown.isShown = true;
        take(rest, shown, *more);
        block.more += rest.text;
        block.lines.insert(block.lines.end(), rest.lines.begin(), rest.lines.end());
    };
    addMore(rule.moreAbove, line, -1);
    if (detail || !rule.detail)
        addMore(rule.more, std::ranges::max(block.lines), 1);
    // The items of a set come in any order.
    block.more.sort();
    addPackage(block);
    return block;
}

std::optional<BlockReader::Found> BlockReader::find(const ErrorRule::Neighbour &wanted, int from, int step)
{
    // By the lines' original numbers, so that an excerpt reads as its log did.
    for (int line = from + step; line >= 0 && line < m_log.lineCount()
         && std::abs(m_log.number(line) - m_log.number(from)) <= wanted.within && m_searchesLeft > 0;
         line += step) {
        --m_searchesLeft;
        if (m_log.kind(line) == Log::Kind::Omission)
            continue;
        if (m_log.kind(line) == Log::Kind::Group || (wanted.until && text(line).contains(*wanted.until)))
            break;
        if (const QRegularExpressionMatch match = wanted.pattern.match(text(line));
            match.hasMatch() && (!wanted.after || (line > 0 && text(line - 1).contains(*wanted.after))))
            return Found{line, match};
    }
    return std::nullopt;
}

void BlockReader::take(LogBlock &block, const ErrorRule::Neighbour &wanted, const Found &found)
{
    takeCaptures(block, found.match);
    if (wanted.after)
        block.lines.push_back(found.line - 1);
    QStringList lines;
    for (int line = found.line;
         line < std::min(m_log.lineCount(), found.line + 2 * wanted.lines) && lines.size() < wanted.lines; ++line) {
        const bool ends = m_log.kind(line) != Log::Kind::Plain || (wanted.until && text(line).contains(*wanted.until));
        if (line > found.line && ends)
            break;
        block.lines.push_back(line);
        if (!text(line).isEmpty())
            lines.append(text(line));
    }
    if (wanted.isShown)
        block.text = found.line < block.line ? lines + block.text : block.text + lines;
    if (wanted.cause == 0 || lines.isEmpty())
        return;
    const qsizetype chosen = wanted.cause < 0 ? lines.size() - 1 : std::min<qsizetype>(wanted.cause, lines.size()) - 1;
    const QString captured = capturedAs(found.match, u"cause");
    if (block.cause.isEmpty())
        block.cause = !captured.isEmpty()     ? captured
            : lines.at(chosen).endsWith(u':') ? lines.sliced(chosen).join(u' ')
                                              : lines.at(chosen);
}

void BlockReader::takeIndented(LogBlock &block)
{
    constexpr qsizetype mostLines = 3;
    const auto indentOf = [this](int line) { return m_log.text(line).indexOf(text(line)); };
    static const QRegularExpression prose(uR"(^(?!at |from |\S*\d+ *[|│])[^|│]*\p{L}{2})"_s);
    for (int line = block.line + 1;
         block.text.size() < mostLines && line == block.lines.back() + 1 && line < m_log.lineCount(); ++line) {
        if (m_log.kind(line) != Log::Kind::Plain || indentOf(line) <= indentOf(block.line)
            || !text(line).contains(prose))
            return;
        block.lines.push_back(line);
        block.text.append(text(line));
    }
}

void BlockReader::addPackage(LogBlock &block)
{
    block.test = lastingTestName(block.test);
    const auto &wanted = block.rule->packageAbove ? block.rule->packageAbove : block.rule->packageBelow;
    if (!wanted || block.test.isEmpty())
        return;
    const int step = block.rule->packageAbove ? -1 : 1;
    const auto [last, isFirst] = m_packages.try_emplace(&*wanted);
    auto &[from, found] = last->second;
    // Below, what was found holds for all lines up to it. Above, only the lines since the last search are new.
    if (isFirst || block.line < from || (step > 0 && found && block.line >= found->line)) {
        found = find(*wanted, block.line, step);
    } else if (step < 0) {
        ErrorRule::Neighbour since = *wanted;
        since.within = m_log.number(block.line) - m_log.number(from);
        if (std::optional<Found> nearer = find(since, block.line, step))
            found = std::move(nearer);
    }
    from = block.line;
    if (!found)
        return;
    block.lines.push_back(found->line);
    block.ownName =
        std::exchange(block.test, capturedAs(found->match, u"package") + packageSeparator.toString() + block.test);
}

void BlockReader::continueName(LogBlock &block, int before)
{
    QStringList parts{block.test};
    int line = block.line;
    while (!parts.last().contains(*block.rule->continued)) {
        ++line;
        if (line >= before || text(line).isEmpty())
            break;
        parts.append(text(line));
    }
    if (!parts.last().contains(*block.rule->continued))
        return;
    for (int each = block.line + 1; each <= line; ++each)
        block.lines.push_back(each);
    block.test = parts.join(u' ').remove(*block.rule->continued);
    block.text = {block.test};
}

} // namespace runboard
