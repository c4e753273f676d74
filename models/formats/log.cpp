#include "models/formats/log.h"

#include "models/domain/base/text.h"

namespace runboard {

namespace {

constexpr std::array<std::pair<std::string_view, Log::Kind>, 9> logMarkers{{{"##[group]", Log::Kind::Group},
                                                                            {"##[error]", Log::Kind::Error},
                                                                            {"##[warning]", Log::Kind::Warning},
                                                                            {"##[command]", Log::Kind::Command},
                                                                            {"[command]", Log::Kind::Command},
                                                                            {"##[notice]", Log::Kind::Plain},
                                                                            {"##[debug]", Log::Kind::Plain},
                                                                            {"##[section]", Log::Kind::Plain},
                                                                            {"##[omitted]", Log::Kind::Omission}}};

constexpr std::string_view usualMarker = "##[usual]";

/// QByteArrayView::lastIndexOf() reads past the end of an empty view in Qt 6.11.
QByteArrayView afterLast(char separator, QByteArrayView text)
{
    return text.isEmpty() ? text : text.sliced(text.lastIndexOf(separator) + 1);
}

bool startsWithTime(QByteArrayView line)
{
    return line.size() >= 20 && line[4] == '-' && line[10] == 'T' && line[13] == ':';
}

} // namespace

Log::Log(QByteArray bytes)
    : m_bytes(std::move(bytes))
{
    QByteArrayView rest(m_bytes);
    while (!rest.isEmpty()) {
        const qsizetype end = rest.indexOf('\n');
        addLine(end < 0 ? rest : rest.first(end));
        rest = rest.sliced(end < 0 ? rest.size() : end + 1);
    }
}

void Log::addLine(QByteArrayView line)
{
    const auto skip = [&](std::string_view prefix) {
        const bool isThere = line.startsWith(prefix);
        line = line.sliced(isThere ? qsizetype(prefix.size()) : 0);
        return isThere;
    };

    // The log is joined from one file a step, and each may have its own byte order mark.
    skip("\xef\xbb\xbf");
    if (startsWithTime(line))
        line = line.sliced(line.contains(' ') ? line.indexOf(' ') + 1 : line.size());
    while (line.endsWith('\r'))
        line.chop(1);
    // A progress bar redraws itself, and only its last state is worth reading.
    line = afterLast('\r', line);

    if (skip(std::string_view(lackingMarker.data(), lackingMarker.size() - 1))) {
        m_lacksFailures = true;
        return;
    }
    // The runner's own records around each step of a composite action.
    if (skip("##[start-action ") || skip("##[end-action "))
        return;
    const bool inOpenGroup = !m_groups.empty() && m_groups.back().end == m_groups.back().first;
    if (skip("##[endgroup]")) {
        if (inOpenGroup)
            m_groups.back().end = lineCount();
        return;
    }
    const bool isUsual = skip(usualMarker);
    const auto marker = std::ranges::find_if(logMarkers, [&](const auto &each) { return skip(each.first); });
    const Kind kind = marker == logMarkers.end() ? Kind::Plain : marker->second;
    if (kind == Kind::Group) {
        if (inOpenGroup)
            m_groups.back().end = lineCount();
        // One that never ends folds nothing.
        m_groups.push_back({lineCount(), lineCount()});
    }
    if (kind == Kind::Omission)
        m_resumptions[lineCount() + 1] =
            std::min(number(lineCount()) + std::clamp(line.toInt(), 1, int(maxLines)), int(2 * maxLines));
    const qsizetype length = std::min<qsizetype>(line.size(), std::numeric_limits<quint16>::max());
    m_lines.push_back({quint32(line.data() - m_bytes.constData()), quint16(length), kind, isUsual});
    m_widest = std::max(m_widest, std::min(length, longestLine));
}

QByteArrayView Log::bytesOf(int line) const
{
    const Line &place = m_lines[size_t(line)];
    return QByteArrayView(m_bytes).sliced(place.offset, place.length);
}

int Log::number(int line) const
{
    const auto next = m_resumptions.upper_bound(line);
    return next == m_resumptions.begin() ? line + 1 : std::prev(next)->second + line - std::prev(next)->first;
}

std::optional<Time> Log::time(int line) const
{
    const QByteArrayView before = QByteArrayView(m_bytes).first(m_lines[size_t(line)].offset);
    const QByteArrayView stamp = afterLast('\n', before);
    return startsWithTime(stamp) ? parseIsoTime(QString::fromLatin1(stamp).section(u' ', 0, 0)) : std::nullopt;
}

QByteArray Log::abridged(const std::map<int, QString> &lines) const
{
    QByteArray bytes;
    int next = 0;
    const Group *open = nullptr;
    for (const auto &[line, text] : lines) {
        if (open && line >= open->end) {
            bytes += "##[endgroup]\n";
            open = nullptr;
        }
        if (line > next)
            bytes += "##[omitted]" + QByteArray::number(line - next) + '\n';
        if (isUsual(line))
            bytes += QByteArrayView(usualMarker);
        // A plain line has a marker too if it could be taken for one with a time or a marker.
        const QByteArray own = text.toUtf8();
        if (kind(line) != Kind::Plain || startsWithTime(own) || own.startsWith("##[") || own.startsWith("[command]"))
            bytes += QByteArrayView(
                std::ranges::find(logMarkers, kind(line), &decltype(logMarkers)::value_type::second)->first);
        if (kind(line) == Kind::Group)
            open = groupAt(line);
        bytes += (kind(line) == Kind::Omission ? bytesOf(line).toByteArray() : own) + '\n';
        next = line + 1;
    }
    return open ? bytes + "##[endgroup]\n" : bytes;
}

LinePrints Log::prints() const
{
    std::vector<quint32> all;
    all.reserve(m_lines.size());
    for (int line = 0; line < lineCount(); ++line)
        all.push_back(LinePrints::printOf(bytesOf(line)));
    return LinePrints(std::move(all));
}

void Log::compareAsIn(const Log &excerpt)
{
    for (int line = 0; line < excerpt.lineCount(); ++line) {
        if (excerpt.isUsual(line) && excerpt.number(line) <= lineCount())
            m_lines[size_t(excerpt.number(line) - 1)].isUsual = true;
    }
}

bool Log::isUsual(int line) const
{
    return m_lines[size_t(line)].isUsual
        || (m_passing && kind(line) != Kind::Omission && m_passing->contains(bytesOf(line)));
}

QString Log::styledText(int line) const
{
    if (kind(line) == Kind::Omission)
        return Tr::tr("… %Ln lines left out", nullptr, number(line + 1) - number(line));
    return QString::fromUtf8(bytesOf(line)).left(longestLine).replace(u'\t', u"    "_s);
}

QString Log::text(int line) const
{
    return printable(styledText(line));
}

const Log::Group *Log::groupAt(int line) const
{
    const auto after = std::ranges::upper_bound(m_groups, line, {}, &Group::first);
    return after != m_groups.begin() && line < std::prev(after)->end ? &*std::prev(after) : nullptr;
}

std::optional<int> Log::find(const QString &text, int from, bool backwards) const
{
    const int count = lineCount();
    for (int step = 0; step < count && !text.isEmpty(); ++step) {
        const int line = (((backwards ? from - step : from + step) % count) + count) % count;
        const QByteArrayView bytes = bytesOf(line);
        if ((bytes.contains('\x1b') ? this->text(line) : QString::fromUtf8(bytes)).contains(text, Qt::CaseInsensitive))
            return line;
    }
    return std::nullopt;
}

QString Log::runnerImage() const
{
    const auto group =
        std::ranges::find_if(m_groups, [this](const Group &each) { return text(each.first) == u"Runner Image"; });
    QStringList parts;
    for (int line = group == m_groups.end() ? 0 : group->first; group != m_groups.end() && line < group->end; ++line) {
        if (const QString entry = text(line); entry.startsWith(u"Image: ") || entry.startsWith(u"Version: "))
            parts.append(entry.section(u' ', 1).trimmed());
    }
    return parts.join(u' ');
}

} // namespace runboard
