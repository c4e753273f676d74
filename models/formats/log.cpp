#include "models/formats/log.h"

#include "models/domain/text.h"

namespace runboard {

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
    constexpr std::array<std::pair<std::string_view, Kind>, 8> markers{{{"##[group]", Kind::Group},
                                                                        {"##[error]", Kind::Error},
                                                                        {"##[warning]", Kind::Warning},
                                                                        {"##[command]", Kind::Command},
                                                                        {"[command]", Kind::Command},
                                                                        {"##[notice]", Kind::Plain},
                                                                        {"##[debug]", Kind::Plain},
                                                                        {"##[section]", Kind::Plain}}};
    const auto skip = [&](std::string_view prefix) {
        const bool isThere = line.startsWith(prefix);
        line = line.sliced(isThere ? qsizetype(prefix.size()) : 0);
        return isThere;
    };

    // The log is joined from one file a step, and each may have its own byte order mark.
    skip("\xef\xbb\xbf");
    if (line.size() >= 20 && line[4] == '-' && line[10] == 'T' && line[13] == ':')
        line = line.sliced(line.contains(' ') ? line.indexOf(' ') + 1 : line.size());
    while (line.endsWith('\r'))
        line.chop(1);
    // A progress bar redraws itself, and only its last state is worth reading.
    line = line.sliced(line.lastIndexOf('\r') + 1);

    // The runner's own records around each step of a composite action.
    if (skip("##[start-action ") || skip("##[end-action "))
        return;
    const bool inOpenGroup = !m_groups.empty() && m_groups.back().end == m_groups.back().first;
    if (skip("##[endgroup]")) {
        if (inOpenGroup)
            m_groups.back().end = lineCount();
        return;
    }
    const auto marker = std::ranges::find_if(markers, [&](const auto &each) { return skip(each.first); });
    const Kind kind = marker == markers.end() ? Kind::Plain : marker->second;
    if (kind == Kind::Group) {
        if (inOpenGroup)
            m_groups.back().end = lineCount();
        // One that never ends folds nothing.
        m_groups.push_back({lineCount(), lineCount()});
    }
    const qsizetype length = std::min<qsizetype>(line.size(), std::numeric_limits<quint16>::max());
    m_lines.push_back({quint32(line.data() - m_bytes.constData()), quint16(length), kind});
    m_widest = std::max(m_widest, std::min(length, longestLine));
}

QByteArrayView Log::bytesOf(int line) const
{
    const Line &place = m_lines[size_t(line)];
    return QByteArrayView(m_bytes).sliced(place.offset, place.length);
}

QString Log::styledText(int line) const
{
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
