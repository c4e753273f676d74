#pragma once

#include "models/domain/base/timestamps.h"

#include <QByteArray>
#include <QStringList>

#include "models/formats/lineprints.h"
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace runboard {

/// A job's log: its bytes as they came, and an index of its lines. Text is decoded only for the lines asked for.
class Log
{
public:
    static constexpr qsizetype maxBytes = qsizetype(256) << 20;
    static constexpr qsizetype maxLines = 5'000'000;
    /// A longer line is cut when it is read.
    static constexpr qsizetype longestLine = 2000;

    /// An omission stands for the lines that an excerpt leaves out.
    enum class Kind : quint8 { Plain, Group, Command, Warning, Error, Omission };

    /// The heading line, and the line after the last that it folds.
    struct Group
    {
        int first = 0;
        int end = 0;
    };

    explicit Log(QByteArray bytes);

    int lineCount() const { return int(m_lines.size()); }
    Kind kind(int line) const { return m_lines[size_t(line)].kind; }
    /// Without its time and marker, but with its colour codes.
    QString styledText(int line) const;
    QString text(int line) const;
    qsizetype widestLine() const { return m_widest; }
    /// From 1. In an excerpt, the number that the line had in the whole log.
    int number(int line) const;
    /// If the service has stamped its lines.
    std::optional<Time> time(int line) const;
    /// A log of only these lines, given by their texts, with their markers, and with omissions between them.
    QByteArray abridged(const std::map<int, QString> &lines) const;

    const std::vector<Group> &groups() const { return m_groups; }
    /// The group that heads or holds this line.
    const Group *groupAt(int line) const;

    /// The next line that contains `text` in any letter case, going round the end.
    std::optional<int> find(const QString &text, int from, bool backwards) const;
    /// It is an excerpt that could not keep all the failures of its log.
    bool lacksFailures() const { return m_lacksFailures; }
    /// The last line of such an excerpt.
    static constexpr QByteArrayView lackingMarker = "##[failures omitted]\n";

    /// "ubuntu-24.04 20261101.1", if the log says.
    QString runnerImage() const;
    LinePrints prints() const;
    /// `passing` are the lines of a log in which the same job passed. An excerpt remembers which of its own were among
    /// them.
    void compareWith(std::shared_ptr<const LinePrints> passing) { m_passing = std::move(passing); }
    /// With what `excerpt` remembers of such a log.
    void compareAsIn(const Log &excerpt);
    /// The job also prints it when it passes.
    bool isUsual(int line) const;

    /// The line's bytes, for a quick look before it is decoded.
    QByteArrayView bytesOf(int line) const;

private:
    struct Line
    {
        quint32 offset;
        quint16 length;
        Kind kind;
        bool isUsual;
    };

    void addLine(QByteArrayView line);

    QByteArray m_bytes;
    std::vector<Line> m_lines;
    std::vector<Group> m_groups;
    /// For the line after each omission, its number.
    std::map<int, int> m_resumptions;
    std::shared_ptr<const LinePrints> m_passing;
    qsizetype m_widest = 0;
    bool m_lacksFailures = false;
};

} // namespace runboard
